"""Two dice that lie face to face on a lawn."""

from dataclasses import replace

import numpy as np
import pytest

from tools.benchmarks.scenes import _area, add_noise, awkward_rig, awkward_throw, examine, render, truths
from vision.simulation.dice import lying, random_look, resting


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 20))
def test_neither_is_dropped_in_silence(seed):
    rng = np.random.default_rng([seed, 4242])
    scene = awkward_throw(rng, awkward_rig(rng, 400, 400, "lawn"), "lawn", 5)
    middle = np.mean([cube.centre[:2] for cube in scene.cubes], 0) * 0.3
    look, yaw = random_look(rng, wooden=True), rng.uniform(0, 6.3)
    along, across = np.array([np.cos(yaw), np.sin(yaw)]), np.array([-np.sin(yaw), np.cos(yaw)])
    places = -along * 0.505, along * 0.505, across * 1.9, along - across * 1.9, -along - across * 1.8
    cubes = tuple(
        resting(
            look,
            seed * 9 + n,
            tuple(middle + place),
            lying(int(rng.integers(1, 7)), yaw if n < 2 else rng.uniform(0, 6)),
        )
        for n, place in enumerate(places)
    )
    scene = replace(scene, cubes=cubes, props=())
    picture, owners = render(scene)
    reading = examine(add_noise(picture, scene.film, rng), _area(scene, "lawn")).reading
    assert not reading.sure or reading.values == sorted(die.value for die in truths(scene, owners))
