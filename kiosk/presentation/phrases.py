"""Numbers and lists in words."""

from collections.abc import Sequence

from kiosk.game.actions import YARDZEE, Format
from kiosk.game.kinds import GUIDES
from kiosk.game.state import Game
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


def format_in_words(played: Format) -> str:
    """Such as "Knockout: 2 lives"."""
    guide = GUIDES[played.kind]
    return _("{game}: {length}", game=_(guide.title), length=guide.length_words(played.length))


def round_in_words(game: Game) -> str:
    if game.rounds:
        return _("Round {number} of {count}", number=game.round, count=game.rounds)
    return _("Round {number}", number=game.round)


def leaderboard_title(board: Format) -> str:
    if board.kind != YARDZEE:
        return format_in_words(board)
    if board.length == FULL_GAME:
        return _("Leaderboard")
    return _("Best of the day") if board.length == 1 else _("Leaderboard: {count} turns", count=board.length)
