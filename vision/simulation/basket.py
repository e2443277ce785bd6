"""The ground and the basket, tray or mat on it."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Point
from vision.simulation.camera import Layers, View, fill, spin
from vision.simulation.surfaces import Surface


@dataclass(frozen=True)
class Basket:
    radius: float  # to the middle of the rim
    height: float
    floor: Surface
    wall: Surface
    rim: Surface
    taper: float = 0.75  # the floor's radius over the rim's
    rim_width: float = 0.3
    squareness: float = 2.0  # 2 is round and 10 is a box
    narrowness: float = 1.0
    angle: float = 0.0
    centre: Point = (0.0, 0.0)
    coiled_floor: bool = False
    handles: bool = False

    def reach(self, x: Array, y: Array) -> Array:
        """How far out a place is, measured so that the whole rim is at `radius`."""
        u, v = spin(x - self.centre[0], y - self.centre[1], self.angle)
        v = v / self.narrowness
        if self.squareness == 2:
            return np.sqrt(u * u + v * v)
        near, far = np.minimum(np.abs(u), np.abs(v)), np.maximum(np.abs(u), np.abs(v))
        return far * (1 + (near / (far + 1e-9)) ** self.squareness) ** (1 / self.squareness)

    def ring(self, radius: float, z: float) -> Array:
        around = np.linspace(0, 2 * np.pi, 64, endpoint=False)
        x, y = np.cos(around), np.sin(around)
        out = radius / self.reach(x + self.centre[0], y + self.centre[1])
        return np.stack([x * out + self.centre[0], y * out + self.centre[1], x * 0 + z], 1)

    def outline(self, view: View) -> Array:
        """The rim's outer edge in the picture."""
        return view.project(self.ring(self.radius + self.rim_width / 2, self.height))


@lru_cache(maxsize=2)
def draw_stage(view: View, ground: Surface, basket: Basket | None) -> Layers:
    """Draw what lies under the dice. The result is shared: copy it before drawing on it."""
    place = view.at_height(0.0)
    normal = np.zeros_like(place)
    normal[2] = 1
    flat = np.zeros_like(place[0])
    colour = ground.paint(*spin(place[0], place[1], ground.angle))
    if ground.pile and not basket:
        place = view.at_height(np.sqrt(colour[1] / colour[1].max()) * ground.pile)
    layers = Layers(colour, normal, place, flat + 1, flat, flat.astype(np.uint8), flat > 0)
    if basket:
        _draw_basket(layers, view, basket)
    return layers


def _draw_basket(layers: Layers, view: View, basket: Basket) -> None:
    low, high = layers.place.copy(), view.at_height(basket.height)
    past_floor = basket.reach(low[0], low[1]) - basket.radius * basket.taper
    past_rim = basket.reach(high[0], high[1]) - basket.radius
    inside = past_rim < 0
    floor = inside & (past_floor <= 0)
    wall = inside != (past_floor <= 0)
    across = past_rim / (basket.rim_width / 2)
    rim = np.abs(across) < 1
    up = np.where(rim, 1, wall * np.abs(past_floor) / (np.abs(past_floor - past_rim) + 1e-6))
    layers.place = low + (high - low) * up.astype(np.float32)
    x, y = layers.place[0] - basket.centre[0], layers.place[1] - basket.centre[1]
    out = np.sqrt(x * x + y * y) + 1e-6
    around = (np.arctan2(y, x) + basket.angle % 1) * (basket.radius * 0.7)

    floor_uv = (around * 0.6, out) if basket.coiled_floor else spin(x, y, basket.floor.angle)
    flare = basket.radius * (1 - basket.taper)
    length = float(np.hypot(basket.height, flare))
    np.copyto(layers.colour, basket.floor.paint(*floor_uv), where=floor)
    np.copyto(layers.colour, basket.wall.paint(around, up * length), where=wall)
    np.copyto(layers.colour, basket.rim.paint(around, past_rim + around * 0.3), where=rim)

    lean = np.where(rim, across * 0.8, wall * np.where(inside, -1, 1) * basket.height / length)
    layers.normal[:] = x / out * lean, y / out * lean, np.sqrt(1.0001 - lean * lean)
    depth = min(1.0, basket.height / basket.radius * 1.5)
    corner = np.exp(-np.abs(past_floor) * 1.5)
    layers.openness[:] = np.where(
        inside, 1 - depth * (1 - up) * (0.2 + 0.25 * corner), 1 - 0.6 * depth * corner**0.4
    )
    layers.openness[rim] = 1
    layers.inside = inside
    if basket.handles:
        _draw_handles(layers, view, basket, past_rim > 0)


def _draw_handles(layers: Layers, view: View, basket: Basket, outside: Array) -> None:
    rim = basket.ring(basket.radius, basket.height)
    around = np.linspace(0, 2 * np.pi, 24)
    loop = np.stack([np.cos(around), np.sin(around), around * 0], 1) * basket.radius * 0.21
    mask = np.zeros(outside.shape, np.uint8)
    first = int(basket.wall.angle * 10) % 32
    for anchor in rim[first::32]:
        fill(mask, view.project(anchor + loop), 1)
        fill(mask, view.project(anchor + loop * 0.75), 0)
    handle = (cv2.medianBlur(mask, 3) > 0) & outside
    layers.colour[:, handle] = np.array(basket.rim.colours[-1])[:, None] * 0.7
    layers.place[:, handle] = view.at_height(basket.height)[:, handle]
