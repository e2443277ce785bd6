"""Numbers and lists in words."""

from collections.abc import Sequence

from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.language.catalogue import _, ngettext, pgettext


def ordinal(place: int) -> str:
    if place == 1:
        return pgettext("a place", "1st")
    match 0 if place % 100 in (11, 12, 13) else place % 10:
        case 1:
            return pgettext("a place such as 21", "{place}st", place=place)
        case 2:
            return pgettext("a place", "{place}nd", place=place)
        case 3:
            return pgettext("a place", "{place}rd", place=place)
    return pgettext("a place", "{place}th", place=place)


def turns_in_words(count: int) -> str:
    return ngettext("{count} turn", "{count} turns", count)


def points_in_words(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return _("{minutes} min", minutes=rest)
    return _("{hours} h {minutes} min", hours=hours, minutes=rest) if rest else _("{hours} h", hours=hours)


def listed(names: Sequence[str]) -> str:
    """Names as they are said: "Ana, Ben and Cy"."""
    return _("{names} and {last}", names=", ".join(names[:-1]), last=names[-1]) if names[1:] else names[0]


def leaderboard_title(turns: int) -> str:
    if turns == FULL_GAME:
        return _("Leaderboard")
    return _("Best of the day") if turns == 1 else _("Leaderboard: {count} turns", count=turns)
