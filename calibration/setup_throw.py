"""The camera's side of set-up: a first outline, and what one throw says about it."""

from dataclasses import replace

from calibration.drift import area_of
from calibration.file import Calibration, Place
from calibration.flaws import Flaw
from calibration.rig_checks import check_rig
from calibration.setup import calibrate, with_empty_view
from vision.area import Area
from vision.arrays import Picture
from vision.ground_view import GroundView
from vision.kit import KIT_SIZES
from vision.reader.ground import learn_view
from vision.reader.pipeline import examine
from vision.reading import Die, Doubt, Reading

# Shares of the picture that are left outside the first outline, across and down.
_MARGINS = {Place.BASKET: (0.2, 0.15), Place.LAWN: (0.04, 0.05)}
_SAME_DIE = 0.5  # in die sides, between two readings of one picture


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


def _with_any_sixth_die(picture: Picture, area: Area, reading: Reading) -> Reading:
    """A reader that expects five dice passes over a sixth that leans or shows a logo, so it looks again.

    One that expects six is as ready to take a lookalike for the last, so an unclear die is not believed.
    """
    largest = max(KIT_SIZES)
    if area.kit.size == largest or len(reading.dice) != area.kit.size:
        return reading
    again = examine(picture, area, in_play=largest).reading
    extra = [die for die in again.dice if min(map(die.distance, reading.dice)) > _SAME_DIE]
    is_believed = len(again.dice) == largest and len(extra) == 1 and extra[0].doubt is not Doubt.UNCLEAR
    return again if is_believed else reading


def check_throw(
    picture: Picture, area: Area, reading: Reading
) -> tuple[list[Flaw], tuple[Die, ...], GroundView | None]:
    """What the set-up throw shows: the rig's flaws, the dice from left to right, and the camera's view."""
    reading = _with_any_sixth_die(picture, area, reading)
    view = learn_view(reading.dice, picture.shape)
    return check_rig(picture, replace(area, view=view), reading), reading.dice, view
