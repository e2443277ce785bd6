"""The second look: each spot is cut out with its surroundings, and judged as a whole."""

from dataclasses import dataclass
from functools import cached_property
from math import exp, log

import numpy as np

from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.preprocessing import levelled
from vision.reader.top_faces import outputs
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.preprocessing import cut_out

_FACE_RANGE = (1e-4, 1 - 1e-4)  # the chances that the face network is believed up to
_FINDER_RANGE = (0.1, 0.99)  # the finder sees less, and misses more than it makes up
_LOGO_OVER_ONE = 4  # a small emblem is much like one pip, so a fifth of the chance is enough to ask
_FINDER_WEIGHT = 0.6  # of its log odds, beside the face network's
_LARGEST_CORRECTION = 0.5  # in die sides, and in log size; training shows none so large
_GROWTH_FOR_A_SLIP = 1.5  # an error of log size matters less than one of place, by this factor


@dataclass(frozen=True, eq=False)
class CloseUp:
    spot: Spot  # corrected by this look
    chances: Array  # no die, 1 to 6, and an odd face
    leaning: float
    covered: float
    stacked: float
    slant: Array  # see vision.simulation.scene.Truth
    slip: float  # how far off the cut-out was, in die sides
    is_thorough: bool  # it is the mean of four mirror images

    @cached_property
    def value(self) -> int:
        return int(self.chances[1 : outputs.ODD].argmax()) + 1

    @cached_property
    def is_odd(self) -> bool:
        """Whether a logo, or the like, is likelier than any one value."""
        weight = _LOGO_OVER_ONE if self.value == 1 else 1
        return bool(self.chances[outputs.ODD] * weight > self.chances[self.value])

    @cached_property
    def presence(self) -> float:
        """Belief that this is a die, as log odds. The finder's word counts for less, and is capped."""
        second = _log_odds(1 - float(self.chances[outputs.NO_DIE]), *_FACE_RANGE)
        return second + _FINDER_WEIGHT * _log_odds(self.spot.score, *_FINDER_RANGE)


def _log_odds(chance: float, least: float, most: float) -> float:
    chance = min(max(chance, least), most)
    return log(chance / (1 - chance))


def look_closely(picture: Picture, spots: list[Spot], *, thorough: bool = False) -> list[CloseUp]:
    if not spots:
        return []
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size)) for spot in spots])
    views = networks.run_mirrored("top_faces/face", cuts, thorough=thorough)
    for view, (x, y) in zip(views[1:], networks.MIRRORS[1:], strict=False):
        view[:, outputs.ALONG_X] *= x
        view[:, outputs.ALONG_Y] *= y
    verdicts = views.mean(0)
    odds = np.exp(verdicts[:, outputs.CLASSES] - verdicts[:, outputs.CLASSES].max(1, keepdims=True))
    chances = odds / odds.sum(1, keepdims=True)
    troubles = networks.sigmoid(verdicts[:, outputs.TROUBLES]).tolist()
    corrections = verdicts[:, outputs.CORRECTION].clip(-_LARGEST_CORRECTION, _LARGEST_CORRECTION).tolist()
    looks = []
    for number, spot in enumerate(spots):
        (dx, dy, growth), (leaning, covered, stacked) = corrections[number], troubles[number]
        corrected = Spot(
            spot.x + dx * spot.size, spot.y + dy * spot.size, spot.size * exp(growth), spot.score
        )
        slant, slip = verdicts[number, outputs.SLANT], max(abs(dx), abs(dy), abs(growth) / _GROWTH_FOR_A_SLIP)
        looks.append(CloseUp(corrected, chances[number], leaning, covered, stacked, slant, slip, thorough))
    return looks
