"""Where a turn can end with no tap, with every die placed by the test. Each is a way to a wrong score."""

import pytest

from kiosk.following.state import Question
from kiosk.refusals import RuleError
from kiosk.session import commands
from tests.support.lawn import Kiosk, start_of
from vision.reading import Die, Doubt, Reading
from vision.tracking.tracker import BetweenRests, DiceTracker

SIDE = 50


def die(x, y, face, doubt=None):
    """Its place is in die sides."""
    return Die(x * SIDE, y * SIDE, SIDE, face, 0.99, doubt)


def row(y, *faces):
    return [die(5 * n, y, face) for n, face in enumerate(faces)]


class Table(Kiosk):
    def __init__(self, kind, *first):
        super().__init__(start=start_of(kind))
        self.tracker = DiceTracker()
        self.roll([], first)

    def see(self, *dice, beside=(), **seen):
        self.now_s += 2
        since = BetweenRests(**{"beside_before": beside} | seen)
        self.hear(self.tracker.update(Reading(dice, tuple(beside)), self.now_s, since))

    def roll(self, kept, thrown, beside=()):
        self.see(*kept, beside=beside, handled=True)
        self.see(*kept, *thrown, beside=beside)

    def end_turn(self):
        self.now_s += 1
        self.tap(commands.Score())

    def fix(self, was, value):
        self.tap(commands.Fix(self.game.hand.dice.index(was), value))

    @property
    def keys(self):
        return [choice.key for choice in self.prompt.choices]

    @property
    def shown(self):
        return "asks" if self.state.is_asking else (self.game.current, self.rolls, self.hand)


def before_the_last_roll_of_knockout():
    table = Table("knockout", *row(0, 1, 2, 3, 6, 6))
    table.roll([], row(5, 2, 4, 6), beside=row(50, 6, 6))
    return table


def test_all_five_as_a_third_roll_may_be_the_next_players_and_their_later_rolls_wait():
    table = before_the_last_roll_of_knockout()
    table.roll([], bens := row(10, 1, 1, 2, 3, 4))
    table.roll(bens[:2], row(15, 1, 5, 5))
    assert (table.keys, table.game.played) == (["end-turn", "pass-on"], ())
    table.choose("pass-on")
    table.end_turn()
    assert (table.game.to_beat.fill.dice, table.shown) == ((2, 4, 6, 6, 6), (1, 2, [1, 1, 1, 5, 5]))


@pytest.mark.parametrize(("key", "total", "turns"), [("end-turn", 0, 1), ("pass-on", 1000, 2)])
def test_a_farkle_of_hot_dice_may_be_the_next_players(key, total, turns):
    table = Table("farkle", *row(0, 1, 2, 3, 4, 5))
    table.roll([], row(5, 2, 2, 3, 4, 6))
    table.choose(key)
    if key == "pass-on":
        table.end_turn()
        table.choose("accept")
    assert (table.totals, len(table.game.played)) == ([total, 0], turns)


def test_a_die_that_lands_near_its_like_does_not_hide_that_all_were_thrown():
    table = before_the_last_roll_of_knockout()
    table.see(die(0.4, 5, 2), *row(15, 1, 1, 3, 5), handled=True, rolled=True)
    assert table.keys == ["end-turn", "pass-on"]


def test_a_throw_is_no_farkle_while_keepers_are_out_of_view_though_only_one_keep_is_lawful():
    table = Table("farkle", *row(0, 1, 2, 2, 4, 6))
    table.roll([], row(5, 2, 3, 4, 6))
    assert (table.keys, table.game.played) == (["kept:1", "no-roll"], ())
    table.see(*row(5, 2, 3, 4, 6, 1))
    assert table.keys == ["no-roll", "pass-on"]


def test_more_dice_can_join_a_roll_that_was_refused_for_lack_of_them():
    table = Table("farkle", *row(0, 1, 2, 2, 4, 6))
    table.roll([], row(5, 3), beside=row(50, 1, 2, 2, 4))
    assert table.game.broken_rule
    table.see(*row(5, 3, 3, 3, 6), beside=row(50, 1))
    table.choose("answer:same_roll")
    assert (table.shown, table.game.to_bank) == ((0, 2, [1, 3, 3, 3, 6]), 400)


def test_a_doubtful_die_is_asked_about_though_it_was_thrown_again_with_hot_dice():
    table = Table("farkle", *row(0, 2, 2, 2, 5), die(0, 5, 5, Doubt.UNCLEAR))
    table.roll([], row(10, 1, 2, 3, 3, 6))
    table.choose("answer:new_roll")
    table.choose("is:1")
    assert (table.rolls, table.game.at_stake) == (2, 350)


def test_a_doubtful_die_that_makes_a_farkle_gives_the_waiting_throw_to_the_next_player():
    table = Table("farkle", *row(0, 2, 2, 3, 4), die(0, 5, 5, Doubt.UNCLEAR))
    table.roll([], row(10, 1, 2, 3, 3, 6))
    table.choose("answer:new_roll")
    table.choose("is:6")
    assert table.shown == (1, 1, [1, 2, 3, 3, 6])


def test_a_throw_that_was_undone_with_a_wrong_answer_is_offered_again():
    table = Table("farkle", *row(0, 2, 2, 2, 5), die(0, 5, 5, Doubt.UNCLEAR))
    table.roll([], row(10, 1, 2, 3, 3, 6))
    table.choose("answer:new_roll")
    table.choose("is:5")
    table.tap(commands.Undo(), commands.Undo())
    table.choose("is:1")
    assert table.state.following.question is Question.LEFT


@pytest.mark.parametrize("face", [5, 2], ids=["it slides", "it turns over"])
def test_a_struck_keeper_does_not_score_as_a_thrown_die(face):
    table = Table("farkle", *(first := row(0, 1, 5, 3, 4, 6)))
    table.see(*first[:2], handled=True)
    table.see(first[0], die(5, 1, face), *row(10, 3, 4, 6), handled=True)
    assert {"kept:1", "kept:15"} <= set(table.keys)
    table.choose("kept:15")
    assert (table.game.current, table.game.played[0].fill.box) == (1, "farkle")


def test_a_thrown_die_that_lands_near_its_like_is_not_taken_for_a_keeper():
    table = Table("farkle", *(first := row(0, 1, 5, 3, 4, 6)))
    table.see(first[0], die(5.4, 0, 5), *row(10, 2, 2, 6), handled=True, rolled=True)
    table.choose("kept:1")
    assert (table.game.current, table.game.to_bank) == (0, 150)


def test_a_die_that_was_set_aside_and_is_moved_into_the_basket_is_no_roll():
    table = Table("farkle", *row(0, 1, 1, 1, 4, 6))
    table.roll([], [five := die(0, 5, 5), die(5, 5, 3)], beside=row(50, 1, 1, 1))
    table.see(five, beside=row(50, 1, 1, 1), handled=True)
    table.see(five, one := die(10, 10, 1), beside=row(50, 1, 1), handled=True)
    table.choose("answer:no_roll")
    table.see(five, one, die(15, 15, 5), beside=row(50, 1, 1))
    assert (table.rolls, table.game.to_bank) == (3, 400)


def test_the_rules_do_not_pick_the_keepers_against_dice_that_came_beside_the_basket_unseen():
    table = Table("farkle", *row(0, 1, 1, 4, 5, 6))
    table.see(*row(10, 1, 3), beside=row(50, 4, 5, 6), handled=True, beside_before=())
    table.choose("no-more")
    assert table.shown == "asks"


def test_the_rules_do_not_pick_which_of_two_dice_was_fixed():
    table = Table("farkle", *(first := row(0, 1, 1, 2, 4, 6)))
    table.tap(commands.Fix(0, 3))
    table.roll(first[:1], row(10, 2, 2, 2, 4))
    assert table.shown == "asks"


@pytest.mark.parametrize(
    ("answer", "shown"), [("new_roll", (0, 2, [2, 2, 2, 2, 3])), ("no_roll", (0, 1, [2, 2, 2, 3, 6]))]
)
def test_a_keeper_that_is_knocked_out_by_its_like_is_not_a_nudge(answer, shown):
    table = Table("knockout", *(first := row(0, 2, 2, 2, 3, 6)))
    table.see(*first[:4], handled=True)
    table.see(die(0.4, 0, 2), *first[1:4], beside=row(50, 2), beside_before=(), rolled=True)
    table.choose(f"answer:{answer}")
    assert table.shown == shown


def test_a_nudge_towards_a_dies_old_place_does_not_withdraw_the_question():
    table = Table("farkle", *(first := row(0, 1, 1, 5, 5, 3)))
    table.see(*first[:4], die(20.8, 0, 2), handled=True, rolled=True)
    table.see(*first[:4], die(20.2, 0, 2), handled=True)
    assert table.state.following.question is Question.MOVED


def test_a_first_roll_with_a_die_that_passes_for_an_old_one_is_offered():
    table = Table("farkle", *row(0, 2, 2, 3, 4, 6))
    table.see(handled=True)
    table.see(near := die(0.3, 0, 2))
    table.see(near, *row(10, 1, 3, 4, 6))
    table.choose("accept")
    assert table.shown == (1, 1, [1, 2, 3, 4, 6])


def test_a_first_roll_whose_first_die_was_hidden_for_a_moment_is_offered():
    table = Table("knockout", first := die(0, 0, 5))
    table.see()
    table.see(first)
    table.see(first, *row(10, 1, 3, 4, 6))
    table.choose("accept")
    assert table.shown == (0, 1, [1, 3, 4, 5, 6])


def test_dice_of_a_last_roll_that_was_entered_by_touch_are_not_the_next_players():
    table = before_the_last_roll_of_knockout()
    table.tap(commands.EnterRoll((1, 3, 6, 6, 6)))
    table.tracker = DiceTracker(table.state.following.latest)
    table.see(*row(10, 1, 3), beside=row(50, 6, 6, 6))
    assert table.shown == (1, 0, [])


def test_a_fix_that_is_undone_does_not_forget_a_waiting_throw():
    table = Table("farkle", *(first := row(0, 1, 5, 3, 4, 6)))
    table.roll(first[:1], row(10, 2, 3, 5))
    table.see(handled=True)
    table.tap(commands.Fix(0, 3), commands.Fix(3, 2))
    table.see(beside=row(50, 1))
    table.tap(commands.Undo(), commands.Undo())
    assert table.state.landed == [2, 3, 5]


@pytest.mark.parametrize("way_back", [commands.Undo(), commands.Reopen()], ids=["undo", "reopen"])
def test_a_roll_that_was_made_after_a_misread_farkle_is_offered_once_that_is_fixed(way_back):
    table = Table("farkle", *(first := row(0, 3, 2, 2, 4, 6)))
    table.roll(first[:1], row(10, 4, 4, 4, 6))
    table.tap(way_back)
    table.fix(3, 1)
    table.choose("answer:new_roll")
    assert (table.game.current, table.game.to_bank) == (0, 500)


def test_a_turn_is_not_reopened_over_a_throw_of_the_next_player_that_would_be_lost():
    table = Table("farkle", *row(0, 3, 2, 2, 4, 6))
    table.roll([], bens := row(5, 1, 5, 3, 4, 6))
    table.roll(bens[:1], row(10, 2, 2))
    with pytest.raises(RuleError, match="Finish this roll first"):
        table.tap(commands.Reopen())


def test_a_first_throw_that_is_partly_in_goes_on_after_the_last_turn_is_fixed():
    table = before_the_last_roll_of_knockout()
    table.roll([], row(10, 1, 3, 4), beside=row(50, 6, 6))
    table.roll([], row(15, 1, 5))
    table.tap(commands.Reopen())
    table.fix(3, 6)
    table.end_turn()
    table.see(*row(15, 1, 5, 3, 4, 6))
    assert (table.game.to_beat.fill.dice, table.shown) == ((1, 4, 6, 6, 6), (1, 1, [1, 3, 4, 5, 6]))


def test_two_thrown_dice_that_lie_as_two_old_ones_did_are_no_knock_to_the_camera():
    table = Table("farkle", *row(0, 1, 6, 1, 5, 4))
    table.see(*row(4, 1, 6), handled=True, rolled=True)
    assert table.shown != (0, 1, [1, 1, 4, 5, 6])


def test_a_late_die_is_asked_about_though_another_was_hidden_as_it_landed():
    table = Table("farkle", *row(0, 1, 5, 1, 3, 3))
    kept, (three, five) = row(50, 1, 5), row(5, 3, 5)
    table.roll([], [three, five], beside=kept)
    table.see(three, die(20, 20, 4), beside=kept)
    table.see(three, five, die(20, 20, 4), beside=kept)
    assert "answer:same_roll" in table.keys


def test_a_die_that_shows_another_face_by_the_time_the_last_one_joins_it_is_asked_about():
    table = Table("farkle", *row(0, 1, 2, 2, 3, 5))
    kept, (three, five), one, last = row(50, 5), row(5, 3, 5), die(1.2, 5, 1), die(20, 20, 5)
    table.roll([], [three, five], beside=kept)
    table.see(one, five, last, beside=kept)  # the three is hidden, and a one lands beside it
    table.see(three, one, five, last, beside=kept)
    table.choose("answer:same_roll")
    assert table.shown in ("asks", (0, 2, [1, 3, 5, 5, 5]))
