"""A cheap test of whether anything has moved, which changing light does not set off."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.finder import Bounds
from vision.reader.inputs import shrink

_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset keeps noise in the dark small
_CHANGED = 0.13  # a step of about this share of the local brightness


def texture(picture: Picture, box: Bounds, zoom: float) -> Array:
    """A small view of edges only. Dimming the light, all over or softly, leaves it as it is."""
    left, top, right, bottom = box
    size = max(8, round((right - left) * zoom)), max(8, round((bottom - top) * zoom))
    small = shrink(picture[top:bottom, left:right], *size)
    grey = cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOG)
    return cv2.GaussianBlur(grey, (3, 3), 0.7) - cv2.blur(grey, (9, 9))


def changes(before: Array, after: Array) -> Array:
    """Which pixels of two textures differ. Strong edges may shiver a little."""
    return cv2.absdiff(before, after) > _CHANGED + 0.25 * np.minimum(np.abs(before), np.abs(after))


def changes_beyond_sway(before: Array, after: Array) -> Array:
    """As `changes`, less what a slight move of the whole view explains, as on a stand in the wind."""
    slopes = np.gradient((before + after) / 2)
    step = np.stack(slopes, -1).reshape(-1, 2)
    dy, dx = np.linalg.lstsq(step.T @ step, step.T @ (before - after).ravel(), rcond=None)[0].clip(-1, 1)
    move = np.array([[1, 0, dx], [0, 1, dy]], float)
    steadied = cv2.warpAffine(before, move, before.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    return changes(before, after) & changes(steadied, after)
