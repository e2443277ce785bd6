import json
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from kiosk.game.knockout.hands import strength
from kiosk.refusals import RuleError
from kiosk.session import commands
from tests.support.by_touch import ByTouch, faces

FACES = range(1, 7)


def from_the_bottom():
    """Every hand, written out in the order of the rules."""

    def others(count, *but):
        free = [face for face in FACES if face not in but]
        every = (hand for hand in combinations_with_replacement(free, count) if len(set(hand)) == count)
        return sorted(hand[::-1] for hand in every)

    straights = [(5, 4, 3, 2, 1), (6, 5, 4, 3, 2)]
    yield from (hand for hand in others(5) if hand not in straights)
    yield from ((a, a, *rest) for a in FACES for rest in others(3, a))
    yield from ((a, a, b, b, *rest) for a, b in others(2) for rest in others(1, a, b))
    yield from ((a, a, a, *rest) for a in FACES for rest in others(2, a))
    yield from straights
    yield from ((a, a, a, b, b) for a in FACES for b in FACES if b != a)
    yield from ((a, a, a, a, b) for a in FACES for b in FACES if b != a)
    yield from ((a,) * 5 for a in FACES)


def test_every_hand_is_ranked_as_the_rules_list_them():
    strengths = [strength(tuple(sorted(hand))) for hand in from_the_bottom()]
    assert len(set(strengths)) == 252 and strengths == sorted(strengths)


@pytest.mark.shared
def test_all_positions_of_the_independent_solver(shared, advise):
    cases = [json.loads(line) for line in (shared / "advice/games.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case["game"] == "knockout"]
    assert len(cases) == 100
    for case in cases:
        said = advise("knockout", dice=case["dice"], rolls_left=case["rolls_left"], beat=case["beat"])
        assert (said["beats"], said["holds"]) == (case["beats"], pytest.approx(case["holds"], abs=0.001)), (
            case
        )


def test_advise(advise):
    said = advise("knockout", dice=[2, 2, 3, 4, 5], rolls_left=2, beat=[1, 1, 1, 3, 5])
    assert (said["beats"], said["holds"]["22"]) == (False, 0.691358)
    # Five sixes cannot be beaten, and four sixes with any other die can.
    assert 1 / 6 < advise("knockout", dice=[1, 6, 6, 6, 6], rolls_left=1)["holds"]["6666"] < 1


def test_a_higher_hand_is_the_one_to_beat_and_an_equal_one_costs_a_life():
    table = ByTouch("knockout")
    table.turn(33456)
    table.turn(22551)
    assert (table.game.to_beat.fill.dice, table.totals) == (faces(12255), [2, 2])
    table.turn(52521)
    assert (table.game.to_beat, table.totals, table.game.current) == (None, [1, 2], 1)


def test_the_third_roll_ends_the_turn_by_itself():
    table = ByTouch("knockout")
    table.roll(12346)
    table.roll(12246)
    assert table.game.current == 0
    table.roll(12226)
    assert (table.game.current, table.game.to_beat.fill.dice) == (1, faces(12226))


def test_the_last_with_a_life_wins_and_the_others_are_placed_by_when_they_went():
    table = ByTouch("knockout", 1, ("Ana", "Ben", "Cy"))
    for hand in (66666, 12346, 55555):
        table.turn(hand)
    table.turn(12346)
    assert table.game.finished and table.game.places == {0: 2, 1: 3, 2: 1}


def test_the_game_ends_when_the_last_rival_leaves():
    table = ByTouch("knockout", 1, ("Ana", "Ben", "Cy"))
    table.turn(66666)
    table.turn(12346)
    table.send(commands.Drop(0))
    assert table.game.winners == [2]


def test_nobody_plays_it_alone():
    with pytest.raises(RuleError, match="for 2 to 12 players"):
        ByTouch("knockout", names=["Ana"])


def test_a_hand_that_is_enough_is_bettered_only_at_no_risk():
    table = ByTouch("knockout")
    table.turn(22456)
    table.roll(44412)
    assert Counter(table.game.hand.values(table.guide.choices()[0].keep)) == {4: 3}


def test_nobody_has_to_beat_their_own_hand():
    table = ByTouch("knockout", 1)
    table.turn(66666)
    table.send(commands.Skip())
    table.turn(12346)
    assert table.totals == [1, 1]
