from random import Random
from statistics import mean

import pytest

from kiosk.game.actions import Level, Roll
from kiosk.game.yardzee.advice.computer_strategy import choose, slots_of
from kiosk.game.yardzee.boxes import Box
from kiosk.game.yardzee.card import Card
from tools.benchmarks.opponent import play


def test_each_level_plays_legally_and_beats_the_one_below(table):
    easy, medium, perfect = (
        mean(play(level, 13, table, Random(seed)).cards[0].total for seed in range(12)) for level in Level
    )
    assert 120 < easy < medium < perfect


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("turns", [1, 3])
def test_short_games_need_no_table(level, turns):
    assert len(play(level, turns, None, Random(0)).played) == turns


@pytest.mark.parametrize("level", Level)
def test_the_joker_rule_is_obeyed(table, level):
    card = Card(64, {Box.YARDZEE: 50})
    assert choose(card, (2,) * 5, 0, level, table, Random(0)) is Box.TWOS


def test_a_die_that_was_kept_is_not_swapped_for_its_twin():
    assert slots_of((3, 4), Roll((3, 4, 1, 3, 1), kept=(3,))) == (1, 3)
