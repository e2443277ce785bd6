"""A party as it stands: a pure fold of its actions, joined with its games."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, assert_never

from kiosk.game.actions import Format, Player
from kiosk.game.state import Game
from kiosk.party import actions
from kiosk.party.actions import Action, Given, Guest, Move, PartyBasket, Plan
from kiosk.party.first_names import first_name
from kiosk.party.heats import Heats
from kiosk.party.results import Outcome, Standing, leaderboards

# Undo passes over these: the host did not make a sign-up, and a basket may have acted on the others.
_NOT_STEPS = actions.SignedUp | actions.Given | actions.TakenBack


@dataclass(frozen=True)
class Tournament:
    """What was settled about a tournament. How it stands is worked out in draw.py."""

    id: str
    plan: Plan
    heats: Heats
    takes_anyone: bool = False  # whoever is here is in it, as in a drop-in; otherwise only those with a heat
    is_paused: bool = False
    is_closed: bool = False
    ended_with: "Party | None" = None  # as it was then, so that later comings and goings change nothing
    ended_with_champion: str = ""


@dataclass(frozen=True)
class Party:
    """Who is at one event, and what they have played."""

    guests: dict[str, Guest] = field(default_factory=dict)  # by id; split teams too, for their results
    merged: dict[str, str] = field(default_factory=dict)  # an id that was given up, and the one in its place
    # Those who have gone home, in that order, with the last game that each had played by then.
    left: dict[str, int] = field(default_factory=dict)
    split: frozenset[str] = frozenset()
    awaited: frozenset[str] = frozenset()  # those in `left` who have not yet checked in
    waiting: dict[str, str] = field(default_factory=dict)  # names from phones, by id
    turned_away: frozenset[str] = frozenset()
    sign_ups: int = 0
    tournament: Tournament | None = None
    picture: str = ""
    colour: str = "green"
    steps: tuple[Move, ...] = ()  # what Undo can take back, the latest last
    undone: tuple[Move, ...] = ()  # and what Redo can put back
    games: tuple[Outcome, ...] = ()  # oldest first, under today's ids and names
    baskets: dict[str, PartyBasket] = field(default_factory=dict)  # that share it now, by id, the lead first
    given: dict[str, Given] = field(default_factory=dict)  # by token, less those that were taken back
    taken_back: tuple[Given, ...] = ()  # from a basket that the host has given up on
    lapsed: tuple[Given, ...] = ()  # as the draw had changed
    spent: frozenset[str] = frozenset()  # the tokens with which a game has begun, though it may be removed

    @classmethod
    def from_actions(cls, stored: Iterable[Action]) -> "Party":
        moves: list[Move] = []
        undone: list[Move] = []
        for action in stored:
            match action:
                case actions.PartyStepUndone():
                    own = [n for n, move in enumerate(moves) if not isinstance(move, _NOT_STEPS)]
                    undone += [moves.pop(own[-1])] if own else []
                case actions.PartyStepRedone():
                    moves += [undone.pop()] if undone else []
                case _:
                    moves.append(action)
                    undone = undone if isinstance(action, _NOT_STEPS) else []
        steps = tuple(move for move in moves if not isinstance(move, _NOT_STEPS))
        return replace(reduce(_apply, moves, cls()), steps=steps, undone=tuple(undone))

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
        turns = sum(game.rounds or game.length for game in games)
        return Player(
            0, guest.name, guest.id, guest.number, tuple(member.shown for member in here), earlier_turns=turns
        )

    def renamed(self, player: Player) -> Player:
        """A stored player, under the name that they have now."""
        guest = self.guests.get(self.id_of(player.guest))
        return (
            replace(player, name=guest.name, number=guest.number, members=self.as_player(guest).members)
            if guest
            else player
        )

    @cached_property
    def away(self) -> frozenset[str]:
        """Whoever has played since they went home is back.

        During a tournament only its own games show that, as anyone can start another in any name.
        """
        last_games, tournament = self._last_games, self.tournament
        if tournament and self.is_in_a_tournament:
            last_games = _last_games_in(game for game in self.games if game.tournament == tournament.id)
        return frozenset(guest for guest, last in self.left.items() if last_games.get(guest, 0) <= last)

    @cached_property
    def _last_games(self) -> dict[str, int]:
        return _last_games_in(self.games)

    def last_game_of(self, guest: str) -> int:
        """Its position, or 0 if they have not played."""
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
        """The teams, and the people in none, who are here."""

        def is_here(guest: Guest) -> bool:
            has_someone = not guest.members or any(m.id not in self.away for m in self.members_of(guest))
            return guest.id not in self.away and has_someone

        return [guest for guest in self.listed if guest.id not in self.team_of and is_here(guest)]

    @cached_property
    def recent(self) -> list[Guest]:
        """Everyone who is here, those who played last first."""
        played = dict.fromkeys(part.guest for game in reversed(self.games) for part in game.parts)
        here = {guest.id: guest for guest in self.listed if guest.id not in self.away}
        return [here[guest] for guest in dict.fromkeys((*played, *here)) if guest in here]

    @cached_property
    def leaderboards(self) -> dict[Format, list[Standing]]:
        return leaderboards(tuple(game for game in self.games if game.ranked))

    @cached_property
    def by_first_names(self) -> "Party":
        """Those who then share a name are numbered, as namesakes are."""
        guests, taken = {}, set[str]()
        ever = [guest for step in self.steps if isinstance(step, actions.Named) for guest in step.guests]
        for guest in self.guests.values():
            members = (
                [each for each in (*ever, *self.people) if each.id in guest.members] if guest.members else []
            )
            short = replace(guest, name=first_name(guest, [*members, *self.members_of(guest)]), number=0)
            guests[guest.id] = numbered(short, taken)
            taken.add(guests[guest.id].shown.casefold())
        return replace(self, guests=guests).with_games(self.games)

    def game_by_first_names(self, game: Game) -> Game:
        def renamed(player: Player) -> Player:
            if player.guest or player.level:
                return self.by_first_names.renamed(player)
            return replace(player, name=player.name.split()[0])

        return replace(game, players=tuple(map(renamed, game.players)))

    @property
    def is_in_a_tournament(self) -> bool:
        return self.tournament is not None and self.tournament.ended_with is None

    @property
    def basket_count(self) -> int:
        return max(1, len(self.baskets))

    def unspent(self, tournament: str) -> list[Given]:
        """What has been given, and is not known to have begun."""
        own = (given for given in self.given.values() if given.tournament == tournament)
        return [given for given in own if given.token not in self.spent]

    def is_void(self, token: str) -> bool:
        return bool(token) and token not in self.given


def _last_games_in(games: Iterable[Outcome]) -> dict[str, int]:
    return {part.guest: game.position for game in games for part in game.parts}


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


def _with_tournament(party: Party, **changes: Any) -> Party:
    return replace(party, tournament=party.tournament and replace(party.tournament, **changes))


def _with_heats(party: Party, change: Callable[[Heats], Heats]) -> Party:
    tournament = party.tournament
    if tournament is None or not party.is_in_a_tournament or tournament.plan.is_drop_in:
        return party
    return _with_tournament(party, heats=change(tournament.heats))


def _back(party: Party, *guests: str) -> Party:
    left = {other: last_game for other, last_game in party.left.items() if other not in guests}
    return replace(party, left=left, awaited=party.awaited.difference(guests))


def _with_a_heat_each(party: Party, guests: Iterable[str]) -> Party:
    """A team's member enters with the team."""
    entrants = [party.team_of[guest].id if guest in party.team_of else guest for guest in guests]
    return _with_heats(party, lambda heats: reduce(Heats.with_latecomer, entrants, heats))


def _planned(party: Party, planned: actions.Planned) -> Party:
    plan, drawn = planned.plan, planned.heats
    if drawn is None:  # in the order of the list, as version 0.1 had it
        heats = Heats.shared_out([guest.id for guest in party.entrants], plan.heats)
        return replace(party, tournament=Tournament(planned.tournament, plan, heats, takes_anyone=True))
    entrants = [guest for heat in drawn for guest in heat]
    # Those who were back only because they had played stay so. A team's other members stay away.
    teams = (party.guests[guest] for guest in entrants if guest in party.guests)
    gone_teams = [team for team in teams if team.members and party.left.keys() >= set(team.members)]
    party = _back(party, *entrants, *(member for team in gone_teams for member in team.members))
    return replace(party, tournament=Tournament(planned.tournament, plan, Heats.of(drawn), plan.is_drop_in))


def _merged(party: Party, old: str, into: Guest) -> Party:
    merged = {key: into.id if new == old else new for key, new in party.merged.items()}
    party = _back(party, old if old in party.left else into.id)  # they are here if either name was
    party = _with_heats(party, lambda heats: heats.merged(old, into.id))
    party = replace(_named(_without(party, old), into), merged=merged | {old: into.id})
    return party if into.id in party.left else _with_a_heat_each(party, [into.id])


def _taken_back(party: Party, token: str, has_lapsed: bool) -> Party:
    given = dict(party.given)
    void = [given.pop(token)] if token in given else []
    if has_lapsed:
        return replace(party, given=given, lapsed=(*party.lapsed, *void))
    return replace(party, given=given, taken_back=(*party.taken_back, *void))


def _apply(party: Party, move: Move) -> Party:
    """Record a move without judging it. kiosk.party.moves makes only sound ones."""
    match move:
        case actions.Named(guests):
            new = [guest.id for guest in guests if guest.id not in party.guests]
            party = _named(party, *guests)
            return _with_a_heat_each(party, new) if party.is_in_a_tournament else party
        case actions.Merged(old, into):
            return _merged(party, old, into)
        case actions.Removed(gone):
            merged = {key: new for key, new in party.merged.items() if new != gone}
            return replace(_without(party, gone), merged=merged)
        case actions.Split(team):
            members = party.guests[team].members if team in party.guests else ()
            return _with_a_heat_each(replace(party, split=party.split | {team}), map(party.id_of, members))
        case actions.Left(leaver, last_game):
            party = _with_heats(_back(party, leaver), lambda heats: heats.without(leaver))
            return replace(party, left=party.left | {leaver: last_game})
        case actions.Arrived(guest):
            return _with_a_heat_each(_back(party, guest), [guest])
        case actions.Awaited(awaited):
            return replace(
                party, left=party.left | dict.fromkeys(awaited, 0), awaited=party.awaited.union(awaited)
            )
        case actions.SignedUp(phone, name):
            return replace(party, waiting=party.waiting | {phone: name}, sign_ups=party.sign_ups + 1)
        case actions.TurnedAway(phones):
            return replace(_without(party, *phones), turned_away=party.turned_away.union(phones))
        case actions.Planned():
            return _planned(party, move)
        case actions.Replanned(plan):
            return _with_tournament(party, plan=plan)
        case actions.MovedToHeat(mover, heat):
            return _with_heats(party, lambda heats: heats.without(mover).with_guest(mover, heat))
        case actions.HeatsReordered(first):
            return _with_heats(party, lambda heats: heats.reordered(first))
        case actions.PauseSet(is_paused):
            return _with_tournament(party, is_paused=is_paused)
        case actions.Closed():
            return _with_tournament(party, is_closed=True)
        case actions.Ended(champion):
            return _with_tournament(party, ended_with=party, ended_with_champion=champion)
        case actions.Pictured(file):
            return replace(party, picture=file)
        case actions.Coloured(colour):
            return replace(party, colour=colour)
        case actions.Given(token):
            return replace(party, given=party.given | {token: move})
        case actions.TakenBack(token, has_lapsed):
            return _taken_back(party, token, has_lapsed)
        case _:
            assert_never(move)
