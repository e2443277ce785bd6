"""Every habit in docs/host/turns.md, played out in pictures of the simulated basket."""

from functools import partial

import pytest

from kiosk.camera.messages import CameraUpdate
from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import RuleError
from kiosk.session import commands
from tests.support.lawn import Lawn
from vision.events import Status
from vision.reading import Reading
from vision.simulation.backyard import Backyard
from vision.simulation.light import Lamp, Light


@pytest.fixture
def lawn():
    """Ana has thrown 2-3-5-5-6."""
    lawn = Lawn(Backyard(2))
    lawn.yard.throw(2, 3, 5, 5, 6)
    assert state(lawn) == (1, "23556")
    return lawn


def state(lawn):
    lawn.look()
    assert not lawn.prompt.is_question, lawn.prompt.text
    return lawn.rolls, "".join(map(str, lawn.hand))


def choices(lawn):
    lawn.look()
    return [choice.key for choice in lawn.prompt.choices]


def reroll(yard, old, new, **mishaps):
    yard.pick_up(yard.showing(*old))
    return yard.throw(*new, **mishaps)


def use_up_rolls(lawn):
    reroll(lawn.yard, [2], [1])
    reroll(lawn.yard, [1], [4])
    assert state(lawn) == (3, "34556")


def test_dice_that_stay_are_held_as_soon_as_the_others_are_picked_up(lawn):
    lawn.yard.pick_up(lawn.yard.showing(2, 3, 6))
    assert (state(lawn), lawn.held) == ((1, "23556"), [5, 5])
    lawn.yard.throw(1, 4, 5)
    assert state(lawn) == (2, "14555")
    assert (lawn.throws[-1].thrown, lawn.throws[-1].basket) == ([1, 4, 5], [1, 4, 5, 5, 5])
    assert {Status.EMPTY, Status.MOVING, Status.HAND, Status.SETTLED} <= set(lawn.statuses)


def test_keepers_seen_beside_the_basket(lawn):
    lawn.yard.pick_up(aside=[5, 6])
    assert (state(lawn), lawn.held) == ((1, "23556"), [5, 6])
    lawn.yard.throw(1, 1, 4)
    assert state(lawn) == (2, "11456")


@pytest.mark.parametrize("aside", [[], [5, 4]], ids=["out of view", "turned over"])
def test_unknown_keepers_are_asked_for_likeliest_first(lawn, aside):
    lawn.yard.pick_up(aside=aside)
    lawn.yard.throw(1, 1, 4)
    assert choices(lawn)[0] == "kept:55"
    with pytest.raises(RuleError):
        lawn.tap(commands.Score(Box.CHANCE))
    lawn.choose("kept:26")
    assert state(lawn) == (2, "11246")


def test_a_throw_made_over_an_open_question_waits_for_its_answer(lawn):
    for _ in range(2):
        lawn.yard.pick_up()
        lawn.yard.throw(*([1, 1, 4], [6] * 5)[_])
    assert "kept:55" in choices(lawn)
    lawn.choose("kept:55")
    assert state(lawn) == (3, "66666")


def test_only_one_possibility_needs_no_question():
    lawn = Lawn(Backyard(3))
    lawn.yard.throw(4, 4, 4, 4, 4)
    lawn.yard.pick_up()
    lawn.yard.throw(1, 2)
    assert state(lawn) == (2, "12444")


def test_taps_settle_the_keepers(lawn):
    lawn.tap(commands.Hold((0, 4)))
    lawn.yard.pick_up()
    lawn.yard.throw(1, 1, 4)
    assert state(lawn) == (2, "11246")


def test_a_tap_that_the_camera_contradicts_is_asked_about(lawn):
    lawn.tap(commands.Hold((0, 4)))
    reroll(lawn.yard, [2, 3, 6], [1, 1, 4])
    assert choices(lawn) == ["kept:55", "no-roll"]
    lawn.choose("kept:55")
    assert state(lawn) == (2, "11455")


def test_dice_thrown_a_few_at_a_time_are_one_roll():
    lawn = Lawn(Backyard(4))
    lawn.yard.throw(1, 2)
    lawn.yard.throw(3)
    assert state(lawn) == (0, "") and "3 of 5" in lawn.prompt.text
    lawn.yard.throw(6, 6)
    assert state(lawn) == (1, "12366")
    assert [(throw.thrown, throw.amends) for throw in lawn.throws][:2] == [([1, 2], False), ([1, 2, 3], True)]
    reroll(lawn.yard, [1, 2, 3], [4])
    assert state(lawn) == (1, "12366")
    with pytest.raises(RuleError):
        lawn.tap(commands.Score(Box.CHANCE))
    lawn.yard.throw(5, 6)
    assert state(lawn) == (2, "45666")


def test_a_die_that_bounced_out_is_no_keeper(lawn):
    reroll(lawn.yard, [2, 3], [1], bouncing=1)
    assert state(lawn) == (1, "23556") and "bounced" in lawn.prompt.text
    lawn.yard.pick_up(lawn.yard.beside)
    lawn.yard.throw(4)
    assert state(lawn) == (2, "14556")


def test_a_leaning_die_is_thrown_again_for_free_even_after_the_third_roll(lawn):
    reroll(lawn.yard, [2], [1])
    leaner = reroll(lawn.yard, [1, 3], [4, 2], leaning=1)[-1]
    lawn.look()
    assert lawn.rolls == 3 and "leaning" in lawn.prompt.detail and lawn.statuses[-1] is Status.UNSURE
    lawn.yard.pick_up([leaner])
    lawn.yard.throw(6)
    assert state(lawn) == (3, "45566")


def test_a_lone_leaning_die_is_told_from_the_dice_seen_before(lawn):
    for value in range(1, 7):
        lawn.yard.pick_up(lawn.yard.dice, aside=[2, 3, 5, 5] * (value == 1))
        lawn.yard.throw(value, leaning=1)
        lawn.look()
        assert lawn.rolls == 2 and lawn.prompt.slot is not None


def test_a_leaning_die_picked_up_with_others_is_asked_about(lawn):
    thrown = reroll(lawn.yard, [2, 3], [4, 2], leaning=1)
    lawn.yard.pick_up(thrown)
    lawn.yard.throw(1, 1)
    assert choices(lawn)[:2] == ["answer:new_roll", "answer:same_roll"]
    lawn.choose("answer:new_roll")
    assert state(lawn) == (3, "11556")


@pytest.mark.parametrize(("answer", "after"), [("no_roll", (2, "11455")), ("new_roll", (3, "11455"))])
def test_more_dice_when_all_five_were_accounted_for(lawn, answer, after):
    lawn.yard.pick_up(aside=[5, 5])
    lawn.yard.throw(1, 1, 4)
    lawn.yard.put_back()
    assert f"answer:{answer}" in choices(lawn)
    lawn.choose(f"answer:{answer}")
    assert state(lawn) == after


def test_the_same_values_again_are_a_new_roll(lawn):
    reroll(lawn.yard, [2, 3], [2, 3])
    assert state(lawn) == (2, "23556")


@pytest.mark.slow
def test_a_lone_die_that_rolls_back_to_its_place_and_face_is_not_a_nudge(lawn, monkeypatch):
    yard, (six,) = lawn.yard, lawn.yard.showing(6)
    yard.reach_in(over=six)
    yard.dice.remove(six)
    monkeypatch.setattr(yard, "_room_inside", partial(yard._room_inside, near=six))
    yard.throw(6)
    assert choices(lawn) == ["answer:new_roll", "answer:no_roll"]
    lawn.choose("answer:new_roll")
    assert state(lawn) == (2, "23556")


def test_handling_is_no_roll(lawn):
    yard = lawn.yard
    yard.take_nothing(pause_s=3.5)
    yard.nudge(yard.dice[0])
    yard.pick_up(yard.showing(2))
    yard.pick_up(yard.showing(3))
    assert (state(lawn), lawn.held, len(lawn.throws)) == ((1, "23556"), [5, 5, 6], 1)


def test_changing_light_is_no_roll(lawn):
    lawn.yard.cloud()
    lawn.yard.passer_by()
    lawn.yard.change_light(Light((0.3, 0.5, 0.8), (Lamp(1, 1.1, (0.6, 1.2, 2.0)),)))
    assert (state(lawn), len(lawn.throws), lawn.statuses[-1]) == ((1, "23556"), 1, Status.SETTLED)


def test_a_knocked_camera_finds_the_basket_again(lawn):
    before = lawn.watcher.area.centre
    lawn.yard.knock_camera(70, -12)
    assert (state(lawn), len(lawn.throws)) == ((1, "23556"), 1)
    assert lawn.watcher.area.centre - before == pytest.approx((70, -12), abs=10)
    reroll(lawn.yard, [2], [5])
    assert state(lawn) == (2, "35556")


def test_tipping_the_basket_out_is_no_roll(lawn):
    lawn.yard.tip_out(1.5, 0.2)
    assert (state(lawn), len(lawn.throws), lawn.statuses[-1]) == ((1, "23556"), 1, Status.EMPTY)
    assert Status.NO_BASKET in lawn.statuses
    lawn.yard.throw(1, 1, 1, 4, 4)
    assert state(lawn) == (2, "11144")


def test_a_held_die_that_is_knocked_over_keeps_its_value(lawn):
    reroll(lawn.yard, [2, 3], [4, 4], knocking=(lawn.yard.showing(6)[0], 1))
    assert state(lawn) == (2, "44556") and "still counts as 6" in lawn.prompt.text


def test_a_fourth_throw_is_kept_for_the_next_player(lawn):
    use_up_rolls(lawn)
    lawn.yard.pick_up()
    lawn.yard.throw(1, 1, 1, 2, 2)
    assert state(lawn) == (3, "34556") and "Finish your turn" in lawn.prompt.text
    lawn.tap(commands.Score(Box.SMALL_STRAIGHT))
    assert "Ben" in lawn.prompt.text
    lawn.choose("accept")
    reroll(lawn.yard, [2, 2], [1, 6])
    assert (state(lawn), lawn.game.total(0)) == ((2, "11116"), 30)


def test_that_was_bens_throw(lawn):
    lawn.yard.pick_up()
    lawn.yard.throw(1, 1, 1, 2, 2)
    assert state(lawn) == (2, "11122") and lawn.prompt.choices[0].label == "That roll was for Ben"
    lawn.choose("pass-on")
    assert state(lawn) == (1, "23556")
    lawn.tap(commands.Score(Box.FIVES))
    with pytest.raises(RuleError, match="too soon"):
        lawn.tap(commands.Score(Box.FULL_HOUSE))  # the other half of a double tap
    assert (state(lawn), lawn.game.current) == ((1, "11122"), 1)


def test_dice_left_lying_are_not_read_again(lawn):
    lawn.tap(commands.Score(Box.FIVES))
    lawn.yard.cloud()
    assert state(lawn) == (0, "")
    lawn.tap(commands.Undo())
    lawn.yard.take_nothing()
    assert state(lawn) == (1, "23556")
    reroll(lawn.yard, [2], [5])
    assert state(lawn) == (2, "35556")


def test_a_mended_die_lasts_until_it_is_thrown_again(lawn):
    lawn.tap(commands.Fix(4, 5))
    reroll(lawn.yard, [2], [1])
    assert state(lawn) == (2, "13555")
    reroll(lawn.yard, [6], [6])
    assert state(lawn) == (3, "13556")


def test_a_covered_die_clears_by_itself(lawn):
    lawn.yard.pick_up(lawn.yard.showing(2))
    lawn.look()
    (die,) = lawn.yard.throw(4)
    lawn.yard.queued_shots()
    lawn.yard.drop_leaf(die)
    lawn.yard.wait()  # a doubtful die is looked at twice
    lawn.look()
    assert lawn.statuses[-1] is Status.UNSURE
    lawn.yard.clear_leaves()
    assert state(lawn) == (2, "34556")


def test_each_conclusion_can_be_put_right(lawn):
    lawn.yard.nudge(lawn.yard.showing(2)[0])
    lawn.look()
    lawn.tap(commands.NewRoll())
    assert state(lawn) == (2, "23556")
    lawn.tap(commands.NoRoll())
    lawn.yard.pick_up(aside=[5, 5])
    lawn.yard.throw(1, 1, 4)
    assert state(lawn) == (2, "11455")
    lawn.tap(commands.Kept((0, 1)))
    assert state(lawn) == (2, "11234")


def test_a_paused_camera_ignores_the_children(lawn):
    lawn.tap(commands.Pause(True))
    reroll(lawn.yard, [2, 3], [1, 1])
    lawn.look()
    lawn.tap(commands.Pause(False))
    lawn.yard.cloud()
    assert state(lawn) == (1, "23556")


def test_boxes_wait_for_moving_dice_but_not_for_ever(lawn):
    lawn.hear(CameraUpdate(Status.MOVING, Reading(), None, True, is_tumbling=True))
    with pytest.raises(RuleError, match="stop"):
        lawn.tap(commands.Score(Box.FIVES))
    lawn.now_s += 5
    lawn.tap(commands.Score(Box.FIVES))
    assert lawn.game.total(0) == 10


def test_dice_being_gathered_do_not_lock_the_boxes(lawn):
    lawn.yard.pick_up()
    for frame in lawn.yard.queued_frames():
        lawn.watch(lawn.watcher, frame)
        lawn.now_s += 1
        lawn.tap(commands.Score(Box.FIVES), commands.Undo())
    assert Status.HAND in lawn.statuses


def test_the_last_die_is_not_held_once_it_has_gone(lawn):
    lawn.yard.pick_up(lawn.yard.showing(2, 3, 5, 5))
    assert (state(lawn), lawn.held) == ((1, "23556"), [6])
    lawn.yard.pick_up()
    assert (state(lawn), lawn.held) == ((1, "23556"), [])


def test_after_a_restart_the_lying_dice_are_the_hand(lawn):
    lawn.restart()
    lawn.yard.wait()
    assert state(lawn) == (1, "23556")
    reroll(lawn.yard, [2, 3], [5, 5])
    assert state(lawn) == (2, "55556")


def test_a_fix_that_is_undone_is_gone(lawn):
    lawn.tap(commands.Fix(4, 5), commands.Undo())
    reroll(lawn.yard, [2, 3, 5, 5], [1, 1, 4, 4])
    assert state(lawn) == (2, "11446")


def test_a_throw_after_the_camera_restarts_is_not_the_old_hand(lawn):
    lawn.yard.pick_up()
    lawn.look()
    lawn.restart_camera()
    lawn.yard.wait()
    lawn.yard.throw(1, 1, 1, 4, 4)
    assert state(lawn) == (2, "11144")


def test_a_throw_while_the_camera_was_off_is_asked_about(lawn):
    lawn.yard.pick_up()
    lawn.yard.throw(1, 1, 1, 4, 4)
    lawn.yard.queued_shots()
    lawn.restart_camera()
    lawn.yard.wait()
    assert choices(lawn) == ["answer:new_roll", "answer:no_roll"]
    lawn.choose("answer:new_roll")
    assert state(lawn) == (2, "11144")


def test_a_fix_in_the_middle_of_a_throw_counts(lawn):
    reroll(lawn.yard, [2, 3], [1])
    lawn.look()
    lawn.tap(commands.Fix(4, 5))
    lawn.yard.throw(4)
    assert state(lawn) == (2, "14555")


def scoop_and_throw_with_a_hand_in_view(lawn):
    """Keeps 5-5 out of sight, and throws 2-5-6 far from where any lay."""
    yard, old = lawn.yard, list(lawn.yard.dice)
    yard.reach_in()
    lawn.look()
    yard.throw(2, 5, 6)
    yard.queued_shots()
    yard.dice = [die for die in yard.dice if die not in old]
    yard.take_nothing(0.2)


def test_a_scoop_with_a_hand_always_in_view_is_never_nothing(lawn):
    scoop_and_throw_with_a_hand_in_view(lawn)
    assert choices(lawn) == ["answer:new_roll", "answer:no_roll"]
    lawn.choose("answer:new_roll")
    lawn.choose("kept:55")
    assert state(lawn) == (2, "25556")


def test_an_open_question_outlives_a_restart(lawn):
    scoop_and_throw_with_a_hand_in_view(lawn)
    lawn.look()
    asked = lawn.prompt
    lawn.restart()
    lawn.yard.wait()
    lawn.look()
    assert "only move" in asked.text and lawn.prompt == asked
    lawn.choose("answer:no_roll")
    assert (state(lawn), lawn.held) == ((1, "23556"), [2, 5, 6])
