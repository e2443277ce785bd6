"""python -m tools.benchmarks.stacks [RIGS]: how often a stack passes for a throw with a die fewer.

Each generated rig gives a throw of five with one die on another, and the same throw without that die.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from tools.generator.stacks import with_a_stack
from tools.generator.throws import random_rig, random_throw
from vision.area import Area
from vision.arrays import Picture
from vision.reader.pipeline import examine
from vision.simulation.scene import render, truths
from vision.simulation.sensor import add_noise

_SIDE = 512
_UNTRAINED = 77  # training draws its rigs from other seeds


def pairs(rigs: int) -> Iterator[tuple[Picture, Picture, Area]]:
    """A picture with a stack, one with four dice in plain view, and their basket."""
    for seed in range(rigs):
        rng = np.random.default_rng([seed, _UNTRAINED])
        thrown = replace(random_throw(rng, random_rig(rng, _SIDE, _SIDE, outdoors=True), 5), props=())
        stacked = with_a_stack(rng, thrown)
        if stacked is thrown or len(thrown.cubes) < 5 or not thrown.basket:
            continue
        flat = replace(thrown, cubes=thrown.cubes[:-1])
        picture, owners = render(flat)
        if all(die.visible > 0.97 and die.lean_degrees < 10 for die in truths(flat, owners)):
            area = Area(tuple(map(tuple, thrown.basket.outline(thrown.view).tolist())))
            yield add_noise(render(stacked)[0], thrown.film, rng), add_noise(picture, thrown.film, rng), area


def main() -> None:
    cv2.setNumThreads(1)
    tally: Counter[str] = Counter()
    for stacked, flat, area in pairs(int(sys.argv[1]) if sys.argv[1:] else 800):
        tally["throws of each kind"] += 1
        tally["stacks that passed without a question"] += examine(stacked, area).reading.sure
        tally["flat throws that were asked about"] += not examine(flat, area).reading.sure
    for name, count in tally.items():
        print(f"{count:6}  {name}")


if __name__ == "__main__":
    main()
