"""How an area looked when it was last found, to tell cheaply that it is still there."""

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader.background import detail
from vision.reader.preprocessing import shrink

_VIEW_PX = 200  # the whole picture's long side
_MAX_POINTS = 1500
_RIM_WIDTH = 0.2  # in radii, inwards: dice change the floor, and the ground stays when a basket goes
_STEPS = np.array(list(np.ndindex(3, 3))) - 1  # a sway of a pixel of the small view is no move
_IN_PLACE = 0.5  # a correlation; in generated scenes, no area that had moved 0.09 radii reached it


def _view(picture: Picture) -> Array:
    zoom = _VIEW_PX / max(picture.shape)
    size = max(8, round(picture.shape[1] * zoom)), max(8, round(picture.shape[0] * zoom))
    if zoom < 1 / 4:  # leaving pixels out is several times cheaper, and this many do not shimmer
        picture = cv2.resize(picture, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR)
    return detail(shrink(picture, *size))


class Landmarks:
    """The fine detail along a rim, or all over a marked area."""

    def __init__(self, picture: Picture, area: Area, *, is_rim: bool, zoom: float = 1.0) -> None:
        """`zoom` is this picture's size over that of the pictures to which `area` belongs."""
        self._view, self._area = _view(picture), area
        self._size = round(picture.shape[1] / zoom), round(picture.shape[0] / zoom)
        self._zoom = self._view.shape[1] / self._size[0]
        within = area.mask((0, 0, *self._size), self._view.shape)
        if is_rim:
            inwards = cv2.distanceTransform(within.astype(np.uint8), cv2.DIST_L2, 3)
            within &= inwards < _RIM_WIDTH * area.radius * self._zoom
        rows, columns = np.nonzero(within[1:-1, 1:-1])
        width = self._view.shape[1]
        points = ((rows + 1) * width + columns + 1)[:: len(rows) // _MAX_POINTS + 1]
        self._look = self._view.take(points)
        self._points = points + (_STEPS @ (width, 1))[:, None]

    def are_in_place(self, picture: Picture) -> bool:
        view = _view(picture)
        if view.shape != self._view.shape:
            return False
        seen = view.take(self._points)
        strengths = np.sqrt(np.einsum("ij,ij->i", seen, seen) * (self._look @ self._look))
        return bool((seen @ self._look > _IN_PLACE * strengths).any())

    def search(self, picture: Picture) -> tuple[Array, float]:
        """How far the area seems to have moved, in pixels, and how like itself it looks there."""
        view = cv2.resize(_view(picture), self._view.shape[::-1])
        left, top, right, bottom = (int(edge * self._zoom) for edge in self._area.box(*self._size))
        # An area that fills the picture is found by its middle, as its edges may have left.
        across, down = (
            max(0, round(span - 0.7 * side)) // 2
            for span, side in ((right - left, view.shape[1]), (bottom - top, view.shape[0]))
        )
        left, top = left + across, top + down
        patch = self._view[top : bottom - down + 1, left : right - across + 1]
        _, likeness, _, place = cv2.minMaxLoc(cv2.matchTemplate(view, patch, cv2.TM_CCOEFF_NORMED))
        steps = np.array(place) - (left, top)
        return steps * (np.abs(steps).max() > _STEPS.max()) / self._zoom, likeness
