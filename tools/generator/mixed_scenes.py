"""Draws the scenes that the networks learn from: every place, kit, light and camera, mixed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.generator.hard_cases import awkward_rig, growth, home_made, party_light, sunk, things
from tools.generator.stacks import with_a_stack
from tools.generator.throws import DAYS, Habits, pick, random_throw, somewhere
from vision.simulation import props, yard_props
from vision.simulation.dice import Cube, DiceStyle, random_look
from vision.simulation.light import Lamp, random_light
from vision.simulation.scene import Scene
from vision.simulation.surfaces import hsv, random_surface, shade

PLACES = {
    "lawn": 6,
    "bucket": 1.2,
    "tripod": 1.5,
    "tray": 1.3,
    "basket": 4,
    "table": 6,
    "low": 3,
    "junk": 1.6,
}
INDOORS = ("table", "low", "junk")
_KITS = {"usual": 14, "logo": 3, "straight": 1.5, "unpainted": 1.2, "faded": 1.2, "muddy": 0.8, "worn": 2}
_TABLE_KITS = {"pale": 0.8, "brass": 1.2, "bold": 2}
_LOWEST_DEGREES = 68  # from the vertical, at any one die


def random_kit(rng: Generator, *, indoors: bool) -> DiceStyle:
    """The look of one set of dice."""
    look = random_look(rng, wooden=rng.random() < (0.22 if indoors else 0.85))
    kind = pick(rng, _KITS | _TABLE_KITS if indoors else _KITS)
    if not indoors and rng.random() < 0.5:  # most wood is planed smoother than this
        look = replace(look, grain=look.grain * 0.5, knots=look.knots * 0.6)
    if kind == "worn":
        return replace(look, wear=rng.uniform(0.25, 0.6), wobble=rng.uniform(0, 0.012))
    if kind == "pale":
        body = hsv(rng.uniform(0, 360), rng.uniform(0, 0.35), rng.uniform(0.65, 0.95))
        pip = shade(body, rng.choice([rng.uniform(0.45, 0.75), rng.uniform(1.4, 2.2)]))
        return replace(look, body=body, pip=pip, grain=0.0, knots=0.0, one_colour=None)
    if kind == "brass":
        body = hsv(rng.uniform(10, 35), rng.uniform(0.4, 0.8), rng.uniform(0.22, 0.48))
        pip = hsv(rng.uniform(35, 52), rng.uniform(0.2, 0.6), rng.uniform(0.6, 0.95))
        return replace(
            look, body=body, pip=pip, grain=rng.uniform(0.05, 0.4), knots=0.0, scorch=0.0, see_through=0.0,
            ball_radius=rng.uniform(0.67, 0.8), pip_spacing=rng.uniform(0.18, 0.24), one_colour=None,
            pip_radius=rng.uniform(0.05, 0.085), pip_gloss=rng.random(), gloss=rng.uniform(0.05, 0.5),
        )  # fmt: skip
    if kind == "bold":  # large pips on a die that is nearly a ball
        spacing = rng.uniform(0.21, 0.27)
        return replace(
            look, ball_radius=rng.uniform(0.67, 0.76), pip_spacing=spacing, pip_gloss=rng.random() ** 2,
            pip_radius=spacing * rng.uniform(0.4, 0.5), edge_radius=rng.uniform(0.03, 0.14),
        )  # fmt: skip
    return home_made(rng, look, kind)


def _camera(rng: Generator, rig: Scene, place: str) -> Scene:
    view = replace(rig.view, die_px=rig.view.die_px * 0.9)
    if view.squeeze < 1:  # as far as a wide picture that is saved as a square
        view = replace(view, squeeze=rng.uniform(0.5, 0.9))
    if place == "lawn":
        tilt = np.radians(rng.uniform(20, 64) if rng.random() < 0.75 else abs(rng.normal(0, 14)))
        view = replace(view, tilt=tilt, distance=rng.uniform(14, 34))
        grass = replace(rig.ground, zoom=rng.uniform(25, 75), pile=rng.uniform(0, 0.4))
        if rng.random() < 0.2:  # a patio or a deck
            grass = random_surface(rng, pick(rng, {"planks": 2, "tiles": 1, "speckle": 2}))
        return replace(rig, view=view, ground=grass)
    if place == "low":
        view = replace(view, tilt=np.radians(rng.uniform(33, 63)), distance=max(10, view.distance))
    return replace(rig, view=view)


def _with_glare(rng: Generator, scene: Scene) -> Scene:
    """Varnished dice that mirror the sun into the camera."""
    x, y, z = scene.view.axes[2] + rng.normal(0, 0.12, 3)
    sun = Lamp(np.arctan2(-y, -x), np.arctan2(z, np.hypot(x, y)), (4.0, 4.0, 4.0))
    gloss = rng.uniform(0.2, 1.5)
    cubes = tuple(replace(cube, look=replace(cube.look, gloss=gloss)) for cube in scene.cubes)
    return replace(scene, cubes=cubes, light=replace(scene.light, lamps=(sun,), shine=rng.uniform(30, 200)))


def _undergrowth(rng: Generator, scene: Scene) -> list[props.Prop]:
    """Weeds and stones seen close up."""
    view = scene.view
    clover = [yard_props.clover(rng, somewhere(rng, view), 25, 0.5) for _ in range(3)]
    grown = [replace(each, parts=tuple((s * rng.uniform(3, 5), c) for s, c in each.parts)) for each in clover]
    return grown + [props.leaf(rng, somewhere(rng, view), 0.1, rng.uniform(0.6, 2)) for _ in range(8)]


def _finished(rng: Generator, look: DiceStyle) -> DiceStyle:
    """On turned or worn dice, the flats take polish and dirt otherwise than the edges do."""
    is_two_toned = rng.random() < (0.5 if look.ball_radius < 0.8 else 0.12)
    return replace(look, face_shade=np.exp(rng.normal(0, 0.3))) if is_two_toned else look


def _with_logo_shown(rng: Generator, cube: Cube) -> Cube:
    is_shown = cube.look.logo is not None and rng.random() < 0.35
    return replace(cube, look=replace(cube.look, logo_value=cube.value)) if is_shown else cube


def _throw(rng: Generator, rig: Scene, place: str, count: int) -> Scene:
    indoors = place in INDOORS
    habits = Habits(_LOWEST_DEGREES, 0.12 if place == "bucket" else 0.02)
    scene = random_throw(rng, rig, count, _finished(rng, random_kit(rng, indoors=indoors)), habits)
    cubes = scene.cubes
    if rng.random() < (0.6 if indoors else 0.25):  # a mixed set, which also teaches more for each scene
        kits = [_finished(rng, random_kit(rng, indoors=indoors)) for _ in range(3)]
        cubes = tuple(replace(cube, look=kits[rng.integers(3)]) for cube in cubes)
    scene = replace(scene, cubes=tuple(_with_logo_shown(rng, cube) for cube in cubes))
    litter = list(scene.props)
    if place == "lawn":
        scene = replace(scene, light=random_light(rng, pick(rng, DAYS)))
        if rig.ground.kind == "grass":
            scene = replace(scene, cubes=tuple(sunk(rng, cube) for cube in scene.cubes))
            litter = growth(rng, scene) + [prop for prop in litter if prop.is_hand or rng.random() < 0.3]
    if rng.random() < (0.1 if indoors else 0.45):
        scene = with_a_stack(rng, scene)
    if rig.basket is None:
        litter += things(rng, scene, rng.poisson(9 if place == "junk" else 0.5))
    if place == "junk" and rng.random() < 0.25:
        litter = _undergrowth(rng, scene) + litter[:3]
    if not indoors and rng.random() < (0.14 if place == "lawn" else 0.03):
        above = min(rig.view.distance * 0.2, rig.basket.height + 0.2 if rig.basket else 1.6)
        at, stride = somewhere(rng, rig.view), rng.uniform(-1, 1)
        litter.append(yard_props.person(int(rng.integers(1 << 30)), at, rng.uniform(0, 7), stride, above))
    scene = replace(scene, props=tuple(litter))
    fate = rng.random()
    if fate < 0.05:
        return replace(scene, light=party_light(rng))
    return _with_glare(rng, scene) if fate < 0.08 else scene


def training_scenes(rng: Generator, side: int) -> Iterator[Scene]:
    """Endless scenes of `side` pixels square, two on each rig."""
    while True:
        place = pick(rng, PLACES)
        rig = _camera(rng, awkward_rig(rng, side, side, place), place)
        for _ in range(2):
            yield _throw(rng, rig, place, int(rng.integers(2) if place == "junk" else rng.integers(4, 11)))
