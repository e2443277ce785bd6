"""python -m tools.benchmarks.opponent [GAMES]: the computer's mean score, by level and length of game."""

import sys
from random import Random
from statistics import mean, stdev

from kiosk.game import moves
from kiosk.game.actions import Level
from kiosk.game.apply import apply
from kiosk.game.dice import DICE, Dice
from kiosk.game.kinds import new_game
from kiosk.game.state import Game
from kiosk.game.yardzee.advice.computer_strategy import choose
from kiosk.game.yardzee.boxes import LENGTHS, Box
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.storage.advice_cache import load_table
from vision.arrays import Array


def play(level: Level, turns: int, table: Array | None, rng: Random) -> Game:
    """One game alone, through the real rules, which refuse any illegal choice."""
    game = new_game(moves.start(["Ana"], length=turns))
    kept: Dice = ()
    while not game.over:
        dice = (*kept, *(rng.randint(1, 6) for _ in range(DICE - len(kept))))
        game = apply(game, moves.enter_roll(game, dice))
        choice = choose(as_yardzee(game).cards[0], dice, game.rolls_left, level, table, rng)
        if isinstance(choice, Box):
            game, kept = apply(game, moves.score(game, choice)), ()
        else:
            assert len(choice) < DICE and all(choice.count(face) <= dice.count(face) for face in choice)
            kept = choice
    return game


def main() -> None:
    table, games = load_table(), int(sys.argv[1]) if sys.argv[1:] else 1000
    for level in (Level.EASY, Level.MEDIUM):
        for turns in LENGTHS:
            rng = Random(turns)
            totals = [play(level, turns, table, rng).total(0) for _ in range(games)]
            print(
                f"{level}, {turns} turns: {mean(totals):.1f} ± {stdev(totals) / games**0.5:.1f}", flush=True
            )


if __name__ == "__main__":
    main()
