"""Random rigs and throws, far more varied than any one backyard."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Point
from vision.simulation import props
from vision.simulation.basket import Basket
from vision.simulation.camera import View
from vision.simulation.collisions import collides, is_inside
from vision.simulation.dice import Cube, DiceStyle, lying, random_look, resting
from vision.simulation.light import random_light
from vision.simulation.scene import Scene
from vision.simulation.sensor import random_film
from vision.simulation.surfaces import Surface, random_surface, shade

_LAWNS = {"grass": 8, "planks": 5, "tiles": 2, "speckle": 2, "cloud": 1, "stripes": 0.5, "plain": 0.5}
_TABLES = {
    "plain": 5, "wood": 5, "speckle": 3, "cloth": 2, "cloud": 2, "print": 2, "grass": 1.5,
    "stripes": 1, "scribble": 1, "lettering": 1, "tiles": 2, "planks": 1,
    "holes": 1, "weave": 0.5, "metal": 0.5,
}  # fmt: skip
_WALLS = {"weave": 7, "holes": 6, "planks": 4.5, "metal": 2, "plain": 1.5, "cloth": 1}
_LINERS = {"plain": 4, "wood": 3, "cloth": 2, "grass": 1, "stripes": 1, "print": 1, "holes": 1}
DAYS = {"sun": 3, "dappled": 3, "overcast": 2, "string_lights": 2}
_ROOMS = {"indoor": 7, "overcast": 1.5, "sun": 1, "dappled": 0.7, "string_lights": 0.7}


@dataclass(frozen=True)
class Habits:
    """How dice land."""

    steepest_degrees: float = 43  # seen from lower than this, a side face looks like the top
    stacking: float = 0.04  # the share that come to lie on another


def pick(rng: Generator, weights: Mapping[str, float]) -> str:
    """One of the names, by its weight."""
    chances = np.array(list(weights.values()))
    return str(rng.choice(list(weights), p=chances / chances.sum()))


def random_basket(rng: Generator) -> Basket:
    wall = random_surface(rng, pick(rng, _WALLS))
    floor = replace(random_surface(rng, wall.kind.replace("planks", "wood")), colours=wall.colours)
    if rng.random() < 0.35:
        floor = random_surface(rng, pick(rng, _LINERS))
    rim = replace(wall, kind="weave" if wall.kind == "weave" else "plain")
    if rng.random() < 0.15:
        rim = random_surface(rng, rim.kind)
    radius, boxy = rng.uniform(3, 6.8), rng.random() < 0.25
    basket = Basket(
        radius=radius,
        height=radius * rng.uniform(0.12, 0.75),
        floor=floor,
        wall=wall,
        rim=rim,
        taper=rng.uniform(0.85, 0.99) if boxy else rng.uniform(0.66, 0.95),
        rim_width=radius * rng.uniform(0.025, 0.12),
        squareness=rng.uniform(4, 14) if boxy else 2.0,
        narrowness=rng.uniform(0.68, 1) if boxy or rng.random() < 0.15 else 1.0,
        angle=rng.normal(0, 0.3) if boxy else rng.uniform(0, 7),
        coiled_floor=floor.kind in ("weave", "metal", "holes")
        and rng.random() < (0.2 if floor.kind == "holes" else 0.8),
        handles=rng.random() < 0.6,
    )
    if rng.random() < 0.07:  # a mat
        return replace(basket, height=0.03, taper=0.99, rim=floor, handles=False)
    return basket


def random_rig(rng: Generator, width: int, height: int, *, outdoors: bool) -> Scene:
    """An empty scene, seen close enough to read dice. It may show only part of a basket."""
    basket = random_basket(rng) if outdoors else None
    die_px = float(np.exp(rng.uniform(np.log(25), np.log(54))))
    distance = basket.radius * rng.uniform(2.3, 5) if basket else float(np.exp(rng.uniform(1.9, 3.4)))
    tilt = np.radians(abs(rng.normal(0, 8)) if outdoors else rng.choice([8, 22, 40]) * rng.random() ** 0.6)
    spare = max(15.0, basket.radius * die_px - width * 0.4) if basket else width * 0.2
    x, y = rng.uniform(-spare, spare, 2)
    view = View(
        width, height, die_px, distance, (width / 2 + x, height / 2 + y), float(tilt),
        roll=rng.uniform(0, 7) if tilt < 0.35 else rng.normal(0, 0.25),
        squeeze=rng.uniform(0.6, 0.9) if rng.random() < (0.03 if outdoors else 0.14) else 1.0,
    )  # fmt: skip
    ground = random_surface(rng, pick(rng, _LAWNS if outdoors else _TABLES))
    return Scene(view, ground, basket, random_light(rng, "overcast"), random_film(rng))


def random_overview(rng: Generator, width: int, height: int) -> Scene:
    """An empty scene with the whole basket in view, or now and then with no basket."""
    basket = random_basket(rng)
    radius_px = height * rng.uniform(0.22, 0.53)
    spare_x, spare_y = width / 2 - radius_px * 0.95, max(height * 0.04, height / 2 - radius_px)
    centre = (width / 2 + rng.uniform(-1, 1) * spare_x, height / 2 + rng.uniform(-1, 1) * spare_y)
    distance = basket.radius * rng.uniform(2.3, 5)
    die_px = radius_px / basket.radius * (1 - basket.height / distance)
    view = View(width, height, die_px, distance, centre, abs(rng.normal(0, 0.17)), rng.uniform(0, 7))
    ground = random_surface(rng, pick(rng, _LAWNS if rng.random() < 0.75 else _TABLES))

    def coarser(surface: Surface) -> Surface:  # or it would shimmer at this distance
        return replace(surface, zoom=min(surface.zoom, die_px * 2.2))

    basket = replace(basket, floor=coarser(basket.floor), wall=coarser(basket.wall), rim=coarser(basket.rim))
    shown = basket if rng.random() < 0.9 else None
    return Scene(view, coarser(ground), shown, random_light(rng, "overcast"), random_film(rng))


def somewhere(rng: Generator, view: View) -> Point:
    """A place on the ground that is in view."""
    row, column = (rng.uniform(0.08, 0.92, 2) * (view.height, view.width)).astype(int)
    x, y, _ = view.at_height(1.0, np.s_[row : row + 1, column : column + 1]).ravel().tolist()
    return (x, y)


def _fits(scene: Scene, cube: Cube, habits: Habits, *, beside: bool) -> bool:
    x, y, z = scene.view.position - cube.centre
    if np.hypot(x, y) > z * np.tan(np.radians(habits.steepest_degrees)):
        return False
    if scene.basket is None or is_inside(cube, scene.basket):
        return True
    return beside and bool(scene.basket.reach(*cube.corners.T[:2]).min() > scene.basket.radius * 1.05)


def _land(
    rng: Generator,
    scene: Scene,
    cubes: list[Cube],
    look: DiceStyle,
    size: float,
    crowding: float,
    habits: Habits,
) -> Cube | None:
    """Find room for one more die. A few lean on something or lie on another."""
    fate = rng.random() * (1 if scene.basket else 2.5)
    leaning, stacked = fate < 0.07, 0.07 <= fate < 0.07 + habits.stacking and bool(cubes)
    tilt = np.radians(rng.uniform(17, 45) if leaning else abs(rng.normal(0, 1.5)))
    seed, value, beside = int(rng.integers(1 << 30)), int(rng.integers(1, 7)), rng.random() < 0.3
    for _ in range(25):
        yaw, bearing = rng.uniform(0, 7, 2)
        way = np.array([np.cos(bearing), np.sin(bearing)])
        if stacked:
            below = cubes[rng.integers(len(cubes))]
            rotation = lying(value, yaw, rng.choice([0, 0.25]) * rng.random(), bearing)
            cube = resting(look, seed, tuple(below.centre[:2] + way * rng.uniform(0.1, 0.65)), rotation, size)
            return replace(cube, centre=cube.centre + np.array([0, 0, below.size * 0.97]))
        at = somewhere(rng, scene.view)
        touching = bool(cubes) and rng.random() < (0.7 if leaning else crowding)
        if touching:
            neighbour = cubes[rng.integers(len(cubes))]
            gap = rng.uniform(1, 1.35)
            if rng.random() < 0.35 and not leaning:  # face to face
                side = neighbour.rotation[:, (neighbour.top_axis + rng.integers(1, 3)) % 3]
                way, gap = side[:2] * rng.choice([-1, 1]), rng.uniform(1, 1.1)
                yaw = np.arctan2(side[1], side[0]) + rng.normal(0, 0.04)
            at = tuple(neighbour.centre[:2] + way * gap * (size + neighbour.size) / 2)
        elif leaning and scene.basket:
            at = tuple(-way * (scene.basket.radius * scene.basket.taper - rng.uniform(0.3, 0.7)))
        if leaning and rng.random() < 0.7:  # on an edge, not a corner
            yaw = bearing + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
        cube = resting(look, seed, at, lying(value, yaw, tilt, bearing), size)
        if _fits(scene, cube, habits, beside=beside) and not collides(
            cube, cubes, 0.85 if leaning else 0.985
        ):
            return cube
    return None


def _litter(rng: Generator, scene: Scene, cubes: list[Cube]) -> list[props.Prop]:
    view = scene.view
    litter = [
        props.clutter(rng, somewhere(rng, view)) for _ in range(rng.poisson(0.3 if scene.basket else 2))
    ]
    for _ in range(rng.poisson(1.3 if scene.basket else 0.2)):
        litter.append(props.leaf(rng, somewhere(rng, view), 0.05, rng.uniform(0.4, 1.3)))
        litter.append(props.clipping(rng, somewhere(rng, view), rng.choice([0.03, 1.03])))
    for cube in cubes:
        if rng.random() < (0.05 if scene.basket else 0.015):
            x, y = cube.centre[:2] + rng.normal(0, 0.2, 2)
            litter.append(props.leaf(rng, (x, y), cube.corners[:, 2].max() + 0.04, rng.uniform(0.7, 1.6)))
    if rng.random() < 0.14:
        height = min(view.distance * 0.35, max(1.3, scene.basket.height + 0.1 if scene.basket else 0))
        size = rng.uniform(0.8, 1.5) if scene.basket else rng.uniform(1, 4.5)
        litter.append(
            props.hand(int(rng.integers(1 << 30)), somewhere(rng, view), rng.uniform(0, 7), height, size)
        )
    return litter


def random_throw(
    rng: Generator, rig: Scene, count: int, kit: DiceStyle | None = None, habits: Habits | None = None
) -> Scene:
    """The rig in new light, with up to `count` dice and some litter. With no `kit`, they look anyhow."""
    wooden = rng.random() < (0.85 if rig.basket else 0.25)
    look, mixed = random_look(rng, wooden=wooden), rng.random() < (0.15 if rig.basket else 0.4)
    if rng.random() < 0.15 and np.mean(look.pip) < 0.05:  # dice as like their floor as can be
        floor = (rig.basket.floor if rig.basket else rig.ground).colours[-1]
        look = replace(look, body=shade(floor, rng.uniform(0.6, 1))) if np.mean(floor) > 0.25 else look
    if kit:
        look, mixed = kit, False
    crowding = rng.uniform(0, 0.9)
    cubes: list[Cube] = []
    for _ in range(count):
        size = rng.uniform(0.8, 1.15) if mixed and not rig.basket else 1.0
        own = random_look(rng, wooden=wooden) if mixed else look
        if cube := _land(rng, rig, cubes, own, size, crowding, habits or Habits()):
            cubes.append(cube)
    light = random_light(rng, pick(rng, DAYS if rig.basket else _ROOMS))
    litter = tuple(_litter(rng, rig, cubes))
    return replace(rig, light=light, film=random_film(rng), cubes=tuple(cubes), props=litter)
