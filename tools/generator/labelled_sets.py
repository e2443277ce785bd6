"""Whole throws on whole rigs, written as a folder that `yardzee evaluate` reads.

Training draws none of them. The last stage of training fits the reader's confidence on one seed,
and `tools.benchmarks.held_out` measures it on another.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from calibration.setup import calibrate
from tools.generator.clutter import with_a_heap
from tools.generator.hard_cases import awkward_overview, awkward_rig, growth, sunk, things
from tools.generator.mixed_scenes import random_kit
from tools.generator.stacks import with_a_stack
from tools.generator.throws import DAYS, Habits, pick, random_overview, random_throw
from vision.arrays import Picture
from vision.simulation.camera import View
from vision.simulation.dice import Cube, DiceStyle
from vision.simulation.light import random_light
from vision.simulation.scene import Scene, Truth, render, truths
from vision.simulation.sensor import Sensor, add_noise

KINDS = ("tripod", "lawn", "basket", "photo", "faded", "stacks")
STACKS_SHARE = 0.3  # of the throws of the last kind, which are on lawns of both kinds
WIDTH, HEIGHT = 720, 540
_THROWS_A_RIG = 6
_MAX_TRIES = 10
_COUNTS = (5, 5, 5, 4, 3, 2, 1)
Label = dict[str, Any]


def lawn_rig(rng: Generator, degrees: float, die_px: float) -> Scene:
    """A lawn in flower, through a lens like the Pi's, from so many degrees off the vertical."""
    rig = awkward_rig(rng, WIDTH, HEIGHT, "lawn")
    distance = WIDTH * rng.uniform(0.75, 1.3) / die_px
    view = View(
        WIDTH, HEIGHT, die_px, distance, (WIDTH / 2, HEIGHT / 2), np.radians(degrees), rng.normal(0, 0.04)
    )
    rig = replace(
        rig, view=view, ground=replace(rig.ground, zoom=rng.uniform(25, 75), pile=rng.uniform(0, 0.3))
    )
    return replace(rig, props=tuple(growth(rng, rig) + growth(rng, rig)))


def _basket_rig(rng: Generator) -> Scene:
    """One that set-up would accept, unless the network that finds baskets is too poor to find any."""
    rigs = (
        (awkward_overview if rng.random() < 0.25 else random_overview)(rng, WIDTH, HEIGHT) for _ in count()
    )
    suitable = (rig for rig in rigs if rig.basket and rig.view.die_px >= 30 and rig.view.tilt < 0.35)
    found = (rig for rig in islice(suitable, _MAX_TRIES) if calibrate(_filmed(rng, rig)[0]))
    return next(found, None) or next(suitable)


def _rig(rng: Generator, kind: str) -> Scene:
    if kind == "tripod":
        return lawn_rig(rng, rng.uniform(25, 54), rng.uniform(36, 48))
    if kind == "lawn":
        return lawn_rig(rng, abs(rng.normal(0, 8)), rng.uniform(30, 44))
    if kind == "photo":
        rig = awkward_rig(rng, 400, 400, pick(rng, {"table": 3, "low": 1}))
        rig = with_a_heap(rng, rig) if rng.random() < 0.25 else rig
        return replace(
            rig, view=replace(rig.view, centre=(200, 200), distance=rng.uniform(300, 700) / rig.view.die_px)
        )
    return _basket_rig(rng)


def _filmed(rng: Generator, scene: Scene) -> tuple[Picture, list[Truth]]:
    picture, owners = render(scene)
    return add_noise(picture, scene.film, rng), truths(scene, owners)


def _throw(rng: Generator, rig: Scene, kind: str, kit: DiceStyle, dice: int) -> Scene:
    scene = random_throw(rng, rig, dice, kit, Habits(steepest_degrees=62, stacking=0))
    litter = [prop for prop in scene.props if not prop.is_hand]
    if kind in ("tripod", "lawn"):
        cubes, light = tuple(sunk(rng, cube) for cube in scene.cubes), random_light(rng, pick(rng, DAYS))
        scene, litter = replace(scene, cubes=cubes, light=light), [*rig.props, *litter[:1]]
    if kind == "photo":
        litter += things(rng, scene, rng.poisson(1.5))
    else:  # a fixed camera is in focus, and meters its exposure
        sensor = Sensor(rng.uniform(0.1, 0.28), blur_px=rng.uniform(0.5, 0.9), noise=rng.uniform(1, 4))
        scene = replace(scene, film=sensor)
    if rng.random() < (0.08 if rig.basket else 0.01):
        scene = with_a_stack(rng, scene)
    return replace(scene, props=tuple(litter))


def fade_middle_pips(picture: Picture, dice: Iterable[Label], share: float) -> Picture:
    """With the middle pip of each three and five moved this share of the way to the colour round it."""
    faded = picture.copy()
    for die in (die for die in dice if die["value"] in (3, 5)):
        left, top = (max(0, int(die[axis] - die["size"] / 2)) for axis in "xy")
        face = faded[top : top + int(die["size"]) + 1, left : left + int(die["size"]) + 1]
        rows, columns = np.ogrid[top : top + face.shape[0], left : left + face.shape[1]]
        away = np.hypot(columns - die["x"], rows - die["y"]) / die["size"]
        if (pip := away < 0.15).any():
            bare = np.median(face[~pip & (away < 0.22)], 0)
            face[pip] = np.rint(face[pip] + (bare - face[pip]) * share)
    return faded


def _describe(die: Truth, cube: Cube, view: View) -> Label:
    """`middle` and `edge` are the cube's, and `x`, `y` and `size` its top face's."""
    middle = view.project(cube.centre)
    edge = float(np.hypot(*(view.project(cube.centre + view.axes[1] * cube.size) - middle)))
    x, y = die.centre.round(1).tolist()
    lies = {"tilt": round(die.lean_degrees), "stacked": die.stacked, "visible": round(die.visible, 2)}
    return {
        "x": x,
        "y": y,
        "size": round(die.size, 1),
        "value": die.value,
        "middle": middle.round(1).tolist(),
        "edge": round(edge, 1),
        **lies,
    }


def _why_unreadable(dice: list[Label]) -> str | None:
    faults = {
        "stacked": any(die["stacked"] for die in dice),
        "cocked": any(die["tilt"] > 20 for die in dice),
        "covered": any(die["visible"] < 0.9 for die in dice),
    }
    return next((name for name, is_so in faults.items() if is_so), None)


def _write_rig(folder: Path, rng: Generator, kind: str, name: str) -> Iterator[Label]:
    has_stacks = kind == "stacks"
    kind = pick(rng, {"tripod": 2, "lawn": 1}) if has_stacks else kind
    rig, kit = _rig(rng, kind), replace(random_kit(rng, indoors=kind == "photo"), logo=None)
    shared: Label = {}
    if kind != "photo":
        cv2.imwrite(str(folder / f"{name}-empty.jpg"), _filmed(rng, rig)[0])
        shared = {"empty": f"{name}-empty.jpg"}
    if kind in ("tripod", "lawn"):
        shared |= {
            "condition": "lawn",
            "area": [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT * 1.2), (0, HEIGHT * 1.2)],
        }
    for number in range(_THROWS_A_RIG):
        scene = _throw(rng, rig, kind, kit, int(rng.choice(_COUNTS)) if number else 5)
        if has_stacks and rng.random() < STACKS_SHARE:
            scene = with_a_stack(rng, scene)
        if basket := scene.basket:
            inside = [cube for cube in scene.cubes if basket.reach(*cube.centre[:2, None])[0] < basket.radius]
            scene = replace(scene, cubes=tuple(inside))
        picture, shown = _filmed(rng, scene)
        dice = [_describe(die, cube, scene.view) for die, cube in zip(shown, scene.cubes, strict=True)]
        if kind == "faded":
            if not any(die["value"] in (3, 5) for die in dice):
                continue
            picture = fade_middle_pips(picture, dice, rng.uniform(0.3, 0.5))
        file, why = f"{name}-{number}.jpg", _why_unreadable(dice)
        cv2.imwrite(str(folder / file), picture)
        values = sorted(die["value"] for die in dice)
        yield {"file": file, "values": values, "readable": not why, "why": why, "dice": dice, **shared}


def write_set(folder: Path, kind: str, seed: int, rigs: int) -> Path:
    """Draw the set unless it is there already, and return its labels."""
    path = folder / "labels.jsonl"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        rngs = (np.random.default_rng([seed, 6, KINDS.index(kind), number]) for number in range(rigs))
        labels = [
            label
            for number, rng in enumerate(rngs)
            for label in _write_rig(folder, rng, kind, f"{number:03}")
        ]
        path.write_text("".join(json.dumps(label) + "\n" for label in labels))
    return path
