"""Exact best play for one turn of Knockout."""

from functools import cache, lru_cache

import numpy as np

from kiosk.game.dice import Dice
from kiosk.game.knockout.hands import strength
from kiosk.game.turn_solver import HAND_ROW, HANDS, KEEP_ROW, TurnPolicy, keeps_of, worth_of_a_turn
from vision.arrays import Array

_TIE_BREAK = 1e-9  # too little to change a chance, and more than the solver's rounding


@cache
def _beats() -> Array:
    """1 where the hand of the row beats that of the column."""
    ranks = np.argsort(sorted(range(len(HANDS)), key=lambda row: strength(HANDS[row])))
    return (ranks[:, None] > ranks).astype(float)


@cache
def _safety() -> Array:
    """For each hand, the chance that the next player fails to beat it."""
    return 1 - worth_of_a_turn(_beats())


@lru_cache(maxsize=4)
def _policy(to_beat: Dice | None) -> TurnPolicy:
    """Of holds that are as likely to beat a hand, the better is the one that leaves a harder hand to beat."""
    if to_beat is None:
        return TurnPolicy.towards(_safety()[:, None])
    return TurnPolicy.towards((_beats()[:, HAND_ROW[to_beat]] * (1 + _TIE_BREAK * _safety()))[:, None])


def chances(dice: Dice, rolls_left: int, to_beat: Dice | None) -> dict[Dice | None, float]:
    """For standing, which is None, and for each hold: the chance of ending higher than `to_beat`.

    With nothing to beat, it is the chance that the next player fails to beat the hand that is set.
    """
    policy, dice = _policy(to_beat and tuple(sorted(to_beat))), tuple(sorted(dice))
    worths: dict[Dice | None, float] = {None: float(policy.rolls[0][HAND_ROW[dice], 0])}
    for hold in keeps_of(dice) if rolls_left else ():
        worths[hold] = float(policy.keeps[rolls_left][KEEP_ROW[hold], 0])
    return worths
