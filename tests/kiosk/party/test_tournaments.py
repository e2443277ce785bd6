"""Whole tournaments, against a model that knows who is here and what they scored."""

import random
from dataclasses import replace

import pytest

from kiosk.game.actions import Stage
from kiosk.party import actions, moves, planning
from kiosk.party.actions import Guest, Plan
from kiosk.party.draw import draw_of
from kiosk.party.results import Outcome, PlayerResult
from kiosk.party.state import Party
from kiosk.party.timetable import minutes_gone, timetable
from kiosk.refusals import RuleError


class Lawn:
    """A party whose games are only their totals."""

    def __init__(self, guests):
        self.done, self.games, self.here, self.count = [], [], set(), 0
        self.arrive(guests)

    @property
    def party(self):
        return Party.from_actions(self.done).with_games(self.games)

    @property
    def draw(self):
        return draw_of(self.party)

    def arrive(self, count):
        guests = tuple(Guest(f"g{n}", f"g{n}") for n in range(self.count, self.count + count))
        self.done.append(actions.Named(guests))
        self.here |= {guest.id for guest in guests}
        self.count += count

    def leave(self, guest):
        self.done.append(actions.Left(guest, len(self.games)))
        self.here.discard(guest)

    def begin(self, plan):
        self.done.append(actions.Planned("cup", plan, 0))
        return self

    def play(self, *totals, is_cut=False, fixture=None):
        """A total of None is a card that was dropped."""
        fixture = fixture or self.draw.next
        parts = tuple(PlayerResult(guest.id, guest.name) for guest in fixture.players)
        game = Outcome(len(self.games) + 1, parts, fixture.turns, is_cut, fixture.stage, "cup")
        self.games.append(scored(game, totals))

    def coming(self):
        return [(fixture.title, [guest.id for guest in fixture.players]) for fixture in self.draw.coming]


def scored(game, totals):
    places = [total is not None and 1 + sum((other or 0) > total for other in totals) for total in totals]
    parts = zip(game.parts, totals, places, strict=True)
    return replace(game, parts=tuple(part._replace(total=t or 0, place=p or None) for part, t, p in parts))


@pytest.mark.parametrize("seed", range(4))
def test_a_plan_is_refused_or_fits_and_uses_most_of_its_time(seed):
    rng = random.Random(seed)
    for _ in range(150):
        guests, minutes = rng.randint(2, 200), rng.randint(10, 360)
        if (guests + 2) * 45 > minutes * 60:
            with pytest.raises(planning.NoRoomError, match="cannot all play"):
                planning.plan_for(guests, minutes)
            continue
        plan = planning.plan_for(guests, minutes)
        *heats, final = Lawn(guests).begin(plan).draw.coming
        sizes = [len(heat.players) for heat in heats]
        assert sum(sizes) == guests and max(sizes) - min(sizes) <= 1 and 2 <= min(sizes) <= 12
        assert len({heat.turns for heat in heats}) == 1
        seconds = 45 * (guests * heats[0].turns + plan.finalists * final.turns)
        is_longest = heats[0].turns == final.turns == 13
        assert seconds <= minutes * 60 and (is_longest or seconds > minutes * 30)
        planning.check(plan, guests)


def meddle(lawn, rng):
    draw, chance = lawn.draw, rng.random()
    has_final = any(game.stage is Stage.FINAL for game in lawn.games)
    if chance < 0.12 and lawn.count < 200:
        lawn.arrive(1)
    elif chance < 0.27 and len(lawn.here) > 1:
        soon = [guest.id for guest in draw.next.players] if rng.random() < 0.6 else sorted(lawn.here)
        lawn.leave(rng.choice(soon))
    elif chance < 0.35:
        guest = f"g{rng.randrange(lawn.count)}"
        lawn.done.append(actions.Queued(guest, rng.random() < 0.5))
        lawn.here.add(guest)
    elif chance < 0.5 and lawn.games and not has_final:
        number = rng.randrange(len(lawn.games))
        totals = [part.place and rng.randint(1, 4) for part in lawn.games[number].parts]
        lawn.games[number] = scored(lawn.games[number], totals)
    elif chance < 0.56 and (shorter := timetable(draw, rng.randint(0, 400), 0).shorter):
        assert shorter.heat_turns <= draw.plan.heat_turns and shorter.final_turns <= draw.plan.final_turns
        lawn.done.append(actions.Replanned(shorter))


def check_finalists(lawn, finalists):
    """Nobody who is left out did better in their heat than someone who is in."""
    heats = [game for game in lawn.games if game.stage is Stage.HEAT]
    cards = [part for game in heats for part in game.parts if part.place and part.guest in lawn.here]
    assert sorted(part.guest for part in cards) == sorted(lawn.here), "everyone here has had one heat"
    by_places = len({game.turns for game in heats}) > 1 or (len(heats) > 1 and any(g.is_cut for g in heats))
    merit = {part.guest: -part.place if by_places else part.total for part in cards}
    alone = {game.ranked[0].guest for game in heats if len(game.ranked) == 1} if by_places else set()
    assert len(finalists) == min(len(lawn.here), lawn.draw.plan.finalists) and finalists <= lawn.here
    for out in lawn.here - finalists - alone:
        for through in finalists - alone:
            assert merit[through] >= merit[out]
            assert merit[through] > merit[out] or play_offs(lawn, through) > play_offs(lawn, out)


def play_offs(lawn, guest, after=0):
    games = (game for game in lawn.games[after:] if game.stage is Stage.PLAY_OFF)
    return [part.total for game in games for part in game.parts if part.guest == guest and part.place]


@pytest.mark.parametrize(
    "seed", [*range(25), *(pytest.param(n, marks=pytest.mark.slow) for n in range(25, 200))]
)
def test_whatever_happens_everyone_plays_and_there_is_one_champion(seed):
    rng = random.Random(seed)
    guests = rng.choice([2, 3, 200, rng.randint(2, 200), *(rng.randint(2, 30) for _ in range(6))])
    lawn = Lawn(guests).begin(planning.plan_for(guests, rng.randint(max(10, guests), 360)))
    for _ in range(400):
        if lawn.draw.champion is None:
            meddle(lawn, rng)
        if (draw := lawn.draw).champion:
            break
        players = {guest.id for guest in draw.next.players}
        assert players <= lawn.here and 1 <= len(players) <= 12
        sizes = [len(fixture.players) for fixture in draw.coming if fixture.number] or [0]
        assert max(sizes) - min(sizes) <= 1
        if draw.next.stage is Stage.FINAL:
            check_finalists(lawn, players)
        totals = [None if n and rng.random() < 0.03 else rng.randint(1, 4) for n in range(len(players))]
        lawn.play(*totals, is_cut=rng.random() < 0.03, fixture=draw.next)
    champion = lawn.draw.champion.id
    (final,) = (game for game in lawn.games if game.stage is Stage.FINAL)
    best = {part.guest for part in final.parts if part.place == 1}
    assert champion in best and lawn.draw.coming == ()
    for rival in best & lawn.here - {champion}:
        assert play_offs(lawn, champion, final.number) > play_offs(lawn, rival, final.number)
    for guest in sorted(lawn.here)[:3] + [champion] * (champion in lawn.here):
        lawn.leave(guest)
        assert lawn.draw.champion.id == champion, "going home loses no title"


def test_a_tie_for_the_last_place_in_the_final_is_played_off_and_an_amendment_undoes_it():
    lawn = Lawn(4).begin(Plan(60, 2, 3, 2, 3))
    lawn.play(90, 70)
    lawn.play(70, 10)
    assert lawn.coming() == [("Play-off", ["g1", "g2"]), ("Final", [])]
    lawn.play(20, 20)
    lawn.play(5, 25)
    assert lawn.coming() == [("Final", ["g2", "g0"])]
    lawn.games[0] = scored(lawn.games[0], (90, 71))
    assert lawn.coming() == [("Final", ["g1", "g0"])]


def test_late_it_offers_to_shorten_and_then_places_decide():
    lawn = Lawn(12).begin(Plan(75, 3, 6, 4, 6))
    assert timetable(lawn.draw, 0, 0).shorter is None and timetable(lawn.draw, 0, 0).starts_in == (
        0,
        18,
        36,
        54,
    )
    lawn.play(150, 140, 130, 120)
    late = timetable(lawn.draw, 40, 0)
    assert late.late_by == 19 and late.shorter == Plan(75, 3, 3, 3, 6)
    lawn.done.append(actions.Replanned(late.shorter))
    assert not timetable(lawn.draw, 40, 0).late_by
    lawn.play(60, 70, 50, 40)
    lawn.play(30, 20, 80, 10)
    assert sorted(lawn.coming()[0][1]) == ["g0", "g10", "g5"]


@pytest.mark.parametrize(("total", "through"), [(18, ["g0", "g2"]), (95, ["g0", "g2", "g4"])])
def test_where_places_decide_playing_alone_is_no_first_place(total, through):
    lawn = Lawn(4).begin(Plan(60, 2, 3, 2, 3))
    lawn.play(90, 84)
    lawn.play(40, 30, is_cut=True)
    lawn.arrive(1)
    lawn.play(total)
    assert sorted(lawn.draw.going_on) == through


def test_a_drop_in_counts_each_guests_best_go_and_waits_to_be_closed():
    lawn = Lawn(3).begin(Plan(60, 0, 1, 2, 3))
    for guest, total in (("g0", 10), ("g1", 20), ("g2", 15), ("g0", 30), ("g1", 5)):
        lawn.play(
            total,
            fixture=replace(lawn.draw.coming[0], stage=Stage.HEAT, turns=1, players=(Guest(guest, guest),)),
        )
    assert lawn.draw.next is None and timetable(lawn.draw, 20, 0).starts_in == (35,)
    lawn.done.append(actions.Closed())
    assert lawn.coming() == [("Final", ["g1", "g0"])]


def test_too_many_for_the_time_fit_in_teams():
    lawn = Lawn(25)
    assert planning.team_size_for(25, 0, 15) == 2 and planning.team_size_for(200, 0, 10) is None
    lawn.done.append(moves.team_up(lawn.party, 2, iter(map(str, range(99))).__next__))
    entrants = lawn.party.entrants
    assert sorted(len(guest.members) for guest in entrants) == [0, *[2] * 12]
    planning.check(planning.plan_for(len(entrants), 15), len(entrants))
    with pytest.raises(RuleError, match="needs 136 minutes"):
        planning.check(Plan(15, 3, 13, 2, 6), 13)


def test_a_clock_that_jumps_gives_way_to_the_turns_played():
    lawn = Lawn(4).begin(Plan(60, 2, 6, 2, 3))
    lawn.play(1, 2)
    assert [minutes_gone(lawn.draw, 10**9, now) for now in (10**9 + 1200, 0, 2 * 10**9)] == [20, 9, 9]
