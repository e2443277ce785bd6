"""What a party's lawn has on it: flowers, people, buckets and other games. Sizes are in die sides."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Point
from vision.pip_layouts import PIP_PLACES
from vision.simulation.camera import hull
from vision.simulation.props import CIRCLE, Prop, limb
from vision.simulation.surfaces import Colour, any_colour, hsv, random_surface, shade, wood_colour

Parts = list[tuple[Array, Colour]]
_BLOCK = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
_ROUNDED_BLOCK = np.sign(CIRCLE) * np.abs(CIRCLE) ** 0.15


def daisies(rng: Generator, at: Point, count: int = 14, spread: float = 0.9) -> Prop:
    """A patch of daisies, or now and then of dandelions or of blossom."""
    kind, radius = rng.random(), rng.uniform(0.07, 0.2)
    petal = hsv(50, rng.uniform(0, 0.1), rng.uniform(0.88, 1))
    if kind > 0.7:
        petal = hsv(rng.uniform(42, 56) if kind < 0.9 else rng.uniform(200, 360), rng.uniform(0.4, 1), 0.95)
    heart, rays = hsv(rng.uniform(35, 55), 0.9, rng.uniform(0.6, 0.95)), rng.uniform(0.7, 1)
    flower = CIRCLE * np.resize([1, rays], len(CIRCLE))[:, None]
    parts: Parts = []
    for place in rng.normal(0, spread, (count, 2)):
        size = radius * rng.uniform(0.7, 1.25)
        parts += [(flower * size + place, petal), (CIRCLE * size * 0.33 + place, heart)]
    return Prop(tuple(parts), at, 0.0, rng.uniform(0.1, 0.35), 0.02, is_thin=True)


def clover(rng: Generator, at: Point, count: int = 50, spread: float = 0.8) -> Prop:
    """A patch of leaves in threes."""
    green, radius = (
        hsv(rng.uniform(95, 150), rng.uniform(0.35, 0.7), rng.uniform(0.4, 0.7)),
        rng.uniform(0.05, 0.11),
    )
    lobes = np.abs(np.cos(1.5 * np.linspace(0, 2 * np.pi, len(CIRCLE), endpoint=False))) ** 0.5
    leaves = CIRCLE * (0.3 + lobes[:, None]) * radius * 1.5
    parts = [
        (leaves * rng.choice([-1, 1], 2) + place, shade(green, rng.uniform(0.5, 1.5)))
        for place in rng.normal(0, spread, (count, 2))
    ]
    return Prop(tuple(parts), at, rng.uniform(0, 7), 0.08, 0.02, is_thin=True)


def tuft(rng: Generator, at: Point, green: Colour, height: float) -> Prop:
    """Blades that stand round a die sunk in the grass, and hide its foot."""
    parts: Parts = []
    for root in CIRCLE * rng.uniform(0.55, 0.8, (len(CIRCLE), 1)):
        blade = np.array([root - 0.025, root + 0.025, root + rng.normal(0, 0.16, 2)])
        parts.append((blade, shade(green, rng.uniform(0.3, 1.2))))
    return Prop(tuple(parts), at, rng.uniform(0, 7), height, 0.02, is_thin=True)


def _shoe_parts(rng: Generator) -> Parts:
    upper, trim = any_colour(rng), any_colour(rng)
    parts = [
        (limb((-1.2, 0), (0.9, 0), 0.56, 0.44), trim),
        (limb((-1.15, 0), (0.88, 0), 0.48, 0.38), upper),
        (limb((0.4, 0), (0.85, 0), 0.26, 0.28), shade(upper, 0.15)),
    ]
    for x in np.linspace(-0.7, 0, rng.integers(3, 6)):
        parts.append((limb((x, -0.2), (x + 0.1, 0.2), 0.03, 0.03), trim))
        parts += [(CIRCLE * 0.05 + (x, y), shade(upper, 0.1)) for y in (-0.24, 0.24)]
    return parts


def shoe(seed: int, at: Point, angle: float, size: float = 1.0) -> Prop:
    """A shoe that was kicked off, with its heel in the direction `angle`."""
    parts = _shoe_parts(np.random.default_rng(seed))
    return Prop(tuple((shape * size, colour) for shape, colour in parts), at, angle, 0.7, 0.2)


def person(seed: int, at: Point, angle: float, stride: float = 0.0, height: float = 1.6) -> Prop:
    """Someone with their feet at `at`, whose legs and body lead away in the direction `angle`.

    `stride`, from -1 to 1, puts one foot before the other.
    """
    rng = np.random.default_rng(seed)
    tone = rng.uniform(0.3, 0.95)
    skin = hsv(rng.uniform(8, 30), rng.uniform(0.2, 0.45) + 0.3 * (0.95 - tone), tone)
    footwear, trousers, shirt, hem = (
        _shoe_parts(rng),
        any_colour(rng),
        any_colour(rng),
        rng.choice([1.1, 4.0]),
    )
    parts: Parts = []
    for side in (-1, 1):
        foot, hip = np.array([side * stride, side * 1.0]), (7, side * 0.9)
        parts += [(shape + foot, colour) for shape, colour in footwear]
        parts.append((limb(foot + np.array([0.7, 0]), hip, 0.36, 0.95), skin))
        parts.append((limb(foot + np.array([hem, 0]), hip, 0.5 + hem * 0.07, 1.1), trousers))
    parts += [(limb((11.5, side * 2.7), (6.5, side * 3.1), 0.6, 0.4), skin) for side in (-1, 1)]
    parts.append((hull(np.concatenate([limb((x, -y), (x, y), 1, 1) for x, y in ((8, 1.1), (12, 2))])), shirt))
    parts.append((CIRCLE * 1.4 + (13, 0), hsv(30, 0.6, rng.uniform(0.1, 0.7))))
    return Prop(tuple(parts), at, angle, height, 0.25, is_hand=True)


def bucket(at: Point, colour: Colour, radius: float = 1.6, height: float = 1.5) -> Prop:
    """A bucket that stands about, seen from above."""
    rings = ((1, 1.2), (0.92, 0.6), (0.84, 0.75), (0.74, 0.5), (0.7, 0.9))
    parts = [(CIRCLE * radius * share, shade(colour, light)) for share, light in rings]
    return Prop(tuple(parts), at, 0.0, height, 0.1, 0.3)


def board(rng: Generator, at: Point) -> Prop:
    """A cornhole board, or some other long slab with a hole near one end."""
    half = np.array([rng.uniform(1.7, 2.6), 1]) * rng.uniform(0.4, 1.1)
    colour = wood_colour(rng) if rng.random() < 0.5 else hsv(40, rng.uniform(0, 0.2), rng.uniform(0.7, 1))
    slab = _BLOCK * half
    slab[1:3, 1] *= rng.uniform(0.7, 1)  # it recedes
    parts = [(slab, colour if rng.random() < 0.75 else any_colour(rng))]
    if rng.random() < 0.3:
        parts.append((slab[[0, 3, 3]] * [(1, 1), (1, 1), (-0.3, 0)], any_colour(rng)))
    hole = CIRCLE * half[1] * rng.uniform(0.2, 0.32) * (rng.uniform(0.7, 1.4), 1)
    parts.append((hole + (half[0] - half[1] * rng.uniform(0.6, 1), 0), shade(any_colour(rng), 0.05)))
    return Prop(tuple(parts), at, rng.uniform(0, 7), rng.uniform(0.05, 0.3), 0.02)


def dominoes(rng: Generator, at: Point) -> Prop:
    """A few in a row, each with a bar between its halves."""
    tile = wood_colour(rng) if rng.random() < 0.5 else hsv(45, rng.uniform(0, 0.2), 0.93)
    ink = hsv(20, 0.3, 0.12)
    if rng.random() < 0.2:
        tile, ink = ink, hsv(0, 0, 0.95)
    pip, spacing, bar = rng.uniform(0.06, 0.11), rng.uniform(0.23, 0.3), rng.uniform(0.012, 0.03)
    parts: Parts = []
    for number in range(rng.integers(1, 4)):
        middle = np.array([number * 2.08, rng.normal(0, 0.1)])
        parts += [(_BLOCK * (1, 0.5) + middle, tile), (_BLOCK * (bar, 0.44) + middle, ink)]
        for end in (-0.5, 0.5):
            places = np.reshape(PIP_PLACES.get(int(rng.integers(7)), ()), (-1, 2))[:, ::-1] * spacing
            parts += [(CIRCLE * pip + place + middle + (end, 0), ink) for place in places]
    size = rng.uniform(0.7, 1.2) * np.array([1, rng.uniform(0.8, 1)])
    return Prop(tuple((shape * size, c) for shape, c in parts), at, rng.uniform(0, 7), 0.15, 0.02)


def package(rng: Generator, at: Point) -> Prop:
    """A mug, bottle, carton or sign, with labels, rings and scrawls on it."""
    half = np.exp(rng.uniform(-0.9, 0.5)) * np.array([rng.uniform(1, 2.6), 1])
    colour = hsv(40, rng.uniform(0, 0.5), rng.uniform(0.6, 1)) if rng.random() < 0.6 else any_colour(rng)
    body = (_BLOCK, _ROUNDED_BLOCK, CIRCLE)[rng.integers(3)] * half + rng.normal(0, 0.02, 2)
    parts = [(body + rng.normal(0, 0.25, 2) * half, shade(colour, rng.uniform(0.2, 0.8))), (body, colour)]
    ink = shade(any_colour(rng), rng.choice([0.05, 1]))
    for _ in range(rng.integers(1, 7)):
        place, kind = rng.uniform(-0.6, 0.6, 2) * half, rng.integers(4)
        mark = (_BLOCK if kind == 0 else CIRCLE) * rng.uniform(0.1, 0.4, 2) * half[1]
        if kind == 1:
            mark = limb((0, 0), rng.normal(0, 0.35, 2) * half[1], 0.03, 0.02)
        parts.append((mark + place, ink))
        if kind == 2:
            parts.append((mark * 0.75 + place, colour))
    markings = random_surface(rng, rng.choice(["cloud", "wood", "print"])) if rng.random() < 0.15 else None
    height, roundness = rng.uniform(0.05, 0.9), rng.uniform(0.02, 0.3)
    return Prop(tuple(parts), at, rng.uniform(0, 7), height, roundness, rng.random() ** 2, markings=markings)
