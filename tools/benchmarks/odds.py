"""python -m tools.benchmarks.odds [GAMES]: are the chances to win true, and better than a fitted curve?"""

import sys
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from kiosk.game import moves
from kiosk.game.actions import Roll
from kiosk.game.apply import apply
from kiosk.game.dice import DICE, Dice
from kiosk.game.kinds import new_game
from kiosk.game.state import Game, Turn
from kiosk.game.turn_solver import HAND_ROW, KEEPS, TurnPolicy, tag_of
from kiosk.game.yardzee.advice.expected_scores import Choices, Position
from kiosk.game.yardzee.advice.win_chances import Odds, WinEstimator
from kiosk.game.yardzee.boxes import BOXES
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.storage.advice_cache import load_table
from vision.arrays import Array


def play_turn(table: Array, game: Game, odds: Odds, rng: Generator) -> Game:
    """As the kiosk advises: for the mean, and in the last round for the win."""
    assert game.current is not None
    card = as_yardzee(game).cards[game.current]
    choices = Choices.at(Position.of(card))
    worth = choices.worth(table[0])
    if odds.winning:
        worth = odds.winning(worth + card.total)
    plan = TurnPolicy.towards(worth.max(0))
    dice: Dice = ()
    for left in (2, 1, 0):
        dice = tuple(sorted((*dice, *rng.integers(1, 7, DICE - len(dice)).tolist())))
        if left:
            dice = KEEPS[tag_of(plan.rolls[left])[HAND_ROW[dice], 0]]
    game = replace(game, turn=Turn((Roll(dice),)))
    return apply(game, moves.score(game, BOXES[choices.boxes[worth[:, HAND_ROW[dice], 0].argmax()]]))


def simulate(table: Array, players: int, games: int) -> tuple[Array, Array, Array]:
    """Chances and expected totals by game, turn and player; and who won."""
    rng, estimator = np.random.default_rng(players), WinEstimator(table)
    chances, means = np.zeros((2, games, 13 * players, players))
    won = np.zeros((games, 1, players))
    for number in range(games):
        game = new_game(moves.start(list("ABCD"[:players])))
        for turn in range(13 * players):
            odds = estimator.odds(as_yardzee(game))
            chances[number, turn] = list(odds.chances.values())
            means[number, turn] = [
                card.total + table[0][Position.of(card)] for card in as_yardzee(game).cards.values()
            ]
            game = play_turn(table, game, odds, rng)
        won[number, 0, game.winners] = 1
    return chances, means, won


def fitted_brier(means: Array, won: Array) -> float:
    """A logistic curve on the gaps in expected totals, with the best slope for each turn of these games."""
    gaps = means - means.max(2, keepdims=True)
    scores = []
    for slope in np.geomspace(0.01, 2, 50):
        weights = np.exp(gaps * slope)
        scores.append(((weights / weights.sum(2, keepdims=True) - won) ** 2).mean((0, 2)))
    return float(np.min(scores, 0).mean())


def main() -> None:
    table = load_table()
    for players in (2, 4):
        chances, means, won = simulate(table, players, int(sys.argv[1]) if sys.argv[1:] else 10_000)
        bands, truth = np.minimum(chances * 10, 9).astype(int), np.broadcast_to(won, chances.shape)
        errors = [100 * (truth[bands == band].mean() - chances[bands == band].mean()) for band in range(10)]
        print(f"{players} players: won less predicted, by band:", *(f"{error:+.1f}" for error in errors))
        print(
            f"  Brier score {((chances - won) ** 2).mean():.5f}, fitted curve {fitted_brier(means, won):.5f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
