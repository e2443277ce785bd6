"""`advise` for Farkle: what each keep scores, and what throwing the rest is worth."""

from argparse import Namespace

from kiosk.cli.advisers.dice_argument import read_dice
from kiosk.cli.output import tell
from kiosk.game.dice import DICE, show
from kiosk.game.farkle.advice import dice_left, mean_of_throwing
from kiosk.game.farkle.scoring import STEP, keeps_of
from kiosk.system.errors import KioskError
from vision.kit import KIT_SIZES

OPTIONS, REQUIRED = ("kit", "at_stake"), ()


def run(arguments: Namespace) -> None:
    kit, at_stake = arguments.kit or DICE, arguments.at_stake or 0
    dice = read_dice("--dice", arguments.dice, up_to=max(KIT_SIZES))
    if len(dice) > kit:
        raise KioskError(f"--dice: {len(dice)} dice need --kit {len(dice)}")
    if at_stake % STEP:
        raise KioskError(f"--at-stake {at_stake}: every score in Farkle is a multiple of {STEP}")
    keeps, options = {}, []
    for kept, points in keeps_of(dice, kit).items():
        left = dice_left(len(dice), len(kept), kit)
        mean = mean_of_throwing(left, at_stake + points, kit)
        keeps["".join(map(str, kept))] = {"points": points, "throw": round(mean, 4)}
        options.append((mean, f"Keep {show(kept)}, and roll {left}"))
    if keeps:
        options.append((at_stake + max(keeps_of(dice, kit).values()), "Bank"))
    lines = [f"{worth:8.2f}  {words}" for worth, words in sorted(options, key=lambda option: -option[0])]
    fields = {"game": "farkle", "kit": kit, "dice": dice, "at_stake": at_stake, "keeps": keeps}
    tell(
        arguments.json,
        fields,
        "\n".join(["Expected  Choice", *lines]) if lines else "Nothing scores: a Farkle.",
    )
