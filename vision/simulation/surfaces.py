"""Coloured materials, and random ones for each kind of pattern."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.simulation import patterns

Colour = tuple[float, float, float]
PATTERNS_OF_A_KIND = 120


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """A linear colour from hue in degrees, and saturation and value as seen on a screen."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return (blue**2.2, green**2.2, red**2.2)


def shade(colour: Colour, by: float) -> Colour:
    blue, green, red = (min(1.0, part * by) for part in colour)
    return (blue, green, red)


def any_colour(rng: Generator) -> Colour:
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.45 else rng.uniform(0.2, 0.95)
    return hsv(rng.uniform(0, 360), saturation, rng.uniform(0.15, 0.97))


def wood_colour(rng: Generator) -> Colour:
    value = 0.95 - 0.6 * rng.random() ** 2
    return hsv(rng.uniform(18, 44), rng.uniform(0.15, 0.5) + 0.4 * (0.95 - value), value)


@dataclass(frozen=True)
class Surface:
    kind: str
    seed: int
    colours: tuple[Colour, ...]  # from the pattern's darkest to its lightest
    zoom: float = 40.0  # pattern pixels to a die side
    angle: float = 0.0
    pile: float = 0.0  # how high its lightest parts stand, as blades of grass do

    def paint(self, u: Array, v: Array) -> Array:
        """The colour at each place, as 3 x height x width."""
        shift = self.angle * 100
        grey = patterns.sample(self.kind, self.seed, u * self.zoom + shift, v * self.zoom + shift)
        stops = np.linspace(0, 255, len(self.colours))
        ramps = [np.interp(np.arange(256), stops, part) ** 2 for part in np.sqrt(self.colours).T]
        return np.stack([cv2.LUT(grey, ramp.astype(np.float32)) for ramp in ramps])


def random_surface(rng: Generator, kind: str) -> Surface:
    natural = rng.random() < 0.8
    main = any_colour(rng)
    dark = shade(main, rng.uniform(0.05, 0.8))
    if kind in ("wood", "planks", "weave") and natural:
        main = wood_colour(rng)
        depth = rng.uniform(0.15, 0.6) ** 2
        dark = (main[0] * depth * 0.5, main[1] * depth * 0.7, main[2] * depth)
    elif kind == "grass":
        main = hsv(rng.uniform(50, 125), rng.uniform(0.4, 0.8), rng.uniform(0.4, 0.7))
        dark = shade(main, 0.08)
    elif kind == "holes" and natural:
        main = shade(main, rng.uniform(1, 3))
        dark = shade(any_colour(rng), rng.uniform(0.1, 0.4) ** 2)
    elif kind == "metal" and natural:
        main = hsv(rng.uniform(180, 240), rng.uniform(0, 0.12), rng.uniform(0.5, 0.9))
        dark = shade(main, 0.15)
    elif kind in ("scribble", "lettering") or not natural:
        dark = any_colour(rng)
    colours: tuple[Colour, ...] = (dark, main)
    if kind in ("print", "stripes") and natural:
        colours = tuple(any_colour(rng) for _ in range(rng.integers(2, 6)))
    seed = int(rng.integers(PATTERNS_OF_A_KIND))
    return Surface(kind, seed, colours, rng.uniform(26, 62), rng.uniform(0, 2 * np.pi))
