"""Generates the training pictures and their labels into a scratch folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from tools.generator.hard_cases import PLACES, awkward_overview, awkward_rig, awkward_throw
from tools.generator.throws import pick, random_overview, random_rig, random_throw
from tools.training.stacks import with_a_stack
from vision.arrays import Array
from vision.simulation.camera import fill
from vision.simulation.scene import FIRST_PROP, Scene, render, truths
from vision.simulation.sensor import add_noise

SIDE = 320
OVERVIEW = (224, 168)
MOST_DICE = 8
THROWS_A_RIG = 2
DIE = np.dtype(
    [
        ("value", "i1"),  # 0 marks an unused row
        ("centre", "f4", 2),
        ("size", "f4"),
        ("pips", "f4", (6, 2)),
        ("visible", "f4"),
        ("slant", "f4", 2),
        ("lean", "f4"),
        ("stacked", "?"),
        ("odd", "?"),
    ]
)
CLOSE_UP = np.dtype(
    [
        ("picture", "u1", (SIDE, SIDE, 3)),
        ("masks", "u1", (SIDE // 4, SIDE // 4, 2)),  # dice, hands
        ("dice", DIE, MOST_DICE),
    ]
)
WIDE = np.dtype([("picture", "u1", (*OVERVIEW[::-1], 3)), ("mask", "u1", OVERVIEW[::-1])])


@dataclass(frozen=True)
class Album:
    folder: Path
    close_ups: int
    overviews: int
    is_stacked: bool = False
    awkward_share: float = 0.0  # of its rigs

    @property
    def stacks(self) -> "Album":
        return Album(self.folder / "stacks", self.close_ups // 2, 0, is_stacked=True)

    @property
    def awkward(self) -> "Album":
        """For the further training. It keeps some ordinary scenes, or they would be forgotten."""
        return Album(self.folder / "awkward", self.close_ups // 4, self.overviews // 4, awkward_share=0.7)

    @property
    def dominoes(self) -> "Album":
        """Dice of every kind, and floors to paint dominoes on."""
        return Album(self.folder / "dominoes", self.close_ups // 20, 0, awkward_share=0.5)

    @property
    def lookalikes(self) -> Path:
        return self.folder / "lookalikes.npy"

    @property
    def fair_lookalikes(self) -> Path:
        return self.folder / "fair-lookalikes.npy"

    def open(self, mode: Literal["r", "r+", "w+"] = "r") -> tuple[Array, Array]:
        close = np.memmap(self.folder / "close", CLOSE_UP, mode, shape=self.close_ups)
        if not self.overviews:
            return np.asarray(close), np.zeros(0, WIDE)
        wide = np.memmap(self.folder / "wide", WIDE, mode, shape=self.overviews)
        return np.asarray(close), np.asarray(wide)


def _is_awkward(snapshots: Album, rng: Generator) -> bool:
    return bool(snapshots.awkward_share) and rng.random() < snapshots.awkward_share


def _throws(snapshots: Album, rng: Generator) -> Iterator[Scene]:
    """Endless throws on one rig."""
    if _is_awkward(snapshots, rng):
        place = pick(rng, PLACES)
        rig = awkward_rig(rng, SIDE, SIDE, place)
        while True:
            yield awkward_throw(rng, rig, place, int(rng.integers(3, MOST_DICE + 1)))
    rig = random_rig(rng, SIDE, SIDE, outdoors=snapshots.is_stacked or rng.random() < 0.55)
    while True:
        scene = random_throw(rng, rig, int(rng.integers(3, MOST_DICE + 1)))
        yield with_a_stack(rng, scene) if snapshots.is_stacked else scene


def draw_share(snapshots: Album, seed: int, share: int, shares: int) -> None:
    """Draw one worker's part. Each rig has its own seed, so the split changes nothing."""
    cv2.setNumThreads(1)
    close, wide = snapshots.open("r+")
    for first in range(share * THROWS_A_RIG, len(close), shares * THROWS_A_RIG):
        rng = np.random.default_rng(
            [seed, 3 if snapshots.awkward_share else 2 if snapshots.is_stacked else 0, first]
        )
        for record, scene in zip(close[first : first + THROWS_A_RIG], _throws(snapshots, rng), strict=False):
            picture, owners = render(scene)
            record["picture"] = add_noise(picture, scene.film, rng)
            hands = [n for n, prop in enumerate(scene.props, FIRST_PROP) if prop.is_hand]
            masks = np.dstack([(owners > 0) & (owners < FIRST_PROP), np.isin(owners, hands)])
            record["masks"] = cv2.resize(
                masks * np.uint8(255), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA
            )
            for row, t in enumerate(truths(scene, owners)):
                pips = np.resize(t.pips, (6, 2))
                record["dice"][row] = (
                    t.value, t.centre, t.size, pips, t.visible, t.slant, t.lean_degrees, t.stacked, t.is_odd
                )  # fmt: skip
    for index in range(share, len(wide), shares):
        rng = np.random.default_rng([seed, 4 if snapshots.awkward_share else 1, index])
        overview = awkward_overview if _is_awkward(snapshots, rng) else random_overview
        scene = random_throw(rng, overview(rng, *OVERVIEW), rng.choice([0, 0, 2, 5]))
        wide[index]["picture"] = add_noise(render(scene)[0], scene.film, rng)
        if scene.basket:
            fill(wide[index]["mask"], scene.basket.outline(scene.view), 255)
