"""Grey patterns for floors, walls and shade: wood, grass, weave, holes and more."""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array

SIDE = 384
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def noise(rng: Generator, across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with features of the given size in pixels."""
    shape = (int(SIDE / (down or across)) + 2, int(SIDE / across) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _cloud(rng: Generator) -> Array:
    slope = rng.uniform(-0.3, 1)
    total = np.sum([noise(rng, size) * size**slope for size in (1.5, 3, 7, 16, 40, 100)], axis=0)
    return 0.5 + 0.18 * total / total.std()


def _speckle(rng: Generator) -> Array:
    size = rng.uniform(1.2, 8)
    grain = noise(rng, size, size * rng.uniform(1, 2)) + 0.5 * noise(rng, 1.5)
    return 0.5 + 0.4 * np.tanh(grain * rng.uniform(0.4, 1.6) + rng.uniform(-1, 1.5))


def _spots(rng: Generator, canvas: Array, count: int, largest: float) -> None:
    for _ in range(count):
        width = rng.uniform(2, largest)
        oval = (tuple(rng.uniform(0, SIDE, 2)), (width, width * (1 + rng.random() ** 3)), 90.0)
        cv2.ellipse(canvas, oval, (rng.uniform(-0.1, 0.3),), -1)


def _wood(rng: Generator) -> Array:
    rings = _X / rng.uniform(3, 14) + noise(rng, 50, 170) * rng.uniform(0.3, 2.5)
    grain = 0.7 - rng.uniform(0.1, 0.45) * (rings % 1) ** rng.uniform(1, 4)
    grain += noise(rng, 1.5, rng.uniform(8, 60)) * rng.uniform(0.02, 0.14)
    grain += noise(rng, 25, 150) * 0.05
    _spots(rng, grain, rng.choice([0, 6, 25, 60]), 11)
    return grain


def _planks(rng: Generator) -> Array:
    boards = _wood(rng)
    width = int(rng.choice([32, 48, 64, 96]))
    for left in range(0, SIDE, width):
        board = boards[:, left : left + width]
        board[:] = np.roll(board, rng.integers(SIDE), 0) + rng.normal(0, 0.07)
        board[:, : rng.integers(1, 5)] *= 0.15
        for y in range(20, SIDE, 150):
            for x in (left + width // 4, left + 3 * width // 4):
                cv2.circle(boards, (x, y), 2, (0.05,), -1)
    return boards


def _grass(rng: Generator) -> Array:
    lawn = np.full((SIDE, SIDE), 25, np.uint8)
    length, thick = rng.uniform(3, 10), int(rng.choice([1, 1, 2]))
    for shade in range(60, 250, 24):
        roots = rng.uniform(0, SIDE, (int(9000 / length / thick), 1, 2))
        blades = np.concatenate([roots, roots + rng.normal(0, length, roots.shape)], 1)
        cv2.polylines(lawn, list(blades.astype(np.int32)), False, (shade,), thick)
    return lawn / np.float32(255) + noise(rng, 40) * 0.07


def _weave(rng: Generator) -> Array:
    strand, span = rng.uniform(3, 9), float(rng.choice([12, 16, 24, 32, 48]))
    row = (_Y + noise(rng, 60) * rng.uniform(0, 1.2)) / strand
    over = np.cos(np.pi * (_X / span + np.floor(row / rng.choice([1, 1, 2, 3]))))
    body = np.abs(np.sin(np.pi * row)) ** rng.uniform(0.3, 1.2)
    tint = rng.normal(0, 0.07, 256).astype(np.float32)[row.astype(int) % 256]
    woven = 0.1 + body * (0.62 + rng.uniform(0.08, 0.3) * over + tint + noise(rng, 30, 4) * 0.05)
    stake = (np.abs(_X % span - span / 2) > span / 2 - strand / 2) & (over < 0)
    return np.where(stake, rng.uniform(0.45, 0.8), woven)


def _cloth(rng: Generator) -> Array:
    pitch = rng.uniform(0.5, 2.2)
    threads = np.sin(_X * pitch + noise(rng, 12) * 0.6) * np.sin(_Y * pitch * rng.uniform(0.6, 1))
    return 0.5 + 0.25 * threads + noise(rng, 2) * rng.uniform(0.03, 0.15) + noise(rng, 70) * 0.05


def _holes(rng: Generator) -> Array:
    across = float(rng.choice([9.6, 12, 12.8, 16, 19.2, 24]))
    stretch = rng.choice([1, 1, 1, rng.uniform(1.2, 2.2)])
    row = _Y / (across * stretch)
    column = _X / across + rng.choice([0, 0, 0.5]) * np.floor(row)
    power = rng.choice([2, 2, 2, 5])
    gap = (np.abs(column % 1 - 0.5) ** power + np.abs(row % 1 - 0.5) ** power) ** (1 / power)
    solid = np.clip((gap - rng.uniform(0.14, 0.34)) * across + 0.5, 0, 1).astype(np.float32)
    for x, y in rng.integers(SIDE, size=(rng.choice([0, 0, 5]), 2)).tolist():  # moulding marks
        cv2.circle(solid, (x, y), int(across * 1.4), (1,), -1)
        cv2.circle(solid, (x, y), int(across * 0.8), (0.8,), 2)
    return solid


def _tiles(rng: Generator) -> Array:
    pitch = float(np.exp(rng.uniform(2.3, 4.9)))
    row = _Y / (pitch * rng.choice([1, 0.5]))
    column = _X / pitch + rng.choice([0, 0.5]) * np.floor(row)
    shades = rng.normal(0.6, rng.uniform(0.02, 0.2), (80, 80))[row.astype(int), column.astype(int)]
    joint = np.minimum(row % 1, column % 1) < rng.uniform(1, 2 + pitch / 40) / pitch
    return np.where(joint, rng.choice([0.1, 0.95]), shades) + (_cloud(rng) - 0.5) * 0.35


def _stripes(rng: Generator) -> Array:
    bands = np.resize(np.repeat(rng.random(6), rng.integers(2, 30, 6)), SIDE)
    plaid = rng.choice([0, 0.5])
    return bands * (1 - plaid) + bands[:, None] * plaid + noise(rng, 1.5) * 0.04


def _print(rng: Generator) -> Array:
    sheet = _cloud(rng)
    for _ in range(rng.integers(30, 700)):
        size = 3 / rng.uniform(0.04, 1)
        x, y = rng.uniform(0, SIDE, 2)
        shape = ((x, y), (size, size * rng.uniform(0.1, 1.5)), rng.uniform(0, 180))
        if rng.random() < 0.6:
            cv2.ellipse(sheet, shape, (rng.random(),), -1)
        else:
            cv2.fillConvexPoly(sheet, cv2.boxPoints(shape).astype(np.int32), (rng.random(),))
    return sheet + noise(rng, 2) * 0.04


def _scribble(rng: Generator) -> Array:
    sheet = np.full((SIDE, SIDE), 220, np.uint8)
    for _ in range(rng.integers(3, 30)):
        start = rng.uniform(0, SIDE, 2)
        if rng.random() < 0.5:
            path = start + np.cumsum(rng.normal(0, 12, (12, 2)), 0)
            cv2.polylines(sheet, [path.astype(np.int32)], False, (20,), 1, cv2.LINE_AA)
        else:
            word = "".join(map(chr, rng.integers(40, 122, 9)))
            x, y = start.astype(int).tolist()
            cv2.putText(sheet, word, (x, y), 0, rng.uniform(0.3, 1.2), (15,), int(rng.integers(1, 3)))
    return sheet / np.float32(255)


def _lettering(rng: Generator) -> Array:
    """Packets, labels and keyboards."""
    sheet = np.full((SIDE, SIDE), 128, np.uint8)
    line, keys = int(rng.integers(12, 60)), rng.random() < 0.4
    paper, ink = rng.choice([(20, 240), (240, 20)]).tolist()
    if not keys:
        sheet[:] = paper
    for top in range(0, SIDE, line):
        font, bold = int(rng.choice([0, 2, 3])), int(rng.integers(1, 2 + line // 12))
        for left in range(-int(rng.integers(line)), SIDE, line if keys else line * 2 // 3):
            if keys:
                cv2.rectangle(sheet, (left + 2, top + 2), (left + line - 3, top + line - 3), (paper,), -1)
            if rng.random() < 0.85:
                corner, scale = (left + line // 4, top + line * 3 // 4), line / (75 if keys else 34)
                cv2.putText(sheet, chr(rng.integers(47, 122)), corner, font, scale, (ink,), bold, cv2.LINE_AA)
    return sheet / np.float32(255)


def _metal(rng: Generator) -> Array:
    flakes = np.floor(noise(rng, rng.uniform(6, 25)) * 1.5) % 3 * 0.06
    ridges = np.sin(_Y / rng.uniform(3, 12)) ** 9 * rng.uniform(0, 0.3)
    return 0.45 + flakes + ridges + noise(rng, 120) * 0.13 + noise(rng, 50, 1.5) * 0.03


def _plain(rng: Generator) -> Array:
    return 0.6 + noise(rng, 90) * 0.05 + noise(rng, 1.5) * rng.uniform(0, 0.05)


def _dapple(rng: Generator) -> Array:
    size = rng.uniform(7, 22)
    leaves = noise(rng, size) + noise(rng, size * 3) + 0.4 * noise(rng, size / 2)
    return 0.5 + (leaves + rng.uniform(-0.6, 0.3)) * rng.uniform(0.5, 2)


KINDS: dict[str, Callable[[Generator], Array]] = {
    "cloud": _cloud,
    "speckle": _speckle,
    "wood": _wood,
    "planks": _planks,
    "grass": _grass,
    "weave": _weave,
    "cloth": _cloth,
    "holes": _holes,
    "tiles": _tiles,
    "stripes": _stripes,
    "print": _print,
    "scribble": _scribble,
    "lettering": _lettering,
    "metal": _metal,
    "plain": _plain,
    "dapple": _dapple,
}


@lru_cache(maxsize=4096)
def pattern(kind: str, seed: int) -> Array:
    grey = KINDS[kind](np.random.default_rng(seed))
    return cv2.GaussianBlur((np.clip(grey, 0, 1) * 255).astype(np.uint8), (3, 3), 0.55)


def sample(kind: str, seed: int, u: Array, v: Array) -> Array:
    """Look a pattern up at pixel coordinates, mirroring it past its edges."""
    # Folding here is much faster than OpenCV's border modes, far outside the pattern.
    last = SIDE - 1
    u, v = (np.abs(w - 2 * last * np.rint(w / (2 * last)), dtype=np.float32) for w in (u, v))
    return cv2.remap(pattern(kind, seed), u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
