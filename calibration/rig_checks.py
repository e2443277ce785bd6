"""Finds what is wrong with a rig."""

from statistics import median

import cv2

from calibration.empty_view import dice_left_in
from calibration.flaws import Flaw
from vision.area import Area
from vision.arrays import Picture
from vision.reader import quality
from vision.reader.geometry import is_floor_hidden
from vision.reading import Doubt, Reading

SMALLEST_DIE_PX = 28
FEWEST_DICE_ACROSS = 5.5  # at the rim, and as they look from above; the floor is narrower still
_DIM = 60
_CRISP = 0.24


def check_rig(picture: Picture, area: Area, reading: Reading | None = None) -> list[Flaw]:
    """Flaws in the view. With no reading it ought to be empty, but most need dice, or their size."""
    height, width = picture.shape[:2]
    left, top, right, bottom = area.box(width, height)
    seen, dice, flaws = picture[top:bottom, left:right], reading.dice if reading else (), []
    if quality.highlight(seen) < _DIM:
        flaws.append(Flaw.DARK)
    elif (reading and reading.picture_doubt is Doubt.BLURRED) or (
        median(quality.sharpness(picture, die) for die in dice) < _CRISP if dice else quality.is_smeared(seen)
    ):
        flaws.append(Flaw.BLURRED)
    burnt = (
        median(quality.burnt_share(picture, d) for d in dice)
        if dice
        else (seen[::4, ::4].min(2) > 250).mean()
    )
    if burnt > 0.55:
        flaws.append(Flaw.BURNT)
    if size := median(die.size for die in dice) if dice else area.die_px:
        if size < SMALLEST_DIE_PX:
            flaws.append(Flaw.SMALL_DICE)
        if min(cv2.minAreaRect(area.polygon)[1]) < FEWEST_DICE_ACROSS * size:
            flaws.append(Flaw.TIGHT)
    if dice and is_floor_hidden(picture, area, dice):
        flaws.append(Flaw.HIDDEN_FLOOR)
    if reading is None and dice_left_in(picture, area):
        flaws.append(Flaw.NOT_EMPTY)
    cut_off = sum(not (8 < x < width - 8 and 8 < y < height - 8) for x, y in area.outline)
    if cut_off > len(area.outline) / 4 and not area.is_lawn:
        flaws.append(Flaw.OUT_OF_VIEW)
    return flaws
