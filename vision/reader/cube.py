"""The geometry of a cube in a picture.

Directions are given in a die's own sight frame: x runs right, y down, and z back to the camera.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from math import factorial

import cv2
import numpy as np

from vision.arrays import Array, Point

_USUAL_DISTANCE = 16  # in die edges from the camera; it sets how much larger the near corner looks
_POWERS = np.array([powers for powers in product(range(5), repeat=3) if sum(powers) == 4])
_WEIGHTS = np.sqrt([24 / np.prod([factorial(power) for power in powers]) for powers in _POWERS])
# The number in an orientation code that stands for each entry of the full 3 x 3 x 3 x 3 tensor.
_ENTRIES = [
    _POWERS.tolist().index([index.count(k) for k in range(3)]) for index in product(range(3), repeat=4)
]
_REFINEMENTS = 3
CODE_LENGTH = 1.2**0.5  # of every true code; a network that is unsure gives a shorter one


def _moments(axes: Array) -> Array:
    return (axes[..., None, :, :] ** _POWERS[:, :, None]).prod(-2).sum(-1) * _WEIGHTS


@cache
def _mean_moments() -> Array:
    """Of cubes that are turned every way."""
    return np.array([{4: 0.6, 2: 0.2}.get(max(p), 0) * all(p % 2 == 0) for p in _POWERS]) * _WEIGHTS


def orientation_code(axes: Array) -> Array:
    """Fifteen numbers for each 3 x 3 matrix of axes, in columns: the sum of their fourth powers.

    A cube looks the same in 24 orientations. All of them have one code, and it changes smoothly
    as the cube turns, so a network can learn it without having to say which face is the top.
    """
    return _moments(axes) - _mean_moments()


def mirrored_code_signs(x: int, y: int) -> Array:
    """What each number of a code is multiplied by when the picture's x and y are."""
    return x ** _POWERS[:, 0] * y ** _POWERS[:, 1]


@cache
def _coarse_orientations() -> tuple[Array, Array]:
    steps = np.linspace(-0.7, 0.7, 7)
    axes = np.array([cv2.Rodrigues(np.array(turn))[0] for turn in product(steps, repeat=3)])
    return axes, orientation_code(axes)


def axes_from_codes(codes: Array) -> Array:
    """The axes that fit each code best, signed so that they point to the faces in view."""
    table, table_codes = _coarse_orientations()
    axes = table[(codes @ table_codes.T).argmax(1)]
    unit = codes * (CODE_LENGTH / (np.linalg.norm(codes, axis=1, keepdims=True) + 1e-9))
    tensors = ((unit + _mean_moments()) / _WEIGHTS)[:, _ENTRIES].reshape(-1, 3, 27)
    for _ in range(_REFINEMENTS):  # the tensor power method
        cubed = (axes[:, :, None, None] * axes[:, None, :, None] * axes[:, None, None]).reshape(-1, 27, 3)
        left, _, right = np.linalg.svd(tensors @ cubed)
        axes = left @ right
    return axes * np.where(axes[:, 2:] < 0, -1, 1)


@dataclass(frozen=True, eq=False)
class Pose:
    """Where a cube is in the picture, and how it is turned."""

    centre: Array  # in pixels
    scale: Array  # 2 x 2, from die edges to pixels; a wide lens or narrow pixels stretch it
    axes: Array  # columns: the normals of the three faces that are turned to the camera

    @cached_property
    def edge_px(self) -> float:
        (a, b), (c, d) = self.scale.tolist()
        return float(abs(a * d - b * c) ** 0.5)

    def face_px(self, face: int) -> float:
        """The length of a face's side, as it would look square on. It is nearer than the cube's middle."""
        return self.edge_px / (1 - float(self.axes[2, face]) / 2 / _USUAL_DISTANCE)

    def face_map(self, face: int) -> Array:
        """The homography from a place on a face, in die edges from its middle, to the picture."""
        on_face = self.axes[:, [(face + 1) % 3, (face + 2) % 3, face]] * (1, 1, 0.5)
        depth = (0, 0, 1) - on_face[2] / _USUAL_DISTANCE
        return np.vstack([self.scale @ on_face[:2] + self.centre[:, None] * depth, depth])

    def middle_of(self, face: int) -> Point:
        x, y, depth = self.face_map(face)[:, 2].tolist()
        return x / depth, y / depth

    def share_over(self, top: int, middles: Sequence[Point]) -> float:
        """If it stood on one of the tops that have these middles, the most that it would hide of one."""
        underside = 2 * self.centre - self.middle_of(top)
        edges = self.scale @ np.delete(self.axes[:2], top, 1)
        offsets = (np.reshape(middles, (-1, 2)) - underside) @ np.linalg.pinv(edges).T
        return float((1 - np.abs(offsets)).clip(0).prod(1).max(initial=0))

    def on_face(self, face: int, places: Array) -> Array:
        """The pixels at which some places on a face appear."""
        homography = self.face_map(face)
        seen = places @ homography[:, :2].T + homography[:, 2]
        return seen[:, :2] / seen[:, 2:]
