"""A whole scene, its picture, and the truth about each die in it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.simulation.basket import Basket, draw_stage
from vision.simulation.camera import View
from vision.simulation.dice import Cube, draw_cube
from vision.simulation.light import Caster, Light, illuminate
from vision.simulation.props import Prop, draw_prop
from vision.simulation.sensor import Sensor, expose
from vision.simulation.surfaces import Surface

FIRST_PROP = 32  # owners below this are dice, counted from 1
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_PIP_ZONE = np.stack(np.meshgrid(*[np.linspace(-0.33, 0.33, 9)] * 2), -1).reshape(-1, 2)


@dataclass(frozen=True)
class Scene:
    view: View
    ground: Surface
    basket: Basket | None
    light: Light
    film: Sensor
    cubes: tuple[Cube, ...] = ()
    props: tuple[Prop, ...] = ()


@dataclass(frozen=True)
class Truth:
    """One die's top face as it appears in the picture, in pixels."""

    centre: Array
    size: float
    value: int
    pips: Array
    visible: float  # the share of the face, where pips can be, that nothing hides
    slant: Array  # the sine of the angle between the face and the camera, along x and y
    lean_degrees: float
    stacked: bool
    is_odd: bool  # a logo stands in place of the pips


def render(scene: Scene) -> tuple[Picture, Array]:
    """The picture before sensor noise, and the owner of each of its pixels."""
    layers = draw_stage(scene.view, scene.ground, scene.basket).copy()
    casters: list[Caster] = []
    for owner, cube in enumerate(scene.cubes, 1):
        draw_cube(layers, scene.view, cube, owner)
        rounding = min(0.97, cube.look.ball_radius / 0.8) - cube.look.edge_radius * 0.4
        casters.append((owner, [cube.centre + (cube.corners - cube.centre) * rounding]))
    for owner, prop in enumerate(scene.props, FIRST_PROP):
        draw_prop(layers, scene.view, prop, owner)
        if not prop.is_thin:
            casters.append((owner, prop.polygons()))
    light = illuminate(layers, scene.view, scene.light, scene.basket, casters)
    return expose(light, scene.film, (layers.owner > 0) & (layers.owner < FIRST_PROP)), layers.owner


def slant_of(view: View, cube: Cube) -> Array:
    towards = view.position - cube.on_top(np.zeros(2))
    towards /= np.linalg.norm(towards)
    right = view.axes[0] - towards * (view.axes[0] @ towards)
    right /= np.linalg.norm(right)
    return np.array([cube.up @ right, cube.up @ np.cross(towards, right)])


def truths(scene: Scene, owners: Array) -> list[Truth]:
    view, found = scene.view, []
    for owner, cube in enumerate(scene.cubes, 1):
        x, y = np.rint(view.project(cube.on_top(_PIP_ZONE))).astype(int).T
        framed = (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        face = view.project(cube.on_top(_SQUARE)).astype(np.float32)
        found.append(
            Truth(
                centre=view.project(cube.on_top(np.zeros(2))),
                size=float(np.sqrt(cv2.contourArea(face))),
                value=cube.value,
                pips=view.project(cube.top_pips()),
                visible=float((owners[y[framed], x[framed]] == owner).sum() / len(x)),
                slant=slant_of(view, cube),
                lean_degrees=float(np.degrees(np.arccos(min(1.0, cube.up[2])))),
                stacked=bool(cube.corners[:, 2].min() > 0.5),
                is_odd=cube.look.logo is not None and cube.value == cube.look.logo_value,
            )
        )
    return found
