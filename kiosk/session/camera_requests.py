"""What the controller asks of the camera, worked out from the state."""

from kiosk.camera.messages import SimulateThrow
from kiosk.game.dice import DICE
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.state import SessionState
from vision.events import Status
from vision.reading import Reading


def corrected_dice(state: SessionState, command: commands.GameCommand) -> dict[int, int]:
    """The true values, by id, that a command has just given to dice in the basket."""
    roll, basket = state.game.turn.roll, state.following.latest.basket
    if isinstance(command, commands.Fix) and roll and (key := roll.ids[command.slot]) is not None:
        return {key: command.value}
    if isinstance(command, commands.EnterRoll) and command.instead and len(basket) == DICE:
        return dict(zip(basket, command.dice, strict=True))
    return {}


def demo_throw(state: SessionState, reading: Reading, count: int | None) -> SimulateThrow:
    """The demo's next throw: `count` dice, or whichever the turn calls for."""
    if state.camera.status is Status.NO_CAMERA:
        raise RuleError(Refusal.BASKET_NOT_READY)
    if count is not None or (roll := state.game.turn.roll) is None:
        return SimulateThrow(count or DICE)
    turn = state.game.turn
    again = bool(roll.unsure) and any(die.doubt for die in reading.dice)
    if not again and not turn.rolls_left:
        raise RuleError(Refusal.NO_ROLLS_LEFT)
    if not again and len(turn.held) == DICE:
        raise RuleError(Refusal.ALL_HELD)
    return SimulateThrow(DICE - len(turn.held), tuple(roll.values(turn.held)), again)
