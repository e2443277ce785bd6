"""Whether a die has room where it lies."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.simulation.basket import Basket
from vision.simulation.camera import hull
from vision.simulation.dice import Cube


def collides(cube: Cube, others: list[Cube] | tuple[Cube, ...], slack: float = 0.985) -> bool:
    def footprint(die: Cube) -> Array:
        return hull((die.corners - die.centre)[:, :2] * slack + die.centre[:2])

    near = [other for other in others if np.hypot(*(other.centre - cube.centre)[:2]) < 2]
    return any(cv2.intersectConvexConvex(footprint(cube), footprint(o))[0] > 1e-4 for o in near)


def is_inside(cube: Cube, basket: Basket) -> bool:
    x, y, z = cube.corners.T
    wall = basket.radius * (basket.taper + (1 - basket.taper) * np.minimum(z / basket.height, 1))
    return bool((basket.reach(x, y) < wall).all())
