"""Scenes full of things that are no dice: heaps of stones, leaves and litter, and pips seen close up.

A heap of shapes of every size, each hiding those below, has much the statistics of a real photograph.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from tools.generator.hard_cases import awkward_rig
from tools.generator.mixed_scenes import random_kit
from tools.generator.throws import Habits, random_throw
from vision.arrays import Array
from vision.simulation import patterns
from vision.simulation.props import CIRCLE
from vision.simulation.scene import Scene
from vision.simulation.surfaces import Surface, any_colour, hsv, wood_colour

_SIDE = 512
_LEAF = np.column_stack([CIRCLE[:, 0] * 1.3, CIRCLE[:, 1] * np.abs(CIRCLE[:, 1]) ** 0.6])
_SQUARE = np.sign(CIRCLE) * np.abs(CIRCLE) ** 0.25


def _palette(rng: Generator) -> Array:
    """Of foliage, of gravel, or of anything."""
    kind = rng.random()
    if kind < 0.3:
        colours = [hsv(rng.uniform(35, 130), rng.uniform(0.15, 0.8), rng.uniform(0.3, 0.9)) for _ in range(6)]
    elif kind < 0.5:
        colours = [hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), rng.uniform(0.25, 0.95)) for _ in range(6)]
    else:
        colours = [wood_colour(rng), *(any_colour(rng) for _ in range(rng.integers(1, 7)))]
    return np.array(colours) ** (1 / 2.2) * 255


def _outline(rng: Generator, kind: int) -> Array:
    """A pebble, a leaf, a blade, a block or a disc, about a unit in radius."""
    lumpy = CIRCLE * (1 + np.repeat(rng.normal(0, 0.14, 5), 4))[:, None]
    shape = (lumpy, _LEAF, CIRCLE * (3, 0.12), _SQUARE, CIRCLE)[kind]
    stretch, angle = np.exp(rng.normal(0, 0.1 if kind == 4 else 0.3)), rng.uniform(0, 7)
    return shape * (stretch, 1 / stretch) @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]


def _paint_thing(
    sheet: Array, rng: Generator, outline: Array, at: Array, colour: Array, light: Array
) -> None:
    """With its shadow, a lit side, and perhaps a glint, specks or lettering."""

    def fill(shape: Array, ink: Array) -> None:
        cv2.fillPoly(sheet, [((shape + at) * 8).astype(np.int32)], ink.tolist(), cv2.LINE_AA, 3)

    radius = float(np.abs(outline).mean() * 1.5)
    fill(outline * 1.05 - light * radius, colour * 0.25)
    for share, brightness in ((1, 0.7), (0.85, 0.88), (0.62, 1))[: 3 if radius > 5 else 1]:
        fill(outline * share + light * radius * (1 - share) * 3, colour * brightness)
    fate, ink = rng.random(), np.full(3, rng.choice([15, 250]))
    if radius > 7 and fate < 0.2:
        for _ in range(rng.integers(1, 6)):
            speck = _outline(rng, int(rng.integers(4))) * radius * rng.uniform(0.04, 0.16)
            fill(speck + rng.normal(0, radius * 0.45, 2), (ink + colour * rng.uniform(0, 2)) / 2)
    elif radius > 14 and fate < 0.3:
        word = "".join(map(chr, rng.integers(48, 122, rng.integers(1, 7))))
        corner, font = (at - (radius * 0.7, 0)).astype(int).tolist(), int(rng.choice([0, 2, 4, 7]))
        cv2.putText(sheet, word, corner, font, radius / 14 / len(word), ink.tolist(), int(rng.integers(1, 4)))


@lru_cache(maxsize=2)
def _heap(seed: int) -> Array:
    rng = np.random.default_rng([seed, 3])
    palette, light, kinds = _palette(rng), rng.normal(0, 0.13, 2), rng.integers(5, size=rng.integers(1, 4))
    sheet = np.full((_SIDE, _SIDE, 3), palette[0] * rng.uniform(0.2, 1), np.uint8)
    smallest = np.exp(rng.uniform(1.3, 3))
    radii = (smallest / rng.uniform(0.02, 1, int(rng.uniform(700, 3200) / smallest)) ** 0.5).clip(0, 150)
    for radius in radii:
        colour = palette[rng.integers(len(palette))] * rng.uniform(0.6, 1.15)
        outline = _outline(rng, int(rng.choice(kinds))) * radius
        _paint_thing(sheet, rng, outline, rng.uniform(0, _SIDE, 2), colour, light)
    grain = patterns.noise(rng, rng.uniform(1.5, 6)) * rng.uniform(0, 0.15) + patterns.noise(rng, 30) * 0.12
    shaded = cv2.GaussianBlur(sheet, (3, 3), 0.7) * np.exp(cv2.resize(grain, (_SIDE, _SIDE)))[:, :, None]
    return (shaded / np.float32(255)) ** 2 + np.float32(0.002)


@dataclass(frozen=True)
class Heap(Surface):
    def paint(self, u: Array, v: Array) -> Array:
        x, y = ((w * self.zoom + _SIDE / 2).astype(np.float32) for w in (u, v))
        painted = cv2.remap(_heap(self.seed), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        return np.ascontiguousarray(painted.transpose(2, 0, 1))


def with_a_heap(rng: Generator, rig: Scene) -> Scene:
    """The rig on a new ground."""
    zoom = rig.view.die_px * rng.uniform(0.8, 1.6)
    return replace(
        rig, ground=Heap("heap", int(rng.integers(1 << 30)), rig.ground.colours, zoom, rig.ground.angle)
    )


def cluttered_scenes(rng: Generator, side: int) -> Iterator[Scene]:
    """Endless scenes of `side` pixels square. Most have no dice."""
    while True:
        rig, kit = awkward_rig(rng, side, side, "table"), random_kit(rng, indoors=True)
        if rng.random() < 0.15:
            close = replace(rig.view, die_px=rng.uniform(110, 230), centre=(side / 2, side / 2))
            kit = replace(kit, pip_gloss=rng.random(), dimple=rng.uniform(0.4, 1.2))
            yield replace(random_throw(rng, replace(rig, view=close), 1, kit), props=())
        else:
            count = int(rng.choice([0, 0, 0, 4]))
            yield replace(random_throw(rng, with_a_heap(rng, rig), count, kit, Habits(60, 0)), props=())
