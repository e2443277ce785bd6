"""Generated footage of a lawn from a tripod, where a person who bends over the dice hides them.

Dice at rest are rendered by `vision.simulation`. Whatever moves is painted over that picture in true
perspective, which is far quicker. Lengths are in die sides; x runs to the right and y towards the camera.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.simulation.backyard import PINE, garden
from vision.simulation.camera import View, fill, hull, turn
from vision.simulation.dice import Cube, lying, resting
from vision.simulation.light import random_light
from vision.simulation.scene import Scene, render
from vision.sources.base import Frame

FPS = 10
HALF_WIDTH, HALF_DEPTH = 6.5, 5.5  # of the marked area
_CAMERA_HEIGHT = 16.7  # 1.5 m over dice of 9 cm
_OFF_STAGE = 24.0
_WALKING = 1.6  # die sides a frame, which is 1.4 m/s
_LIGHTS = ("sun", "overcast", "string_lights", "dappled")

Colour = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Limb:
    """A rod with round ends: part of a person, or the bucket."""

    start: Array
    end: Array
    radius: float
    colour: Colour


@dataclass(frozen=True, eq=False)
class Still:
    """What one frame shows."""

    lying: tuple[Cube, ...]
    moving: tuple[Cube, ...] = ()
    limbs: tuple[Limb, ...] = ()


@lru_cache(maxsize=2)
def _rendered(scene: Scene) -> Picture:
    return render(scene)[0]


class TripodLawn:
    """Each method adds the frames of one event to `stills`, and `frames` draws them."""

    def __init__(self, seed: int, width: int = 960) -> None:
        self.rng = rng = np.random.default_rng([seed, 19])
        tilt, height = np.radians(rng.uniform(35, 50)), width * 3 // 4
        view = View(
            width,
            height,
            width / rng.uniform(22, 27),
            _CAMERA_HEIGHT / np.cos(tilt),
            (width / 2, height / 2),
            tilt,
        )
        plain = garden()
        ground = replace(plain.ground, seed=plain.ground.seed + 5000 + seed)
        self.rig = replace(
            plain, view=view, basket=None, ground=ground, light=random_light(rng, _LIGHTS[seed % 4])
        )
        self.dice: list[Cube] = []  # in the area or beside it
        self.stills: list[Still] = []
        self._side = rng.choice([-1, 1])  # that the players come from
        self.bearing = np.array([self._side, rng.uniform(-0.5, 0.7), 0])
        self.bearing /= np.linalg.norm(self.bearing)
        self._shirt, self._trousers, self._bucket = (
            tuple(rng.integers(20, 240, 3).tolist()) for _ in range(3)
        )
        self._skin = tuple((np.array([150, 175, 225]) * rng.uniform(0.4, 1.05)).astype(int).tolist())
        self._shadow = np.append(rng.uniform(-0.6, 0.6, 2), -1)
        self._hand = self.bearing * _OFF_STAGE
        self._carried: list[Cube] = []
        self.wait(1)

    @property
    def now_s(self) -> float:
        """The time of the next frame."""
        return len(self.stills) / FPS

    @property
    def outline(self) -> list[Point]:
        corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (HALF_WIDTH, HALF_DEPTH, 0)
        return [(x, y) for x, y in self.rig.view.project(corners).tolist()]

    @property
    def inside(self) -> list[Cube]:
        return [die for die in self.dice if (np.abs(die.centre[:2]) < (HALF_WIDTH, HALF_DEPTH)).all()]

    def showing(self, *values: int) -> list[Cube]:
        """Different dice with these faces."""
        found: list[Cube] = []
        for value in values:
            found.append(next(die for die in self.dice if die.value == value and die not in found))
        return found

    def _cube(self, value: int, at: Array | Point) -> Cube:
        rotation = lying(value, self.rng.uniform(0, 7))
        return resting(PINE, int(self.rng.integers(1 << 30)), (at[0], at[1]), rotation)

    def _free_place(self, others: Sequence[Cube], low: Point, high: Point) -> Array:
        while True:
            at = self.rng.uniform(low, high)
            if all(np.linalg.norm(at - other.centre[:2]) > 1.6 for other in others):
                return at

    def _person(self) -> list[Limb]:
        """Someone who bends towards the hand, and never keeps quite still."""
        hand, back, up = self._hand, self.bearing, np.array([0, 0, 1.0])
        across, sway = np.cross(back, up), self.rng.normal(0, 0.03, 3)
        ground = hand * (1, 1, 0)
        hips, shoulders = ground + back * 8 + up * 8.5 + sway, ground + back * 3.5 + up * 6 + sway
        legs = [Limb(ground + back * 7 + across * side, hips, 0.8, self._trousers) for side in (-1.3, 1.3)]
        head = shoulders - back * 1.6 + up
        return [
            *legs,
            Limb(shoulders + across, hand + up * 0.5, 0.45, self._skin),
            Limb(hand + up * 0.5, hand + up * 0.3 - back * 0.4, 0.6, self._skin),
            Limb(hips, shoulders, 1.7, self._shirt),
            Limb(head, head, 1.1, (30, 45, 70)),
        ]

    def _show(self, moving: Sequence[Cube] = (), limbs: Sequence[Limb] = ()) -> None:
        places = (self._hand + np.array([0.8 * (n % 2), 0.8 * (n // 2), 0]) for n in range(5))
        carried = [replace(die, centre=at) for die, at in zip(self._carried, places, strict=False)]
        person = self._person() if np.linalg.norm(self._hand) < _OFF_STAGE - 1 else []
        self.stills.append(Still(tuple(self.dice), (*moving, *carried), (*limbs, *person)))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * FPS)):
            self._show()

    def reach(self, to: Array | Point, height: float = 0.8) -> None:
        """Move the hand there, with its owner behind it."""
        start, end = self._hand, np.array([to[0], to[1], height])
        steps = max(3, round(float(np.linalg.norm(end - start)) / _WALKING))
        for share in np.arange(1, steps + 1) / steps:
            self._hand = start + (end - start) * share + (0, 0, np.sin(share * np.pi))
            self._show()

    def lift(self, *dice: Cube) -> None:
        for die in dice:
            self.reach(die.centre)
            self.wait(0.1)
            self.dice.remove(die)
            self._carried.append(die)

    def put_down(self, at: Array | Point, value: int | None = None) -> Cube:
        """Set down the die that was lifted last. With a `value`, it has turned over in the hand."""
        self.reach(at)
        self.dice.append(self._cube(value or self._carried[-1].value, at))
        self._carried.pop()
        self.wait(0.1)
        return self.dice[-1]

    def place_in_area(self) -> Array:
        return self._free_place(self.dice, (-4.5, -3), (4.5, 4))

    def place_for_keeper(self, *, outside: bool) -> Array:
        """Along the far edge, on one side of it or the other."""
        y = -HALF_DEPTH - 1.6 if outside else -HALF_DEPTH + 1.2
        return self._free_place(self.dice, (-5.5, y - 0.2), (5.5, y + 0.2))

    def walk_off(self, *, keeps_dice: bool = False) -> None:
        """What was lifted goes in the bucket, unless the person `keeps_dice` in the hand."""
        self.reach(self.bearing * _OFF_STAGE)
        self._carried = self._carried if keeps_dice else []

    def stand_by(self) -> None:
        """Step back only as far as the edge of the area."""
        self.reach(self.bearing * (HALF_WIDTH + 1.5), 4)
        self._carried = []

    def throw(
        self,
        *values: int,
        aims_s: float = 0.3,
        knocking: tuple[Cube, int] | None = None,
        landing_at: Array | None = None,
    ) -> float:
        """Tip dice from a bucket that is first held in view for `aims_s`. Returns when the last one stops."""
        self._carried = []
        lip = np.array([self._side * (HALF_WIDTH + 2), self.rng.uniform(-2, 3), 2.5])

        def bucket(back: float) -> list[Limb]:
            mouth = lip + np.array([self._side * (1.3 + back), 0, 0])
            return [Limb(mouth, mouth + np.array([self._side * 9, 0, 1]), 1.4, self._bucket)]

        for back in (6, 3, *[0] * round(aims_s * FPS)):
            self._show(limbs=bucket(back))
        thrown: list[Cube] = []
        for value in values:
            at = self._free_place([*self.dice, *thrown], (-5.7, -2.6), (5.7, 4.7))
            thrown.append(self._cube(value, at if landing_at is None else landing_at))
        flights = [(die, lip, 0, int(self.rng.integers(7, 13))) for die in thrown]
        if knocking:
            held, value = knocking
            towards = held.centre[:2] * (1 - 1.1 / np.linalg.norm(held.centre[:2]))
            flights.append((self._cube(value, towards), held.centre, 5, 9))
        axes = [axis / np.linalg.norm(axis) for axis in self.rng.normal(size=(len(flights), 3))]
        for frame in range(max(stop for *_, stop in flights) + 1):
            moving = []
            for (die, start, first, stop), axis in zip(flights, axes, strict=True):
                left = (1 - (frame - first) / (stop - first)) ** 2
                if frame == first > 0 and knocking:
                    self.dice.remove(knocking[0])
                if frame == stop:
                    self.dice.append(die)
                elif first <= frame < stop:
                    centre = die.centre + (start - die.centre) * left
                    moving.append(
                        replace(die, centre=centre, rotation=turn(axis, 9 * left**0.7) @ die.rotation)
                    )
            self._show(moving, bucket(max(0, frame - 2) * 2.5))
        return self.now_s - 1 / FPS

    def outline_of(self, limb: Limb, *, on_ground: bool = False) -> Array:
        """In the picture, either of the limb or of its shadow."""
        view = self.rig.view
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)[:, None]
        right, down = np.eye(3)[:2] if on_ground else view.axes[:2]
        ring = (np.cos(angles) * right + np.sin(angles) * down) * limb.radius
        ends = [end + self._shadow * end[2] if on_ground else end for end in (limb.start, limb.end)]
        return hull(view.project(np.concatenate([end + ring for end in ends])))

    def _paint(self, picture: Picture, still: Still) -> None:
        view = self.rig.view
        if still.limbs:
            shade = np.zeros(picture.shape[:2], np.uint8)
            for limb in still.limbs:
                fill(shade, self.outline_of(limb, on_ground=True), 1)
            cv2.copyTo(cv2.convertScaleAbs(picture, alpha=0.72), shade, picture)
        for die in still.moving:
            corners = view.project(die.corners)
            cv2.fillConvexPoly(picture, np.rint(hull(corners)).astype(np.int32), (165, 200, 225), cv2.LINE_AA)
            for x, y in np.rint(view.project(die.top_pips())).astype(int).tolist():
                cv2.circle(picture, (x, y), max(1, round(view.die_px * 0.08)), (50, 60, 70), cv2.FILLED)
        for limb in still.limbs:
            outline = np.rint(self.outline_of(limb)).astype(np.int32)
            cv2.fillConvexPoly(picture, outline, limb.colour, cv2.LINE_AA)
            darker = tuple(0.7 * level for level in limb.colour)
            cv2.polylines(picture, [outline], True, darker, max(1, round(view.die_px * 0.15)), cv2.LINE_AA)

    def frames(self, first: int = 0) -> Iterator[Frame]:
        view, rng = self.rig.view, np.random.default_rng(0)
        noise = rng.integers(-3, 4, (view.height + 32, view.width, 3), np.int8)
        for number, still in enumerate(self.stills[first:], first):
            picture = _rendered(replace(self.rig, cubes=still.lying)).copy()
            self._paint(picture, still)
            picture = cv2.add(picture, noise[rng.integers(32) :][: view.height], dtype=cv2.CV_8U)
            yield Frame(picture, number / FPS)
