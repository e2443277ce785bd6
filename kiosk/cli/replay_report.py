"""What `replay` prints."""

from typing import Any

from kiosk.cli.output import faces, tell
from kiosk.presentation.turn_prompts import prompt_for
from kiosk.session.state import SessionState


class ReplayReport:
    """Prints the turn whenever it has changed."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._told: dict[str, Any] | None = None

    def _print(self, at_s: float, fields: dict[str, Any], words: str) -> None:
        tell(self._as_json, {"at_s": round(at_s, 3)} | fields, f"{at_s:6.1f} s  {words}")

    def refused(self, reason: str, at_s: float) -> None:
        self._print(at_s, {"refused": reason}, f"Refused: {reason}")

    def tell(self, state: SessionState, at_s: float, *, is_put_right: bool = False) -> None:
        """`is_put_right` says that this is how the kiosk had it, and not what the footage led to."""
        if state.history is None:
            return
        game, roll = state.game, state.game.turn.roll
        turn: dict[str, Any] = {
            "player": None if game.over or game.current is None else game.names[game.current],
            "roll": len(game.turn.rolls),
            "hand": sorted(roll.dice) if roll else [],
            "held": roll.values(game.turn.held) if roll else [],
            "asking": state.is_asking,
        }
        if turn == self._told and not is_put_right:
            return
        self._told = turn
        words = f"{turn['player']}, roll {turn['roll']}: {faces(turn['hand'])}"
        words += f", holding {faces(turn['held'])}" if turn["held"] else ""
        words += f"  ({prompt_for(state).text})" if state.is_asking else ""
        words = "The game is over" if game.over else words
        if is_put_right:
            turn, words = turn | {"put_right": True}, f"{words}  [put right, as the kiosk had it]"
        self._print(at_s, turn, words)
