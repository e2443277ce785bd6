"""Finds what is wrong with a rig."""

from statistics import median

import cv2
import numpy as np

from calibration.coverage import MAX_DEGREES, MIN_DIE_PX, can_read
from calibration.empty_view import dice_left_in
from calibration.flaws import Flaw
from vision.area import Area
from vision.arrays import Picture
from vision.ground_view import GroundView
from vision.reader import quality
from vision.reader.hidden_floor import is_floor_hidden
from vision.reading import Doubt, Reading

FEWEST_DICE_ACROSS = 5.5  # at the rim, and as they look from above; the floor is narrower still
_DIM = 60
_CRISP = 0.24
_SPARE_DEGREES = 5  # at the area's middle, as half of the dice land beyond it
_SAMPLES, _MAX_MISSED_SHARE = (
    24,
    0.1,
)  # places that are tried along each side, and those that may be out of reach


def _flaws_of_view(area: Area, view: GroundView, width: int, height: int) -> list[Flaw]:
    x, y = area.centre.tolist()
    if view.degrees_at(x, y, width, height) > MAX_DEGREES - _SPARE_DEGREES:
        return [Flaw.TOO_LOW]
    rows, columns = np.nonzero(area.mask((0, 0, width, height), (_SAMPLES, _SAMPLES)))
    places = (np.column_stack([columns, rows]) + 0.5) * (width, height) / _SAMPLES
    missed = sum(not can_read(view, (x, y), width, height) for x, y in places.tolist())
    return [Flaw.TOO_FAR] if missed > _MAX_MISSED_SHARE * len(places) else []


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
        if size < MIN_DIE_PX:
            flaws.append(Flaw.SMALL_DICE)
        if min(cv2.minAreaRect(area.polygon)[1]) < FEWEST_DICE_ACROSS * size:
            flaws.append(Flaw.TIGHT)
    if area.view and Flaw.SMALL_DICE not in flaws:
        flaws += _flaws_of_view(area, area.view, width, height)
    if dice and is_floor_hidden(picture, area, dice):
        flaws.append(Flaw.HIDDEN_FLOOR)
    if reading is None and dice_left_in(picture, area):
        flaws.append(Flaw.NOT_EMPTY)
    cut_off = sum(not (8 < x < width - 8 and 8 < y < height - 8) for x, y in area.outline)
    if cut_off > len(area.outline) / 4 and not area.is_lawn:
        flaws.append(Flaw.OUT_OF_VIEW)
    return flaws
