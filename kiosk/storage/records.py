"""What the database holds: a record for each game, one for each event, and one for the kiosk itself."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from kiosk.game.actions import (
    COMPUTER,
    PASSER_BY,
    REMOVED,
    YARDZEE,
    Action,
    Joined,
    Player,
    Signed,
    Stage,
    Started,
)
from kiosk.game.history import History
from kiosk.game.kinds import GUIDES
from kiosk.game.names import told_apart
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.party.actions import Action as PartyAction
from kiosk.party.actions import PartyBasket
from kiosk.party.pace import Timing
from kiosk.party.results import Outcome, PlayerResult
from kiosk.party.state import Party
from kiosk.storage.codec import decode, decode_party_action, encode, pack, player_actions, unpack
from kiosk.storage.errors import StoreError, StoreFault

PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


def new_id() -> str:
    """An id that is random, so that it means the same at any kiosk."""
    return secrets.token_hex(8)


def event_key(name: str) -> str:
    """Names that differ only in spacing, typography or Unicode form are one event, and have the same key."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(PLAIN_MARKS).split())


@dataclass(frozen=True, kw_only=True)
class Record:
    """One row of the database. It is always saved whole."""

    id: str = field(default_factory=new_id)
    revision: int = 0  # rises with every save, so that the newer of two copies can be told
    stream: bytes = field(default=b"", repr=False)  # its actions, as `codec.pack` makes them

    def plus(self, actions: Iterable[Action | PartyAction]) -> Self:
        return replace(self, stream=pack(map(encode, actions), after=self.stream))

    def with_actions(self, actions: Iterable[Action | PartyAction]) -> Self:
        """With these actions in place of its own."""
        return replace(self, stream=pack(map(encode, actions)))


@dataclass(frozen=True, kw_only=True)
class Tombstone(Record):
    """Takes the place of an erased record, so that no older copy can bring it back."""

    number: int = 0  # of a game, which is not used again


@dataclass(frozen=True)
class Account:
    """A basket that the lead has let in."""

    basket: PartyBasket
    password: str = field(repr=False)  # empty until it has joined a lead that carries on from another


@dataclass(frozen=True)
class Membership:
    """How a basket reaches its lead."""

    address: str  # of the lead's scoreboard, as HOST:PORT
    password: str = field(repr=False)
    lead: str = ""  # its basket's id, once it has let this one in
    came_from: str = ""  # the id of the event that was open before


@dataclass(frozen=True)
class Erasure:
    """An event that the lead has erased, and the baskets that may still have it."""

    event: str
    baskets: tuple[PartyBasket, ...]


@dataclass(frozen=True, kw_only=True)
class KioskState(Record):
    """What the kiosk remembers about itself."""

    id: str = "kiosk"
    basket: str = ""  # the id that its games bear
    event: str = ""  # the id of the event that is open
    # The names that we may have left as `event` in the settings. Any other is the host's edit.
    event_settings: tuple[str, ...] = ()
    is_purge_due: bool = False  # something was removed or erased, and its bytes may still be on the disk
    is_lead: bool = False  # More baskets is on
    accounts: tuple[Account, ...] = ()  # its own first; they are kept while More baskets is off
    erasures: tuple[Erasure, ...] = ()
    membership: Membership | None = None


@dataclass(frozen=True, kw_only=True)
class StoredEvent(Record):
    """An event. Its stream is its party: the guests, the teams and the tournament."""

    name: str
    key: str = ""  # which a phone or a TV must have, to be shown its names
    host_phones: tuple[str, ...] = ()  # a hash of each paired phone's secret
    timing: Timing = field(default_factory=Timing)
    baskets: tuple[PartyBasket, ...] = ()  # all that have ever shared it, its writer first
    lost_leads: tuple[str, ...] = ()  # the ids of those from which another has carried on
    # For games that come late: a hash of each id whose name was removed, with the id that stands in for it.
    stand_ins: tuple[tuple[str, str], ...] = ()

    @property
    def writer(self) -> str:
        """The id of the basket that leads it, or last did. Empty if it was never shared."""
        return self.baskets[0].id if self.baskets else ""

    def is_shared_with(self, basket: str) -> bool:
        """Or once was."""
        return any(each.id == basket for each in self.baskets)

    def actions(self) -> list[PartyAction]:
        return [decode_party_action(*line) for line in unpack(self.stream)]

    @cached_property
    def party(self) -> Party:
        """Without its games."""
        baskets = {basket.id: basket for basket in self.baskets if not basket.is_gone}
        return replace(Party.from_actions(self.actions()), baskets=baskets)


@dataclass(frozen=True, slots=True)  # thousands are in memory
class Seat:
    """A player in a game, and their result once it is finished."""

    player: int
    name: str
    person: str  # the guest's id; for someone on no list, the name in folded case
    hints: str | None = None
    total: int | None = None
    place: int | None = None
    yardzees: int | None = None
    pips: int = 0
    rolls: int = 0
    has_thrown: bool = False

    def result(self, *, is_put_by: bool) -> PlayerResult:
        total, yardzees, has_given_up = self.total or 0, self.yardzees or 0, is_put_by and self.has_thrown
        return PlayerResult(
            self.person, self.name, total, self.place, yardzees, self.pips, self.rolls, has_given_up
        )

    def is_taken_by(self, player: Player) -> bool:
        """A player with no id is known by name, with or without the number that tells namesakes apart."""
        if player.id != self.player:
            return False
        if player.guest:
            return player.guest == self.person
        return player.name.casefold() in (self.person, re.sub(r" \(\d+\)$", "", self.person))


class Stamp(NamedTuple):
    """Two kiosks' copies of a game are the same if their stamps are."""

    version: int
    position: int
    is_sealed: bool


@dataclass(frozen=True, kw_only=True)
class StoredGame(Record):
    """A game. Its seats and terms sum up its stream, so that a leaderboard need not play it through."""

    number: int
    event: str
    basket: str
    started: str  # only a note: order comes from numbers, as a Pi's clock may be wrong
    seats: tuple[Seat, ...] = ()
    kind: str = YARDZEE
    turns: int = FULL_GAME  # its length, whatever the game's unit is
    is_cut: bool = False
    stage: Stage | None = None
    tournament: str = ""
    heat: int = 0
    rounds: int = 0  # that were played, unless its length says so
    is_put_away: bool = False
    was_put_by: bool = False  # unfinished; it waits to be taken up for as long as it is also put away
    is_removed: bool = False
    notes: str = ""  # the follower's state after the last action
    is_over: bool = False
    # The rest are for an event with several baskets.
    version: int = 0  # rises with each change that its writer makes, unlike a revision, which is each kiosk's
    order: int = 0  # in which the lead heard of it
    token: str = ""  # with which the lead gave it
    is_copy: bool = False  # another kiosk is its writer
    is_sealed: bool = False  # the host has amended or removed it at the lead, which is now its writer
    is_confirmed: bool = True  # the lead has this version
    known_stand_ins: tuple[str, ...] = ()  # as it began, so a player who has such a name is someone else

    @property
    def is_in_play(self) -> bool:
        return not (self.is_over or self.is_put_away)

    @property
    def position(self) -> int:
        return self.order or self.number

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.version, self.position, self.is_sealed)

    def actions(self) -> list[Action]:
        return _decoded(self.stream)

    def players(self) -> list[Player]:
        """Everyone who was ever brought into it, as they were then."""
        players: list[Player] = []
        with suppress(ValueError):  # the game is damaged, which `history` reports
            for action in player_actions(self.stream):
                if isinstance(action, Started):
                    players += action.players
                elif isinstance(action, Joined | Signed):
                    players.append(action.player)
        return players

    def players_in(self, party: Party) -> tuple[Player, ...]:
        """The same players, under the names that they have in the party now."""
        players = []
        for player in self.players():
            person = self.person_of(player)
            is_listed = party.id_of(person) in party.guests
            players.append(party.renamed(replace(player, guest=person)) if is_listed else player)
        return tuple(players)

    def history(self, party: Party) -> History:
        """The game played through, under those names. Raises `StoreError` if it is damaged.

        One that the host has given to another basket is no longer a tournament's.
        """
        return _played_through(self.stream, self.players_in(party), party.is_void(self.token))

    def person_of(self, player: Player) -> str:
        """Who a player is. One whose joining was undone has no seat."""
        seated = (seat.person for seat in self.seats if seat.is_taken_by(player))
        return next(seated, player.guest or player.name.casefold())

    def summarising(self, game: Game, hints_of: Callable[[str], str | None]) -> Self:
        """With the seats and terms that `game` has now. A newcomer has the hints that they last had."""
        seats = []
        for player in sorted(game.players, key=lambda player: player.id):
            seat = next((seat for seat in self.seats if seat.is_taken_by(player)), None)
            if seat is None:
                name = told_apart(game.players)[player.id]
                person = player.guest or name.casefold()
                seat = Seat(player.id, name, person, hints_of(person))
            seats.append(_with_result(seat, game))
        return replace(
            self,
            seats=tuple(seats),
            kind=game.kind,
            turns=game.length,
            is_cut=game.last_round is not None,
            stage=game.stage,
            tournament=game.tournament,
            heat=game.heat,
            rounds=game.last_round or (0 if game.rounds else game.rounds_played),
            is_over=game.over,
        )

    @cached_property
    def outcome(self) -> Outcome:
        """The game as its party sees it."""
        people = [seat for seat in self.seats if not seat.person.startswith((COMPUTER, PASSER_BY))]
        is_put_by = self.was_put_by and self.is_put_away
        parts = [seat.result(is_put_by=is_put_by) for seat in people]
        is_unconfirmed_decider = not self.is_confirmed and self.stage in (Stage.FINAL, Stage.PLAY_OFF)
        return Outcome(
            self.number,
            tuple(part for part in parts if not part.guest.startswith(REMOVED)),
            self.turns,
            self.is_cut,
            self.stage,
            self.tournament,
            sum(part.place is not None for part in parts),
            self.heat,
            self.rounds,
            tuple(part for part in parts if part.guest.startswith(REMOVED)),
            is_put_by,
            self.kind,
            self.kind in GUIDES and GUIDES[self.kind].rules.sets_a_best,
            self.order,
            self.token,
            self.basket if self.is_copy else "",
            self.is_in_play if self.is_copy else is_unconfirmed_decider,
        )


def _with_result(seat: Seat, game: Game) -> Seat:
    seat = Seat(
        seat.player, seat.name, seat.person, seat.hints, has_thrown=seat.player in game.ledger.throwers
    )
    if not game.finished or seat.player not in game.places:
        return seat
    turns = [turn for turn in game.played if turn.player == seat.player]
    return replace(
        seat,
        total=game.total(seat.player),
        place=game.places[seat.player],
        yardzees=sum(len(set(turn.fill.dice)) == 1 for turn in turns) if game.kind == YARDZEE else 0,
        pips=sum(sum(turn.fill.dice) for turn in turns),
        rolls=sum(len(turn.rolls) for turn in turns),
    )


def _decoded(stream: bytes) -> list[Action]:
    try:
        return [decode(*line) for line in unpack(stream)]
    except ValueError as error:  # format 1 had no checksums, so its damage may have been migrated
        raise StoreError(StoreFault.DAMAGED) from error


@lru_cache(maxsize=2)  # the last result is asked for after every change to the party
def _played_through(stream: bytes, players: tuple[Player, ...], is_void: bool) -> History:
    in_order = iter(players)
    try:
        actions = with_players(_decoded(stream), lambda _: next(in_order))
        if is_void and isinstance(actions[0], Started):
            actions[0] = replace(actions[0], stage=None, tournament="", heat=0)
        history = History.from_actions(actions)
        history.game.places  # noqa: B018 (a damaged game may fail only here)
    except (ValueError, LookupError, TypeError, RuntimeError, StopIteration) as error:
        raise StoreError(StoreFault.DAMAGED) from error
    return history


def with_players(actions: Iterable[Action], change: Callable[[Player], Player]) -> list[Action]:
    """The same actions, with `change` made to each player that they bring into the game."""
    changed: list[Action] = []
    for action in actions:
        if isinstance(action, Started):
            changed.append(replace(action, players=tuple(map(change, action.players))))
        elif isinstance(action, Joined | Signed):
            changed.append(replace(action, player=change(action.player)))
        else:
            changed.append(action)
    return changed
