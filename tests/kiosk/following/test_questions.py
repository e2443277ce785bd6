"""What is asked about and what need not be, with every die placed by the test."""

import pytest

from kiosk.following.state import Question
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from tests.support.lawn import Kiosk
from vision.reading import Die, Doubt, Reading
from vision.tracking.tracker import BetweenRests, DiceTracker

SIDE = 50


def die(x, y, face, doubt=None):
    """Its place is in die sides."""
    return Die(x * SIDE, y * SIDE, SIDE, face, 0.99, doubt)


def row(y, *faces, x=0):
    return [die(x + 5 * n, y, face) for n, face in enumerate(faces)]


class Table(Kiosk):
    def __init__(self):
        super().__init__()
        self.tracker = DiceTracker()
        self.see()

    def see(self, *dice, beside=(), handled=False, after_s=2.0, carried=False):
        self.now_s += after_s
        since = BetweenRests(handled, beside_before=beside, carried=carried)
        self.hear(self.tracker.update(Reading(dice, tuple(beside)), self.now_s, since))

    def roll(self, kept, thrown, beside=()):
        self.see(*kept, beside=beside, handled=True)
        self.see(*kept, *thrown, beside=beside)

    def score(self, box):
        self.now_s += 1
        self.tap(commands.Score(box))

    @property
    def shown(self):
        return "asks" if self.state.is_asking else (self.rolls, "".join(map(str, self.hand)))


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("faces", [(5, 3, 3, 2, 2), (5, 3, 3, 2, 1)], ids=["the same faces", "others"])
def test_a_throw_that_undo_took_back_is_offered_again_whatever_it_shows(table, faces):
    table.roll([], row(0, 2, 2, 3, 3, 5))
    table.score(Box.CHANCE)
    table.roll([], row(5, *faces))
    table.tap(commands.Undo(), commands.Undo())
    table.score(Box.TWOS)
    assert table.state.following.question is Question.LEFT
    table.choose("answer:new_roll")
    assert (table.game.current, table.rolls, table.hand) == (1, 1, sorted(faces))


def test_a_roll_of_the_same_faces_that_undo_took_back_may_be_the_next_players(table):
    table.roll([], row(0, 2, 2, 3, 3, 5))
    table.roll([], row(5, 5, 3, 3, 2, 2))
    table.tap(commands.Undo())
    table.score(Box.TWOS)
    assert table.state.following.question is Question.LEFT


@pytest.mark.parametrize(("kept", "hand"), [("15", "11456"), ("35", "13456")])
def test_a_fixed_twin_is_asked_about_once(table, kept, hand):
    dice = row(0, 2, 3, 3, 5, 6)
    table.roll([], dice)
    table.tap(commands.Fix(1, 1))
    table.roll(dice[2:4], row(5, 3, 2, 2))
    table.choose(f"kept:{kept}")
    table.roll(dice[2:4], row(10, 1, 4, 6))
    assert table.shown == (3, hand)


def test_a_die_that_lands_after_a_fix_is_no_twin(table):
    dice = row(0, 2, 3, 4, 5, 6)
    table.roll([], dice)
    table.tap(commands.Fix(1, 5))
    table.roll([dice[1], dice[3]], row(5, 3, 2, 2))
    table.roll([dice[1], dice[3]], row(10, 1, 1, 4))
    assert table.shown == (3, "11455")


def test_a_fixed_die_that_is_pushed_about_among_its_like_is_asked_about(table):
    dice = row(0, 2, 3, 4, 5, 6)
    table.roll([], dice)
    table.tap(commands.Fix(1, 5))
    table.roll([dice[1]], row(5, 3, 2, 2, 1))
    table.see(die(5, 3, 3), handled=True, carried=True)
    table.see(die(5, 3, 3), *row(10, 1, 1, 4, 4))
    assert {"kept:3", "kept:5"} <= {choice.key for choice in table.prompt.choices}


def test_an_answer_about_a_doubtful_die_makes_no_twin(table):
    unclear = die(20, 0, 2, Doubt.UNCLEAR)
    table.roll([], [*row(0, 1, 2, 5, 6), unclear])
    table.choose("is:4")
    table.roll([unclear], row(5, 1, 1, 3, 3))
    assert table.shown == (2, "11334")


def test_a_keeper_that_is_knocked_onto_the_face_of_a_die_that_has_gone_is_no_twin(table):
    dice = row(0, 5, 5, 3, 2, 1)
    table.roll([], dice)
    table.see(*dice[:2], handled=True)
    table.see(dice[0], die(5, 1, 3), *row(8, 1, 6, 6))
    assert table.shown == (2, "15566")


def use_rolls(table, rolls):
    """Ends with 1-2-4 in the basket and 5-5 beside it."""
    table.roll([], row(0, 5, 5, 3, 2, 1))
    for number in range(1, rolls):
        thrown = row(5 * number, 1, 2, 4)
        table.roll([], thrown, beside=row(30, 5, 5))
    return thrown


@pytest.mark.parametrize(
    ("rolls", "faces", "shown"), [(3, (5, 5), (3, "12455")), (3, (5, 6), "asks"), (2, (5, 5), "asks")]
)
def test_keepers_that_are_put_back_are_asked_about_only_if_it_could_matter(table, rolls, faces, shown):
    table.see(*use_rolls(table, rolls), *row(20, *faces), handled=True)
    assert table.shown == shown


@pytest.mark.parametrize(("rolls", "shown"), [(3, (3, "12455")), (2, "asks")])
def test_a_die_that_is_tipped_over_is_asked_about_only_while_it_could_be_a_roll(table, rolls, shown):
    first, *others = use_rolls(table, rolls)
    table.see(die(1, first.y / SIDE, 6), *others, beside=row(30, 5, 5), handled=True)
    assert table.shown == shown


def test_a_question_is_withdrawn_when_the_die_that_seemed_to_move_was_only_hidden(table):
    first, second = die(0, 0, 6), die(1.2, 0, 4)
    table.see(first)
    table.see(second)
    assert table.state.following.question is Question.MOVED
    table.see(first, second, after_s=0.5)
    table.see(first, second, *row(5, 1, 1, 3))
    assert table.shown == (1, "11346")


def test_a_die_that_is_hidden_for_a_moment_does_not_break_up_a_throw(table):
    table.roll([], row(0, 1, 2, 3, 5, 6))
    thrown = row(5, 4, 4, 2, 2, 6)
    table.roll([], thrown[:2])
    table.see(*thrown[1:])
    table.see(*thrown, after_s=0.5)
    assert table.shown == (2, "22446")


def test_a_keeper_that_comes_out_of_shade_does_not_displace_the_die_that_was_taken_for_it(table):
    dice = row(0, 5, 5, 3, 2, 1)
    table.roll([], dice)
    table.see(*dice[:2], handled=True)
    thrown = [die(5, 2, 5), *row(8, 1, 2)]
    table.see(dice[0], *thrown)
    table.see(dice[0], *thrown, die(5.3, 0, 5), after_s=0.5)
    assert table.shown == (2, "12555")


def test_a_throw_waits_while_undo_has_opened_the_roll_before_it_again(table):
    table.roll([], row(0, 5, 5, 3, 2, 1))
    thrown = row(5, 4, 4, 6)
    table.roll([], thrown)
    table.choose("kept:12")
    table.tap(commands.Hold((table.game.turn.roll.dice.index(6),)))
    table.roll(thrown[2:], row(10, 3, 3))
    table.tap(commands.Undo())
    table.see(thrown[2], *row(10, 3, 3), beside=row(30, 5))
    assert table.rolls == 2
    table.choose("kept:55")
    assert table.state.is_asking


def test_a_restart_in_the_middle_of_a_throw_does_not_cost_the_redo(table):
    dice, again = row(0, 2, 3, 5, 6), die(0, 5, 1)
    table.roll([], [*dice, die(20, 0, 1, Doubt.LEANING)])
    table.roll(dice, [again])
    table.roll([again], row(10, 1, 4))
    table.tap(commands.Undo())
    table.tracker = DiceTracker(table.state.following.latest)
    table.see(again, *row(10, 1, 4))
    table.tap(commands.Redo())
    table.see(again, *row(10, 1, 4, 4, 4))
    assert table.shown == (2, "11444")


def test_a_kick_is_asked_about_though_a_die_stops_nearest_to_its_neighbours_place(table):
    others = row(10, 3, 3, 4)
    table.roll([], [die(0, 0, 2), die(1.3, 0, 5), *others])
    table.see(die(-0.8, 0, 3), die(0.55, 0, 6), *others)
    assert table.state.following.question is Question.MOVED


def test_a_sixth_die_that_was_taken_for_a_roll_while_another_was_hidden_is_asked_about(table):
    dice, sixth = row(0, 1, 2, 2, 2, 4), die(0, 10, 3)
    table.roll([], dice)
    table.see(*dice[1:], sixth)
    table.see(*dice, sixth, after_s=0.5)
    table.see(*dice, handled=True)
    table.choose("no-roll")
    assert table.shown == (1, "12224")


def fix(table, shown, value, which=0):
    """Tap one of the dice that are shown with this value."""
    slots = [slot for slot, each in enumerate(table.game.turn.roll.dice) if each == shown]
    table.tap(commands.Fix(slots[which], value))


@pytest.mark.parametrize("which", [0, 1])
def test_a_doubtful_die_is_a_twin_like_any_other_once_it_is_answered(table, which):
    dice = row(0, 1, 2, 3, 6)
    table.roll([], [*dice, die(20, 0, 3, Doubt.UNCLEAR)])
    table.choose("is:3")
    fix(table, 3, 5, which)
    table.roll([dice[2]], row(5, 1, 1, 2, 2))
    assert "ones tapped" not in table.prompt.text
    table.choose("kept:5")
    assert table.shown == (2, "11225")


@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize("is_aside", [False, True])
def test_dice_that_an_earlier_fix_made_alike_are_twins(table, which, is_aside):
    dice = row(0, 1, 2, 3, 4, 5)
    table.roll([], dice)
    fix(table, 3, 5)
    table.restart()
    fix(table, 5, 6, which)
    kept, beside = ([], row(30, 3)) if is_aside else ([dice[2]], [])
    table.roll(kept, row(5, 1, 1, 2, 2), beside)
    if table.shown == "asks":
        table.choose("kept:6")
    assert table.shown == (2, "11226")
    table.roll(kept, row(10, 1, 4, 4, 4), beside)
    if is_aside and table.shown == "asks":
        table.choose("kept:6")
    assert table.shown == (3, "14446")


def test_a_twin_of_a_twin_is_asked_about(table):
    dice = row(0, 1, 3, 3, 4, 5)
    table.roll([], dice)
    fix(table, 3, 5)
    fix(table, 5, 6, which=1)
    table.roll([dice[2]], row(5, 1, 1, 2, 2))
    assert {"kept:3", "kept:5", "kept:6"} <= {choice.key for choice in table.prompt.choices}


def test_holds_that_the_basket_contradicts_are_named_as_the_reason_for_asking(table):
    dice = row(0, 1, 2, 3, 4, 6)
    table.roll([], dice)
    table.tap(commands.Hold((0,)))
    table.roll(dice[4:], row(5, 1, 1, 2, 2))
    assert table.prompt.detail.endswith("not the ones that you tapped.")


@pytest.mark.parametrize("before_the_box", [0, 2, 4], ids="{} more before the box".format)
def test_keepers_that_seemed_put_back_may_begin_the_next_players_throw(table, before_the_box):
    first, others = row(20, 5, 5), row(15, 3, 2, 6)
    table.see(*use_rolls(table, 3), *first)
    if before_the_box:
        table.roll(first, others[:before_the_box])
    table.score(Box.CHANCE)
    if before_the_box < len(others):
        table.roll([*first, *others[:before_the_box]], others[before_the_box:])
    table.choose("accept")
    assert (table.game.current, table.shown) == (1, (1, "23556"))
    table.roll(first, row(25, 1, 1, 4))
    assert table.shown == (2, "11455")


def test_a_throw_that_began_with_keepers_is_offered_again_after_undo(table):
    first = row(20, 5, 5)
    table.see(*use_rolls(table, 3), *first)
    table.roll(first, row(15, 3, 2, 6))
    table.tap(commands.Undo())
    table.score(Box.CHANCE)
    table.choose("answer:new_roll")
    assert (table.game.current, table.shown) == (1, (1, "23556"))


def test_a_die_that_seemed_tipped_over_may_begin_the_next_players_throw(table):
    first, *others = use_rolls(table, 3)
    first = die(1, first.y / SIDE, 6)
    table.see(first, *others, beside=row(30, 5, 5), handled=True)
    table.roll([first], row(15, 3, 3, 2, 1))
    table.score(Box.CHANCE)
    table.choose("accept")
    assert (table.game.current, table.shown) == (1, (1, "12336"))


def test_keepers_that_were_put_back_and_gathered_up_leave_no_question(table):
    table.see(*use_rolls(table, 3), *row(20, 5, 5))
    table.score(Box.CHANCE)
    table.roll([], row(15, 3, 3, 2, 1, 6))
    assert table.shown == (1, "12336")


@pytest.mark.parametrize(("index", "words"), [(0, "A kept 5 was knocked over"), (2, "A 1 was turned over")])
def test_only_a_keeper_is_called_kept_when_it_turns_over(table, index, words):
    dice = row(0, 5, 5, 3, 2, 1)
    table.roll([], dice)
    for y in (5, 10):
        dice = [*dice[:2], *row(y, 1, 2, 4)]
        table.roll(dice[:2], dice[2:])
    dice[index] = die(1, dice[index].y / SIDE, 6)
    table.see(*dice, handled=True)
    assert table.prompt.text.startswith(words)


def test_a_thrown_die_is_not_taken_for_one_that_was_picked_up_a_roll_earlier(table):
    """Only a die that was lost a moment ago may have been pushed to anywhere."""
    first = row(0, 1, 1, 2, 4, 6)
    table.roll([], first)
    table.see(*first[:2], *row(5, 1, 5, 6), handled=True)
    keepers = [*first[:2], die(0, 5, 1)]
    table.see(*keepers, handled=True)
    table.see(die(0.3, 0, 1), *keepers[1:], handled=True)
    table.see(die(0.3, 0, 1), *keepers[1:], die(9, 9, 4), after_s=0.5)
    table.see(die(0.3, 0, 1), *keepers[1:], die(9, 9, 4), die(12, 9, 2))
    assert table.shown == (3, "11124")


def test_a_keeper_that_a_hurried_throw_turns_over_is_asked_about_by_itself(table):
    """The thrown die stops beside its old place, on its old face."""
    dice = row(0, 3, 5, 5, 5, 5)
    table.roll([], dice)
    since = BetweenRests(handled=True, rolled=True, struck=frozenset([2]))
    now = (die(0.3, 0, 3), die(5, 1, 4), *dice[2:])
    table.hear(table.tracker.update(Reading(now), table.now_s + 2, since))
    table.choose("is:5")
    assert table.shown == (2, "35555")
