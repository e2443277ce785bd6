"""Dice as rounded cubes, traced ray by ray, with grain, knots and drilled pips."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Point
from vision.pip_layouts import PIP_PLACES
from vision.simulation.camera import Layers, View, turn
from vision.simulation.logos import logo_ink
from vision.simulation.surfaces import Colour, hsv, shade, wood_colour

# The values on the positive and negative side of each of the die's own axes.
FACE_VALUES = np.array([[1, 6], [2, 5], [3, 4]])
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
_STRAIGHT_PLACES = {2: ((0, -1), (0, 1)), 3: ((0, -1), (0, 0), (0, 1))}
_FLAT = 0.998  # the cosine between a surface and its face's axis, from which it is not rounded
_MUD = np.array([[0.25], [0.33], [0.42]], np.float32)  # the light that it lets through


@dataclass(frozen=True)
class DiceStyle:
    """What the dice of one set have in common."""

    body: Colour
    pip: Colour
    pip_radius: float = 0.09
    pip_spacing: float = 0.26
    six_narrowing: float = 1.0
    one_growth: float = 1.0
    one_colour: Colour | None = None
    dimple: float = 0.4
    scorch: float = 0.0
    edge_radius: float = 0.06
    ball_radius: float = 0.87  # under 0.866, the corners are turned off on a lathe
    grain: float = 0.4
    knots: float = 0.3
    gloss: float = 0.05
    pip_gloss: float = 0.0
    see_through: float = 0.0
    face_shade: float = 1.0  # how bright the flat of a face is, beside the rounded parts
    straight: tuple[int, ...] = ()  # the two or three, if its pips lie side by side and not corner to corner
    two_narrowing: float = 1.0
    has_red_four: bool = False  # it takes the one's colour
    wobble: float = 0.0  # how far off a pip drilled by hand is, in die sides
    mud: float = 0.0
    wear: float = 0.0  # the most paint that a pip may have lost, from 0 to 1
    logo: int | None = None  # its seed
    logo_value: int = 1


@dataclass(frozen=True, eq=False)
class Cube:
    """One die somewhere in the scene. `seed` fixes its grain and knots."""

    look: DiceStyle
    seed: int
    centre: Array
    rotation: Array  # columns are the die's own axes
    size: float = 1.0

    @cached_property
    def top_axis(self) -> int:
        return int(np.argmax(np.abs(self.rotation[2])))

    @cached_property
    def up(self) -> Array:
        """The direction in which the top face points."""
        axis = self.rotation[:, self.top_axis]
        return axis * np.sign(axis[2])

    @property
    def value(self) -> int:
        return int(FACE_VALUES[self.top_axis, int(self.rotation[2, self.top_axis] < 0)])

    @cached_property
    def corners(self) -> Array:
        return self.centre + _CORNERS @ self.rotation.T * self.size

    def on_top(self, places: Array) -> Array:
        """Turn places on the top face, measured from its middle, into places in the scene."""
        sides = self.rotation[:, [(self.top_axis + 1) % 3, (self.top_axis + 2) % 3]]
        return self.centre + (self.up / 2 + places @ sides.T) * self.size

    def pips(self, value: int) -> Array:
        """Where one face's pips are, in die sides from its middle."""
        look = self.look
        places = (_STRAIGHT_PLACES if value in look.straight else PIP_PLACES)[value]
        narrowing = {2: (1, look.two_narrowing), 6: (look.six_narrowing, 1)}.get(value, (1, 1))
        spaced = np.array(places) * narrowing * look.pip_spacing
        if look.wobble:
            spaced += np.random.default_rng([self.seed, value]).normal(0, look.wobble, spaced.shape)
        return spaced

    def top_pips(self) -> Array:
        return self.on_top(self.pips(self.value))


def lying(value: int, yaw: float, tilt: float = 0.0, tilt_towards: float = 0.0) -> Array:
    """The rotation of a die that shows `value`."""
    axis, below = np.argwhere(value == FACE_VALUES)[0]
    upright = np.roll(np.eye(3), 2 - axis, 0)
    if below:
        upright = turn((1, 0, 0), np.pi) @ upright
    hinge = (-np.sin(tilt_towards), np.cos(tilt_towards), 0.0)
    return turn(hinge, tilt) @ turn((0, 0, 1), yaw) @ upright


def resting(look: DiceStyle, seed: int, at: Point, rotation: Array, size: float = 1.0) -> Cube:
    """A die whose lowest point touches the ground."""
    return Cube(look, seed, np.array([*at, np.abs(rotation[2]).sum() * size / 2]), rotation, size)


def random_look(rng: Generator, *, wooden: bool) -> DiceStyle:
    style = rng.random()
    if wooden and style < 0.7:
        body = wood_colour(rng)
    elif not wooden and style < 0.55:
        body = hsv(rng.uniform(25, 70), rng.uniform(0, 0.6) ** 2, rng.uniform(0.8, 0.98))
    elif style < 0.85:
        body = hsv(rng.uniform(0, 360), rng.uniform(0.4, 1), rng.uniform(0.3, 0.95))
    else:
        body = hsv(rng.uniform(0, 40), rng.uniform(0, 0.6), rng.uniform(0.08, 0.45))
    brightness = np.dot(body, (0.11, 0.59, 0.3))
    light_pips = brightness < rng.uniform(0.06, 0.3)
    if light_pips:
        pip = hsv(rng.uniform(30, 60), rng.uniform(0, 0.7) ** 3, rng.uniform(0.8, 1))
    elif rng.random() < 0.12 and brightness > 0.35:
        pip = hsv(rng.uniform(0, 360), rng.uniform(0.7, 1), rng.uniform(0.3, 0.7))
    else:
        pip = shade(
            hsv(rng.uniform(0, 40), rng.uniform(0, 0.6), 1),
            brightness * (0.1 + 0.36 * rng.random() ** 1.5) ** 2,
        )
    ball = rng.uniform(0.68, 0.8) if rng.random() < (0.2 if wooden else 0.6) else 0.87
    spacing = rng.uniform(0.2, 0.25 if ball < 0.73 else 0.31)
    big_one = rng.random() < 0.15
    return DiceStyle(
        body=body,
        pip=pip,
        pip_radius=min(rng.uniform(0.058, 0.125), spacing * rng.uniform(0.42, 0.49)),
        pip_spacing=spacing,
        six_narrowing=rng.choice([1, rng.uniform(0.78, 1)]),
        one_growth=rng.uniform(1.1, 1.9) if big_one else 1.0,
        one_colour=hsv(0, 0.9, 0.7) if big_one and not light_pips and rng.random() < 0.4 else None,
        dimple=rng.choice([0, rng.uniform(0.2, 0.95), rng.uniform(0.2, 0.95)]),
        scorch=rng.uniform(0, 0.7) if wooden and not light_pips and rng.random() < 0.3 else 0.0,
        edge_radius=0.015 + 0.19 * rng.random() ** 1.7,
        ball_radius=ball,
        grain=rng.uniform(0.05, 0.6) if wooden else 0.0,
        knots=rng.uniform(0.1, 0.9) if wooden else 0.0,
        gloss=rng.uniform(0, 0.5) ** 2 if wooden else rng.uniform(0.05, 1),
        pip_gloss=rng.random() ** 3 * 0.7,
        see_through=rng.uniform(0.3, 1) if light_pips and not wooden and style < 0.72 else 0.0,
    )


def _length(vectors: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + 1e-7


def _surface(look: DiceStyle, points: Array) -> tuple[Array, Array]:
    """The distance from each point to the die, and the direction away from it."""
    flat = 0.5 - look.edge_radius
    beyond = points - np.clip(points, -flat, flat)
    length = _length(beyond)
    distance, normal = length - look.edge_radius, beyond / length
    if look.ball_radius < 0.866:
        radius = _length(points)
        turned = radius - look.ball_radius > distance
        distance = np.where(turned, radius - look.ball_radius, distance)
        normal = np.where(turned, points / radius, normal)
    return distance, normal


def _trace(look: DiceStyle, eye: Array, rays: Array) -> tuple[Array, Array, Array]:
    """Which rays hit a die at the origin, where, and the surface's direction there."""
    step = 1 / np.where(rays == 0, 1e-9, rays)
    middle, half = -eye * step, np.abs(step) / 2
    near = (middle - half).max(0)
    hit = np.flatnonzero(near < (middle + half).min(0))
    rays = rays[:, hit]
    points = eye + rays * near[hit]
    for _ in range(3):  # Newton's method is safe from outside a convex shape
        distance, normal = _surface(look, points)
        points += rays * (distance / np.maximum(-np.einsum("ij,ij->j", normal, rays), 0.15))
    distance, normal = _surface(look, points)
    on = np.flatnonzero(distance < 0.008)
    return hit[on], points[:, on], normal[:, on]


def _body(cube: Cube, points: Array) -> Array:
    look, rng = cube.look, np.random.default_rng(cube.seed)
    colour = np.array(look.body, np.float32)[:, None] * rng.uniform(0.8, 1.1)
    waves = np.sin(rng.normal(0, 4, (3, 3)).astype(np.float32) @ points + rng.uniform(0, 6))
    if look.mud:
        splashes = np.sin(rng.normal(0, 9, (5, 3)).astype(np.float32) @ points + rng.uniform(0, 6, (5, 1)))
        colour = colour * (1 - (1 - _MUD) * np.clip(splashes.sum(0) * 1.5 - 1.5, 0, 1.4) * look.mud)
    if look.see_through:
        glints = np.sin(rng.normal(0, 11, (2, 3)).astype(np.float32) @ points).prod(0)
        return colour * (1 + look.see_through * (0.4 * waves[0] + 0.9 * glints**3 - 0.2)).clip(0.1)
    if not look.grain:
        return colour * (1 + 0.03 * waves[0])
    trunk = turn(np.eye(3)[rng.integers(3)], np.pi / 2) @ turn((1, 0, 0), rng.normal(0, 0.2))
    across = trunk[:2].astype(np.float32) @ points - rng.normal(0, 0.8, (2, 1)).astype(np.float32)
    rings = (_length(across) + 0.015 * waves.sum(0)) * rng.uniform(5, 15)
    stain = look.grain * (0.5 + 0.5 * np.sin(2 * np.pi * rings)) ** rng.uniform(1, 4)
    stain += look.grain * 0.15 * (1 + waves[0] * waves[1])
    # Stains in wood are brown: they take more blue than red.
    stain = np.maximum(stain, _knots(look, points, rng))
    return colour * np.clip(1 - stain, 0.05, 1) ** np.array([[1.4], [1.1], [0.75]], np.float32)


def _knots(look: DiceStyle, points: Array, rng: Generator) -> Array:
    """Knots as large as pips and often where a pip could be, but never quite as dark."""
    stain = np.zeros(points.shape[1], np.float32)
    contrast = look.pip[1] / look.body[1]
    darkest = 0.9 if contrast > 1 else float(np.clip(0.93 - 2.2 * contrast, 0.5, 0.9))
    for axis, side, _ in product(range(3), (-0.5, 0.5), range(2)):
        if rng.random() > look.knots * 0.45:
            continue
        spread = look.pip_spacing * rng.choice([0, 1]) * rng.integers(-1, 2, (3, 1))
        middle = (
            spread + rng.normal(0, 0.05, (3, 1)) if rng.random() < 0.45 else rng.uniform(-0.42, 0.42, (3, 1))
        )
        middle[axis] = side
        radii = rng.uniform(0.04, 0.1) * rng.uniform(0.75, 1.35, (3, 1))
        out = _length((points - middle.astype(np.float32)) / radii.astype(np.float32))
        clear = (1 - darkest * rng.random() ** 0.3) * (
            1 + rng.uniform(0, 0.8) * np.cos(out * rng.uniform(3, 9)) ** 2
        )
        halo = rng.uniform(0, 0.3) * np.exp(-out * out / 5)
        stain = np.maximum(
            stain, np.maximum(halo, np.clip((1.1 - out) * rng.uniform(3, 7), 0, 1) * (1 - clear))
        )
    return stain


def _drill(cube: Cube, points: Array, normal: Array, colour: Array, pixel: float) -> tuple[Array, Array]:
    """Colour and gloss with the pips painted. Bends `normal` in place where they are hollow."""
    look, each = cube.look, np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    value = FACE_VALUES[axis, (points[axis, each] < 0).astype(int)]
    first, second = (axis + 1) % 3, (axis + 2) % 3
    u, v = points[first, each], points[second, each]
    one = value == 1
    emblazoned = (value == look.logo_value) & (look.logo is not None)
    ink = logo_ink(look.logo, u, v, pixel) if look.logo is not None and emblazoned.any() else 0
    paint_left = np.ones_like(u)
    for face in np.flatnonzero(np.bincount(value)).tolist():
        on, pips = value == face, cube.pips(face)
        nearest = ((u[on] - pips[:, :1]) ** 2 + (v[on] - pips[:, 1:]) ** 2).argmin(0)
        u[on] -= pips[nearest, 0]
        v[on] -= pips[nearest, 1]
        if look.wear:
            paint_left[on] = (
                1 - look.wear * np.random.default_rng([cube.seed, face, 1]).random(6)[nearest] ** 2
            )
    radius = np.where(one, look.one_growth, 1) * look.pip_radius
    out = np.where(emblazoned, 9, np.hypot(u, v))
    cover = np.clip((radius - out) / pixel + 0.5, 0, 1)
    if look.scorch:
        colour = colour * (1 - look.scorch * np.clip(1.5 - out / radius, 0, 1))
    hollow = cover * look.dimple / radius
    normal[first, each] -= u * hollow
    normal[second, each] -= v * hollow
    normal /= _length(normal)
    cover = np.where(emblazoned, ink, cover * paint_left)
    red = one | ((value == 4) & look.has_red_four)
    paint = np.where(red, *(np.array(c)[:, None] for c in (look.one_colour or look.pip, look.pip)))
    return colour + (paint - colour) * cover, look.gloss + look.pip_gloss * cover


def draw_cube(layers: Layers, view: View, cube: Cube, owner: int) -> None:
    window = view.window(view.project(cube.corners))
    if window is None:
        return
    rays = view.rays[:, window[0], window[1]]
    rotation = cube.rotation.astype(np.float32)
    eye = ((view.position - cube.centre) @ rotation / cube.size).astype(np.float32)[:, None]
    hit, points, normal = _trace(cube.look, eye, rotation.T @ rays.reshape(3, -1))
    place = rotation @ points * cube.size + cube.centre[:, None]
    rows, columns = np.divmod(hit, rays.shape[2])
    pixels = (rows + window[0].start) * view.width + columns + window[1].start
    seen = np.flatnonzero(place[2] > layers.place[2].ravel()[pixels])
    pixels, points, normal, place = pixels[seen], points[:, seen], normal[:, seen], place[:, seen]
    shading = np.where(np.abs(normal).max(0) > _FLAT, np.float32(cube.look.face_shade), np.float32(1))
    colour, gloss = _drill(cube, points, normal, _body(cube, points) * shading, 1 / view.die_px / cube.size)
    layers.colour.reshape(3, -1)[:, pixels] = colour
    layers.normal.reshape(3, -1)[:, pixels] = rotation @ normal
    layers.place.reshape(3, -1)[:, pixels] = place
    layers.openness.ravel()[pixels] = np.clip(0.55 + 0.45 * place[2] / cube.size, 0, 1)
    layers.gloss.ravel()[pixels] = gloss
    layers.owner.ravel()[pixels] = owner
