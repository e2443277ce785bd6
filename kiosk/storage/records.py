"""A game as it is stored, with the checksums that SQLite does not keep."""

import json
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.game.actions import Action, Joined, Player, Started
from kiosk.game.boxes import FULL_GAME
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.party.state import Party
from kiosk.storage.codec import decode
from kiosk.storage.faults import StoreError


class Seat(NamedTuple):
    """A player in a game, and their result once it is finished."""

    player: int
    name: str
    person: str  # the guest's id; for someone on no list, the name in folded case
    hints: str | None = None
    removed: int = 0
    total: int | None = None
    place: int | None = None
    yardzees: int | None = None


class Terms(NamedTuple):
    """What kind of game it is, so that results need not play it through."""

    turns: int = FULL_GAME
    is_cut: bool = False
    stage: str | None = None
    tournament: str = ""


_USUAL = Terms()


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


def _is_person(player: Player, person: str) -> bool:
    """By id, or else by name, with or without the number that tells namesakes apart."""
    if player.guest:
        return player.guest == person
    return player.name.casefold() in (person, re.sub(r" \(\d+\)$", "", person))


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
    terms: Terms = _USUAL

    @property
    def checksum(self) -> int:
        about = self.number, self.event, self.started, self.closed, self.removed
        terms = self.terms if self.terms != _USUAL else ()  # so that the checksums of format 2 stand
        return checksum_of(*about, self.revision, self.steps, self.chain, self.hidden, self.seats, *terms)

    def is_hidden(self, player: Player) -> bool:
        return any(
            player.id == hidden and (_is_person(player, person) or player.name == _stand_in(hidden))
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
        """With the seats and terms that `game` has now. A newcomer has the hints that they last had."""
        places, before = game.places if game.finished else {}, {seat.player: seat for seat in self.seats}
        seats = []
        for player in sorted(game.players, key=lambda player: player.id):
            seat, is_hidden = before.get(player.id), self.is_hidden(player)
            if not (seat and (_is_person(player, seat.person) or (is_hidden and seat.removed))):
                name = game.names[player.id]
                person = player.guest or name.casefold()
                seat = Seat(player.id, name, person, hints_of(person), int(is_hidden))
            if player.id in places:
                yardzees = sum(len(set(fill.dice)) == 1 for fill in game.fills(player.id))
                seat = Seat(*seat[:5], game.cards[player.id].total, places[player.id], yardzees)
            elif seat.place:
                seat = Seat(*seat[:5])
            seats.append(seat)
        terms = Terms(game.turns, game.last_round is not None, game.stage, game.tournament)
        return replace(self, seats=tuple(seats), terms=terms)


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

    def history(self, party: Party | None = None) -> History:
        """The game under the party's present names, with a stand-in for each that the host has removed."""
        people = {seat.player: seat.person for seat in self.summary.seats}

        def masked(player: Player) -> Player:
            if self.summary.is_hidden(player):
                return replace(player, name=_stand_in(player.id), number=0, members=())
            if party is None:
                return player
            person = people.get(player.id, "")
            if party.id_of(person) in party.guests and _is_person(player, person):
                player = replace(player, guest=person)
            return party.renamed(player)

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
