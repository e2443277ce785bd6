"""Fitting a tournament into its time, and keeping that time."""

import random
import time

import pytest

from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.party.pace import Pace
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked


def seconds_of(plan, guests):
    return 45 * (guests * plan.heat_turns + plan.finalists * plan.final_turns) + 90 * plan.heats


@pytest.mark.parametrize("seed", range(4))
def test_a_plan_is_refused_or_fits_with_its_changeovers_and_uses_most_of_its_time(seed):
    rng = random.Random(seed)
    for _ in range(150):
        guests, minutes = rng.randint(2, 200), rng.randint(10, 360)
        least = Plan(minutes, -(-guests // 12), 1, min(4, guests), 1)
        if seconds_of(least, guests) > minutes * 60:
            with pytest.raises(planning.NoRoomError, match="cannot all play"):
                planning.plan_for(guests, minutes, Pace())
            continue
        plan = planning.plan_for(guests, minutes, Pace())
        assert plan.finalists == min(4, guests) and 2 <= guests / plan.heats <= 12
        is_longest = plan.heat_turns == plan.final_turns == 13
        assert minutes * 24 * (not is_longest) < seconds_of(plan, guests) <= minutes * 60
        planning.check(plan, guests, Pace())


def test_a_plan_of_one_turn_heats_leaves_room_for_a_play_off():
    plan = planning.plan_for(24, 35, Pace())
    assert plan.heat_turns == 1 and 35 * 60 - seconds_of(plan, 24) >= 90 + 3 * 45


def test_too_many_for_the_time_fit_in_teams(host):
    host.add(*(f"Guest {number}" for number in range(25)))
    assert planning.team_size_for(25, 0, 18, Pace()) == 2
    assert planning.team_size_for(200, 0, 10, Pace()) is None
    host.tap(asked.TeamUp(2))
    assert sorted(len(guest.members) for guest in host.party.entrants) == [0, *[2] * 12]
    with pytest.raises(RuleError, match="needs 141 minutes"):
        host.begin(Plan(18, 3, 13, 2, 6))
    host.begin(planning.plan_for(13, 18, Pace()))


@pytest.fixture
def cup(host):
    host.add(*"ABCDEFGHIJKL")
    host.begin(Plan(45, 3, 3, 4, 3))
    host.wait(0)
    return host


def test_the_times_follow_this_partys_own_pace_once_it_is_known(cup):
    assert cup.state.timetable.starts_in == (0, 11, 21, 32)
    cup.tap(commands.StartNext())
    for _ in range(12):
        cup.wait(20)
        cup.score(11)
    cup.wait(60)
    assert cup.state.timetable.starts_in == cup.open().state.timetable.starts_in == (0, 6, 11)


@pytest.mark.parametrize("hours", [-6, 1, 6])
def test_a_jump_in_the_time_of_day_changes_nothing(cup, monkeypatch, hours):
    cup.wait(120)
    before, then = cup.state.timetable, time.time()
    monkeypatch.setattr(time, "time", lambda: then + hours * 3600)
    cup.wait(0)
    assert before.time_left == 43 and cup.state.timetable == cup.open().state.timetable == before


def test_a_pause_stops_the_clock_and_the_games(cup):
    cup.tap(asked.PauseTournament(True))
    cup.wait(1800)
    with pytest.raises(RuleError, match="paused"):
        cup.tap(commands.StartNext())
    cup.open().tap(asked.PauseTournament(False))
    cup.wait(60)
    assert (cup.state.timetable.time_left, cup.state.timetable.late_by) == (44, 0)


def test_running_late_it_offers_the_least_cut_that_ends_on_time(cup):
    with pytest.raises(RuleError, match="no need"):
        cup.tap(asked.Shorten())
    cup.wait(15 * 60)
    assert (cup.state.timetable.late_by, cup.state.timetable.shorter) == (11, Plan(45, 3, 1, 4, 3))
    cup.tap(asked.Shorten())
    assert not cup.state.timetable.late_by
