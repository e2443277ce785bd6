"""The pictures and the task of the network that finds a basket's rim."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from tools.generator.throws import random_overview, random_throw
from tools.training.augment import recoloured
from tools.training.tasks import binary_loss
from vision.arrays import Array
from vision.reader.preprocessing import OVERVIEW_SIZE, levelled, shrink
from vision.simulation.camera import fill
from vision.simulation.scene import render
from vision.simulation.sensor import add_noise

_WIDTH, _HEIGHT = 224, 168
_OVERVIEW = np.dtype([("picture", "u1", (_HEIGHT, _WIDTH, 3)), ("mask", "u1", (_HEIGHT, _WIDTH))])


def draw_overviews(path: Path, seed: int, count: int) -> None:
    overviews = np.zeros(count, _OVERVIEW)
    for number, overview in enumerate(overviews):
        rng = np.random.default_rng([seed, 1, number])
        scene = random_throw(rng, random_overview(rng, _WIDTH, _HEIGHT), rng.choice([0, 0, 2, 5]))
        overview["picture"] = add_noise(render(scene)[0], scene.film, rng)
        if scene.basket:
            fill(overview["mask"], scene.basket.outline(scene.view), 255)
    np.save(path, overviews)


class BasketTask:
    """The target is a mask of the basket, at a quarter of the picture's size."""

    def __init__(self, overviews: Path) -> None:
        self._overviews = np.load(overviews)

    def example(self, subject: int, rng: Generator) -> tuple[Array, Array]:
        overview = self._overviews[subject % len(self._overviews)]
        width, height = (rng.uniform(0.8, 1, 2) * (_WIDTH, _HEIGHT)).astype(int)
        left, top = rng.integers(_WIDTH - width + 1), rng.integers(_HEIGHT - height + 1)
        window, flip = np.s_[top : top + height, left : left + width], int(rng.integers(-1, 3))
        picture = shrink(overview["picture"][window], *OVERVIEW_SIZE)
        quarter = (OVERVIEW_SIZE[0] // 4, OVERVIEW_SIZE[1] // 4)
        mask = cv2.resize(overview["mask"][window], quarter, interpolation=cv2.INTER_AREA)
        if flip < 2:
            picture, mask = cv2.flip(picture, flip), cv2.flip(mask, flip)
        return levelled(recoloured(picture, rng)), mask / np.float32(255)

    def loss(self, output: Tensor, wanted: Tensor) -> Tensor:
        return binary_loss(functional.pixel_shuffle(output, 2)[:, 0], wanted).mean((1, 2)) * 10
