"""Plays the computer's turns, a step at a time so that people can follow them."""

import random
from collections.abc import Callable
from contextlib import suppress

from kiosk.game.actions import Slots
from kiosk.game.dice import Dice
from kiosk.game.state import Game
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.controller import Controller

PAUSE_S = 1.4  # between its steps: long enough to read five dice


def next_dice(game: Game) -> Dice:
    """Fair dice, settled when the game starts, so that neither Undo nor a restart rolls them again."""
    assert game.current is not None
    turn = game.turn
    rng = random.Random(f"{game.player(game.current).guest} {game.round} {len(turn.rolls)}")
    thrown = [rng.randint(1, 6) for _ in range(game.hand_size)]
    return tuple(
        turn.roll.dice[slot] if turn.roll and slot in game.keepers else face
        for slot, face in enumerate(thrown)
    )


class ComputerPlayer:
    """Poll it every frame. `choose` gives the slots to keep or the box to fill, or None while it thinks."""

    def __init__(
        self, controller: Controller, choose: Callable[[Game], Slots | str | None], pause_s: float = PAUSE_S
    ) -> None:
        self._controller, self._choose, self._pause_s = controller, choose, pause_s
        self._seen: Game | None = None
        self._due_s = 0.0

    def poll(self, now_s: float) -> None:
        state = self._controller.state
        if self._controller.is_borrowed or not (state.is_playing and state.game.is_computers_turn):
            return
        if state.game is not self._seen:
            self._seen, self._due_s = state.game, now_s + self._pause_s
        if now_s >= self._due_s and (move := self._move(state.game)):
            self._due_s = now_s + max(PAUSE_S, self._pause_s)
            with suppress(RuleError):
                self._controller.send(commands.ComputerPlays(move))

    def _move(self, game: Game) -> commands.Score | commands.Hold | commands.EnterRoll | None:
        turn = game.turn
        if turn.roll is None or turn.held_by_touch:
            return commands.EnterRoll(next_dice(game))
        choice = self._choose(game)
        if choice is None:
            return None
        return commands.Score(choice) if isinstance(choice, str) else commands.Hold(choice)
