"""How the computer plays any game whose guide ranks the choices."""

import random

from kiosk.game.actions import Level, Slots
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game

_SLIPS = {Level.EASY: 0.9, Level.MEDIUM: 0.3, Level.PERFECT: 0.0}  # the share of its choices
_SLIP_AMONG = 3  # the best


def robot_move(game: Game, level: Level) -> Slots | None:
    """The dice to keep, or None to end the turn. Asked twice, it answers the same."""
    choices, rng = guide_to(game).choices(), random.Random(f"{len(game.played)} {game.turn.rolls}")
    slips = rng.random() < _SLIPS[level]
    return (rng.choice(choices[:_SLIP_AMONG]) if slips else choices[0]).keep
