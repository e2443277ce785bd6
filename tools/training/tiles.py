"""Paints dominoes onto cut-outs, and square tiles that differ from them only in being apart.

From straight above a die is as flat as a domino, so a network must not learn to go by flatness.
Places are in die sides from the middle of the cut-out.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.pip_layouts import PIP_PLACES
from vision.reader.preprocessing import CUBE_CROP_PX, CUBE_EDGE_PX
from vision.simulation.dice import random_look

_FINENESS = 2  # it is painted this much larger, since a bar may be under a pixel wide
_SUBPIXEL_BITS = 4
_AROUND = np.linspace(0, 2 * np.pi, 24, endpoint=False) + np.pi / 24
_CIRCLE = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)])


def _block(half_length: float, half_width: float, rounding: float = 0.0) -> Array:
    return np.sign(_CIRCLE) * (half_length - rounding, half_width - rounding) + _CIRCLE * rounding


class Tiles:
    """One set of tiles on a floor, seen from any side and in any light."""

    def __init__(self, floor: Picture, rng: Generator) -> None:
        self._rng, self._look = rng, random_look(rng, wooden=rng.random() < 0.4)
        self._paint = cv2.resize(floor, None, fx=_FINENESS, fy=_FINENESS)
        squeeze = np.sqrt(1 - 0.45 * rng.random() ** 2) ** np.array([1, -1])
        turns = [cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)[:, :2] for _ in range(2)]
        self._view = turns[0] * squeeze @ turns[1] * CUBE_EDGE_PX * _FINENESS * np.exp(rng.normal(0, 0.07))
        self._middle = rng.normal(0, 0.03, 2)
        light = rng.uniform(0.4, 1.15)
        self._body, self._ink = (
            255 * light * np.array(colour) ** (1 / 2.2) for colour in (self._look.body, self._look.pip)
        )
        self._side, self._shadow = rng.normal(0, 0.2, (2, 2)) * rng.random((2, 1))

    def _fill(self, shape: Array, colour: Array) -> None:
        pixels = (shape + self._middle) @ self._view + (len(self._paint) - 1) / 2
        corners = np.rint(pixels * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillConvexPoly(self._paint, corners, colour.tolist(), cv2.LINE_8, _SUBPIXEL_BITS)

    def _slabs(self, outlines: list[Array]) -> None:
        floor, side, bevel = self._paint.copy(), *self._rng.uniform((0.4, 0.55), 1)
        for outline in outlines:
            self._fill(outline + self._shadow, np.zeros(3))
        share = self._rng.uniform(0, 0.7)
        self._paint = cv2.addWeighted(self._paint, share, floor, 1 - share, 0)
        for outline in outlines:
            for depth in (1, 0.5):
                self._fill(outline + self._side * depth, self._body * side)
        for outline in outlines:
            self._fill(outline, self._body * bevel)
            self._fill(outline - np.sign(outline - outline.mean(0)) * 0.025, self._body)

    def _pips(self, at: Array, *, may_be_blank: bool) -> None:
        value = int(self._rng.integers(0 if may_be_blank else 1, 7))
        places = np.reshape(PIP_PLACES.get(value, ()), (-1, 2))[:, :: self._rng.choice([1, -1])]
        for place in places * self._look.pip_spacing:
            self._fill(_CIRCLE * self._look.pip_radius * 0.92 + place + at, self._ink)

    def dominoes(self) -> None:
        """One with a half in the middle, and perhaps others against its end or its side."""
        rng = self._rng
        places = [np.array([0.5, 0])]
        for way in ((-2, 0), (0, 1), (0, -1)):
            if rng.random() < (0.4 if way[0] else 0.12):
                places.append(
                    places[0]
                    + np.array(way) * rng.uniform(1.01, 1.1)
                    + np.abs(way[::-1]) * rng.normal(0, 0.05)
                )
        rounding, bar = (
            rng.uniform(0, 0.14),
            _block(rng.uniform(0.003, 0.03), min(0.49, rng.uniform(0.32, 0.52))),
        )
        self._slabs([_block(1, 0.5, rounding) + place for place in places])
        groove = self._body + (self._ink - self._body) * min(1, rng.uniform(0.35, 1.8))
        pin = _CIRCLE * rng.uniform(0.03, 0.06) if rng.random() < 0.2 else None
        for place in places:
            self._fill(bar + place, groove)
            if pin is not None:
                self._fill(pin + place, np.array([60, 150, 190]))
            self._pips(place - (0.5, 0), may_be_blank=place is not places[0])
            self._pips(place + (0.5, 0), may_be_blank=True)

    def squares(self) -> None:
        """One in the middle, and most often others face to face with it."""
        rng = self._rng
        places = [np.zeros(2)]
        for way, chance in (((1, 0), 0.8), ((-1, 0), 0.3), ((0, 1), 0.15)):
            if rng.random() < chance:
                places.append(
                    np.array(way) * (1.01 + 0.12 * rng.random() ** 2)
                    + np.abs(way[::-1]) * rng.normal(0, 0.06)
                )
        rounding = rng.uniform(0.04, 0.25)
        self._slabs([_block(0.5, 0.5, rounding) + place for place in places])
        for place in places:
            self._pips(place, may_be_blank=False)

    def filmed(self) -> Picture:
        rng = self._rng
        small = cv2.resize(self._paint, (CUBE_CROP_PX, CUBE_CROP_PX), interpolation=cv2.INTER_AREA)
        soft = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 1.1))
        dapple = cv2.resize(
            rng.normal(0, 1, (6, 6)).astype(np.float32), soft.shape[:2], interpolation=cv2.INTER_CUBIC
        )
        light = 1 - 0.5 * rng.random() ** 3 * (dapple * 2).clip(0, 1)
        noise = rng.standard_normal(soft.shape[:2], np.float32) * rng.uniform(0.5, 4)
        return cv2.convertScaleAbs(soft * light[:, :, None] + noise[:, :, None])
