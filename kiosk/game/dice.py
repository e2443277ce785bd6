"""Dice, as every game knows them."""

from collections.abc import Sequence

from kiosk.refusals import Refusal, RuleError

Dice = tuple[int, ...]
DICE = 5  # in the usual hand
ROLLS = 3  # in the usual turn


def check_dice(dice: Sequence[int], count: int = DICE) -> Dice:
    if len(dice) != count or not all(value in range(1, 7) for value in dice):
        raise RuleError(Refusal.BAD_ROLL, count=count)
    return tuple(dice)


def longest_run(dice: Sequence[int]) -> int:
    shown = "".join("x" if face in dice else " " for face in range(1, 7))
    return max(map(len, shown.split()), default=0)


def show(dice: Sequence[int]) -> str:
    return "-".join(map(str, dice))
