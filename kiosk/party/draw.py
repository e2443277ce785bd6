"""How a tournament stands: who has played, who is to come, who goes on, and who has won.

None of it is stored. It is worked out from the heats that were drawn, who is here and the games, so it is
true after any arrival, departure, amendment or Undo.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from kiosk.game.actions import Stage
from kiosk.game.moves import MAX_PLAYERS
from kiosk.language.catalogue import _
from kiosk.party.actions import Given, Guest, Plan
from kiosk.party.heats import Heats
from kiosk.party.ranking import HeatResult, Merit, best, heat_result
from kiosk.party.results import Outcome
from kiosk.party.state import Party, Tournament

GOES = 3  # that count for each guest in a drop-in


def stage_name(stage: Stage) -> str:
    # Translators: the games of a tournament. A heat is a first round, and a play-off breaks a tie.
    return {Stage.HEAT: _("Heat"), Stage.FINAL: _("Final"), Stage.PLAY_OFF: _("Play-off")}[stage]


@dataclass(frozen=True)
class Fixture:
    """A game that is still to be played. A final has no players until it is known who they are."""

    stage: Stage
    turns: int
    players: tuple[Guest, ...]
    number: int = 0  # of a heat, in the order of play
    key: int = 0  # of a heat that was drawn, in `Heats`
    is_for_the_title: bool = False  # of a play-off
    basket: str = ""  # to which the lead has given it, and with which token
    token: str = ""

    @property
    def title(self) -> str:
        return _("Heat {number}", number=self.number) if self.number else stage_name(self.stage)


@dataclass(frozen=True)
class Draw:
    """A tournament as it stands."""

    plan: Plan
    heats: tuple[Outcome, ...] = ()  # that have finished
    coming: tuple[Fixture, ...] = ()  # after the game in play, in order
    table: tuple[HeatResult, ...] = ()  # of each entrant who is here, the best first
    goes: Counter[str] = field(default_factory=Counter)  # that each guest has begun, in a drop-in
    put_by: tuple[Outcome, ...] = ()  # games that must be finished or ended before it can be won
    is_open: bool = False  # a drop-in that still takes scores
    is_paused: bool = False
    through: tuple[str, ...] = ()  # who would be in the final if the heats ended now, the best first
    level: tuple[str, ...] = ()  # who would then be tied for the places that are left
    to_play_off: tuple[str, ...] = ()  # those of them who have yet to have their turn
    finalists: tuple[str, ...] | None = None  # once that is settled
    final: Outcome | None = None  # once it has finished
    champion: Guest | None = None
    awaited: tuple[Outcome, ...] = ()  # games whose results are to come from another basket, or the lead
    heat_numbers: dict[int, int] = field(default_factory=dict)  # of those that were given, by game number

    @property
    def next(self) -> Fixture | None:
        """The game that can start once the basket is free."""
        return self.coming[0] if self.coming and self.coming[0].players else None

    @property
    def coming_heats(self) -> list[Fixture]:
        return [fixture for fixture in self.coming if fixture.stage is Stage.HEAT]

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Of each guest in the table. Those who would have to play off share one."""
        first_lines: dict[Merit, int] = {}
        return {
            result.part.guest: first_lines.setdefault(self.merit_of(result), line)
            for line, result in enumerate(self.table, 1)
        }

    def merit_of(self, result: HeatResult) -> Merit:
        """With what play-offs have made of a tie."""
        return *result.merit, result.part.guest in self.through, result.part.guest in self.level

    @property
    def going_on(self) -> set[str]:
        """Those who are in the final, or who would be or would play off for it if the heats ended now."""
        return {*self.through, *self.level} if self.finalists is None else set(self.finalists)

    @property
    def has_mixed_lengths(self) -> bool:
        return len({result.turns for result in self.table}) > 1


def _in_games(players: Sequence[str]) -> list[tuple[str, ...]]:
    """As few as can hold them all."""
    return list(Heats.shared_out(players, math.ceil(len(players) / MAX_PLAYERS)).members.values())


def _fixture(party: Party, stage: Stage, turns: int, players: Sequence[str]) -> Fixture:
    return Fixture(stage, turns, tuple(party.guests[guest] for guest in players))


def _play_offs(party: Party, tied: Sequence[str], *, is_for_the_title: bool = False) -> tuple[Fixture, ...]:
    games = (_fixture(party, Stage.PLAY_OFF, 1, players) for players in _in_games(tied))
    return tuple(replace(game, is_for_the_title=is_for_the_title) for game in games)


def _results(heats: Sequence[Outcome], most_goes: int) -> tuple[dict[str, HeatResult], Counter[str]]:
    """Each guest's best card among their first goes, and how many goes each has had."""
    results: dict[str, HeatResult] = {}
    goes: Counter[str] = Counter()
    for game in heats:
        for part in game.parts:
            is_given_up = most_goes > 1 and part.has_given_up  # a go is used up all the same, unlike a heat
            goes[part.guest] += bool(part.place) or is_given_up
            if part.place and goes[part.guest] <= most_goes:
                result = heat_result(part, game.rounds or game.length, game.position)
                if part.guest not in results or result.merit > results[part.guest].merit:
                    results[part.guest] = result
    return results, goes


def _begun(games: Sequence[Outcome], unfinished: set[int]) -> list[Outcome]:
    """Those that were not abandoned."""
    return [game for game in games if game.people or game.ranked or game.number in unfinished]


def _coming_heats(
    party: Party, tournament: Tournament, waiting: set[str], begun: Sequence[Outcome]
) -> list[Fixture]:
    """Whoever has missed their heat plays after those that were drawn."""
    drawn, played = tournament.heats.members, {game.heat for game in begun}
    heats = {
        key: [guest for guest in own if guest in waiting] for key, own in drawn.items() if key not in played
    }
    seated = {guest for own in heats.values() for guest in own}
    missed = [guest.id for guest in party.entrants if guest.id in waiting and guest.id not in seated]
    games = [(key, players) for key, own in heats.items() for players in _in_games(own)]
    games += [(0, players) for players in _in_games(missed)]
    return [
        replace(_fixture(party, Stage.HEAT, tournament.plan.heat_turns, players), number=number, key=key)
        for number, (key, players) in enumerate(games, len(begun) + 1)
    ]


def _after_heats(
    party: Party, tournament: Tournament, heats: Sequence[Outcome], unfinished: set[int]
) -> Draw:
    """`unfinished` has the numbers of the games that are in play or put by."""
    plan = tournament.plan
    results, goes = _results(heats, GOES if plan.is_drop_in else 1)
    drawn = {guest for members in tournament.heats.members.values() for guest in members}
    here = {guest.id for guest in party.entrants}
    entrants = here if tournament.takes_anyone else here & {*drawn, *results}
    table = sorted(
        (own for guest, own in results.items() if guest in entrants), key=lambda own: own.merit, reverse=True
    )
    draw = Draw(plan, tuple(game for game in heats if game.ranked), table=tuple(table), goes=goes)
    if plan.is_drop_in:
        return replace(draw, is_open=not (tournament.is_closed and table))
    playing = {part.guest for game in heats if game.number in unfinished for part in game.parts}
    waiting = entrants - {*results, *playing}
    return replace(draw, coming=tuple(_coming_heats(party, tournament, waiting, _begun(heats, unfinished))))


def _after_final(party: Party, draw: Draw, final: Outcome, play_offs: Sequence[Outcome], holder: str) -> Draw:
    """A tie goes to the `holder` of the title, if there is one, as an ended tournament has no play-off.

    If all who tied have gone home, it goes to the last who left.
    """
    left_at = {guest: n for n, guest in enumerate(party.left)}
    parts = [part for part in (*final.parts, *final.nameless) if part.place]
    parts.sort(key=lambda part: -left_at.get(part.guest, -1))
    merits: dict[str, Merit] = {part.guest: (part.total, part.guest == holder) for part in parts}
    here = {guest.id for guest in party.entrants}
    places = best(merits, 1, play_offs, dict.fromkeys(merits, final.position), here)
    if places.to_play:
        return replace(draw, final=final, coming=_play_offs(party, places.to_play, is_for_the_title=True))
    champion = party.guests.get(places.through[0]) or Guest("", _("A mystery guest"))
    return replace(draw, final=final, coming=(), champion=champion)


def _with_places(draw: Draw, play_offs: Sequence[Outcome]) -> Draw:
    """Whoever has lost a play-off is out of the places, and under those who beat them in the table."""
    merits = {result.part.guest: result.merit for result in draw.table}
    earned_in = {result.part.guest: result.game for result in draw.table}
    through, level, to_play = best(merits, draw.plan.finalists, play_offs, earned_in, merits)
    draw = replace(draw, through=tuple(through), level=tuple(level), to_play_off=tuple(to_play))
    return replace(draw, table=tuple(sorted(draw.table, key=draw.merit_of, reverse=True)))


def _before_final(party: Party, draw: Draw, *, must_wait: bool) -> Draw:
    unknown = Fixture(Stage.FINAL, draw.plan.final_turns, ())
    if draw.coming or draw.is_open or must_wait:
        return replace(draw, coming=(*draw.coming, unknown))
    if draw.to_play_off:
        return replace(draw, coming=(*_play_offs(party, draw.to_play_off), unknown))
    final = _fixture(party, Stage.FINAL, unknown.turns, draw.through[::-1])  # the best rolls last
    return replace(draw, coming=(final,), finalists=draw.through)


def _as_it_ended(party: Party, tournament: str, then: Party) -> Party:
    """Today's names and scores, with only those who were here then."""
    own = [game for game in party.games if game.tournament == tournament]
    later = party.guests.keys() - then.guests.keys() - {part.guest for game in own for part in game.parts}
    games = tuple(game for game in party.games if own and game.position <= own[-1].position)
    return replace(party, games=games, left=then.left, split=then.split | later, tournament=then.tournament)


def _standing(party: Party, tournament: Tournament, own: Sequence[Outcome], unfinished: set[int]) -> Draw:
    heats, finals, play_offs = ([game for game in own if game.stage is stage] for stage in Stage)
    draw = _with_places(_after_heats(party, tournament, heats, unfinished), play_offs)
    if played := _begun(finals, unfinished):
        draw = replace(draw, finalists=tuple(part.guest for part in played[-1].parts))
    if any(game.number in unfinished for game in finals):
        return replace(draw, coming=(), is_open=False)
    if played:
        draw = _after_final(party, draw, played[-1], play_offs, party.id_of(tournament.ended_with_champion))
        is_undecided = any(game.number in unfinished for game in play_offs)
        return (
            replace(draw, is_open=False, coming=(), champion=None)
            if is_undecided
            else replace(draw, is_open=False)
        )
    return _before_final(party, draw, must_wait=bool(unfinished))


def _is_for(party: Party, given: Given, fixture: Fixture) -> bool:
    """A heat is still itself as guests come and go. A final or a play-off is for just its players."""
    if not fixture.players or given.key != fixture.key or given.stage not in (None, fixture.stage):
        return False
    players = {guest.id for guest in fixture.players}
    return given.stage in (None, Stage.HEAT) or set(map(party.id_of, given.players)) == players


def _at_baskets(party: Party, tournament: str, draw: Draw, begun: Sequence[Outcome]) -> Draw:
    """Each game that has been given is at its basket, and comes first.

    Heats then begin in any order, so each keeps the number with which it was called.
    """
    unspent, called, others = party.unspent(tournament), [], []
    for fixture in draw.coming:
        if given := next((each for each in reversed(unspent) if _is_for(party, each, fixture)), None):
            unspent.remove(given)
            number = fixture.number and (given.number or fixture.number)
            called.append(replace(fixture, basket=given.basket, token=given.token, number=number))
        else:
            others.append(fixture)
    numbers = {game.number: party.given[game.token].number for game in begun if game.token in party.given}
    taken = {*numbers.values(), *(fixture.number for fixture in called)}
    free = (number for number in count(1) if number not in taken)
    numbers = {game.number: numbers.get(game.number) or next(free) for game in begun}
    others = [replace(fixture, number=fixture.number and next(free)) for fixture in others]
    return replace(draw, coming=(*called, *others), heat_numbers=numbers)


def draw_of(party: Party, in_play: int | None = None) -> Draw | None:
    """`in_play` is the number of the game that is being played here. None if no tournament was planned."""
    if (tournament := party.tournament) is None:
        return None
    party = _as_it_ended(party, tournament.id, tournament.ended_with) if tournament.ended_with else party
    own = [game for game in party.games if game.tournament == tournament.id]
    # Nobody is held up by a basket that has gone, nor by a drop-in's go that was put by.
    left_open = [game for game in own if game.is_put_by or game.is_awaited]
    left_open = [game for game in left_open if not game.basket or game.basket in party.baskets]
    is_drop_in = tournament.plan.is_drop_in
    put_by = [game for game in left_open if game.is_put_by and not (is_drop_in and game.stage is Stage.HEAT)]
    awaited = [game for game in left_open if game.is_awaited]
    unfinished = {game.number for game in own if game.number == in_play}
    unfinished |= {game.number for game in (*put_by, *awaited)}
    draw = _standing(party, tournament, own, unfinished)
    draw = replace(draw, put_by=tuple(put_by), awaited=tuple(awaited), is_paused=tournament.is_paused)
    if not party.given:
        return draw
    heats = [] if is_drop_in else [game for game in own if game.stage is Stage.HEAT]
    return _at_baskets(party, tournament.id, draw, _begun(heats, unfinished))
