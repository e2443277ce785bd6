"""Each player's chance to finish first, alone or shared. docs/advice.md has the method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kiosk.advice.lattice import CHANCES, HANDS, Plan, certainly
from kiosk.advice.table import FULL, SHAPE, Choices, Position
from kiosk.game.boxes import ROLLS, Dice
from kiosk.game.card import Card
from kiosk.game.state import Game
from vision.arrays import Array

_TOTALS = 1600  # past the highest possible, 1575
_TO_COME = np.arange(700.0)
_EXACT_BOXES = 2
_TIE_BREAK = 1e-8  # when winning is sure or hopeless, play for points


@dataclass(frozen=True)
class Odds:
    chances: dict[int, float]
    # Set when the current player is on their last box: final totals to what each is worth.
    winning: Callable[[Array], Array] | None = None


def _moved(chances: Array, by: int, length: int = _TOTALS) -> Array:
    moved = np.zeros(length)
    part = chances[: max(0, length - by)]
    moved[by : by + len(part)] = part
    return moved


class Oddsmaker:
    def __init__(self, table: Array) -> None:
        self.table = table
        self._from_start = lru_cache(maxsize=512)(self._between_turns)

    def _curves(self, positions: Array) -> Array:
        """Skewed bell curves with the exact mean, spread and skew of what is to come."""
        mean, square, cube = self.table.reshape(3, -1)[:, positions, None].astype(float)
        variance = np.maximum(square - mean**2, 1)
        skew = np.clip((cube - 3 * mean * variance - mean**3) / variance**1.5, 0.05, 4)
        root = np.cbrt((skew + np.sqrt(skew**2 + 4)) / 2)
        width = root - 1 / root  # of a shifted log-normal, over its distance from the shift
        spread, scale = np.log1p(width**2), np.sqrt(variance) / width
        ratio = np.maximum((_TO_COME - mean) / scale + 1, 1e-6)
        curves = np.exp(-((np.log(ratio) + spread / 2) ** 2) / (2 * spread)) / ratio
        return curves / curves.sum(1, keepdims=True)

    def _between_turns(self, position: Position) -> Array:
        if position.filled == FULL:
            return np.ones(1)
        if position.boxes_left > _EXACT_BOXES + 1:
            return self._curves(np.array([np.ravel_multi_index(position, SHAPE[1:])]))[0]
        return self._through_turn(position, CHANCES[0], ROLLS - 1)

    def _through_turn(self, position: Position, start: Array, rolls_left: int) -> Array:
        choices = Choices.at(position)
        worth = choices.worth(self.table[0])
        endings = Plan.towards(worth.max(0)).endings(start, rolls_left)[:, 0]
        gain, after = (each[:, 0] for each in choices.taking(worth.argmax(0)))
        outcomes: dict[int, Array] = {}
        for roll in np.flatnonzero(endings):
            outcomes.setdefault(int(after[roll]), np.zeros(200))[int(gain[roll])] += endings[roll]
        if position.boxes_left > _EXACT_BOXES:
            later = list(self._curves(np.array(list(outcomes))))
        else:
            later = [self._from_start(Position(*map(int, np.unravel_index(n, SHAPE[1:])))) for n in outcomes]
        total = np.zeros(len(_TO_COME))
        for now, then in zip(outcomes.values(), later, strict=True):
            total += _moved(np.convolve(now[: np.flatnonzero(now)[-1] + 1], then), 0, len(total))
        return total / total.sum()

    def _final_totals(self, card: Card, hand: tuple[Dice, int] | None = None) -> Array:
        position = Position.of(card)
        to_come = (
            self._through_turn(position, certainly(hand[0]), hand[1]) if hand else self._from_start(position)
        )
        return _moved(to_come, card.total)

    def odds(self, game: Game) -> Odds:
        if game.current is None:
            return Odds({player: float(place == 1) for player, place in game.places.items()})
        roll, cards = game.turn.roll, game.cards
        hand = (roll.dice, game.turn.rolls_left) if roll else None
        order = game.still_to_play(game.current)
        racing = [p for p in order[-1:] + order[:-1] if cards[p].boxes_left == 1]
        if game.current not in racing or len(game.active) == 1:
            racing = []
        totals = {
            p: self._final_totals(cards[p], hand if p == game.current else None)
            for p in game.active
            if p not in racing
        }
        at_most = {player: chances.cumsum() for player, chances in totals.items()}

        def none_higher(but: int | None = None) -> Array:
            return np.prod([np.ones(_TOTALS), *(at_most[p] for p in at_most if p != but)], 0)

        chances: dict[int, float] = {}
        winning, best_racer = None, np.ones(_TOTALS)
        if racing:
            lead = max((cards[p].total for p in totals if not cards[p].boxes_left), default=0)
            chances, winning, best_racer = self._last_round(game, racing, lead, none_higher(), hand)
        for player, own in totals.items():
            chances[player] = float(own @ (none_higher(player) * best_racer))
        return Odds({player: min(1.0, chances[player]) for player in game.active}, winning)

    def _last_round(
        self, game: Game, racing: list[int], lead: int, stands: Array, hand: tuple[Dice, int] | None
    ) -> tuple[dict[int, float], Callable[[Array], Array], Array]:
        """Each in turn plays to match the best total so far and not be passed afterwards.

        Working back from the last, `stands` is the chance that a leading total is not passed.
        """
        everything, turns = np.arange(_TOTALS), []
        for player in reversed(racing):
            card, first = game.cards[player], player == racing[0]
            worth = Choices.at(Position.of(card)).worth(self.table[0])
            finals = np.rint(worth[0, :, 0]).astype(int) + card.total
            own, row = np.unique(finals, return_inverse=True)
            # Play depends only on which of the player's own totals would match the lead.
            column = np.searchsorted(own, everything)
            enough = np.arange(len(own))[:, None] >= np.arange(len(own) + 1)
            plan = Plan.towards((enough * stands[own, None] + _TIE_BREAK * own[:, None])[row])
            endings = plan.endings(certainly(hand[0]), hand[1]) if first and hand else plan.endings()
            reached = np.zeros(enough.shape)
            np.add.at(reached, row.reshape(len(HANDS)), endings)
            unpassed = np.vstack([np.zeros(len(own) + 1), reached.cumsum(0)])[
                np.searchsorted(own, everything, "right"), column
            ]
            turns.append((player, own, column, reached, unpassed, stands))
            stands = stands * unpassed

        chances, leading = {}, _moved(np.ones(1), lead)
        for player, own, column, reached, unpassed, later in reversed(turns):
            by_lead = reached[:, column] * leading
            chances[player] = float(later[own] @ (by_lead * (own[:, None] >= everything)).sum(1))
            leading = leading * unpassed
            leading[own] += (by_lead * (own[:, None] > everything)).sum(1)

        def winning(totals: Array) -> Array:
            whole = np.rint(totals).clip(0, _TOTALS - 1).astype(int)
            return (whole >= lead) * turns[-1][-1][whole] + _TIE_BREAK * whole

        return chances, winning, leading.cumsum()
