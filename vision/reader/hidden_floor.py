"""Tells whether a basket's rim hides part of its floor.

The dice's slant says from which side the camera looks. The floor is a smaller copy of the rim,
shifted towards that side, and in a deep basket so far that dice can lie behind the near wall.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader.preprocessing import shrink
from vision.reading import Die, Doubt

_FROM_ONE_SIDE = 0.3  # no rim hid a top face under 0.38, the sine of 22 degrees; a few dice may measure less
_HIDING_SHIFT = 0.2  # of the floor, in radii; it parts the generated baskets that hid dice from the rest
_RADIUS_PX = 64  # of the rim, in the small picture that is searched
_ARC = np.linspace(-1.25, 1.25, 24)  # radians either side of the far wall's middle
_SCALES = np.arange(0.5, 0.93, 0.04)  # the floor's size over the rim's
_WALLS = np.arange(0.22, 1.0, 0.018)  # how much of the far wall shows, in radii


def _reach(rim: Area, bearings: Array) -> Array:
    """From the rim's middle to its edge, as x and y for each bearing."""
    ways = np.stack([np.cos(bearings), np.sin(bearings)], -1)
    corners = cv2.convexHull(rim.polygon)[:, 0] - rim.centre
    normals = (np.roll(corners, -1, 0) - corners)[:, ::-1] * (1, -1)
    nearness = ways @ (normals / (normals * corners).sum(1, keepdims=True)).T
    return ways / nearness.max(-1, keepdims=True)


def _floor_shift(picture: Picture, rim: Area, far_side: float) -> float:
    """Fit the foot of the far wall, which lies at the bearing `far_side`."""
    zoom = _RADIUS_PX / rim.radius
    small = shrink(picture, round(picture.shape[1] * zoom), round(picture.shape[0] * zoom))
    soft = cv2.GaussianBlur(np.log(small.astype(np.float32) + 16), (0, 0), 1)
    scales, walls = (grid.reshape(-1, 1, 1) for grid in np.meshgrid(_SCALES, _WALLS))
    shifts, arc = scales + walls - 1, _reach(rim, far_side + _ARC)
    feet = rim.centre + arc * scales - _reach(rim, np.array(far_side)) * shifts
    x, y = (feet * zoom - 0.5).astype(np.float32).transpose(2, 0, 1)
    across, down = (cv2.remap(cv2.Sobel(soft, -1, *way), x, y, cv2.INTER_LINEAR) for way in ((1, 0), (0, 1)))
    along = np.gradient(arc, axis=0)
    steps = (across * along[:, 1:] - down * along[:, :1]) / np.hypot(*along.T)[:, None]
    # One edge has the same sign all along, which the pattern of a weave has not.
    fits = np.abs(np.tanh(steps * 4).mean(1)).mean(1) * (shifts.ravel() > 0)
    return float(shifts.ravel()[fits.argmax()])


def is_floor_hidden(picture: Picture, area: Area, dice: Sequence[Die]) -> bool:
    """Whether a die could lie unseen behind the rim, judging by these that are seen."""
    flat = [*area.flat_dice, *(die for die in dice if die.doubt is not Doubt.LEANING)]
    if not (area.has_rim and flat):
        return False
    across, down = np.median([die.slant for die in flat], 0)
    if np.hypot(across, down) < _FROM_ONE_SIDE:
        return False
    if area.empty:  # no dice or arms are in the way there
        picture = area.empty.picture
        area = Area(tuple(map(tuple, (area.polygon - area.empty.shift) * area.empty.zoom)))
    return _floor_shift(picture, area, np.arctan2(down, across)) > _HIDING_SHIFT
