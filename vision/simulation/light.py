"""Sun, sky, lamps and their shadows."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.simulation import patterns
from vision.simulation.basket import Basket
from vision.simulation.camera import Layers, View, fill, hull
from vision.simulation.surfaces import PATTERNS_OF_A_KIND, Colour

# Shadows are drawn on a map of the ground, as the lamp sees it.
_MAP_SIDE = 640
_MAP_ZOOM = 28.0

Caster = tuple[int, list[Array]]  # an owner and its convex parts


@dataclass(frozen=True)
class Lamp:
    bearing: float
    elevation: float
    colour: Colour
    softness: float = 0.03
    dapple: int | None = None  # the seed of the leaves that it shines through
    onlooker: float | None = None  # the x at which a person's shadow falls

    @property
    def direction(self) -> Array:
        flat = np.cos(self.elevation)
        towards = [flat * np.cos(self.bearing), flat * np.sin(self.bearing), np.sin(self.elevation)]
        return np.array(towards, np.float32)


@dataclass(frozen=True)
class Light:
    sky: Colour
    lamps: tuple[Lamp, ...] = ()
    shine: float = 40.0


def _tinted(strength: float, warmth: float) -> Colour:
    return (strength * float(np.exp(-warmth)), strength, strength * float(np.exp(warmth * 0.7)))


def random_light(rng: Generator, kind: str) -> Light:
    """`kind` is sun, dappled, overcast, string_lights or indoor."""

    def lamp(strength: float, warmth: float, softness: float, dapple: int | None = None) -> Lamp:
        onlooker = rng.uniform(-4, 4) if rng.random() < 0.12 else None
        place = rng.uniform(0, 7), rng.uniform(0.4, 1.45)
        return Lamp(*place, _tinted(strength, warmth), softness, dapple, onlooker)

    shine = float(np.exp(rng.uniform(2.3, 5)))
    if kind in ("sun", "dappled"):
        leaves = int(rng.integers(PATTERNS_OF_A_KIND)) if kind == "dappled" else None
        sun = lamp(rng.uniform(1.5, 8), rng.uniform(0, 0.3), rng.uniform(0, 0.05), leaves)
        return Light(_tinted(1, rng.uniform(-0.35, 0.15)), (sun,), shine)
    if kind == "overcast":
        glow = lamp(rng.uniform(0.1, 0.8), 0, 0.4)
        return Light(_tinted(1, rng.uniform(-0.15, 0.15)), (glow,), shine)
    warmth = rng.uniform(0.3, 1.1) if kind == "string_lights" else rng.uniform(-0.25, 0.5)
    bulbs = [
        lamp(np.exp(rng.uniform(-1, 2)), warmth + rng.normal(0, 0.1), rng.uniform(0.1, 0.55) ** 2)
        for _ in range(rng.integers(1, 4 if kind == "string_lights" else 3))
    ]
    return Light(_tinted(rng.uniform(0.4, 1.2), warmth * rng.random()), tuple(bulbs), shine)


def _soften(mask: Array, pixels: float) -> Array:
    width = int(pixels) | 1
    return cv2.blur(cv2.blur(mask, (width, width)), (width, width))


def _reaches(
    layers: Layers, lamp: Lamp, basket: Basket | None, casters: list[Caster], die_px: float
) -> Array:
    """The share of a lamp's light that reaches each pixel."""
    direction = lamp.direction
    slant = direction[:2] / direction[2]

    def mapped(points: Array) -> Array:
        return hull((points[:, :2] - points[:, 2:] * slant) * _MAP_ZOOM + _MAP_SIDE / 2)

    def look_up(canvas: Array) -> Array:
        return cv2.remap(canvas, u, v, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    u, v = ((layers.place[i] - layers.place[2] * slant[i]) * _MAP_ZOOM + _MAP_SIDE / 2 for i in (0, 1))
    first_met = np.zeros((_MAP_SIDE, _MAP_SIDE), np.uint8)
    for owner, parts in sorted(casters, key=lambda caster: caster[1][0].mean(0) @ direction):
        for part in parts:
            fill(first_met, mapped(part), owner)
    blocker = look_up(first_met)
    lit = (blocker == 0) | (blocker == layers.owner)
    if basket and basket.height > 0.2:
        walls = np.zeros_like(first_met)
        rim = basket.ring(basket.radius, basket.height)
        fill(walls, mapped(np.concatenate([rim, basket.ring(basket.radius * basket.taper, 0)])), 1)
        fill(walls, mapped(rim), 2)
        behind = look_up(walls)
        lit &= np.where(layers.inside, behind == 2, behind == 0) | (layers.place[2] > basket.height - 0.02)
    share = lit.astype(np.float32)
    share = np.where(
        layers.owner > 0, _soften(share, 2 + lamp.softness * 8), _soften(share, 2 + lamp.softness * die_px)
    )
    if lamp.dapple is not None:
        share *= patterns.sample("dapple", lamp.dapple, u, v) * np.float32(1 / 255)
    if lamp.onlooker is not None:
        aside = np.abs((u - _MAP_SIDE / 2) / _MAP_ZOOM - lamp.onlooker + 0.3 * np.sin(v / 50))
        share *= np.clip((aside - 2) / (0.15 + lamp.softness * 3), 0, 1)
    return share


def illuminate(
    layers: Layers, view: View, light: Light, basket: Basket | None, casters: list[Caster]
) -> Array:
    """The light that leaves each pixel for the camera, as 3 x height x width."""
    crowd = _soften((layers.owner > 0).astype(np.float32), view.die_px * 0.3)
    openness = layers.openness * np.where(layers.owner > 0, 1, 1 - 0.75 * crowd)
    falling = np.array(light.sky, np.float32)[:, None, None] * (openness * (0.7 + 0.3 * layers.normal[2]))
    shiny = np.flatnonzero(layers.gloss > 0.01)
    normal, ray = layers.normal.reshape(3, -1)[:, shiny], view.rays.reshape(3, -1)[:, shiny]
    mirrored = ray - 2 * normal * np.einsum("ij,ij->j", normal, ray)
    glints = np.zeros_like(mirrored) + np.array(light.sky, np.float32)[:, None] * 0.03
    for lamp in light.lamps:
        share = _reaches(layers, lamp, basket, casters, view.die_px)
        colour = np.array(lamp.colour, np.float32)[:, None]
        facing = np.maximum(np.einsum("i,ijk->jk", lamp.direction, layers.normal), 0)
        falling += colour[:, :, None] * (facing * share + 0.04)  # a little bounces into the shade
        glint = np.exp((lamp.direction @ mirrored - 1) * light.shine)
        glints += colour * (glint * share.ravel()[shiny] * 0.6)
    falling *= layers.colour
    falling.reshape(3, -1)[:, shiny] += glints * layers.gloss.ravel()[shiny]
    return falling
