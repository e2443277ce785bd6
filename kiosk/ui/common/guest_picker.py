"""Finding one guest, or several, in a list of up to 200."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.game.actions import Player
from kiosk.game.moves import clean_name
from kiosk.party import moves
from kiosk.party.actions import Guest
from kiosk.party.state import Party
from kiosk.session.party_handlers import new_id
from kiosk.ui.common.views import Button, ListView, Row, Style, TapAction

_SHELVES = (
    ("A\u2013F", "g"),
    ("G\u2013L", "m"),
    ("M\u2013R", "s"),
    ("S\u2013Z", None),
)  # and where each ends
_SHELVED_ABOVE = 16  # names; fewer are quicker to scroll through


def _spelling(guest: Guest) -> str:
    return unicodedata.normalize("NFKD", guest.shown.casefold())


def _shelf(guest: Guest) -> str:
    return next(label for label, end in _SHELVES if end is None or _spelling(guest) < end)


def about(party: Party, guest: Guest) -> str:
    """What tells a guest apart in a list."""
    team = party.team_of.get(guest.id)
    notes = (
        "Gone home" * (guest.id in party.away),
        ", ".join(member.shown for member in party.members_of(guest)),
        f"In {team.shown}" if team else "",
    )
    return ". ".join(filter(None, notes))


def typed_player(party: Party, name: str, seated: Sequence[Player]) -> Player:
    """A name that is on the list means that guest. Typed again for the same game, it is a namesake."""
    name, taken = clean_name(name), {party.id_of(player.guest) for player in seated}
    for guest in party.listed:
        if name.casefold() in (guest.name.casefold(), guest.shown.casefold()) and guest.id not in taken:
            return party.as_player(guest)
    newcomers = [
        Guest(p.guest, p.name, p.number) for p in seated if p.guest not in party.guests and not p.level
    ]
    moves.check_room(party, len(newcomers) + 1)
    return party.as_player(moves.told_apart(party, [*newcomers, Guest(new_id(), name)])[-1])


class Shelves:
    """Shows guests in the order of the alphabet, and a long list a part at a time."""

    def __init__(self) -> None:
        self._open: str | None = None

    def _choose(self, label: str) -> None:
        self._open = None if label == self._open else label

    def view(self, empty: ListView, guests: Sequence[Guest], row: Callable[[Guest], Row]) -> ListView:
        """The guests' rows go under those of `empty`."""
        is_long = len(guests) > _SHELVED_ABOVE
        shown = [g for g in sorted(guests, key=_spelling) if not is_long or self._open in (None, _shelf(g))]
        tabs = tuple(
            Button(
                f"shelf:{label[0]}",
                label,
                partial(self._choose, label),
                Style.CHOSEN if label == self._open else Style.PLAIN,
            )
            for label, _ in _SHELVES
        )
        return replace(empty, rows=(*empty.rows, *map(row, shown)), tabs=tabs * is_long)


class Picker:
    """Asks for one of the guests that `among` gives."""

    def __init__(
        self,
        title: str,
        among: Callable[[Party], Sequence[Guest]],
        picked: Callable[[Guest], TapAction | None],
        tiles: tuple[Button, ...] = (),
    ) -> None:
        self._title, self._among, self._picked, self._tiles = title, among, picked, tiles
        self._shelves = Shelves()

    def view(self, party: Party) -> ListView:
        def row(guest: Guest) -> Row:
            return Row(
                f"guest:{guest.shown}", guest.shown, about(party, guest), action=partial(self._picked, guest)
            )

        guests = self._among(party)
        empty = ListView(
            self._title, (), words="" if guests else "Nobody else is on the guest list.", tiles=self._tiles
        )
        return self._shelves.view(empty, guests, row)
