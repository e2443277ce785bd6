"""The model of a real table plays Farkle and Knockout."""

from dataclasses import replace

import pytest

from kiosk.following import follower, rests, rolls
from kiosk.game import moves
from kiosk.game.farkle.rules import Farkle
from kiosk.game.knockout import rules as knockout
from tools.benchmarks.habits import play_games

ZEAL = 4
GAMES = ("farkle", "knockout")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 22), marks=pytest.mark.slow)], ids=str)
def test_no_score_is_silently_wrong(game, seeds):
    tally, stories = play_games(seeds, ZEAL, game=game)
    assert not stories, stories[0]
    assert tally["did: misread the last roll"] and tally["did: throw before the tap"]


@pytest.mark.slow
def test_with_keepers_in_sight_a_turn_of_farkle_takes_one_tap():
    tally, _ = play_games(range(12), zeal=0, game="farkle")
    in_sight = "turns with keepers in sight or tapped"
    assert tally[f"{in_sight}, asked about"] <= tally[in_sight] / 25


def any_roll_ends_the_turn(patch):
    patch.setattr(moves, "may_be_ended_by_the_next_player", lambda game: False)
    patch.setattr(rests, "may_be_ended_by_the_next_player", lambda game: False)


def a_part_of_a_throw_is_a_farkle(patch):
    settle = rolls.settle
    patch.setattr(rolls, "settle", lambda *seen, **told: replace(settle(*seen, **told), may_be_short=False))


def dice_that_are_put_back_are_a_roll(patch):
    patch.setattr(rests, "_may_be_put_back", lambda *seen: False)


def a_roll_after_a_misread_is_lost(patch):
    patch.setattr(follower, "_played_on", lambda *seen: frozenset())


def hot_dice_lose_the_stake(patch):
    points_of = Farkle.points_of
    patch.setattr(Farkle, "points_of", lambda game, roll, kept: points_of(game, roll, kept) if kept else 0)


def only_the_kind_of_hand_counts(patch):
    strength = knockout.strength
    patch.setattr(knockout, "strength", lambda dice: strength(dice)[:1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "fault", "habit"),
    [
        ("knockout", any_roll_ends_the_turn, "throw before the tap"),
        ("knockout", only_the_kind_of_hand_counts, None),
        ("farkle", a_part_of_a_throw_is_a_farkle, "throw a few at a time"),
        ("farkle", dice_that_are_put_back_are_a_roll, "move dice that were set aside into the basket"),
        ("farkle", a_roll_after_a_misread_is_lost, "misread the last roll"),
        ("farkle", hot_dice_lose_the_stake, None),
    ],
)
def test_those_games_fail_if_the_kiosk_is_broken(game, fault, habit):
    def goes_wrong(seed):
        return bool(play_games(range(seed, seed + 1), ZEAL, habit, game)[1])

    with pytest.MonkeyPatch.context() as patch:
        fault(patch)
        seed = next(filter(goes_wrong, range(30)), None)
    assert seed is not None and not goes_wrong(seed)
