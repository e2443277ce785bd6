"""Emblems that kits carry in place of a face: letters, words, stars, paws and the like."""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.simulation.camera import fill, spin

_SIDE = 128
_MIDDLE = _SIDE // 2
_AROUND = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_CHARACTERS = list("ABCDEFGHJKLMNPRSTUVWXYZ&?23456")


def _outline(sheet: Array, radii: Array, ink: int = 255) -> None:
    fill(sheet, np.stack([np.sin(_AROUND), -np.cos(_AROUND)], 1) * radii[:, None] + _MIDDLE, ink)


def _write(rng: Generator, sheet: Array, lines: int, letters: int, span: int, ink: int = 255) -> None:
    font, bold, tall = int(rng.choice([0, 2, 3, 4, 7])), int(rng.integers(2, 6)), span // max(lines, 2)
    tall = span if letters == 1 else tall
    for line in range(lines):
        slip = np.zeros((70, 60 * letters), np.uint8)
        cv2.putText(slip, "".join(rng.choice(_CHARACTERS, letters)), (5, 55), font, 1.5, (255,), bold)
        x, y, width, height = cv2.boundingRect(slip)
        word = cv2.resize(slip[y : y + height, x : x + width], (span, int(tall * 0.85)))
        top, left = _MIDDLE - lines * tall // 2 + line * tall, _MIDDLE - span // 2
        sheet[top : top + len(word), left : left + span][word > 100] = ink


def _letter(rng: Generator, sheet: Array) -> None:
    _write(rng, sheet, 1, 1, int(rng.integers(80, 115)))


def _words(rng: Generator, sheet: Array) -> None:
    _write(rng, sheet, int(rng.integers(1, 4)), int(rng.integers(2, 7)), 120)


def _star(rng: Generator, sheet: Array) -> None:
    points = int(rng.choice([3, 4, 5, 5, 5, 6, 8, 12]))
    turns, radii = np.arange(2 * points) * np.pi / points, np.resize([62, rng.uniform(16, 34)], 2 * points)
    star = np.stack([np.sin(turns), -np.cos(turns)], 1) * radii[:, None]
    fill(sheet, star + _MIDDLE, 255)
    if rng.random() < 0.2:
        fill(sheet, star * 0.6 + _MIDDLE, 0)


def _heart(rng: Generator, sheet: Array) -> None:
    down = -sum(size * np.cos(n * _AROUND) for n, size in enumerate((13, -5, -2, -1), 1))
    fill(sheet, np.stack([16 * np.sin(_AROUND) ** 3, down], 1) * rng.uniform(3, 3.6) + _MIDDLE, 255)


def _paw(rng: Generator, sheet: Array) -> None:
    cv2.ellipse(sheet, ((_MIDDLE, 88), (rng.uniform(52, 72), rng.uniform(42, 56)), 0), (255,), -1)
    toe = rng.uniform(20, 28)
    for angle in np.linspace(-1, 1, rng.integers(3, 6)) * rng.uniform(0.9, 1.2):
        at = (_MIDDLE + 53 * np.sin(angle), 78 - 55 * np.cos(angle))
        cv2.ellipse(sheet, (at, (toe, toe * 1.25), np.degrees(angle) / 2), (255,), -1)


def _bloom(rng: Generator, sheet: Array) -> None:
    """A flower, a clover or a leaf."""
    lobes = np.abs(np.cos(_AROUND * rng.integers(2, 9) / 2)) ** rng.uniform(0.5, 3)
    _outline(sheet, 60 - rng.uniform(28, 50) * (1 - lobes))
    cv2.circle(sheet, (_MIDDLE, _MIDDLE), int(rng.choice([0, 12])), (0,), -1)


def _figure(rng: Generator, sheet: Array) -> None:
    """Strokes and patches, often mirrored, as in a crown, an anchor or an animal."""
    for _ in range(rng.integers(3, 7)):
        corners = rng.integers(8, _SIDE - 8, (rng.integers(2, 5), 2)).astype(np.int32)
        cv2.polylines(sheet, [corners], False, (255,), int(rng.integers(4, 12)))
        if rng.random() < 0.35:
            fill(sheet, corners, 255)
    if rng.random() < 0.6:
        sheet[:, _MIDDLE:] = sheet[:, :_MIDDLE][:, ::-1]


def _smile(rng: Generator, sheet: Array) -> None:
    for x in (42, 86):
        cv2.circle(sheet, (x, 44), int(rng.integers(7, 14)), (255,), -1)
    cv2.ellipse(sheet, (_MIDDLE, 66), (40, 36), 0, 15, 165, (255,), int(rng.integers(7, 14)))


_EMBLEMS: tuple[Callable[[Generator, Array], None], ...] = (
    _letter, _letter, _words, _words, _star, _star, _heart, _paw, _bloom, _figure, _figure, _smile,
)  # fmt: skip


@lru_cache(maxsize=16)
def _logo(seed: int) -> Array:
    rng, sheet = np.random.default_rng(seed), np.zeros((_SIDE, _SIDE), np.uint8)
    _EMBLEMS[rng.integers(len(_EMBLEMS))](rng, sheet)
    framing = rng.random()
    if framing < 0.35:
        sheet = np.pad(cv2.resize(sheet, (76, 76), interpolation=cv2.INTER_AREA), (_SIDE - 76) // 2)
        power, frame = rng.choice([2, 2, 2, 8]), np.zeros_like(sheet)
        radii = 62 / (np.abs(np.sin(_AROUND)) ** power + np.abs(np.cos(_AROUND)) ** power) ** (1 / power)
        _outline(frame, radii)
        if framing > 0.08:  # a ring, and else a solid badge
            _outline(frame, radii * rng.uniform(0.8, 0.93), 0)
        return cv2.absdiff(frame, sheet)
    return sheet


def logo_ink(seed: int, u: Array, v: Array, pixel: float) -> Array:
    """How much ink is at each place, given in die sides from the face's middle."""
    rng = np.random.default_rng([seed, 1])
    span = rng.uniform(0.48, 0.8)
    u, v = spin(u, v, rng.choice([0, 0, 0, np.pi / 4]))
    sheet = cv2.GaussianBlur(np.pad(_logo(seed), 8), (0, 0), 0.35 * pixel / span * _SIDE)
    column, row = (np.rint(w / span * _SIDE + len(sheet) / 2).clip(0, len(sheet) - 1) for w in (u, v))
    return sheet[row.astype(int), column.astype(int)] / np.float32(255)
