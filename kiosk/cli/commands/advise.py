"""`advise`: ranks every choice in one position of a game."""

from argparse import ArgumentParser, Namespace

from kiosk.cli import arguments as flags
from kiosk.cli.advisers import farkle, knockout, yardzee
from kiosk.game.yardzee.boxes import LENGTHS, Rules
from kiosk.system.errors import KioskError
from vision.kit import KIT_SIZES

_ADVISERS = {"yardzee": yardzee, "farkle": farkle, "knockout": knockout}
_MAX_STAKE = 1_000_000


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument("--game", type=str.lower, choices=list(_ADVISERS), default="yardzee")
    parser.add_argument("--dice", required=True, metavar="2,3,3,5,6", help="in Farkle, those just rolled")
    parser.add_argument("--rolls-left", type=flags.whole(0, 2), metavar="N", help="Yardzee and Knockout")
    parser.add_argument(
        "--card", action="append", metavar="ones=3,yardzee=50", help="Yardzee's filled boxes; may be repeated"
    )
    parser.add_argument(
        "--rules", type=str.lower, choices=[rules.value for rules in Rules], help="of Yardzee"
    )
    parser.add_argument("--turns", type=int, choices=sorted(LENGTHS), help="the length of a game of Yardzee")
    parser.add_argument("--kit", type=int, choices=KIT_SIZES, help="how many dice Farkle is played with")
    parser.add_argument(
        "--at-stake", type=flags.whole(0, _MAX_STAKE), metavar="N", help="kept so far in a turn of Farkle"
    )
    parser.add_argument("--beat", metavar="1,1,1,3,5", help="the hand to beat in Knockout, if there is one")


def run(arguments: Namespace) -> int:
    adviser = _ADVISERS[arguments.game]
    for option in dict.fromkeys(option for each in _ADVISERS.values() for option in each.OPTIONS):
        flag, is_given = "--" + option.replace("_", "-"), getattr(arguments, option) is not None
        if is_given and option not in adviser.OPTIONS:
            raise KioskError(f"{flag} does not go with --game {arguments.game}")
        if not is_given and option in adviser.REQUIRED:
            raise KioskError(f"{flag} is required for {arguments.game.capitalize()}")
    adviser.run(arguments)
    return 0
