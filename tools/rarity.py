"""python -m tools.rarity: works out kiosk/party/rarity.json, which ranks totals of different lengths.

For each number of turns it holds the exact chance of at least each total, under best play and backyard rules.
"""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from kiosk.game.turn_solver import TurnPolicy
from kiosk.game.yardzee.advice.expected_scores import NEEDS, Choices, Position
from kiosk.game.yardzee.advice.short_games import short_table
from kiosk.game.yardzee.boxes import FULL_GAME, Rules
from kiosk.storage.advice_cache import load_table
from vision.arrays import Array

_TOTALS = 800  # all that is higher counts as one total, and ranks by its points
_PAST_A_TURN = 256  # more points than any one turn gives


def _one_turn(filled: int, states: dict[int, Array], means: Array, into: dict[int, Array]) -> None:
    """Carry the chances of each total on from positions that have the same boxes filled."""
    numbers = np.array(list(states))
    choices = Choices.of(filled, numbers // 2 % NEEDS, numbers % 2)
    worth = choices.worth(means)
    gain, after = choices.taking(worth.argmax(0))
    endings = TurnPolicy.towards(worth.max(0)).endings()
    outcomes, which = np.unique(after * _PAST_A_TURN + gain.astype(int), return_inverse=True)
    shares = np.zeros((len(outcomes), len(numbers)))
    np.add.at(shares, (which.reshape(endings.shape), np.arange(len(numbers))), endings)
    for outcome, totals in zip(outcomes.tolist(), shares @ np.array(list(states.values())), strict=True):
        position, points = divmod(outcome, _PAST_A_TURN)
        into[position][points:] += totals[: _TOTALS - points]
        into[position][-1] += totals[_TOTALS - points :].sum()


def chances_of_totals(turns: int) -> Array:
    is_full = turns == FULL_GAME
    means = load_table()[0] if is_full else short_table(turns).means
    states = {Rules.BACKYARD.bonus_from * 2 if is_full else 0: np.eye(_TOTALS)[0]}
    for _ in range(turns):
        by_boxes: dict[int, dict[int, Array]] = defaultdict(dict)
        for number, totals in states.items():
            if totals.any():
                by_boxes[Position.numbered(number).filled][number] = totals
        states = defaultdict(lambda: np.zeros(_TOTALS))
        for filled, alike in by_boxes.items():
            _one_turn(filled, alike, means, states)
    return np.sum(list(states.values()), 0)


def main() -> None:
    lines = []
    for turns in range(1, FULL_GAME + 1):
        at_least = chances_of_totals(turns)[::-1].cumsum()[::-1]
        print(f"{turns} turns: a mean of {at_least[1:].sum():.4f}", flush=True)
        chances = [float(f"{chance:.6g}") for chance in at_least[at_least > 0]]
        lines.append(f'"{turns}": {json.dumps(chances, separators=(",", ":"))}')
    (Path(__file__).parents[1] / "kiosk/party/rarity.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
