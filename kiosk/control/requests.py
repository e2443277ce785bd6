"""What the controller asks of the camera, worked out from the situation."""

from kiosk.camera.messages import Perform
from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.game.boxes import DICE, RuleError
from vision.events import Status
from vision.reading import Reading


def corrected_dice(situation: Situation, command: commands.GameCommand) -> dict[int, int]:
    """The true values, by id, that a command has just given to dice in the basket."""
    roll, basket = situation.game.turn.roll, situation.following.latest.basket
    if isinstance(command, commands.Fix) and roll and (key := roll.ids[command.slot]) is not None:
        return {key: command.value}
    if isinstance(command, commands.EnterRoll) and command.instead and len(basket) == DICE:
        return dict(zip(basket, command.dice, strict=True))
    return {}


def demo_throw(situation: Situation, reading: Reading, count: int | None) -> Perform:
    """The demo's next throw: `count` dice, or whichever the turn calls for."""
    if situation.camera.status is Status.NO_CAMERA:
        raise RuleError("The basket is not ready yet")
    if count is not None or (roll := situation.game.turn.roll) is None:
        return Perform(count or DICE)
    turn = situation.game.turn
    again = bool(roll.unsure) and any(die.doubt for die in reading.dice)
    if not again and not turn.rolls_left:
        raise RuleError("No rolls left: choose a box")
    if not again and len(turn.held) == DICE:
        raise RuleError("All five are held: choose a box")
    return Perform(DICE - len(turn.held), tuple(roll.values(turn.held)), again)
