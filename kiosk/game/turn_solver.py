"""One turn as arrays: every set of dice that can be kept, and the steps between them.

Arrays have a row for each roll or keep, and a column for each position solved at once.
"""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

import numpy as np

from kiosk.game.dice import DICE, Dice
from vision.arrays import Array

KEEPS: list[Dice] = [keep for n in range(DICE + 1) for keep in combinations_with_replacement(range(1, 7), n)]
KEEP_ROW = {keep: row for row, keep in enumerate(KEEPS)}
_SIZES = [[keep for keep in KEEPS if len(keep) == n] for n in range(DICE + 1)]
_ROWS = [slice(KEEP_ROW[keeps[0]], KEEP_ROW[keeps[-1]] + 1) for keeps in _SIZES]
HANDS = _SIZES[DICE]
HAND_ROW = {roll: row for row, roll in enumerate(HANDS)}
_ONE_MORE = [
    np.array([[KEEP_ROW[tuple(sorted((*k, f)))] for k in keeps] for f in range(1, 7)])
    for keeps in _SIZES[:-1]
]
_ONE_LESS = [
    np.array([[KEEP_ROW[k[:i] + k[i + 1 :]] for k in keeps] for i in range(n)])
    for n, keeps in enumerate(_SIZES)
]
# A keep is reached once from each different smaller one, though _ONE_LESS repeats them.
_SHARES = [np.array([[[1 / 6 / keep.count(face) for face in keep]] for keep in keeps]) for keeps in _SIZES]
_TAG_BITS = 511


def keeps_of(dice: Dice) -> list[Dice]:
    """Every different hold that leaves a die to throw."""
    return sorted(
        {keep for n in range(DICE) for keep in combinations(sorted(dice), n)}, key=KEEP_ROW.__getitem__
    )


def before_throw(of_rolls: Array) -> Array:
    """For each keep, the mean over the dice yet to be thrown. One die at a time saves most of the work."""
    of_keeps = np.empty((len(KEEPS), *of_rolls.shape[1:]))
    of_keeps[_ROWS[DICE]] = of_rolls
    for size in reversed(range(DICE)):
        np.multiply(of_keeps.take(_ONE_MORE[size], 0).sum(0), 1 / 6, out=of_keeps[_ROWS[size]])
    return of_keeps


def _after_throw(kept: Array) -> Array:
    """The reverse of `before_throw`: the chance of each keep to the chance of each roll."""
    for size in range(1, DICE + 1):
        kept[_ROWS[size]] += (_SHARES[size] @ kept.take(_ONE_LESS[size].T, 0))[:, 0]
    return kept[_ROWS[DICE]]


# The chance of each roll (columns) from each keep (rows).
CHANCES = before_throw(np.eye(len(HANDS)))


def tag(values: Array) -> Array:
    """Write each row's number into its values' last bits, so that a maximum says where it came from.

    That changes a value by a part in 10^13, and is several times faster than argmax.
    """
    bits = values.view(np.int64)
    bits &= ~_TAG_BITS
    bits |= np.arange(len(values)).reshape(-1, *[1] * (values.ndim - 1))
    return values


def tag_of(values: Array) -> Array:
    return values.view(np.int64) & _TAG_BITS


def _best_within(best: Array) -> Array:
    """For each roll, the most that any keep within it is worth. It overwrites `best`."""
    for size in range(1, DICE + 1):
        np.maximum(best[_ROWS[size]], best.take(_ONE_LESS[size], 0).max(0), out=best[_ROWS[size]])
    return best[_ROWS[DICE]]


def best_keep(of_keeps: Array) -> Array:
    """For each roll, the tagged value of the best keep within it."""
    return _best_within(tag(of_keeps.copy()))


def worth_of_a_turn(final: Array) -> Array:
    """As `TurnPolicy.worth`, without noting which keeps earn it."""
    return CHANCES[0] @ _best_within(before_throw(_best_within(before_throw(final))))


@dataclass(frozen=True)
class TurnPolicy:
    """Best play through a turn, given what each final roll is worth."""

    keeps: dict[int, Array]  # by rolls left: what each keep is worth
    rolls: dict[int, Array]  # by rolls left: what each roll is worth, tagged with its best keep

    @classmethod
    def towards(cls, final: Array) -> "TurnPolicy":
        keeps, rolls = {}, {0: final}
        for left in (1, 2):
            keeps[left] = before_throw(rolls[left - 1])
            rolls[left] = best_keep(keeps[left])
        return cls(keeps, rolls)

    @property
    def worth(self) -> Array:
        return CHANCES[0] @ self.rolls[2]

    def endings(self, start: Array = CHANCES[0], rolls_left: int = 2) -> Array:
        """The chance of each final roll, from the chance of each roll now."""
        width = self.rolls[0].shape[1]
        chances = np.repeat(start[:, None], width, 1)
        for left in range(rolls_left, 0, -1):
            cells = tag_of(self.rolls[left]) * width + np.arange(width)
            kept = np.bincount(cells.ravel(), chances.ravel(), len(KEEPS) * width)
            chances = _after_throw(kept.reshape(-1, width))
        return chances


def certainly(dice: Dice) -> Array:
    return CHANCES[KEEP_ROW[tuple(sorted(dice))]]
