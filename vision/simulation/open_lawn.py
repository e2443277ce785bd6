"""A simulated lawn, seen from a tripod: dice are tipped from a bucket, and people walk in to fetch them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Point
from vision.simulation import props, yard_props
from vision.simulation.backyard import Backyard, garden
from vision.simulation.basket import Basket
from vision.simulation.camera import View
from vision.simulation.dice import Cube
from vision.simulation.surfaces import hsv

# In die sides.
_PATCH_RADIUS = 4.4  # in which dice land
_MARKED_RADIUS = 5.0  # of the outline that a host would draw round it
_FAR_SIDE = -1.35  # radians: where people come from. They are drawn flat, and look upright from there.
_STEPS_AWAY = (7.5, 4.0)  # of someone who walks in or out
_FEET_BEHIND_HAND = 2.6
_TRIPOD = View(640, 448, 36, 19, (300, 215), np.radians(40))
_BUCKET = hsv(24, 0.9, 0.95)


class OpenLawn(Backyard):
    """`basket` is the patch of grass that the dice are thrown on. Nothing marks it."""

    def __init__(self, seed: int = 0) -> None:
        basket_rig = garden()
        assert basket_rig.basket
        self._patch = replace(basket_rig.basket, radius=_PATCH_RADIUS, taper=1.0, height=0.8)
        super().__init__(seed, replace(basket_rig, basket=None, view=_TRIPOD))
        rng = np.random.default_rng(seed + 2)
        self._litter += [yard_props.daisies(rng, (x, y), 7) for x, y in rng.uniform(-7, 7, (4, 2))]
        self._guest = int(rng.integers(1000))
        self.queued_shots()
        self._show()

    @property
    def basket(self) -> Basket:
        return self._patch

    @property
    def outline(self) -> list[Point]:
        """In the picture's pixels."""
        return [(x, y) for x, y in self.rig.view.project(self._patch.ring(_MARKED_RADIUS, 0)[::4]).tolist()]

    def _person(self, at: Point | Array, back: float, stride: float = 0.0) -> props.Prop:
        feet = at[0] + np.cos(_FAR_SIDE) * back, at[1] + np.sin(_FAR_SIDE) * back
        return yard_props.person(self._guest, feet, _FAR_SIDE, stride, 1.3)

    def _hand(self, at: Point | Array, reach: float = 1.0) -> tuple[props.Prop, ...]:
        back = (1 - reach) * _PATCH_RADIUS * 1.3
        place = at[0] + np.cos(_FAR_SIDE) * back, at[1] + np.sin(_FAR_SIDE) * back
        hand = props.hand(self._guest, place, _FAR_SIDE, 1.5, 1.15)
        return hand, self._person(place, _FEET_BEHIND_HAND, reach - 0.5)

    def _walk(self, at: Point | Array, steps: Sequence[float]) -> None:
        for number, back in enumerate(steps):
            self._show(visitors=[self._person(at, back + _FEET_BEHIND_HAND, (-1) ** number)])

    def reach_in(self, pause_s: float = 0.2, over: Cube | None = None) -> None:
        self._walk(over.centre[:2] if over else self._patch.centre, _STEPS_AWAY[:1])
        super().reach_in(pause_s, over)

    def _withdraw(self, carrying: Sequence[Cube] = ()) -> None:
        super()._withdraw(carrying)
        self._walk(self._patch.centre, _STEPS_AWAY[:1])

    def _tumble(self, cubes: Sequence[Cube]) -> None:
        """The bucket swings into view, and the dice fly out of it."""
        for x in (9.5, 7.0):
            self._show(visitors=[yard_props.bucket((x, 0.5), _BUCKET, height=2.5)])
        self._fly(cubes, np.array([5.5, 0.5, 2.5]))

    def stand_over(self, cube: Cube, seconds: float) -> None:
        """Someone walks in, stands so that their legs hide this die, and walks out again."""
        at = cube.centre[:2] + np.array([-1.8, 3.6])
        self._walk(at, _STEPS_AWAY)
        self._show(seconds, visitors=[self._person(at, 0)])
        self._walk(at, _STEPS_AWAY[::-1])
        self.wait()

    def put_down_bucket(self, at: Point | Array) -> None:
        """It stays, over whatever lies there, until `clear_leaves`."""
        self._show(visitors=self._hand(at))
        self._litter.append(yard_props.bucket((at[0], at[1]), _BUCKET))
        self._withdraw()
        self.wait()
