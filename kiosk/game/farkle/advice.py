"""Exact best play for one turn of Farkle."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from kiosk.game.dice import Dice
from kiosk.game.farkle.scoring import STEP, keeps_of

# With this many steps at stake, banking beats any throw. Six dice, the safest, stop paying at about 330.
_ALWAYS_BANK = 400

Gains = tuple[tuple[int, int], ...]  # each keep worth making: its steps, and the dice that it leaves to throw


def dice_left(thrown: int, kept: int, hand_size: int) -> int:
    """Once every die has been kept, all may be thrown again."""
    return thrown - kept or hand_size


def _chance_of(throw: Dice) -> float:
    ways = factorial(len(throw)) / prod(map(factorial, Counter(throw).values()))
    return float(ways / 6 ** len(throw))


@cache
def _outcomes(count: int, hand_size: int) -> dict[Gains, float]:
    """The chance of each set of choices that a throw can offer. A Farkle offers none."""
    chances: dict[Gains, float] = {}
    for throw in combinations_with_replacement(range(1, 7), count):
        best: dict[int, int] = {}
        for kept, points in keeps_of(throw, hand_size).items():
            left = dice_left(count, len(kept), hand_size)
            best[left] = max(points // STEP, best.get(left, 0))
        gains = tuple(sorted((steps, left) for left, steps in best.items()))
        chances[gains] = chances.get(gains, 0) + _chance_of(throw)
    return chances


def risk(count: int, hand_size: int) -> float:
    """The chance of a Farkle from this many dice."""
    return _outcomes(count, hand_size)[()]


Table = dict[int, list[float]]  # by the dice to throw, and then by a number of steps


def _throw_once(table: Table, count: int, stake: int, hand_size: int) -> float:
    """In steps. `table` has what each higher stake is worth, whether it is banked or not."""
    mean = 0.0
    for gains, chance in _outcomes(count, hand_size).items():
        after = (table[left][now] if (now := stake + steps) < _ALWAYS_BANK else now for steps, left in gains)
        mean += chance * max(after, default=0)
    return mean


@cache
def stake_table(hand_size: int) -> Table:
    """What each stake is worth under best play. A stake only rises, so the highest are worked out first."""
    table = {count: [0.0] * _ALWAYS_BANK for count in range(1, hand_size + 1)}
    for stake in reversed(range(_ALWAYS_BANK)):
        for count, worths in table.items():
            worths[stake] = max(stake, _throw_once(table, count, stake, hand_size))
    return table


def mean_of_throwing(count: int, at_stake: int, hand_size: int) -> float:
    """What is banked in the end, on average, if this many dice are thrown now."""
    return STEP * _throw_once(stake_table(hand_size), count, at_stake // STEP, hand_size)


@cache
def reach_table(hand_size: int) -> Table:
    """The chance of gaining at least so many steps, for a player to whom nothing less is of any use."""
    table = {count: [1.0] for count in range(1, hand_size + 1)}
    for need in range(1, _ALWAYS_BANK):
        for count, chances in table.items():
            outcomes = _outcomes(count, hand_size).items()
            best = (
                chance * max((table[left][max(0, need - steps)] for steps, left in gains), default=0)
                for gains, chance in outcomes
            )
            chances.append(sum(best))
    return table


def chance_of_gaining(count: int, points: int, hand_size: int) -> float:
    """Of at least this many more points in the turn, if this many dice are thrown now."""
    need = -(-points // STEP)
    return reach_table(hand_size)[count][max(1, need)] if need < _ALWAYS_BANK else 0.0
