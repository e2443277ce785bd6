"""python -m tools.benchmarks.scenes [THROWS]: the reader on generated throws that training never drew.

Lawns and baskets are read in their outline, as by a mounted camera, but with no view of them empty and
nothing taught; the rest are read as photos.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tools.generator.hard_cases import PLACES, awkward_rig, awkward_throw
from tools.generator.throws import pick
from vision.area import Area
from vision.arrays import Picture
from vision.reader.pipeline import examine
from vision.reading import Reading
from vision.simulation.dice import Cube
from vision.simulation.scene import Scene, Truth, render, truths
from vision.simulation.sensor import add_noise

_SIDE = 400
_UNTRAINED = 78  # training draws its rigs from other seeds


@dataclass(frozen=True, eq=False)
class Throw:
    place: str
    picture: Picture
    area: Area | None
    dice: list[Truth]

    @property
    def kind(self) -> str:
        if not self.dice:
            return "no dice"
        if any(die.visible < 0.9 or die.stacked or die.lean_degrees > 16 for die in self.dice):
            return "spoiled"
        return "logo" if any(die.is_odd for die in self.dice) else "readable"

    def outcome(self, reading: Reading) -> str:
        if not reading.sure:
            return "asked"
        return "right" if reading.values == sorted(die.value for die in self.dice) else "silently wrong"


def _area(scene: Scene, place: str) -> Area | None:
    if scene.basket:
        return Area(tuple(map(tuple, scene.basket.outline(scene.view).tolist())), has_rim=True)
    whole = ((0, 0), (_SIDE, 0), (_SIDE, _SIDE), (0, _SIDE))
    return Area(whole, scene.view.die_px, is_lawn=True) if place == "lawn" else None


def _is_thrown(scene: Scene, area: Area | None, cube: Cube, die: Truth) -> bool:
    """Not so a die beyond the picture, or on the grass behind the basket, though the outline holds it."""
    is_framed = die.visible > 0 or all(0 <= at < _SIDE for at in die.centre)
    basket = scene.basket
    is_behind = basket is not None and basket.reach(*cube.centre[:2, None])[0] > basket.radius
    return is_framed and not is_behind and (area is None or area.depth(*die.centre) > 0)


def draw_throw(seed: int, place: str | None = None, kit: str | None = None) -> Throw:
    """Up to five dice with no hand over them, at any place and of any kit unless they are named."""
    rng = np.random.default_rng([seed, _UNTRAINED])
    place = place or pick(rng, PLACES)
    count = int(rng.choice([1, 2, 3, 4, 5, 5, 5, 5]))
    scene = awkward_throw(rng, awkward_rig(rng, _SIDE, _SIDE, place), place, count, kit)
    scene = replace(scene, props=tuple(prop for prop in scene.props if not prop.is_hand))
    if place == "junk":
        scene = replace(scene, cubes=())
    picture, owners = render(scene)
    area = _area(scene, place)
    placed = zip(scene.cubes, truths(scene, owners), strict=True)
    dice = [die for cube, die in placed if _is_thrown(scene, area, cube, die)]
    return Throw(place, add_noise(picture, scene.film, rng), area, dice)


def tally(throws: Iterable[Throw]) -> Counter[tuple[str, str, str]]:
    """Counts by how a throw was read, its kind and its outcome."""
    return Counter(
        (
            "mounted" if each.area else "photo",
            each.kind,
            each.outcome(examine(each.picture, each.area).reading),
        )
        for each in throws
    )


def main() -> None:
    cv2.setNumThreads(1)
    counts = tally(map(draw_throw, range(int(sys.argv[1]) if sys.argv[1:] else 600)))
    for row, count in sorted(counts.items()):
        print(f"{count:6}  {', '.join(row)}")


if __name__ == "__main__":
    main()
