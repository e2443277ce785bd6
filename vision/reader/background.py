"""Tells what was there all along from what is new, by the calibration's view of the empty area.

The light differs from that view's, and the camera may have shifted, so only fine detail and
hue are compared, each where it fits best.
"""

from math import log
from typing import TypeVar

import cv2
import numpy as np

from vision.area import Area, EmptyView
from vision.arrays import Array, Picture, Point
from vision.reader.detector import Bounds, Detection
from vision.reader.preprocessing import shrink

Found = TypeVar("Found", bound=Detection)
_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset keeps noise in the dark small
_LEEWAY_PX = 3  # of the empty view: how far the camera may have swayed
_PATCH = 1.0  # in sides of a spot; any wider, and a boldly patterned floor round a die outweighs the die
_PLAINLY_MARKED = 0.9  # the finder's score, past which being only similar is not enough
_SMALLEST_PATCH_PX = 14
# Correlations. No generated die reached the first, and about one in 40 the second.
_SAME_SPOT, _SIMILAR_SPOT = 0.7, 0.46
_SIMILAR_HUE = 0.055  # of red over green, on a log scale
_SAME_PATCH = 0.58  # for a wider patch; generated hands scored under 0.45
_FEATURELESS = 0.015  # detail on the log scale; a hand has more, along its outline
_SAME_HUE = 0.04  # as above, for a patch with nothing else to go by


def detail(small: Picture) -> Array:
    """A picture's fine detail, which is the same in brighter light or in soft shade."""
    grey = cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOG)
    return cv2.GaussianBlur(grey, (3, 3), 0.6) - cv2.blur(grey, (5, 5))


def _then_and_now(picture: Picture, empty: EmptyView, box: Bounds, shift: Point) -> tuple[Picture, Picture]:
    """A part of the picture at the empty view's scale, and that view's own, with leeway all round."""
    left, top, right, bottom = box
    columns, rows = max(1, round((right - left) * empty.zoom)), max(1, round((bottom - top) * empty.zoom))
    middle = (
        ((left + right) / 2 - shift[0]) * empty.zoom - 0.5,
        ((top + bottom) / 2 - shift[1]) * empty.zoom - 0.5,
    )
    then = cv2.getRectSubPix(empty.picture, (columns + 2 * _LEEWAY_PX, rows + 2 * _LEEWAY_PX), middle)
    return then, shrink(picture[top:bottom, left:right], columns, rows)


def _marks(small: Picture) -> Array:
    """Detail in which what is bright counts most, as a flower does and the shade between blades does not."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return (cv2.GaussianBlur(grey, (3, 3), 0.9) - cv2.blur(grey, (5, 5))) / (cv2.mean(grey)[0] + 16)


def redness(picture: Picture) -> float:
    """Red over green, on a log scale. Shade changes it little, and it tells wood from grass."""
    _, green, red, _ = cv2.mean(picture)
    return log((red + 8) / (green + 8))


def overall_redness(picture: Picture) -> float:
    """It follows the colour of the light."""
    return redness(cv2.resize(picture, (32, 24), interpolation=cv2.INTER_LINEAR))


def _is_same_spot(then: Picture, now: Picture, cast: float, score: float) -> bool:
    """`cast` is how much redder the light is now. Sunlit grass is only similar, but keeps its hue."""
    marks = _marks(now)
    if np.ptp(marks) < _FEATURELESS:  # OpenCV finds a blank patch to be like anything
        return False
    fits = cv2.matchTemplate(_marks(then), marks, cv2.TM_CCOEFF_NORMED)
    _, likeness, _, (left, top) = cv2.minMaxLoc(fits)
    tint = redness(now) - redness(then[top : top + now.shape[0], left : left + now.shape[1]]) - cast
    is_similar = likeness > _SIMILAR_SPOT and abs(tint) < _SIMILAR_HUE and score < _PLAINLY_MARKED
    return likeness > _SAME_SPOT or is_similar


def _box_round(spot: Detection, picture: Picture, zoom: float) -> Bounds:
    height, width = picture.shape[:2]
    half = max(spot.size * _PATCH, _SMALLEST_PATCH_PX / zoom) / 2
    left, top = min(max(0, int(spot.x - half)), width - 1), min(max(0, int(spot.y - half)), height - 1)
    return (
        left,
        top,
        max(left + 1, int(min(width, spot.x + half))),
        max(top + 1, int(min(height, spot.y + half))),
    )


def new_spots(picture: Picture, area: Area | None, spots: list[Found]) -> list[Found]:
    """Those that were not there all along, as flowers, knots and holes were."""
    if area is None or (empty := area.empty) is None:
        return spots
    cast = overall_redness(picture) - overall_redness(empty.picture)

    def is_old(spot: Detection) -> bool:
        box = _box_round(spot, picture, empty.zoom)
        return any(
            _is_same_spot(*_then_and_now(picture, empty, box, by), cast, spot.score) for by in empty.shifts
        )

    return [spot for spot in spots if not is_old(spot)]


def _is_as_before(then: Picture, now: Picture, cells: Array) -> bool:
    rows, columns = now.shape[:2]
    old, new = detail(then), detail(now)
    left, top = cv2.minMaxLoc(cv2.matchTemplate(old, new, cv2.TM_CCORR))[3]
    fitted = np.s_[top : top + rows, left : left + columns]
    within = cv2.resize(cells.astype(np.uint8), (columns, rows), interpolation=cv2.INTER_NEAREST) > 0
    old, new = old[fitted][within], new[within]
    if not within.any() or old @ new > _SAME_PATCH * np.sqrt((old @ old) * (new @ new)):
        return bool(within.any())
    # Plain plastic or felt has no detail to compare, but it keeps its hue.
    tint = cv2.LUT(cv2.blur(now, (5, 5)), _LOG) - cv2.LUT(cv2.blur(then[fitted], (5, 5)), _LOG)
    tint = tint[within] - np.median(tint[::4, ::4].reshape(-1, 3), 0)
    is_same_hue = np.median(np.abs(tint[:, 2] - tint[:, 1])) < _SAME_HUE
    return bool(new.std() < _FEATURELESS and is_same_hue)


def was_there(picture: Picture, area: Area | None, box: Bounds, cells: Array) -> bool:
    """Whether these cells of a grid over `box` look as they did when the area was empty."""
    if area is None or area.empty is None:
        return False
    pairs = (_then_and_now(picture, area.empty, box, shift) for shift in area.empty.shifts)
    return any(_is_as_before(then, now, cells) for then, now in pairs)
