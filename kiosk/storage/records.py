"""A game as it is stored, with the checksums that SQLite does not keep."""

import json
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.game.actions import Action, Joined, Player, Started
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.storage.codec import decode
from kiosk.storage.faults import StoreError


class Seat(NamedTuple):
    """A player in a game, and their result once it is finished."""

    player: int
    name: str
    person: str
    hints: str | None = None
    removed: int = 0
    total: int | None = None
    place: int | None = None
    yardzees: int | None = None


class Line(NamedTuple):
    """An encoded action. Its checksum also covers the game's number and every action before it."""

    kind: str
    body: str
    checksum: int


def checksum_of(*values: object) -> int:
    """A checksum of plain values, whatever types damage may have given them."""
    return zlib.crc32(json.dumps(values, default=repr).encode())


def chained(previous: int, kind: str, body: str) -> int:
    """The checksum of an action, from that of the one before, or from the game's number."""
    return zlib.crc32(f"{kind} {body}".encode(), previous)


def is_called(name: str, person: str) -> bool:
    """Whether `person` is that name, with or without the number that tells namesakes apart."""
    return name.casefold() in (person, re.sub(r" \(\d+\)$", "", person))


def _stand_in(player: int) -> str:
    return f"Player {player + 1}"


@dataclass(frozen=True)
class Summary:
    """All that is stored of a game but its actions."""

    number: int
    event: str
    started: str  # only a note: order comes from numbers, as a Pi's clock may be wrong
    closed: int = 0
    removed: int = 0
    revision: int = 0  # which save, counted over all games, last changed this one
    steps: int = 0  # how many actions it has
    chain: int = 0  # the checksum of the last of them
    hidden: tuple[tuple[int, str], ...] = ()  # removed names, as (player, person); they outlive seats
    seats: tuple[Seat, ...] = ()

    @property
    def checksum(self) -> int:
        about = self.number, self.event, self.started, self.closed, self.removed
        return checksum_of(*about, self.revision, self.steps, self.chain, self.hidden, self.seats)

    def is_hidden(self, player: Player) -> bool:
        return any(
            player.id == hidden and (is_called(player.name, person) or player.name == _stand_in(hidden))
            for hidden, person in self.hidden
        )

    def hiding(self, person: str, unseated: Iterable[int] = ()) -> "Summary":
        """Without that name, which `unseated` players also bear: those whose joining was undone."""
        players = {seat.player for seat in self.seats if seat.person == person}.union(unseated)
        return replace(
            self,
            hidden=tuple(sorted({*self.hidden, *((player, person) for player in players)})),
            seats=tuple(seat._replace(removed=1) if seat.person == person else seat for seat in self.seats),
        )

    def seating(self, game: Game, hints_of: Callable[[str], str | None] = lambda person: None) -> "Summary":
        """With the seats that `game` has now. A newcomer's hints are looked up by name."""
        places, before = game.places if game.finished else {}, {seat.player: seat for seat in self.seats}
        seats = []
        for player in sorted(game.players, key=lambda player: player.id):
            seat, is_hidden = before.get(player.id), self.is_hidden(player)
            if not (seat and (is_called(player.name, seat.person) or (is_hidden and seat.removed))):
                name = game.names[player.id]
                seat = Seat(player.id, name, name.casefold(), hints_of(name.casefold()), int(is_hidden))
            if player.id in places:
                yardzees = sum(len(set(fill.dice)) == 1 for fill in game.fills(player.id))
                seat = Seat(*seat[:5], game.cards[player.id].total, places[player.id], yardzees)
            elif seat.place:
                seat = Seat(*seat[:5])
            seats.append(seat)
        return self if tuple(seats) == self.seats else replace(self, seats=tuple(seats))


@dataclass(frozen=True)
class Record:
    """A whole stored game."""

    summary: Summary
    lines: tuple[Line, ...] = ()

    @classmethod
    def in_place_of(cls, number: int) -> "Record":
        """Stands for a lost game, so that its number is not used again."""
        return cls(Summary(number, "", "", closed=1, removed=1))

    def plus(self, actions: Iterable[tuple[str, str]]) -> "Record":
        """With more encoded actions."""
        chain = self.lines[-1].checksum if self.lines else self.summary.number
        new = []
        for kind, body in actions:
            chain = chained(chain, kind, body)
            new.append(Line(kind, body, chain))
        lines = self.lines + tuple(new)
        return Record(replace(self.summary, steps=len(lines), chain=chain), lines) if new else self

    def renumbered(self, number: int) -> "Record":
        return Record(replace(self.summary, number=number)).plus(line[:2] for line in self.lines)

    def continues(self, earlier: "Record") -> bool:
        """Whether this is the same game as `earlier`, at the same point or further on."""
        is_same = self.summary.started == earlier.summary.started
        return not earlier.lines or (is_same and self.lines[: len(earlier.lines)] == earlier.lines)

    def actions(self) -> list[Action]:
        return [decode(line.kind, line.body) for line in self.lines]

    def history(self) -> History:
        """The game, with a stand-in for each name that the host has removed."""

        def masked(player: Player) -> Player:
            return replace(player, name=_stand_in(player.id)) if self.summary.is_hidden(player) else player

        def shown(action: Action) -> Action:
            if isinstance(action, Started):
                return replace(action, players=tuple(map(masked, action.players)))
            return replace(action, player=masked(action.player)) if isinstance(action, Joined) else action

        try:
            history = History.from_actions([shown(action) for action in self.actions()])
            history.game.places  # noqa: B018 (a damaged game of format 1 may fail only here)
        except (ValueError, LookupError, TypeError, RuntimeError) as error:
            raise StoreError(f"game {self.summary.number} is damaged and cannot be read") from error
        return history
