"""The habits of the open lawn in docs/host/turns.md, played out in pictures."""

import pytest

from kiosk.following.state import Question
from tests.support.lawn import Lawn
from vision.simulation.open_lawn import OpenLawn


@pytest.fixture
def lawn():
    """Ana has tipped out 2-3-5-5-6."""
    lawn = Lawn(OpenLawn(1))
    lawn.yard.throw(2, 3, 5, 5, 6)
    assert state(lawn) == (1, "23556", [])
    return lawn


def state(lawn):
    lawn.look()
    assert not lawn.prompt.is_question, lawn.prompt.text
    return lawn.rolls, "".join(map(str, lawn.hand)), lawn.held


def test_dice_under_a_person_or_a_bucket_have_not_left(lawn):
    lawn.yard.stand_over(lawn.yard.dice[0], 10)
    lawn.yard.put_down_bucket(lawn.yard.dice[1].centre)
    lawn.yard.wait(10)
    for frame in lawn.yard.queued_frames():
        lawn.watch(lawn.watcher, frame)
        assert lawn.held == []
    assert (state(lawn), len(lawn.throws)) == ((1, "23556", []), 1)


@pytest.mark.parametrize("outside", [False, True])
def test_keepers_that_are_pushed_aside_are_held(lawn, outside):
    lawn.yard.push_aside(lawn.yard.showing(5, 5, 6), outside=outside)
    assert state(lawn) == (1, "23556", [5, 5, 6])
    lawn.yard.throw(1, 4)
    assert state(lawn)[:2] == (2, "14556")


def test_old_faces_thrown_with_a_hand_in_view_are_not_taken_for_keepers(lawn):
    lawn.yard.reach_in()
    lawn.yard.dice = []
    lawn.yard.reach_in()
    lawn.yard.throw(5, 5, 6)
    lawn.look()
    assert lawn.rolls == 2 or lawn.state.following.question is Question.MOVED


def test_dice_that_are_snatched_up_were_a_roll_and_only_a_throw_locks_the_boxes(lawn):
    def tumbling():
        return [
            lawn.watch(lawn.watcher, frame) or lawn.watcher.is_tumbling for frame in lawn.yard.queued_frames()
        ]

    lawn.yard.pick_up()
    assert not any(tumbling())
    lawn.yard.throw(1, 1, 4, 4, 6, pause_s=0.4)
    assert sum(tumbling()) >= 2
    lawn.yard.pick_up()
    assert not any(tumbling())
    assert state(lawn)[:2] == (2, "11446")
