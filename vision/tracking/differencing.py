"""Frame differencing: where two thumbnails differ, by edges or by colour. Changing light cancels out."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.detector import Bounds
from vision.reader.preprocessing import shrink

_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset keeps noise in the dark small
CHANGED = 0.13  # a step of about this share of the local brightness
_SHIVER = 0.25  # of an edge's own strength
_SHADE_TINT = 0.25  # shade is bluer and less red than sunshine, by up to this share of how much darker it is
_SWAY_PX = 3  # the most that a stand in the wind moves the view
_DARK = 6  # of 255; keeps the hue of what is nearly black from being noise


def _small(picture: Picture, box: Bounds, zoom: float) -> Picture:
    left, top, right, bottom = box
    size = max(8, round((right - left) * zoom)), max(8, round((bottom - top) * zoom))
    return shrink(picture[top:bottom, left:right], *size)


def _edges(small: Picture) -> Array:
    grey = cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOG)
    return cv2.GaussianBlur(grey, (3, 3), 0.7) - cv2.blur(grey, (9, 9))


def texture(picture: Picture, box: Bounds, zoom: float) -> Array:
    """A thumbnail of edges only. Dimming the light, all over or softly, leaves it as it is."""
    return _edges(_small(picture, box, zoom))


class Thumbnail:
    """A small copy of part of one frame, as edges and as colours. The colours are made when needed."""

    def __init__(self, picture: Picture, box: Bounds, zoom: float) -> None:
        self._small = _small(picture, box, zoom)
        self.edges = _edges(self._small)

    @cached_property
    def colours(self) -> Array:
        """Three planes: the light on a log scale, and blue and red less green as shares of the light."""
        blue, green, red = cv2.split(cv2.blur(self._small, (3, 3)).astype(np.float32))
        light = (blue + green + red) / 3 + _DARK
        return np.stack([cv2.log(light), (blue - green) / light, (red - green) / light])


def _changes(before: Array, after: Array, least: Array | float) -> Array:
    return cv2.absdiff(before, after) > least + _SHIVER * np.minimum(np.abs(before), np.abs(after))


def edge_changes(before: Thumbnail, after: Thumbnail, least: Array | float = CHANGED) -> Array:
    """Which pixels differ, less what a slight move of the whole view explains, as on a stand in the wind."""
    changed = _changes(before.edges, after.edges, least)
    if not changed.any():
        return changed
    both = before.edges + after.edges
    slopes = np.stack(
        [cv2.Sobel(both, -1, *order, ksize=1, scale=0.25).ravel() for order in ((1, 0), (0, 1))]
    )
    step = slopes @ (before.edges - after.edges).ravel()
    dx, dy = cv2.solve(slopes @ slopes.T, step[:, None], flags=cv2.DECOMP_SVD)[1].ravel().clip(-1, 1)
    move = np.array([[1, 0, dx], [0, 1, dy]], float)
    steadied = cv2.warpAffine(before.edges, move, both.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    return changed & _changes(steadied, after.edges, least)


def _tint_changes(before: Array, after: Array, least: float, narrowest_px: int) -> Array:
    step = after - before
    sample = np.sort(step[:, ::8, ::8].reshape(3, -1))
    light, blue, red = step - sample[:, sample.shape[1] // 2, None, None]
    half_shade = light * (_SHADE_TINT / 2)
    unexplained = np.maximum(np.abs(blue + half_shade), np.abs(red - half_shade)) - np.abs(half_shade) > least
    patch = np.ones((narrowest_px, narrowest_px), np.uint8)
    return cv2.morphologyEx(unexplained.view(np.uint8), cv2.MORPH_OPEN, patch).view(bool)


def _sway(before: Array, after: Array) -> tuple[float, float]:
    """How far a whole plane has moved, to a fraction of a pixel."""
    middle = before[_SWAY_PX:-_SWAY_PX, _SWAY_PX:-_SWAY_PX]
    fits = cv2.matchTemplate(after, middle, cv2.TM_CCOEFF_NORMED)
    x, y = cv2.minMaxLoc(fits[1:-1, 1:-1])[3]

    def peak(a: float, b: float, c: float) -> float:
        return float(np.clip((a - c) / min(2 * (a - 2 * b + c), -1e-6), -1, 1)) + 1 - _SWAY_PX

    return x + peak(*fits[y + 1, x : x + 3]), y + peak(*fits[y : y + 3, x + 1])


def tint_changes(before: Array, after: Array, least: float, narrowest_px: int, *, may_sway: bool) -> Array:
    """Which patches of two thumbnails' colours differ in a way that no shadow or change of light explains."""
    changed = _tint_changes(before, after, least, narrowest_px)
    if not (may_sway and changed.any()):
        return changed
    dx, dy = _sway(before[2] - before[1], after[2] - after[1])
    move, size = np.array([[1, 0, dx], [0, 1, dy]]), changed.shape[::-1]
    steadied = np.stack(
        [cv2.warpAffine(plane, move, size, borderMode=cv2.BORDER_REPLICATE) for plane in before]
    )
    return changed & _tint_changes(steadied, after, least, narrowest_px)
