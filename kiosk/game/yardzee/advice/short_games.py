"""Best play when a game ends before the card is full.

With no upper bonus to count down to there are few positions, so these tables are built when they are
first needed, and hold the chance of every total.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kiosk.game.turn_solver import TurnPolicy
from kiosk.game.yardzee.advice.expected_scores import FULL, SHAPE, Choices, Position, kinds_of_yardzee_box
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.game.yardzee.card import Card
from vision.arrays import Array

MAX_TO_COME = 800  # points: six Yardzees in six turns make 720
NOTHING_MORE = np.ones(1)  # the chances of the points to come, after the last turn
_NO_MEANS = np.broadcast_to(0.0, SHAPE[1:])
_MAX_A_TURN = 256  # points, with both bonuses
_AT_ONCE = 64  # sets of filled boxes: more would outgrow the processor's cache


@dataclass(frozen=True)
class ShortTable:
    """What each position is worth in games of one length, less any upper bonus still to be earned."""

    means: Array  # of the points to come, laid out as in the whole table
    chances: dict[tuple[int, int], Array]  # of each number of points to come, by filled boxes and fifty

    def to_come(self, position: Position) -> Array:
        return self.chances.get((position.filled, position.fifty), NOTHING_MORE)


def turn_and_rest(endings: Array, gain: Array, after: Array, rest: Callable[[Position], Array]) -> Array:
    """The chance of each number of points to come, from each last roll's chance, points and sequel."""
    outcomes, which = np.unique(after * _MAX_A_TURN + gain.astype(int), return_inverse=True)
    chances = np.bincount(which, endings)
    positions, points = np.divmod(outcomes[chances > 0], _MAX_A_TURN)
    following, row = np.unique(positions, return_inverse=True)
    rests = [rest(Position.numbered(number)) for number in following.tolist()]
    later = np.zeros((len(rests), max(map(len, rests))))
    for padded, each in zip(later, rests, strict=True):
        padded[: len(each)] = each
    totals = points[:, None] + np.arange(later.shape[1])
    return np.bincount(totals.ravel(), (chances[chances > 0, None] * later[row]).ravel())[:MAX_TO_COME]


def _solve(table: ShortTable, means: Array, cards: list[int]) -> None:
    """Fill in the positions with these sets of filled boxes, all of one size."""
    positions, columns = [], []
    for filled in cards:
        fifty = np.arange(kinds_of_yardzee_box(filled))
        choices = Choices.of(filled, np.zeros_like(fifty), fifty)
        worth = choices.worth(table.means)
        positions += [(filled, kind) for kind in fifty.tolist()]
        columns.append((worth.max(0), *choices.taking(worth.argmax(0))))
    best, gain, after = (np.hstack(parts) for parts in zip(*columns, strict=True))
    plan = TurnPolicy.towards(best)
    for position, mean, *turn in zip(positions, plan.worth, plan.endings().T, gain.T, after.T, strict=True):
        means[position] = mean
        table.chances[position] = turn_and_rest(turn[0], turn[1], turn[2], table.to_come).astype(np.float32)


@lru_cache(maxsize=3)
def short_table(rounds: int) -> ShortTable:
    """The table for a game that ends after this many rounds."""
    means = np.zeros((FULL + 1, 2))
    table = ShortTable(np.broadcast_to(means[:, None], SHAPE[1:]), {})
    for size in reversed(range(rounds)):
        cards = [filled for filled in range(FULL) if filled.bit_count() == size]
        for start in range(0, len(cards), _AT_ONCE):
            _solve(table, means, cards[start : start + _AT_ONCE])
    return table


def rounds_of(card: Card) -> int:
    return card.last_round or card.turns


def means_for(card: Card, table: Array | None) -> Array:
    """The mean points to come after this card's next turn. Only a game of 13 rounds needs the whole table."""
    if card.turns_left == 1:
        return _NO_MEANS
    if rounds_of(card) < FULL_GAME:
        return short_table(rounds_of(card)).means
    assert table is not None
    return table[0]


def expected_total(card: Card, table: Array | None) -> float:
    """Under best play, from between turns."""
    if not card.turns_left:
        return card.total
    worth = Choices.at(Position.of(card)).worth(means_for(card, table))
    return card.total + float(TurnPolicy.towards(worth.max(0)).worth[0])
