"""Measures of whether a picture is good enough to read."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.reader.preprocessing import shrink
from vision.reading import Die

DARKEST = 22  # of 255, for the brightest parts of the picture
SOFTEST = 0.2  # see `sharpness`
_MIDDLE, _MIDDLE_PX = 0.875, 28  # of a face: its pips without its edges
_FAINTEST_SHAPE = 14  # of 255; below this a picture is merely blank
_SMEARED_EDGE = 0.4  # the steepest step, over the strongest shape


def _thumbnail(picture: Picture) -> Picture:
    zoom = min(1, 128 / max(picture.shape))
    size = (max(1, int(picture.shape[1] * zoom)), max(1, int(picture.shape[0] * zoom)))
    return cv2.cvtColor(cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST), cv2.COLOR_BGR2GRAY)


def highlight(picture: Picture) -> float:
    """How bright the brightest half of a percent is, from 0 to 255."""
    counts = cv2.calcHist([_thumbnail(picture)], [0], None, [256], [0, 256]).ravel().cumsum()
    return float(np.searchsorted(counts, counts[-1] * 0.995))


def _steepest(grey: Picture) -> float:
    """The largest step between neighbouring pixels, over the whole range of brightness."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (3, 3), 0.6)
    slope = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)) / 8
    return float(slope.max() / (np.ptp(smooth) + 1))


def _middle_of(picture: Picture, die: Die) -> Picture:
    span = max(1, round(die.size * _MIDDLE))
    left, top = round(die.x - (span - 1) / 2), round(die.y - (span - 1) / 2)
    middle = cv2.getRectSubPix(picture, (span, span), (left + (span - 1) / 2, top + (span - 1) / 2))
    return shrink(middle, _MIDDLE_PX, _MIDDLE_PX)


def sharpness(picture: Picture, die: Die) -> float:
    """About 0.35 for crisp pips, and 0.2 when they begin to run together."""
    return _steepest(cv2.cvtColor(_middle_of(picture, die), cv2.COLOR_BGR2GRAY))


def is_smeared(picture: Picture) -> bool:
    """Whether a picture has shapes in it, but no edge that is even roughly sharp."""
    zoom = 200 / max(picture.shape)
    small = shrink(picture, max(8, int(picture.shape[1] * zoom)), max(8, int(picture.shape[0] * zoom)))
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    shapes = cv2.absdiff(cv2.blur(grey, (3, 3)), cv2.blur(grey, (25, 25)))
    return bool(
        shapes.max() > _FAINTEST_SHAPE and _steepest(grey) * np.ptp(grey) < _SMEARED_EDGE * shapes.max()
    )


def burnt_share(picture: Picture, die: Die) -> float:
    """The share of a face that is pure white."""
    return float((_middle_of(picture, die)[2:-2, 2:-2].min(2) > 250).mean())
