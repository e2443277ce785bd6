"""The demo's guest, who throws the simulated dice with the habits and mishaps of a real one."""

from math import dist

from calibration.file import Calibration
from calibration.setup import mark
from kiosk.camera.messages import SimulateThrow
from vision.arrays import Picture
from vision.reading import Reading
from vision.simulation.backyard import Backyard
from vision.simulation.open_lawn import OpenLawn


class SimulatedThrower:
    """The simulated basket or lawn, and its guest."""

    def __init__(self, seed: int, *, on_the_lawn: bool) -> None:
        self.source = OpenLawn(seed) if on_the_lawn else Backyard(seed)

    def calibration(self, empty: Picture) -> Calibration | None:
        """A lawn is marked, and its view known, as after set-up. A basket needs no help."""
        yard = self.source
        if not isinstance(yard, OpenLawn):
            return None
        marked = mark(empty, yard.outline, yard.rig.view.die_px)
        return marked.model_copy(update={"view": yard.rig.view.ground_view})

    @property
    def is_busy(self) -> bool:
        return self.source.is_busy

    def perform(self, throw: SimulateThrow, reading: Reading) -> None:
        """Queue the frames of a throw. `reading` says which dice the kiosk doubts."""
        _perform(self.source, throw, reading)


def _perform(yard: Backyard, throw: SimulateThrow, reading: Reading) -> None:
    luck = yard.rng.random

    def roll(count: int) -> list[int]:
        return yard.rng.integers(1, 7, count).tolist()

    if throw.again:
        view = yard.rig.view
        places = [(die.x, die.y) for die in reading.dice if die.doubt]
        flagged = {
            min(yard.dice, key=lambda c: dist(view.project(c.centre), at)) for at in places if yard.dice
        }
        yard.pick_up([cube for cube in yard.dice if cube in flagged])
        yard.throw(*roll(len(flagged)))
        return
    keepers = yard.showing(*throw.keep)
    # An earlier keeper must not be thrown again just because a die in the basket shows the same face.
    is_one_beside = any(cube.value in throw.keep for cube in yard.beside)
    if is_one_beside or len(keepers) < len(throw.keep) or (keepers and luck() < 0.25):
        yard.pick_up(aside=throw.keep)
    elif keepers and isinstance(yard, OpenLawn) and not yard.beside and luck() < 0.5:
        yard.push_aside(keepers, outside=luck() < 0.3)
    else:
        yard.pick_up([cube for cube in yard.dice + yard.beside if cube not in keepers])
    mishap, count = luck(), throw.count
    if mishap < 0.04:
        yard.throw(*roll(count), leaning=1)
    elif mishap < 0.08 and count > 1 and not yard.beside:
        yard.throw(*roll(count - 1), bouncing=1)
        yard.pick_up(yard.beside)
        yard.throw(*roll(1))
    elif mishap < 0.18 and count > 2:
        yard.throw(*roll(2))
        yard.throw(*roll(count - 2))
    else:
        yard.throw(*roll(count))
    weather = luck()
    if weather < 0.04:
        yard.cloud()
    elif weather < 0.07:
        yard.passer_by()
    elif weather < 0.1:
        yard.take_nothing(0.4)
    elif weather < 0.2 and isinstance(yard, OpenLawn):
        yard.stand_over(yard.dice[0], 0.8)
