"""Exposure metering on the dice.

A camera exposes for the whole view. On a lawn that is dark grass, so pale dice in the sun burn out and lose
their pips. This measures the dice themselves, and asks the camera for a darker or lighter picture.
"""

from collections.abc import Sequence
from math import inf, log2

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reading import Die
from vision.sources.base import Frame

# Exposure compensation, in stops.
FIRST_STOPS = -0.7  # until dice have been seen
MIN_STOPS, MAX_STOPS = -3.0, 0.0
_MAX_STEP = 0.7  # a burnt-out face does not show how far over it is

# Brightness of a face, of 255.
_TOO_BRIGHT, _TARGET, _TOO_DIM = 240, 205, 160
_BURNT_OUT = 250
_MIN_SHADED = 70  # a die in the shade is not made darker than this for the sake of one in the sun

_GAMMA = 2.2
_SETTLING_S = 0.8  # the camera's own control takes several frames to follow a change
_DICE_IN_A_RADIUS = 4  # for an area whose dice have not been measured


def _brightness(picture: Picture, die: Die) -> float:
    """The light part of a top face, in its brightest colour: the wood, or the pips of a dark die."""
    side = max(2, round(0.7 * die.size))
    face = cv2.getRectSubPix(picture, (side, side), (die.x, die.y))
    return max(1.0, float(np.percentile(face.max(axis=2), 90)))


def _has_burnt_out_patch(picture: Picture, area: Area) -> bool:
    """Whether something of half a die's width is pure white. A die that is, may not be found at all."""
    box = left, top, right, bottom = area.box(picture.shape[1], picture.shape[0])
    step = max(1, round((area.die_px or area.radius / _DICE_IN_A_RADIUS) / 6))
    samples = picture[top:bottom:step, left:right:step]
    white = (samples.min(axis=2) >= _BURNT_OUT) & area.mask(box, samples.shape)
    return bool(cv2.erode(white.astype(np.uint8), np.ones((3, 3), np.uint8)).any())


class ExposureMeter:
    """Chooses the exposure compensation. With no dice in view it holds, ready for the next throw."""

    def __init__(self) -> None:
        self.stops = FIRST_STOPS
        self._measured_s = -inf

    def measure(self, frame: Frame, dice: Sequence[Die], area: Area | None) -> None:
        """Take a frame in which these dice lie still, with nobody over them."""
        if frame.at_s - self._measured_s < _SETTLING_S:
            return
        self._measured_s = frame.at_s
        step = min(max(self._change_wanted(frame.picture, dice, area), -_MAX_STEP), _MAX_STEP)
        self.stops = min(max(self.stops + step, MIN_STOPS), MAX_STOPS)

    @staticmethod
    def _change_wanted(picture: Picture, dice: Sequence[Die], area: Area | None) -> float:
        if not dice:
            return -_MAX_STEP if area and _has_burnt_out_patch(picture, area) else 0
        levels = [_brightness(picture, die) for die in dice]
        brightest, dimmest = max(levels), min(levels)
        to_target = _GAMMA * log2(_TARGET / brightest)
        if brightest > _TOO_BRIGHT:
            room = min(0, _GAMMA * log2(_MIN_SHADED / dimmest))
            return max(to_target, room)
        return to_target if brightest < _TOO_DIM else 0
