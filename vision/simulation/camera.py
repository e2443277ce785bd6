"""The simulated camera, and the layers that a scene is drawn into before it is lit."""

from dataclasses import dataclass, fields
from functools import cached_property
from math import cos, sin

import cv2
import numpy as np

from vision.arrays import Array, Point
from vision.ground_view import GroundView

Window = tuple[slice, slice]


def turn(axis: Array | tuple[float, float, float], radians: float) -> Array:
    """The matrix of a rotation about a unit axis."""
    return cv2.Rodrigues(np.asarray(axis, float) * radians)[0]


def fill(canvas: Array, polygon: Array, value: int, *, smooth: bool = False) -> None:
    """Fill a polygon whose corners lie between pixels."""
    corners = np.rint(polygon * 16).astype(np.int32)
    cv2.fillPoly(canvas, [corners], (value,), cv2.LINE_AA if smooth else cv2.LINE_8, 4)


def hull(points: Array) -> Array:
    return cv2.convexHull(points.astype(np.float32))[:, 0]


@dataclass(frozen=True)
class View:
    """A pinhole camera aimed at the origin, which it sees at pixel `centre`."""

    width: int
    height: int
    die_px: float
    distance: float
    centre: Point
    tilt: float = 0.0
    roll: float = 0.0
    squeeze: float = 1.0  # some cameras save pixels that are not square

    @cached_property
    def axes(self) -> Array:
        """Rows: the picture's right, its down, and back towards the camera."""
        return turn((0, 0, 1), self.roll) @ turn((1, 0, 0), self.tilt)

    @cached_property
    def position(self) -> Array:
        return self.axes[2] * self.distance

    @property
    def ground_view(self) -> GroundView:
        """What set-up should learn of this camera, if it is aimed at about the picture's middle."""
        up_x, up_y, _ = self.axes[:, 2].tolist()
        focal = self.die_px * self.distance / max(self.width, self.height)
        return GroundView(up_x, up_y, focal, float(self.position[2]) - 0.5)

    def project(self, points: Array) -> Array:
        seen = np.asarray(points) @ self.axes.T
        zoom = self.die_px * self.distance / np.maximum(self.distance - seen[..., 2:], 0.5)
        return seen[..., :2] * zoom * (self.squeeze, 1) + self.centre

    @cached_property
    def rays(self) -> Array:
        """The unit direction of every pixel, as 3 x height x width."""
        focal = self.die_px * self.distance
        x = (np.arange(self.width, dtype=np.float32) - self.centre[0]) / (focal * self.squeeze)
        y = (np.arange(self.height, dtype=np.float32) - self.centre[1]) / focal
        right, down, back = self.axes.astype(np.float32)[:, :, None, None]
        rays = right * x + (down * y[:, None] - back)
        return (rays / np.sqrt(1 + x * x + (y * y)[:, None])).astype(np.float32)

    def at_height(self, z: float | Array, window: Window = np.s_[:, :]) -> Array:
        """Where each pixel's ray is when it has come down to `z`."""
        rays = self.rays[:, window[0], window[1]]
        start = self.position.astype(np.float32)
        return start[:, None, None] + rays * ((z - start[2]) / np.minimum(rays[2], -0.05))

    def window(self, pixels: Array, margin: int = 2) -> Window | None:
        """The part of the picture around some projected points, if any is in view."""
        x0, y0 = np.maximum(pixels.min(0) - margin, 0).astype(int)
        x1, y1 = np.minimum(pixels.max(0) + margin + 1, (self.width, self.height)).astype(int)
        return np.s_[y0:y1, x0:x1] if x1 > x0 + 1 and y1 > y0 + 1 else None


@dataclass
class Layers:
    """What each pixel shows. Vectors are stored as 3 x height x width."""

    colour: Array
    normal: Array
    place: Array
    openness: Array  # the share of the sky that reaches the point
    gloss: Array
    owner: Array  # 0 for the ground and basket, else the number of a die or prop
    inside: Array  # seen through the basket's opening

    def copy(self) -> "Layers":
        return Layers(*(getattr(self, field.name).copy() for field in fields(self)))


def spin(x: Array, y: Array, radians: float) -> tuple[Array, Array]:
    c, s = cos(radians), sin(radians)
    return x * c + y * s, y * c - x * s
