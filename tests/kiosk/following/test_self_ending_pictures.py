"""Farkle and Knockout, played out in pictures of the simulated basket."""

from kiosk.session import commands
from tests.support.lawn import Lawn, start_of
from vision.simulation.backyard import Backyard


def thrown(kind, *faces):
    lawn = Lawn(Backyard(2), start=start_of(kind, len(faces)))
    lawn.yard.throw(*faces)
    assert state(lawn) == (0, 1)
    return lawn, lawn.yard


def state(lawn):
    """The player and the roll count."""
    lawn.look()
    assert not lawn.state.is_asking, lawn.prompt.text
    return lawn.game.current, lawn.rolls


def test_a_turn_of_farkle_with_six_dice_a_single_die_and_hot_dice_takes_one_tap():
    lawn, yard = thrown("farkle", 1, 4, 4, 4, 5, 6)
    yard.pick_up(yard.showing(1, 5, 6), aside=[1, 5])
    yard.throw(5)
    assert (state(lawn), lawn.game.to_bank) == ((0, 2), 600)
    yard.pick_up()
    yard.throw(1, 2, 3, 3, 4, 6)
    assert state(lawn) == (0, 3)
    lawn.tap(commands.Score())
    assert lawn.totals == [700, 0]


def test_a_farkle_ends_the_turn_and_the_next_player_throws_at_once():
    lawn, yard = thrown("farkle", 1, 2, 3, 5, 6)
    yard.pick_up(aside=[1, 5])
    yard.throw(2, 4, 6)
    yard.pick_up()
    yard.throw(2, 2, 2, 3, 6)
    assert (state(lawn), lawn.totals, lawn.game.to_bank) == ((1, 1), [0, 0], 200)


def test_a_part_of_a_throw_is_no_farkle():
    lawn, yard = thrown("farkle", 1, 2, 3, 5, 6)
    yard.pick_up()
    yard.throw(2, 4, 6)
    lawn.look()
    assert lawn.prompt.is_question and not lawn.game.played
    yard.throw(1)
    lawn.look()
    lawn.choose("kept:5")
    assert (state(lawn), lawn.game.to_bank) == ((0, 2), 150)


def test_a_keep_that_does_not_score_is_refused_taken_back_and_thrown_properly():
    lawn, yard = thrown("farkle", 1, 2, 3, 3, 6)
    yard.pick_up(yard.showing(2, 3, 3))
    yard.throw(2, 4, 5)
    lawn.look()
    assert lawn.prompt.detail.startswith("A 6 does not score")
    lawn.choose("no-roll")
    yard.pick_up(yard.showing(2, 4, 5, 6))
    yard.throw(3, 3, 3, 4)
    assert (state(lawn), lawn.game.to_bank) == ((0, 2), 400)


def test_the_third_roll_of_knockout_ends_the_turn_and_keepers_may_be_put_back():
    lawn, yard = thrown("knockout", 2, 3, 5, 5, 6)
    yard.pick_up(aside=[5, 5])
    yard.throw(1, 4, 5)
    yard.pick_up(yard.showing(1, 4))
    yard.throw(2, 2)
    yard.put_back()
    assert (state(lawn), lawn.game.to_beat.fill.dice) == ((1, 0), (2, 2, 5, 5, 5))
    yard.pick_up()
    yard.throw(6, 6, 6, 6, 1)
    assert (state(lawn), lawn.hand) == ((1, 1), [1, 6, 6, 6, 6])
