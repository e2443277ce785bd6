"""Turns on a lawn that is seen from a tripod, with a reader that knows the truth."""

import pytest

from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import RuleError
from kiosk.session import commands
from tests.support import slips
from tests.support.slips import SLIPS, verdict, watched
from tests.support.tripod import TripodLawn
from tools.benchmarks.tripod import follow_seed


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_got_right_or_asked_about(slip):
    assert "WRONG" not in [verdict(slip, seed) for seed in (0, 1, 3)]


def test_a_die_that_is_read_twice_as_it_is_put_back_is_still_asked_about():
    assert verdict(slips.die_is_lifted_and_put_back, 2001) == "asks"


@pytest.mark.parametrize(
    ("slip", "seed"),
    [
        (slips.keeper_turns_over_on_its_way_out, 1209),
        (slips.keeper_turns_over_as_it_is_pushed_aside, 1206),
        (slips.die_is_thrown_back_onto_its_place_and_face, 1211),
    ],
)
def test_a_slip_that_a_body_partly_hides_is_asked_about(slip, seed):
    assert verdict(slip, seed) == "asks"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 8])
def test_two_turns_need_no_question(seed):
    outcome, _ = follow_seed(seed)
    assert (outcome.faults, outcome.questions) == ([], 0)
    assert max(outcome.delays_s) < 0.5


def test_a_box_that_is_tapped_while_a_throw_waits_does_not_score_the_roll_before():
    """The die stops under the hand of someone who goes on shifting about."""
    lawn = TripodLawn(1, width=640)
    lawn.throw(2, 3, 5, 5, 6)
    lawn.wait(0.5)
    lawn.lift(*lawn.dice)
    lawn.walk_off()
    lawn.wait(0.5)
    lawn.reach(lawn.bearing * 5, 2)
    stopped_s = lawn.throw(4, landing_at=lawn.bearing[:2] * 3)
    for height in (1.2, 1.6) * 5:
        lawn.reach(lawn.bearing * 4.3, height)

    def tap(kiosk):
        if kiosk.now_s >= stopped_s + 0.9:
            with pytest.raises(RuleError):
                kiosk.tap(commands.Score(Box.CHANCE))

    lawn.walk_off()
    lawn.wait(0.5)
    assert watched(lawn, tap).state.is_asking
