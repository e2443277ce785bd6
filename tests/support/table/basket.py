"""The dice, a basket, and a camera that reports them through the real tracker with a reader's noise."""

from dataclasses import dataclass
from enum import Enum, auto
from math import cos, dist, hypot, sin, tau
from random import Random

from kiosk.camera.messages import CameraFault
from kiosk.recording.headless_kiosk import HeadlessKiosk
from vision.arrays import Point
from vision.events import Rest
from vision.pip_layouts import PIP_PLACES
from vision.reading import Die, Doubt, Reading
from vision.tracking.tracker import BetweenRests, DiceTracker

SIDE_PX = 50.0
# The rest are in die sides.
RADIUS = 3.0  # for the middles of dice, in a basket seven dice wide
_APART = 1.05
_WOBBLE = 0.012
_LOST_FOR_A_MOMENT = 0.01  # of rests, in which one die is in a shadow
_SAME_POSE = 0.3
_IS_SEEN = 0.9  # of the times that a die rolls or is pushed aside; a body hides the rest
_BETWEEN_RESTS_S, _A_MOMENT_S = 2.0, 0.5


class Where(Enum):
    BASKET = auto()
    BESIDE = auto()
    AWAY = auto()  # in a hand, or out of the picture


@dataclass(eq=False)
class Cube:
    """A real die. It `counts` as other than its `face` once it is knocked over or fixed."""

    face: int = 1
    counts: int = 1
    where: Where = Where.AWAY
    at: Point = (0.0, 0.0)
    bearing: float = 0.0
    doubt: Doubt | None = None
    read_as: int | None = None  # while it is doubtful

    def __str__(self) -> str:
        counts = f"={self.counts}" * (self.counts != self.face)
        return f"{self.face}{counts}{'?' * bool(self.doubt)}:{self.where.name.lower()}"


class Basket:
    """Moves dice, and lets the kiosk see them whenever `look` is called."""

    def __init__(self, kiosk: HeadlessKiosk, rng: Random, count: int) -> None:
        self.kiosk, self._rng, self._count = kiosk, rng, count
        self.cubes = [Cube() for _ in range(count)]
        self.in_hand = self.cubes  # those whose values are still part of the last whole roll
        self.last_thrown: list[Cube] = []  # in that roll
        self.is_watched = True
        self.counted: dict[int, int] = {}  # what the die with each id was thrown as
        self.thrown: dict[float, set[int]] = {}  # by the time of each rest, the ids that were really thrown
        self._fresh: set[Cube] = set()
        self._put_down: set[Cube] = set()  # since the last rest
        self._known: dict[Cube, tuple[int, Die]] = {}  # the id and reading that each last had
        self.covered: Cube | None = (
            None  # by clothes of the ground's colour, which the camera takes for ground
        )
        self._tracker, self._since = DiceTracker(), BetweenRests()
        self._view = (400.0, 300.0)
        self._left: list[tuple[Point, int | None, bool]] = []  # places left in this roll: face, is it changed
        self.look()

    def lying(self, where: Where = Where.BASKET) -> list[Cube]:
        return [cube for cube in self.cubes if cube.where is where]

    def _is_free(self, at: Point, cube: Cube) -> bool:
        return all(c is cube or c.where is Where.AWAY or dist(at, c.at) > _APART for c in self.cubes)

    def _lift(self, cube: Cube) -> None:
        if cube.where is Where.BASKET:
            self._left.append((cube.at, None if cube.doubt else cube.face, cube.face != cube.counts))

    def take(self, cubes: list[Cube]) -> None:
        for cube in cubes:
            self._lift(cube)
            cube.where = Where.AWAY
        self.reach_in()

    def reach_in(self) -> None:
        self._since.handled = True

    def forget_places(self) -> None:
        self._left = []

    def _free_place(self, cube: Cube, face: int, clear_by: float) -> Point:
        while True:
            at = self._rng.uniform(-RADIUS, RADIUS), self._rng.uniform(-RADIUS, RADIUS)
            is_double = any(
                (shown in (face, None) or cube.doubt) and dist(at, was) < (_APART if is_changed else clear_by)
                for was, shown, is_changed in self._left
            )
            if hypot(*at) < RADIUS and self._is_free(at, cube) and not is_double:
                return at

    def drop(self, cube: Cube, face: int, *, near_its_place: bool = False) -> None:
        """Let a die land anywhere, or `near_its_place` if that is free.

        It stays clear of where its like has just lain if a body hides it as it rolls, or if that one counted
        as another value. See "What it cannot know" in docs/host/turns.md.
        """
        is_seen = self.is_watched and self._rng.random() < _IS_SEEN
        at = self._free_place(cube, face, _SAME_POSE if is_seen else _APART)
        if near_its_place and is_seen and self._is_free(near := (cube.at[0] + _SAME_POSE, cube.at[1]), cube):
            at = near
        self._fresh.add(cube)
        self._since.carried = False
        self._since.rolled |= is_seen
        self._put_down.discard(cube)
        cube.face, cube.where, cube.at, cube.bearing = face, Where.BASKET, at, self._rng.uniform(0, tau)

    def put_back(self, cube: Cube, face: int) -> None:
        """A hand is seen to set a die down anywhere in the basket."""
        cube.at, cube.bearing = self._free_place(cube, face, 0), self._rng.uniform(0, tau)
        cube.face, cube.where = face, Where.BASKET
        self.reach_in()
        self._put_down.add(cube)

    def turn_over_in_the_hand(self, cube: Cube) -> None:
        """A keeper that was just put by shows another face, and the camera saw where it came from."""
        cube.face = self._rng.choice([face for face in range(1, 7) if face != cube.face])
        self._put_down.add(cube)

    def strike(self, cube: Cube, least: float, most: float, face: int | None = None) -> None:
        """A thrown die knocks one that the camera saw lying in its place until then."""
        if self.shove(cube, least, most, face) and self.is_watched and cube in self._known:
            self._since.struck |= {self._known[cube][0]}

    def set_beside(self, cube: Cube) -> None:
        self._lift(cube)
        while True:
            angle, far = self._rng.uniform(0, tau), self._rng.uniform(RADIUS + 2, RADIUS + 3.5)
            if self._is_free(at := (far * cos(angle), far * sin(angle)), cube):
                break
        cube.where, cube.at, cube.bearing, cube.doubt = Where.BESIDE, at, self._rng.uniform(0, tau), None

    def shove(self, cube: Cube, least: float, most: float, face: int | None = None) -> bool:
        """Move a die some way, perhaps onto another face. False if it is hemmed in."""
        for _ in range(20):
            angle, far = self._rng.uniform(0, tau), self._rng.uniform(least, most)
            at = cube.at[0] + far * cos(angle), cube.at[1] + far * sin(angle)
            if hypot(*at) < RADIUS and self._is_free(at, cube):
                self._lift(cube)
                cube.at, cube.face = at, face or cube.face
                cube.bearing += self._rng.uniform(-far, far)
                return True
        return False

    def push_aside(self, cubes: list[Cube]) -> bool:
        """A hand moves these dice well away, while the others still lie there. True if the camera saw it."""
        self.reach_in()
        for cube in cubes:
            self.shove(cube, 1.1, 2 * RADIUS)
        self._since.carried = self.is_watched and self._rng.random() < _IS_SEEN
        return self._since.carried

    def knock_camera(self) -> None:
        self._view = 400 + self._rng.uniform(-12, 12), 300 + self._rng.uniform(-12, 12)

    def stop_camera(self) -> None:
        self.is_watched = False
        self.kiosk.hear(CameraFault("The camera has stopped."))

    def start_camera(self) -> None:
        """A new camera process, which is given the last rest that the kiosk has."""
        self.is_watched = True
        self._tracker, self._since = DiceTracker(self.kiosk.state.following.latest), BetweenRests()

    def _seen(self, cube: Cube) -> Die:
        x, y = (
            middle + SIDE_PX * (place + self._rng.gauss(0, _WOBBLE))
            for middle, place in zip(self._view, cube.at, strict=True)
        )
        c, s = (0.26 * SIDE_PX * turn(cube.bearing) for turn in (cos, sin))
        pips = tuple((x + c * a - s * b, y + s * a + c * b) for a, b in PIP_PLACES[cube.face])
        value = cube.read_as if cube.doubt and cube.read_as else cube.face
        return Die(x, y, SIDE_PX, value, 0.99, cube.doubt, pips=pips)

    def glimpse(self) -> None:
        """One clear frame, too brief to be a rest."""
        if self.is_watched:
            self._since.fewest = min(self._since.fewest, len(self.lying()))
            self._since.beside_before = [self._seen(cube) for cube in self.lying(Where.BESIDE)]

    def look(self) -> list[Rest]:
        """The dice lie still with no hand in view, for long enough to be read."""
        if not self.is_watched:
            return []
        rests = []
        self.kiosk.now_s += _BETWEEN_RESTS_S
        if self.lying() and self._rng.random() < _LOST_FOR_A_MOMENT:
            rests.append(self._report(hidden=self._rng.choice(self.lying())))
            self.kiosk.now_s += _A_MOMENT_S
        return [rest for rest in (*rests, self._report()) if rest]

    def _report(self, hidden: Cube | None = None) -> Rest | None:
        inside = {self._seen(cube): cube for cube in self.lying() if cube not in (hidden, self.covered)}
        beside = {self._seen(cube): cube for cube in self.lying(Where.BESIDE)}
        reading, cubes = Reading(tuple(inside), tuple(beside)), inside | beside
        for die, cube in cubes.items():
            if cube in self._put_down and cube in self._known:
                self._since.put_down[die] = dict([self._known[cube]])
        self._put_down.difference_update(cubes.values())
        if self._tracker.is_undisturbed(reading.dice):
            self._since.fewest = min(self._since.fewest, len(inside))
            self._since.beside_before = reading.beside
        rest = self._tracker.update(reading, self.kiosk.now_s, self._since, in_play=self._count)
        self._since = BetweenRests(beside_before=reading.beside)
        for key, die in rest.basket.items() if rest else ():
            if die in inside:
                self.counted[key] = inside[die].counts
                if inside[die] in self._fresh:
                    self.thrown.setdefault(self.kiosk.now_s, set()).add(key)
        for key, die in (self._tracker.rest.basket | self._tracker.rest.beside).items():
            if die in cubes:
                self._known[cubes[die]] = key, die
        # While one die is hidden, a thrown one may be taken for it. That one has yet to be seen to land.
        mistaken = (
            {inside[rest.basket[key]] for key in rest.turned if rest.basket.get(key) in inside}
            if rest
            else set()
        )
        self._fresh.difference_update(set(inside.values()) - (mistaken if hidden else set()))
        self.kiosk.hear(rest)
        return rest
