"""Tells the host, in plain words, what is wrong with a rig and how to mend it."""

from statistics import median

import cv2

from vision.area import Area
from vision.arrays import Picture
from vision.reader import quality
from vision.reading import Doubt, Reading

SMALLEST_DIE_PX = 28
FEWEST_DICE_ACROSS = 5.5  # at the rim, and as they look from above; the floor is narrower still
_DIM = 60
_CRISP = 0.24


def check_rig(picture: Picture, area: Area, reading: Reading | None = None) -> list[str]:
    """Faults in the view. Most can only be told from a reading with dice in it."""
    height, width = picture.shape[:2]
    left, top, right, bottom = area.box(width, height)
    seen, dice, faults = picture[top:bottom, left:right], reading.dice if reading else (), []
    if quality.highlight(seen) < _DIM:
        faults.append("It is too dark. Add a lamp above the basket, out of the camera's view.")
    elif (reading and reading.picture_doubt is Doubt.BLURRED) or (
        median(quality.sharpness(picture, die) for die in dice) < _CRISP if dice else quality.is_smeared(seen)
    ):
        faults.append("The picture is out of focus. Wipe the lens, then focus again or turn its ring.")
    burnt = (
        median(quality.burnt_share(picture, d) for d in dice)
        if dice
        else (seen[::4, ::4].min(2) > 250).mean()
    )
    if burnt > 0.55:
        faults.append("The picture is burnt out. Shade the basket, or stand it on something paler.")
    if dice:
        size = median(die.size for die in dice)
        if size < SMALLEST_DIE_PX:
            faults.append("The dice are too small in the picture. Move the camera lower.")
        if min(cv2.minAreaRect(area.polygon)[1]) < FEWEST_DICE_ACROSS * size:
            faults.append("The area is so tight that dice will stack. Use a basket or mat seven dice wide.")
    if sum(not (8 < x < width - 8 and 8 < y < height - 8) for x, y in area.outline) > len(area.outline) / 4:
        faults.append("Part of the area is out of the picture. Aim at its middle, or move the camera higher.")
    return faults
