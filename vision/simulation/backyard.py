"""A simulated basket in which things happen: hands, throws, clouds and knocks.

Each method queues the frames of one event, and `frames` draws them as they are asked for.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture, Point
from vision.simulation import props
from vision.simulation.basket import Basket
from vision.simulation.camera import View, turn
from vision.simulation.collisions import collides, is_inside
from vision.simulation.dice import Cube, DiceStyle, lying, resting
from vision.simulation.light import Lamp, Light
from vision.simulation.scene import Scene, render
from vision.simulation.sensor import Sensor, add_noise
from vision.simulation.surfaces import Surface, hsv, shade
from vision.sources.base import Frame, Source

FPS = 10
PINE = DiceStyle(hsv(36, 0.3, 0.93), hsv(25, 0.5, 0.14), grain=0.22, knots=0.15, edge_radius=0.07)


def garden() -> Scene:
    """A wicker basket on a lawn, on a sunny afternoon."""
    straw = (hsv(22, 0.75, 0.16), hsv(32, 0.58, 0.7))
    weave = Surface("weave", 1003, straw, 38)
    basket = Basket(
        4.0, 1.5, weave, weave, Surface("weave", 1005, straw), 0.82, 0.36, coiled_floor=True, handles=True
    )
    lawn = Surface("grass", 1001, (hsv(110, 0.7, 0.16), hsv(88, 0.62, 0.58)), 50, 0.7)
    light = Light((1.1, 1, 0.95), (Lamp(4.0, 1.05, (1.2, 1.4, 1.55)),))
    return Scene(
        View(640, 448, 42, 15, (262, 226), 0.06), lawn, basket, light, Sensor(brightness=0.2, noise=1.2)
    )


@dataclass(frozen=True, eq=False)
class Shot:
    scene: Scene
    blurred: tuple[Cube, ...] = ()
    dimming: float = 1.0  # before the camera's exposure has caught up


class Backyard(Source):
    def __init__(self, seed: int = 0, rig: Scene | None = None, look: DiceStyle = PINE) -> None:
        self.rng: Generator = np.random.default_rng(seed)
        self._noise = np.random.default_rng(seed + 1)
        self.rig, self.look = rig or garden(), look
        self.dice: list[Cube] = []
        self.beside: list[Cube] = []
        self._litter: list[props.Prop] = []
        self._shots: deque[Shot] = deque()
        self._drawn: tuple[Shot, Picture] | None = None
        self._count = 0
        self._show()

    @property
    def basket(self) -> Basket:
        assert self.rig.basket
        return self.rig.basket

    @property
    def is_busy(self) -> bool:
        return bool(self._shots)

    def showing(self, *values: int) -> list[Cube]:
        """Different dice in the basket with these faces, as far as there are any."""
        found: list[Cube] = []
        for value in values:
            found += [die for die in self.dice if die.value == value and die not in found][:1]
        return found

    def frames(self) -> Iterator[Frame]:
        while True:
            yield self.next_frame()

    def queued_frames(self) -> Iterator[Frame]:
        while self._shots:
            yield self.next_frame()

    def queued_shots(self) -> list[Shot]:
        """Take the queue without drawing it."""
        shots, self._shots = list(self._shots), deque()
        return shots

    def last_picture(self) -> Picture:
        """Skip to the end of all that is queued."""
        self._shots = deque(list(self._shots)[-1:])
        return self.next_frame().picture

    def next_frame(self) -> Frame:
        if self._shots:
            shot = self._shots.popleft()
            if self._drawn is None or shot is not self._drawn[0]:
                self._drawn = shot, _develop(shot)
        assert self._drawn
        self._count += 1
        return Frame(add_noise(self._drawn[1], self.rig.film, self._noise), self._count / FPS)

    def _show(
        self,
        seconds: float = 1 / FPS,
        *,
        flying: Sequence[Cube] = (),
        visitors: Sequence[props.Prop] = (),
        dimming: float = 1.0,
    ) -> None:
        held = (*self._litter, *visitors)
        scene = replace(self.rig, cubes=(*self.dice, *self.beside, *flying), props=held)
        self._shots += [Shot(scene, tuple(flying), dimming)] * max(1, round(seconds * FPS))

    def wait(self, seconds: float = 0.7) -> None:
        self._show(seconds)

    def _cube(self, value: int, at: Point | Array, lean: float = 0.0) -> Cube:
        bearing = self.rng.uniform(0, 7)
        rotation = lying(value, bearing if lean else self.rng.uniform(0, 7), lean, bearing)
        return resting(self.look, int(self.rng.integers(1 << 30)), (at[0], at[1]), rotation)

    def _room_inside(self, value: int, lean: float = 0.0, near: Cube | None = None) -> Cube:
        for attempt in range(3000):
            at = self.basket.centre + self.rng.uniform(-1, 1, 2) * self.basket.radius
            if near:
                bearing = self.rng.uniform(0, 7)
                at = near.centre[:2] + np.array([np.cos(bearing), np.sin(bearing)]) * (0.4 + attempt / 300)
            cube = self._cube(value, at, lean)
            if is_inside(cube, self.basket) and not collides(cube, self.dice, 1.03):
                return cube
        raise ValueError("the basket is full")

    def _room_beside(self, value: int) -> Cube | None:
        view = self.rig.view
        for _ in range(400):
            cube = self._cube(value, self.basket.centre + self.rng.uniform(-1.7, 1.7, 2) * self.basket.radius)
            corners = view.project(cube.corners)
            framed = corners.min() > 4 and (corners.max(0) < (view.width - 4, view.height - 4)).all()
            out = self.basket.reach(*cube.centre[:2, None])[0] - self.basket.radius
            if framed and 1.3 + self.basket.height * 0.2 < out < 2.8 and not collides(cube, self.beside, 1.2):
                return cube
        return None

    def _tumble(self, cubes: Sequence[Cube]) -> None:
        basket = self.basket
        self._fly(cubes, np.array([basket.centre[0] - basket.radius * 0.3, basket.radius * 0.7, 3.0]))

    def _fly(self, cubes: Sequence[Cube], start: Array) -> None:
        axes = [axis / np.linalg.norm(axis) for axis in self.rng.normal(size=(len(cubes), 3))]
        for left in (0.8, 0.4, 0.15):
            flying = [
                replace(
                    cube,
                    centre=cube.centre + (start - cube.centre) * left,
                    rotation=turn(axis, left * 6) @ cube.rotation,
                )
                for cube, axis in zip(cubes, axes, strict=True)
            ]
            self._show(flying=flying)

    def throw(
        self,
        *values: int,
        leaning: int = 0,
        bouncing: int = 0,
        knocking: tuple[Cube, int] | None = None,
        pause_s: float = 0.7,
    ) -> list[Cube]:
        """The last `leaning` dice lean, and `bouncing` more end up outside. `knocking` turns a die over."""
        if knocking:
            self.dice.remove(knocking[0])
            self.dice.append(turned := self._room_inside(knocking[1], near=knocking[0]))
        lying_before = list(self.dice)
        for number, value in enumerate(values):
            self.dice.append(self._room_inside(value, 0.58 * (number >= len(values) - leaning)))
        thrown, landed = self.dice[len(lying_before) :], self.dice
        out = [cube for _ in range(bouncing) if (cube := self._room_beside(int(self.rng.integers(1, 7))))]
        self.dice = [knocking[0] if knocking and die is turned else die for die in lying_before]
        self._tumble(thrown + out)
        self.dice, self.beside = landed, self.beside + out
        self.wait(pause_s)
        return thrown

    def _hand(self, at: Point | Array, reach: float = 1.0) -> tuple[props.Prop, ...]:
        """The hand, and then whatever of its owner is in view."""
        angle = 1.2
        back = (1 - reach) * self.basket.radius * 1.3
        place = (at[0] + np.cos(angle) * back, at[1] + np.sin(angle) * back)
        return (props.hand(7, place, angle, self.basket.height + 0.6, 1.15),)

    def reach_in(self, pause_s: float = 0.2, over: Cube | None = None) -> None:
        at = over.centre[:2] if over else self.basket.centre
        self._show(visitors=self._hand(at, 0.5))
        self._show(pause_s, visitors=self._hand(at))

    def _withdraw(self, carrying: Sequence[Cube] = ()) -> None:
        visitors = self._hand(self.basket.centre, 0.5)
        x, y = visitors[0].at
        lifted = [
            replace(cube, centre=np.array([x + n * 0.8 - 1, y, 1.4])) for n, cube in enumerate(carrying)
        ]
        self._show(flying=lifted, visitors=visitors)

    def take_nothing(self, pause_s: float = 1.0) -> None:
        self.reach_in(pause_s, self.dice[0] if self.dice else None)
        self._withdraw()
        self.wait()

    def pick_up(
        self, cubes: Sequence[Cube] | None = None, *, aside: Sequence[int] = (), pause_s: float = 0.5
    ) -> None:
        """Take dice, or all of them. Dice with the faces `aside` are then put beside the basket."""
        cubes = self.dice + self.beside if cubes is None else list(cubes)
        if cubes:
            self.reach_in(0.1, cubes[0])
            self.dice = [die for die in self.dice if die not in cubes]
            self.beside = [die for die in self.beside if die not in cubes]
            self._withdraw(cubes)
        for value in aside:
            if cube := self._room_beside(value):
                self.beside.append(cube)
        self.wait(pause_s)

    def push_aside(self, keepers: Sequence[Cube], *, outside: bool = False) -> None:
        """Move the keepers one by one, in the basket or out of it, and then take the rest."""
        others = [die for die in self.dice if die not in keepers]
        self.reach_in(0.1, keepers[0])
        for cube in keepers:
            self._show(visitors=self._hand(cube.centre))
            put = self._room_beside(cube.value) if outside else self._room_inside(cube.value)
            put = replace(put or self._room_inside(cube.value), seed=cube.seed)
            self.dice.remove(cube)
            halfway = replace(cube, centre=(cube.centre + put.centre) / 2)
            self._show(flying=[halfway], visitors=self._hand(halfway.centre))
            (self.dice if is_inside(put, self.basket) else self.beside).append(put)
            self._show(visitors=self._hand(put.centre))
        for cube in others:
            self._show(visitors=self._hand(cube.centre))
        self.dice = [die for die in self.dice if die not in others]
        self._withdraw(others)
        self.wait(0.5)

    def put_back(self) -> None:
        """Drop the dice that lie beside the basket into it."""
        values, self.beside = [die.value for die in self.beside], []
        self.throw(*values)

    def nudge(self, cube: Cube) -> None:
        self.reach_in(0.2, cube)
        self.dice.remove(cube)
        self.dice.append(self._room_inside(cube.value, near=cube))
        self._withdraw()
        self.wait()

    def drop_leaf(self, on: Cube) -> None:
        self._litter.append(props.leaf(self.rng, (on.centre[0] + 0.1, on.centre[1]), 1.05, 1.3))
        self.wait()

    def clear_leaves(self) -> None:
        self._litter.clear()
        self.wait()

    def change_light(self, light: Light) -> None:
        """Lamps come on, or the sun goes in."""
        self.rig = replace(self.rig, light=light)
        for dimming in (1.5, 1.25, 1.1):
            self._show(dimming=dimming)
        self.wait()

    def cloud(self) -> None:
        clear = self.rig
        for share in (0.5, 0.1, 0.1, 0.5):
            lamps = tuple(replace(lamp, colour=shade(lamp.colour, share)) for lamp in clear.light.lamps)
            self.rig = replace(clear, light=replace(clear.light, lamps=lamps))
            self._show(0.2, dimming=0.6 + 0.4 * share)
        self.rig = clear
        self.wait()

    def passer_by(self) -> None:
        clear = self.rig
        for x in np.linspace(-5, 5, 6):
            lamps = tuple(replace(lamp, onlooker=float(x)) for lamp in clear.light.lamps)
            self.rig = replace(clear, light=replace(clear.light, lamps=lamps))
            self._show()
        self.rig = clear
        self.wait()

    def knock_camera(self, dx: float, dy: float) -> None:
        view = self.rig.view
        for share in (1.6, 0.6, 1.0):
            self.rig = replace(
                self.rig,
                view=replace(view, centre=(view.centre[0] + dx * share, view.centre[1] + dy * share)),
            )
            self._show()
        self.wait(1.0)

    def tip_out(self, dx: float, dy: float) -> None:
        """Lift the basket, tip its dice out where it stood, gather them, and put it back a little off."""
        basket = self.basket
        self.reach_in()
        tipped, self.dice = len(self.dice), []
        for _ in range(tipped):
            self.dice.append(self._room_inside(int(self.rng.integers(1, 7))))
        self.rig = replace(self.rig, basket=None)
        self.wait(1.0)
        self.dice = []
        self.wait(0.5)
        centre = (basket.centre[0] + dx, basket.centre[1] + dy)
        self.rig = replace(self.rig, basket=replace(basket, centre=centre, angle=basket.angle + 0.5))
        self._withdraw()
        self.wait(1.0)


def _develop(shot: Shot) -> Picture:
    view, picture = shot.scene.view, render(shot.scene)[0]
    for cube in shot.blurred:
        if window := view.window(view.project(cube.corners), 6):
            picture[window] = cv2.blur(picture[window], (3, int(view.die_px * 0.22) | 1))
    return cv2.convertScaleAbs(picture, alpha=shot.dimming)
