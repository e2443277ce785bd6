"""The camera's side of set-up: a first outline, and what one throw says about it."""

from dataclasses import replace

from calibration.drift import area_of
from calibration.file import Calibration, Place
from calibration.flaws import Flaw
from calibration.rig_checks import check_rig
from calibration.setup import calibrate, with_empty_view
from vision.arrays import Picture
from vision.kit import Paint
from vision.reader.logos import odd_look_of, paint_of
from vision.reading import Die, Reading

# Shares of the picture that are left outside the first outline, across and down.
_MARGINS = {Place.BASKET: (0.2, 0.15), Place.LAWN: (0.04, 0.05)}


def first_outline(empty: Picture, place: Place) -> tuple[Calibration, list[Flaw]]:
    """The basket if one is wanted and stands out, and else a box for the host to drag."""
    calibration = calibrate(empty) if place is Place.BASKET else None
    if calibration is None:
        (height, width), (x, y) = empty.shape[:2], _MARGINS[place]
        shares = (x, y), (1 - x, y), (1 - x, 1 - y), (x, 1 - y)
        outline = tuple((width * across, height * down) for across, down in shares)
        calibration = with_empty_view(
            Calibration(width=width, height=height, outline=outline, place=place), empty
        )
    return calibration, check_rig(empty, area_of(calibration))


def dice_to_teach(picture: Picture, reading: Reading) -> tuple[tuple[Die, ...], Paint | None]:
    """The dice of the set-up throw, with a look for each that the host may teach, and their paint."""
    dice = tuple(replace(die, look=odd_look_of(picture, die)) if die.doubt else die for die in reading.dice)
    return tuple(sorted(dice, key=lambda die: die.x)), paint_of(picture, reading.dice)
