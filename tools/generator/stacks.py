"""Puts one die of a scene on another, which ordinary throws do too seldom to learn from."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.simulation.dice import lying, resting
from vision.simulation.scene import Scene


def with_a_stack(rng: Generator, scene: Scene) -> Scene:
    """Lift the last die onto another, which it may hide altogether, or across two."""
    cubes = scene.cubes
    if len(cubes) < 2 or any(cube.corners[:, 2].min() > 0.5 for cube in cubes):
        return scene
    *others, top = cubes
    below = others[rng.integers(len(others))]
    if below.up[2] < 0.98:
        return scene
    yaw, bearing = rng.uniform(0, 7, 2)
    shift = np.array([np.cos(bearing), np.sin(bearing)]) * rng.uniform(0, 0.55)
    gaps = [other.centre[:2] - below.centre[:2] for other in others if other is not below]
    if (near := [gap for gap in gaps if np.hypot(*gap) < 1.5]) and rng.random() < 0.5:
        shift = near[0] * rng.uniform(0.3, 0.7) + rng.normal(0, 0.15, 2)
    lifted = resting(top.look, top.seed, tuple(below.centre[:2] + shift), lying(top.value, yaw), top.size)
    lifted = replace(lifted, centre=lifted.centre + np.array([0, 0, below.size]))
    return replace(scene, cubes=(*others, lifted))
