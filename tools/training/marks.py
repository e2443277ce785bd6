"""Paints the troubles that mislead most onto cut-outs, far more often than scenes have them.

Places are in die sides from the middle of the cut-out, and `face_px` turns them into pixels.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.pip_layouts import PIP_PLACES
from vision.reader.heads import LOGO
from vision.simulation.camera import fill
from vision.simulation.props import leaf


class Canvas:
    def __init__(self, picture: Picture, face_px: float, rng: Generator) -> None:
        self._paint, self._face_px, self._rng = picture.astype(np.float32), face_px, rng
        along = (np.arange(len(picture), dtype=np.float32) - (len(picture) - 1) / 2) / face_px
        self._x, self._y = along[None, :], along[:, None]

    @property
    def picture(self) -> Picture:
        return cv2.convertScaleAbs(self._paint)

    def _tint(self, where: Array, by: Array | float) -> None:
        self._paint *= 1 + where[:, :, None] * (np.asarray(by, np.float32) - 1)

    def _turned(self, x: Array, y: Array) -> tuple[Array, Array]:
        angle = self._rng.uniform(0, np.pi)
        c, s = float(np.cos(angle)), float(np.sin(angle))
        return x * c + y * s, y * c - x * s

    def _spot(self, u: Array, v: Array, radius: float, stretch: float) -> Array:
        edge = self._face_px * self._rng.uniform(0.45, 1)
        return np.clip((radius - np.hypot(u / stretch, v)) * edge + 0.5, 0, 1)

    def _dots(self, pitch: float, radius: float, stretch: float) -> Array:
        u, v = self._turned(self._x + self._rng.random(), self._y + self._rng.random())
        long = pitch * stretch
        u = u + np.floor(v / pitch) * long * float(self._rng.choice([0, 0.5]))
        return self._spot(u % long - long / 2, v % pitch - pitch / 2, radius, stretch)

    def knots(self, centre: Array, *, in_the_middle: bool) -> None:
        """Oval, browner than the wood, never as dark as the pips, and often just where one could be."""
        rng = self._rng
        green = np.sort(self._paint[6:-6, 6:-6, 1], None) + 1
        depth = float(green[len(green) // 60] / green[len(green) * 2 // 3])
        if depth > 0.6:  # the pips are pale or faint
            return
        for number in range(rng.integers(1, 3)):
            slot = np.zeros(2) if in_the_middle and not number else rng.integers(-1, 2, 2) * 0.26
            at = centre + slot + rng.normal(0, 0.045, 2)
            u, v = self._turned(self._x - float(at[0]), self._y - float(at[1]))
            darkest = depth + 0.25 * (1 - depth)
            clear = darkest + (0.85 - darkest) * rng.random() ** 1.5
            brown = clear ** (1 + np.array([1, 0, -0.8]) * rng.uniform(0.25, 0.7))
            self._tint(self._spot(u, v, rng.uniform(0.04, 0.09), rng.uniform(1, 1.5)), brown)

    def fade(self, centre: Array) -> None:
        """Wear the paint off the pip at `centre`."""
        rng, away = self._rng, np.hypot(self._x - centre[0], self._y - centre[1])
        bare = np.median(self._paint[(away > 0.14) & (away < 0.24)], 0)
        worn = np.clip((rng.uniform(0.13, 0.17) - away) * self._face_px, 0, 1) * rng.uniform(0.2, 0.6)
        self._paint += (bare - self._paint) * worn[:, :, None]

    def _ink(self, where: Array, colour: Array) -> None:
        soft = cv2.GaussianBlur(where.astype(np.float32), (3, 3), self._rng.uniform(0.4, 0.8))
        self._paint += (colour - self._paint) * soft[:, :, None]

    def reprint(self, centre: Array) -> int:
        """Give a face close pips, perhaps on a disc as on turned dice, or a word. Returns its value."""
        rng, x, y = self._rng, self._x - centre[0], self._y - centre[1]
        bare = np.median(self._paint[6:-6, 6:-6].reshape(-1, 3), 0)
        self._ink(np.maximum(np.abs(x), np.abs(y)) < 0.43, bare)
        value, spacing = int(rng.integers(1, LOGO + 1)), rng.uniform(0.15, 0.25)
        if value != LOGO and rng.random() < 0.6:
            bare = (bare * np.exp(rng.normal(0, 0.5))).clip(15, 235)
            self._ink(self._spot(x, y, rng.uniform(spacing * 1.6 + 0.08, 0.52), 1), bare)
        is_light = rng.random() > bare.mean() / 255
        ink = bare + (255 * is_light - bare) * rng.uniform(0.3, 0.95) * rng.uniform(0.6, 1, 3) ** 0.5
        if value == LOGO:
            self._ink(self._word(), ink)
        else:
            radius = spacing * rng.uniform(0.28, 0.47)
            pips = [self._spot(x - u * spacing, y - v * spacing, radius, 1) for u, v in PIP_PLACES[value]]
            self._ink(np.rot90(np.max(pips, 0), int(rng.integers(2))), ink)
        self._paint += rng.normal(0, rng.uniform(0.5, 4), self._paint.shape[:2])[:, :, None]
        return value

    def _word(self) -> Array:
        rng, sheet = self._rng, np.zeros((128, 128), np.uint8)
        word, font = "".join(map(chr, rng.integers(65, 91, rng.integers(3, 7)))), int(rng.choice([0, 2, 3]))
        width, height = cv2.getTextSize(word, font, 1, 1)[0]
        zoom = rng.uniform(65, 90) / width
        corner = int(64 - width * zoom / 2), int(64 + height * zoom / 2)
        cv2.putText(sheet, word, corner, font, zoom, (255,), int(rng.integers(2, 7)))
        small = cv2.resize(sheet, self._paint.shape[:2], interpolation=cv2.INTER_AREA)
        return np.rot90(small, int(rng.integers(2))) / 255

    def flecks(self) -> None:
        """Sun through the holes of a basket's wall, or the hard edge of its shadow."""
        rng, pitch = self._rng, self._rng.uniform(0.25, 0.6)
        u, v = self._turned(self._x, self._y)
        band = np.abs(u - rng.uniform(-0.5, 0.5)) < rng.uniform(0.2, 0.8)
        sun = (
            self._dots(pitch, pitch * rng.uniform(0.2, 0.4), rng.uniform(1, 1.8))
            * band
            * (rng.random() < 0.7)
        )
        sun = np.maximum(sun, np.clip((v - rng.uniform(-0.3, 1)) * self._face_px * 0.7, 0, 1))
        self._tint(1 - sun, rng.uniform(0.35, 0.7) ** (1 + np.array([-1, 0, 1]) * rng.uniform(0, 0.3)))

    def floor(self) -> None:
        """Holes or nails in the floor, under a shadow as square as a die."""
        rng, pitch = self._rng, self._rng.uniform(0.3, 0.62)
        holes = self._dots(pitch, rng.uniform(0.06, 0.12), 1)
        if rng.random() < 0.35:
            holes = self._dots(rng.uniform(0.6, 1.3), rng.uniform(0.04, 0.1), rng.uniform(1, 1.4))
        elif rng.random() < 0.5:  # smooth plastic
            smooth = self._paint.mean((0, 1)) * rng.uniform(0.9, 1.7)
            self._paint += (smooth - self._paint) * rng.uniform(0.7, 1)
        self._tint(holes, rng.uniform(0.1, 0.5))
        if rng.random() < 0.6:
            u, v = self._turned(self._x - rng.normal(0, 0.15), self._y - rng.normal(0, 0.15))
            inside = rng.uniform(0.4, 0.6) - np.maximum(np.abs(u) / rng.uniform(0.9, 1.8), np.abs(v))
            shadow = np.clip(inside * self._face_px * 0.6, 0, 1)
            self._tint(shadow if rng.random() < 0.92 else 1 - shadow, rng.uniform(0.4, 0.75))

    def cover(self, centre: Array) -> float:
        """Drop a leaf. Returns the share of the face that it hides."""
        rng, last = self._rng, len(self._paint) - 1
        fallen = leaf(rng, tuple(centre + rng.normal(0, 0.17, 2)), 1, rng.uniform(0.7, 1.5))
        part = np.zeros(self._paint.shape[:2], np.uint8)
        for number, polygon in enumerate(fallen.polygons(), 1):
            fill(part, polygon[:, :2] * self._face_px + last / 2, number)
        colours = np.array([(0, 0, 0), *(colour for _, colour in fallen.parts)], np.float32) ** 0.45
        if rng.random() < 0.5:  # a dead leaf, much like the wood
            colours = colours.mean(1, keepdims=True) * rng.uniform((0.3, 0.55, 1), (0.7, 0.85, 1.3))
        painted = colours[part] * (self._paint.mean() * rng.uniform(1, 2.4))
        over = cv2.GaussianBlur((part > 0).astype(np.float32), (3, 3), 0.6)
        self._tint(np.roll(over, rng.integers(-2, 3, 2), (0, 1)), rng.uniform(0.5, 1))
        self._paint += (
            cv2.GaussianBlur(painted.astype(np.float32), (3, 3), 0.6) - self._paint * over[:, :, None]
        )
        return float(over[np.hypot(self._x - centre[0], self._y - centre[1]) < 0.4].mean())
