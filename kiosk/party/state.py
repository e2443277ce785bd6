"""A party as it stands: a pure fold of its actions, joined with its games."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import assert_never

from kiosk.game.actions import Player
from kiosk.party import actions
from kiosk.party.actions import Action, Guest, Move, Plan
from kiosk.party.results import Outcome, Standing, counts_on_the_board, leaderboard


@dataclass(frozen=True)
class Tournament:
    """What was settled about a tournament. How it stands is worked out in draw.py."""

    id: str
    plan: Plan
    started_at_s: float
    is_closed: bool = False
    ended_with: "Party | None" = None  # as it was then, so that later comings and goings change nothing


@dataclass(frozen=True)
class Party:
    """Who is at one event, and what they have played."""

    guests: dict[str, Guest] = field(default_factory=dict)  # by id; split teams too, for their results
    merged: dict[str, str] = field(default_factory=dict)  # an id that was given up, and the one in its place
    left: dict[str, int] = field(default_factory=dict)  # with the last game that each had played by then
    split: frozenset[str] = frozenset()
    first: tuple[str, ...] = ()  # those who were moved to the front of the queue, and to its back
    last: tuple[str, ...] = ()
    waiting: dict[str, str] = field(default_factory=dict)  # names from phones, by id
    turned_away: frozenset[str] = frozenset()
    sign_ups: int = 0
    tournament: Tournament | None = None
    picture: str = ""
    steps: tuple[Move, ...] = ()  # what Undo can take back, the latest last
    games: tuple[Outcome, ...] = ()  # oldest first, under today's ids and names

    @classmethod
    def from_actions(cls, stored: Iterable[Action]) -> "Party":
        """Undo passes over sign-ups, which the host did not make and may not have seen."""
        moves: list[Move] = []
        for action in stored:
            if not isinstance(action, actions.PartyStepUndone):
                moves.append(action)
            elif own := [n for n, move in enumerate(moves) if not isinstance(move, actions.SignedUp)]:
                del moves[own[-1]]
        steps = tuple(move for move in moves if not isinstance(move, actions.SignedUp))
        return replace(reduce(_apply, moves, cls()), steps=steps)

    def with_games(self, games: Sequence[Outcome]) -> "Party":
        """Whoever has played is a guest, whether or not they were ever put on the list."""
        guests = dict(self.guests)
        taken = {guest.shown.casefold() for guest in guests.values()}
        outdated = set()
        for guest, name in dict.fromkeys(part[:2] for game in games for part in game.parts):
            if self.id_of(guest) not in guests:
                guests[guest] = _adopted(guest, name, taken)
                taken.add(guests[guest].shown.casefold())
            if guest in self.merged or guests[guest].shown != name:
                outdated.add(guest)

        def renamed(game: Outcome) -> Outcome:
            if not any(part.guest in outdated for part in game.parts):
                return game
            now = [guests[self.id_of(part.guest)] for part in game.parts]
            parts = (p._replace(guest=g.id, name=g.shown) for p, g in zip(game.parts, now, strict=True))
            return replace(game, parts=tuple(parts))

        return replace(self, guests=guests, games=tuple(map(renamed, games) if outdated else games))

    def id_of(self, guest: str) -> str:
        """The id under which someone is known now."""
        return self.merged.get(guest, guest)

    def ids_of(self, guest: str) -> set[str]:
        """Every id under which someone may have played."""
        return {guest, *(old for old, new in self.merged.items() if new == guest)}

    def called(self, name: str) -> Guest | None:
        return next((g for g in self.guests.values() if g.shown.casefold() == name.casefold()), None)

    def members_of(self, team: Guest) -> list[Guest]:
        members = dict.fromkeys(map(self.id_of, team.members))
        return [self.guests[member] for member in members if member in self.guests]

    def as_player(self, guest: Guest) -> Player:
        """A team takes its turns with those of its members who are here."""
        members = self.members_of(guest)
        here = [member for member in members if member.id not in self.away] or members
        games = (
            (game for game in self.games if any(part.guest == guest.id for part in game.ranked))
            if members
            else ()
        )
        turns = sum(game.turns for game in games)
        return Player(
            0, guest.name, guest.id, guest.number, tuple(member.shown for member in here), earlier_turns=turns
        )

    def renamed(self, player: Player) -> Player:
        """A stored player, under the name that they have now."""
        guest = self.guests.get(self.id_of(player.guest))
        return (
            replace(
                self.as_player(guest), id=player.id, guest=player.guest, earlier_turns=player.earlier_turns
            )
            if guest
            else player
        )

    @cached_property
    def away(self) -> frozenset[str]:
        """Whoever has played since they went home is back, whether or not anyone said so."""
        return frozenset(
            guest for guest, last_game in self.left.items() if self.last_game_of(guest) <= last_game
        )

    @cached_property
    def _last_games(self) -> dict[str, int]:
        return {part.guest: game.number for game in self.games for part in game.parts}

    def last_game_of(self, guest: str) -> int:
        """Its number, or 0 if they have not played."""
        return self._last_games.get(guest, 0)

    @cached_property
    def listed(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.id not in self.split]

    @cached_property
    def people(self) -> list[Guest]:
        return [guest for guest in self.listed if not guest.members]

    @cached_property
    def team_of(self) -> dict[str, Guest]:
        """By the id of each member."""
        return {member.id: team for team in self.listed for member in self.members_of(team)}

    @cached_property
    def entrants(self) -> list[Guest]:
        """The teams, and the people in none, who are here. They are in the order of the queue."""

        def is_here(guest: Guest) -> bool:
            has_someone = not guest.members or any(m.id not in self.away for m in self.members_of(guest))
            return guest.id not in self.away and has_someone

        here = [guest for guest in self.listed if guest.id not in self.team_of and is_here(guest)]
        places = {guest: -n for n, guest in enumerate(self.first, 1)}
        places |= {guest: n for n, guest in enumerate(self.last, 1)}
        return sorted(here, key=lambda guest: places.get(guest.id, 0))

    @cached_property
    def recent(self) -> list[Guest]:
        """Everyone who is here, those who played last first."""
        played = dict.fromkeys(part.guest for game in reversed(self.games) for part in game.parts)
        here = {guest.id: guest for guest in self.listed if guest.id not in self.away}
        return [here[guest] for guest in dict.fromkeys((*played, *here)) if guest in here]

    @cached_property
    def lengths(self) -> list[int]:
        """The turns of each leaderboard that has a name on it, the one last played first."""
        return list(
            dict.fromkeys(
                game.turns
                for game in reversed(self.games)
                if game.ranked and counts_on_the_board(game, game.turns)
            )
        )

    @cached_property
    def leaderboards(self) -> dict[int, list[Standing]]:
        """By turns, each in order of the best game."""
        return {turns: leaderboard(self.games, turns) for turns in self.lengths}

    @property
    def is_in_a_tournament(self) -> bool:
        return self.tournament is not None and self.tournament.ended_with is None


def numbered(guest: Guest, taken: set[str]) -> Guest:
    """With a number, if someone else is shown under that name. `taken` is in folded case."""
    while guest.shown.casefold() in taken:
        guest = replace(guest, number=max(guest.number, 1) + 1)
    return guest


def _adopted(guest: str, shown: str, taken: set[str]) -> Guest:
    namesake = re.fullmatch(r"(.+) \(([1-9]\d?)\)", shown)
    return numbered(Guest(guest, namesake[1], int(namesake[2])) if namesake else Guest(guest, shown), taken)


def _without(party: Party, *guests: str) -> Party:
    return replace(
        party,
        guests={key: guest for key, guest in party.guests.items() if key not in guests},
        waiting={key: name for key, name in party.waiting.items() if key not in guests},
    )


def _named(party: Party, *guests: Guest) -> Party:
    named = {guest.id: guest for guest in guests}
    waiting = {key: name for key, name in party.waiting.items() if key not in named}
    return replace(party, guests=party.guests | named, waiting=waiting)


def _back(party: Party, guest: str) -> dict[str, int]:
    return {other: last_game for other, last_game in party.left.items() if other != guest}


def _queued(party: Party, guest: str, *, is_first: bool) -> Party:
    first, last = (tuple(other for other in line if other != guest) for line in (party.first, party.last))
    return (
        replace(party, first=(*first, guest), last=last)
        if is_first
        else replace(party, first=first, last=(*last, guest))
    )


def _apply(party: Party, move: Move) -> Party:
    """Record a move without judging it. kiosk.party.moves makes only sound ones."""
    match move:
        case actions.Named(guests):
            for guest in guests:  # a latecomer does not push in before those who were put back
                if party.is_in_a_tournament and party.last and guest.id not in party.guests:
                    party = _queued(party, guest.id, is_first=False)
            return _named(party, *guests)
        case actions.Merged(old, into):
            merged = {key: into.id if new == old else new for key, new in party.merged.items()}
            left = _back(party, old if old in party.left else into.id)  # they are here if either name was
            return replace(_named(_without(party, old), into), merged=merged | {old: into.id}, left=left)
        case actions.Removed(gone):
            merged = {key: new for key, new in party.merged.items() if new != gone}
            return replace(_without(party, gone), merged=merged)
        case actions.Split(team):
            return replace(party, split=party.split | {team})
        case actions.Left(leaver, last_game):
            return replace(_queued(party, leaver, is_first=False), left=party.left | {leaver: last_game})
        case actions.Queued(mover, is_first):
            return replace(_queued(party, mover, is_first=is_first), left=_back(party, mover))
        case actions.SignedUp(phone, name):
            return replace(party, waiting=party.waiting | {phone: name}, sign_ups=party.sign_ups + 1)
        case actions.TurnedAway(phones):
            return replace(_without(party, *phones), turned_away=party.turned_away.union(phones))
        case actions.Planned(tournament, plan, at_s):
            return replace(party, tournament=Tournament(tournament, plan, at_s))
        case actions.Replanned(plan):
            return replace(party, tournament=party.tournament and replace(party.tournament, plan=plan))
        case actions.Closed():
            return replace(party, tournament=party.tournament and replace(party.tournament, is_closed=True))
        case actions.Ended():
            return replace(party, tournament=party.tournament and replace(party.tournament, ended_with=party))
        case actions.Pictured(file):
            return replace(party, picture=file)
        case _:
            assert_never(move)
