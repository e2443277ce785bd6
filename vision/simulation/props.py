"""Flat things in the scene: hands, leaves and whatever else lies about."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Point
from vision.simulation.camera import Layers, View, fill, hull, spin
from vision.simulation.surfaces import Colour, Surface, any_colour, hsv, random_surface, shade, wood_colour

_AROUND = np.linspace(0, 2 * np.pi, 20, endpoint=False)
CIRCLE = np.stack([np.cos(_AROUND), np.sin(_AROUND)], 1)


@dataclass(frozen=True, eq=False)
class Prop:
    """Coloured polygons, painted in order at one height and shaded as if rounded."""

    parts: tuple[tuple[Array, Colour], ...]
    at: Point
    angle: float
    height: float
    roundness: float = 0.06
    gloss: float = 0.0
    is_hand: bool = False
    is_thin: bool = False  # hides no pip, like a blade of grass
    markings: Surface | None = None

    def polygons(self) -> list[Array]:
        placed = [spin(shape[:, 0], shape[:, 1], -self.angle) for shape, _ in self.parts]
        return [np.stack([x + self.at[0], y + self.at[1], x * 0 + self.height], 1) for x, y in placed]


def limb(start: Point | Array, end: Point | Array, first: float, last: float) -> Array:
    """The outline of a rod with round ends, whose radii are `first` and `last`."""
    return hull(np.concatenate([CIRCLE * first + start, CIRCLE * last + end]))


def hand(seed: int, at: Point, angle: float, height: float, size: float = 1.0) -> Prop:
    """A hand with its palm at `at`, on an arm that leads away in the direction `angle`."""
    rng = np.random.default_rng(seed)
    tone = rng.uniform(0.3, 0.95)
    skin = hsv(rng.uniform(8, 30), rng.uniform(0.2, 0.45) + 0.3 * (0.95 - tone), tone)
    parts = [(limb((0.6, 0), (14, 0), 0.33, 0.9), skin), (limb((-0.1, 0), (0.3, 0), 0.5, 0.44), skin)]
    spread, length = rng.uniform(0, 0.28), rng.choice([0.3, 0.7, 0.9, 1.0])
    for finger in (-1.5, -0.5, 0.5, 1.5):
        root = np.array([-0.4, finger * 0.24])
        reach = length * (1 - 0.13 * abs(finger)) * rng.uniform(0.85, 1.1)
        tip = root + reach * np.array([-np.cos(finger * spread), np.sin(finger * spread)])
        parts.append((limb(root, tip, 0.125, 0.095), shade(skin, rng.uniform(0.8, 1.1))))
    side = rng.choice([-1, 1])
    parts.append((limb((0.3, side * 0.3), (-0.3, side * rng.uniform(0.6, 1)), 0.18, 0.11), skin))
    if rng.random() < 0.65:
        cuff = rng.uniform(0.9, 3.5)
        sleeve = np.array([(cuff, -0.42 - cuff * 0.04), (15, -1.1), (15, 1.1), (cuff, 0.42 + cuff * 0.04)])
        parts.append((sleeve, any_colour(rng)))
    return Prop(tuple((shape * size, c) for shape, c in parts), at, angle, height, 0.13 * size, is_hand=True)


def leaf(rng: Generator, at: Point, height: float, length: float) -> Prop:
    along = np.linspace(-1, 1, 21)
    width = (1 - along**2) ** rng.uniform(0.5, 1) * rng.uniform(0.35, 0.8) * (1 - 0.25 * along)
    width *= 1 + rng.uniform(0, 0.25) * np.sin(along * rng.uniform(8, 25))
    blade = np.concatenate([np.stack([along, width], 1), np.stack([along, -width], 1)[::-1]])
    colour = hsv(rng.uniform(0, 110), rng.uniform(0.45, 0.9), rng.uniform(0.3, 0.9))
    parts = [(blade, colour), (limb((-1.25, 0), (0.9, 0), 0.025, 0.01), shade(colour, 0.6))]
    for _ in range(rng.integers(6)):
        blotch = CIRCLE * rng.uniform(0.03, 0.16) + rng.uniform(-0.35, 0.35, 2)
        parts.append((blotch, shade(colour, rng.uniform(0.4, 1.3))))
    return Prop(tuple((shape * length / 2, c) for shape, c in parts), at, rng.uniform(0, 7), height)


def clipping(rng: Generator, at: Point, height: float) -> Prop:
    colour = hsv(rng.uniform(40, 110), rng.uniform(0.3, 0.8), rng.uniform(0.3, 0.8))
    blade = limb((-rng.uniform(0.1, 0.6), 0), (0.2, 0), 0.015, 0.008)
    return Prop(((blade, colour),), at, rng.uniform(0, 7), height, is_thin=True)


def clutter(rng: Generator, at: Point) -> Prop:
    """A pen, cable, cap, pebble, sheet or gadget: things that a reader may take for dice."""
    colour, kind = any_colour(rng), rng.integers(6)
    parts: list[tuple[Array, Colour]] = []
    if kind == 0:
        thick, ends = rng.uniform(0.12, 0.45), np.sort(rng.uniform(-5, 5, 4))
        parts = [(limb((a, 0), (b, 0), thick, thick), any_colour(rng)) for a, b in pairwise(ends)]
    elif kind == 1:
        heading = np.cumsum(rng.normal(0, 0.25, 18))
        path = np.cumsum(np.stack([np.cos(heading), np.sin(heading)], 1) * 0.6, 0)
        thick, colour = rng.uniform(0.05, 0.2), shade(colour, rng.choice([0.05, 1]))
        parts = [(limb(a, b, thick, thick), colour) for a, b in pairwise(path - path[9])]
    elif kind == 2:
        radii = np.sort(rng.uniform(0.3, 0.8, rng.integers(1, 4)))[::-1]
        parts = [(CIRCLE * radius, shade(colour, rng.uniform(0.4, 1.4))) for radius in radii]
    elif kind == 3:
        parts = [(hull(rng.normal(0, 0.3, (9, 2))), wood_colour(rng))]
    else:
        half = np.exp(rng.uniform(-0.9, 1.3, 2)) + np.array([0.4, 0])
        square = np.sign(CIRCLE) * np.abs(CIRCLE) ** 0.2
        parts = [(square * half, colour)]
        ink, mark = any_colour(rng), rng.uniform(0.04, 0.2, 2)
        for _ in range(rng.choice([0, 3, 14])):
            parts.append((square * mark + rng.uniform(-0.8, 0.8, 2) * half, ink))
    height, gloss = rng.uniform(0.03, 0.4), rng.uniform(0, 0.8)
    markings = None
    if rng.random() < 0.55:
        markings = random_surface(
            rng, rng.choice(["lettering", "lettering", "speckle", "print", "stripes", "metal"])
        )
    return Prop(tuple(parts), at, rng.uniform(0, 7), height, rng.uniform(0.03, 0.2), gloss, markings=markings)


def draw_prop(layers: Layers, view: View, prop: Prop, owner: int) -> None:
    shapes = [view.project(polygon) for polygon in prop.polygons()]
    window = view.window(np.concatenate(shapes), 3)
    if window is None:
        return
    part = np.zeros(layers.owner[window].shape, np.uint8)
    for number, shape in enumerate(shapes, 1):
        fill(part, shape - (window[1].start, window[0].start), number)
    seen = (part > 0) & (layers.place[2][window] < prop.height)
    width = max(2, int(prop.roundness * view.die_px * 2)) | 1
    dome = cv2.blur(cv2.blur((part > 0).astype(np.float32), (width, width)), (width, width))
    slopes = [cv2.Sobel(dome, -1, *way)[seen] * (-width / 5) for way in ((1, 0), (0, 1))]
    normal = view.axes.T @ np.stack([*slopes, np.ones_like(slopes[0])])
    colours = np.array([colour for _, colour in prop.parts]).T
    place = view.at_height(prop.height, window)
    colour = colours[:, part[seen] - 1]
    if prop.markings:
        colour = 0.15 * colour + prop.markings.paint(*spin(place[0], place[1], prop.angle))[:, seen]
    layers.colour[:, window[0], window[1]][:, seen] = colour
    layers.normal[:, window[0], window[1]][:, seen] = normal / np.linalg.norm(normal, axis=0)
    layers.place[:, window[0], window[1]][:, seen] = place[:, seen]
    layers.openness[window][seen] = 1
    layers.gloss[window][seen] = prop.gloss
    if not prop.is_thin:
        layers.owner[window][seen] = owner
