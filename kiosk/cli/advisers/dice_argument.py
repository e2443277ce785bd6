"""Reads dice from the command line."""

import re

from kiosk.game.dice import DICE, Dice
from kiosk.system.errors import KioskError


def read_dice(option: str, text: str, up_to: int | None = None) -> Dice:
    """Five of them, or any number `up_to` that. They come back sorted."""
    bare = text.strip(" ,")
    values = list(bare) if bare.isdigit() else re.split(r"[,\s]+|(?<=\d)-", bare)
    counts = range(1, up_to + 1) if up_to else (DICE,)
    if len(values) not in counts or not all(value in tuple("123456") for value in values):
        how_many = f"1 to {up_to}" if up_to else "five"
        raise KioskError(f"{option} {text!r}: give {how_many} values from 1 to 6, such as 2,3,3,5,6")
    return tuple(sorted(map(int, values)))
