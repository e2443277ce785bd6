"""What the controller asks of the camera, worked out from the state."""

from kiosk.camera.messages import SimulateThrow
from kiosk.game import moves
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
    if isinstance(command, commands.EnterRoll) and command.instead and len(basket) == len(command.dice):
        return dict(zip(basket, command.dice, strict=True))
    return {}


def demo_throw(state: SessionState, reading: Reading, count: int | None) -> SimulateThrow:
    """The demo's next throw: `count` dice, or whichever the turn calls for."""
    if state.camera.status is Status.NO_CAMERA:
        raise RuleError(Refusal.BASKET_NOT_READY)
    if count is not None or (roll := state.game.turn.roll) is None:
        return SimulateThrow(count or state.game.hand_size)
    game, kept = state.game, state.game.keepers
    again = bool(roll.unsure) and any(die.doubt for die in reading.dice)
    if not again:
        moves.check_may_roll(game)
    if not again and len(kept) == game.hand_size:
        raise RuleError(Refusal.ALL_HELD)
    return SimulateThrow(game.hand_size - len(kept), tuple(roll.values(kept)), again)
