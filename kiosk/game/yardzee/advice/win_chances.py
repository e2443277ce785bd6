"""Each player's chance to finish first, alone or shared. docs/engineering/advice.md has the method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kiosk.game.dice import Dice
from kiosk.game.turn_solver import HANDS, TurnPolicy, certainly
from kiosk.game.yardzee.advice.expected_scores import FULL, Choices, Position
from kiosk.game.yardzee.advice.short_games import (
    MAX_TO_COME,
    NOTHING_MORE,
    means_for,
    rounds_of,
    short_table,
    turn_and_rest,
)
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.game.yardzee.card import Card
from kiosk.game.yardzee.rules import Yardzee
from vision.arrays import Array

_TOTALS = 1600  # past the highest possible, 1575
_TO_COME = np.arange(float(MAX_TO_COME))
_EXACT_BOXES = 2
_TIE_BREAK = 1e-8  # when winning is sure or hopeless, play for points


@dataclass(frozen=True)
class Odds:
    chances: dict[int, float]
    # Set when the current player is on their last turn: final totals to what each is worth.
    winning: Callable[[Array], Array] | None = None


def _moved(chances: Array, by: int) -> Array:
    moved = np.zeros(_TOTALS)
    part = chances[: max(0, _TOTALS - by)]
    moved[by : by + len(part)] = part
    return moved


def _through_turn(
    position: Position, means: Array, hand: tuple[Dice, int] | None, rest: Callable[[Position], Array]
) -> Array:
    """The chance of each number of points to come, with this turn worked through exactly."""
    choices = Choices.at(position)
    worth = choices.worth(means)
    plan = TurnPolicy.towards(worth.max(0))
    endings = plan.endings(certainly(hand[0]), hand[1]) if hand else plan.endings()
    gain, after = choices.taking(worth.argmax(0))
    chances = turn_and_rest(endings[:, 0], gain[:, 0], after[:, 0], rest)
    return chances / chances.sum()


class WinEstimator:
    """Works out the chances in a game. Only one of 13 turns needs the table."""

    def __init__(self, table: Array | None) -> None:
        self.table = table
        self._from_start = lru_cache(maxsize=512)(self._between_turns)

    def _curve(self, position: Position) -> Array:
        """A skewed bell curve with the exact mean, spread and skew of what is to come."""
        assert self.table is not None
        mean, square, cube = (float(moment[position]) for moment in self.table)
        variance = max(square - mean**2, 1)
        skew = min(max((cube - 3 * mean * variance - mean**3) / variance**1.5, 0.05), 4)
        root = np.cbrt((skew + np.sqrt(skew**2 + 4)) / 2)
        width = root - 1 / root  # of a shifted log-normal, over its distance from the shift
        spread, scale = np.log1p(width**2), np.sqrt(variance) / width
        ratio = np.maximum((_TO_COME - mean) / scale + 1, 1e-6)
        curve = np.exp(-((np.log(ratio) + spread / 2) ** 2) / (2 * spread)) / ratio
        return curve / curve.sum()

    def _in_full_game(self, position: Position, hand: tuple[Dice, int] | None) -> Array:
        assert self.table is not None
        rest = self._curve if position.boxes_left > _EXACT_BOXES else self._from_start
        return _through_turn(position, self.table[0], hand, rest)

    def _between_turns(self, position: Position) -> Array:
        if position.filled == FULL:
            return NOTHING_MORE
        if position.boxes_left > _EXACT_BOXES + 1:
            return self._curve(position)
        return self._in_full_game(position, None)

    def final_totals(self, card: Card, hand: tuple[Dice, int] | None = None) -> Array:
        """The chance of each, under play for the mean. `hand` is the dice and the rolls left."""
        position = Position.of(card)
        if not card.turns_left:
            to_come = NOTHING_MORE
        elif rounds_of(card) == FULL_GAME:
            to_come = self._in_full_game(position, hand) if hand else self._from_start(position)
        elif card.turns_left == 1:
            to_come = _through_turn(position, means_for(card, None), hand, lambda after: NOTHING_MORE)
        else:
            short = short_table(rounds_of(card))
            to_come = _through_turn(position, short.means, hand, short.to_come)
        return _moved(to_come, card.total)

    def odds(self, game: Yardzee) -> Odds:
        if game.current is None:
            return Odds({player: float(place == 1) for player, place in game.places.items()})
        roll, cards = game.turn.roll, game.cards
        hand = (roll.dice, game.rolls_left) if roll else None
        order = game.still_to_play(game.current)
        racing = [p for p in order[-1:] + order[:-1] if cards[p].turns_left == 1]
        if game.current not in racing or len(game.active) == 1:
            racing = []
        totals = {
            p: self.final_totals(cards[p], hand if p == game.current else None)
            for p in game.active
            if p not in racing
        }
        at_most = {player: chances.cumsum() for player, chances in totals.items()}

        def none_higher(but: int | None = None) -> Array:
            return np.prod([np.ones(_TOTALS), *(at_most[p] for p in at_most if p != but)], 0)

        chances: dict[int, float] = {}
        winning, best_racer = None, np.ones(_TOTALS)
        if racing:
            lead = max((cards[p].total for p in totals if not cards[p].turns_left), default=0)
            chances, winning, best_racer = self._last_round(game, racing, lead, none_higher(), hand)
        for player, own in totals.items():
            chances[player] = float(own @ (none_higher(player) * best_racer))
        return Odds({player: min(1.0, chances[player]) for player in game.active}, winning)

    def _last_round(
        self, game: Yardzee, racing: list[int], lead: int, stands: Array, hand: tuple[Dice, int] | None
    ) -> tuple[dict[int, float], Callable[[Array], Array], Array]:
        """Each in turn plays to match the best total so far and not be passed afterwards.

        Working back from the last, `stands` is the chance that a leading total is not passed.
        """
        everything, turns = np.arange(_TOTALS), []
        for player in reversed(racing):
            card, first = game.cards[player], player == racing[0]
            worth = Choices.at(Position.of(card)).worth(means_for(card, self.table))
            finals = np.rint(worth[:, :, 0].max(0)).astype(int) + card.total
            own, row = np.unique(finals, return_inverse=True)
            # Play depends only on which of the player's own totals would match the lead.
            column = np.searchsorted(own, everything)
            enough = np.arange(len(own))[:, None] >= np.arange(len(own) + 1)
            plan = TurnPolicy.towards((enough * stands[own, None] + _TIE_BREAK * own[:, None])[row])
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
