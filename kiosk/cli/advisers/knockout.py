"""`advise` for Knockout: each hold's chance of beating a hand."""

from argparse import Namespace

from kiosk.cli.advisers.dice_argument import read_dice
from kiosk.cli.output import tell
from kiosk.game.dice import show
from kiosk.game.knockout.advice import chances
from kiosk.game.knockout.hands import strength

OPTIONS, REQUIRED = ("rolls_left", "beat"), ("rolls_left",)


def run(arguments: Namespace) -> None:
    dice = read_dice("--dice", arguments.dice)
    beat = None if arguments.beat is None else read_dice("--beat", arguments.beat)
    worths = chances(dice, arguments.rolls_left, beat)
    fields = {
        "game": "knockout",
        "dice": dice,
        "rolls_left": arguments.rolls_left,
        "beat": beat,
        "beats": beat is None or strength(dice) > strength(beat),
        "holds": {
            "".join(map(str, hold)): round(worth, 6) for hold, worth in worths.items() if hold is not None
        },
    }
    lines = [
        "The chance of beating it:" if beat else "The chance that the next player fails to beat your hand:"
    ]
    for hold in sorted(worths, key=worths.__getitem__, reverse=True):
        words = "Stand" if hold is None else f"Keep {show(hold) or 'none'}"
        lines.append(f"{worths[hold]:8.2%}  {words}")
    tell(arguments.json, fields, "\n".join(lines))
