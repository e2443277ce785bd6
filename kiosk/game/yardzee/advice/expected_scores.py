"""What is still to be scored under best play, from every position between turns.

A position is the filled boxes, the points still needed for the upper bonus, and whether
the Yardzee box holds 50. Counting down to the bonus lets both rule sets share one table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from kiosk.game.dice import DICE
from kiosk.game.turn_solver import HAND_ROW, HANDS, TurnPolicy, tag, tag_of, worth_of_a_turn
from kiosk.game.yardzee.boxes import BOXES, UPPER_BONUS, YARDZEE_BONUS, Box, Rules, legal_boxes, points
from kiosk.game.yardzee.card import Card
from vision.arrays import Array

FULL = (1 << len(BOXES)) - 1
NEEDS = max(rules.bonus_from for rules in Rules) + 1
# The mean, mean square and mean cube of the points to come, by boxes, need and Yardzee.
SHAPE = (3, FULL + 1, NEEDS, 2)
MEANS_SHAPE = (1, *SHAPE[1:])
_YARDZEE = BOXES.index(Box.YARDZEE)
_YARDZEES = [HAND_ROW[(face,) * 5] for face in range(1, 7)]
_POINTS = np.array([[points(box, roll) for roll in HANDS] for box in BOXES])
# Which of up to six next positions a roll leads to: by its count of a face, or by being a Yardzee.
_BRANCH = np.zeros_like(_POINTS)
_BRANCH[:6] = _POINTS[:6] // np.arange(1, 7)[:, None]
_BRANCH[_YARDZEE] = _POINTS[_YARDZEE] > 0
_UPPER_POINTS = np.array([np.arange(6) * (box + 1) * (box < 6) for box in range(len(BOXES))])
_MAKES_FIFTY = np.outer(np.arange(len(BOXES)) == _YARDZEE, np.arange(6) == 1)
ILLEGAL = -1e6
_WORKING_BYTES = 16 << 20  # more than the arrays of any one step

Progress = Callable[[float], None]


class Position(NamedTuple):
    filled: int  # a bit for each box
    need: int
    fifty: int

    @classmethod
    def of(cls, card: Card) -> "Position":
        filled = sum(1 << BOXES.index(box) for box in card.boxes)
        need = card.bonus_needs if card.has_upper_bonus else 0
        return cls(filled, need, int(card.boxes.get(Box.YARDZEE, 0) > 0))

    @classmethod
    def numbered(cls, flat_index: int) -> "Position":
        return cls(*divmod(flat_index // 2, NEEDS), flat_index % 2)

    @property
    def boxes_left(self) -> int:
        return len(BOXES) - self.filled.bit_count()


def kinds_of_yardzee_box(filled: int) -> int:
    """Once it is filled, it holds either 0 or 50."""
    return 1 + (filled >> _YARDZEE & 1)


def _scoring(filled: int) -> tuple[Array, Array]:
    """The empty boxes, and each one's points for each roll."""
    empty = [box for box in range(len(BOXES)) if not filled >> box & 1]
    scored = _POINTS[empty].astype(float)
    if _YARDZEE not in empty:
        card = {box: 0 for number, box in enumerate(BOXES) if number not in empty}
        jokers = [legal_boxes(card, HANDS[row]) for row in _YARDZEES]
        scored[:, _YARDZEES] = [[legal.get(BOXES[box], ILLEGAL) for legal in jokers] for box in empty]
    return np.array(empty), scored


@dataclass(frozen=True)
class Choices:
    """Every way to end a turn, for positions that have the same boxes filled."""

    boxes: Array  # the empty ones
    points: Array  # box x roll
    bonus: Array  # box x branch x position: the upper bonus, where this box earns it
    extra: Array  # position: what five alike earns on top
    after: Array  # box x branch x position: the next position, as a flat index

    @classmethod
    def of(cls, filled: int, need: Array, fifty: Array) -> "Choices":
        boxes, scored = _scoring(filled)
        still = np.maximum(need - _UPPER_POINTS[boxes, :, None], 0)
        after = ((filled | 1 << boxes)[:, None, None] * NEEDS + still) * 2 + (
            fifty | _MAKES_FIFTY[boxes, :, None]
        )
        return cls(boxes, scored, ((still == 0) & (need > 0)) * UPPER_BONUS, fifty * YARDZEE_BONUS, after)

    @classmethod
    def at(cls, position: Position) -> "Choices":
        return cls.of(position.filled, np.array([position.need]), np.array([position.fifty]))

    def worth(self, means: Array) -> Array:
        """Box x roll x position: the points now, and the mean of all that follow."""
        later = (means.flat[self.after] + self.bonus).astype(float, copy=False)
        worth = later[np.arange(len(self.boxes))[:, None], _BRANCH[self.boxes]]
        worth += self.points[:, :, None]
        worth[:, _YARDZEES] += self.extra
        return worth

    def taking(self, chosen: Array) -> tuple[Array, Array]:
        """The points and next position, for a choice of box in each roll x position."""
        rolls, width = np.arange(len(HANDS))[:, None], chosen.shape[1]
        option = chosen * len(HANDS) + rolls
        branches = np.arange(len(self.boxes))[:, None] * 6 + _BRANCH[self.boxes]
        cells = branches.take(option) * width + np.arange(width)
        gain = self.points.take(option) + self.bonus.take(cells)
        gain[_YARDZEES] += self.extra
        return gain, self.after.take(cells)


@cache
def _needs(filled: int) -> tuple[Array, int]:
    """The needs that can come about and still be met, and the least that is out of reach."""
    faces = [box + 1 for box in range(6) if filled >> box & 1]
    needs = {rules.bonus_from for rules in Rules}
    for face in faces:
        needs = {max(0, need - face * count) for need in needs for count in range(DICE + 1)}
    ahead = DICE * (21 - sum(faces))
    return np.array(sorted({0, *(need for need in needs if need <= ahead)})), ahead + 1


def _moments(choices: Choices, flat: Array) -> Array:
    """The mean, mean square and mean cube of the points to come, for each position."""
    best = tag(choices.worth(flat[0])).max(0)
    plan = TurnPolicy.towards(best)
    gain, after = choices.taking(tag_of(best))
    first, second, third = (moment.take(after) for moment in flat)
    endings = plan.endings()
    square = second + gain * (2 * first + gain)
    cube = third + gain * (3 * second + gain * (3 * first + gain))
    return np.array([plan.worth, *(np.einsum("ij,ij->j", endings, m) for m in (square, cube))])


def _means(choices: Choices, flat: Array) -> Array:
    return worth_of_a_turn(choices.worth(flat[0]).max(0))[None]


def _solved(table: Array, solve: Callable[[Choices, Array], Array], progress: Progress) -> Array:
    # glibc hands freed arrays back to the system, and faults them in again at every step, which takes half
    # as long again. Freeing one large block teaches it to keep that much.
    np.empty(_WORKING_BYTES, np.uint8)
    flat = table.reshape(len(table), -1)
    for filled in reversed(range(FULL)):
        needs, hopeless = _needs(filled & 63)
        kinds = kinds_of_yardzee_box(filled)
        need, fifty = np.repeat(needs, kinds), np.tile(np.arange(kinds), len(needs))
        table[:, filled, need, fifty] = solve(Choices.of(filled, need, fifty), flat)
        table[:, filled, hopeless:] = table[:, filled, :1]  # no bonus to come, either way
        if filled % 256 == 0:
            progress(1 - filled / FULL)
    return table.astype(np.float32)


def build_table(progress: Progress = lambda share: None) -> Array:
    """The whole table, which the chances of winning need."""
    return _solved(np.zeros(SHAPE), _moments, progress)


def build_means(progress: Progress = lambda share: None) -> Array:
    """A table with only the first moment. That is enough for advice, and much quicker."""
    return _solved(np.zeros(MEANS_SHAPE), _means, progress)
