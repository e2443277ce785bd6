"""A die on another may hide it altogether, and then only its shadow and its sides give it away."""

import numpy as np

from vision.arrays import Array, Picture
from vision.reader import limits, networks
from vision.reader.finder import Spot
from vision.reader.inputs import WIDER, cut_out, levelled

_WORTH_MIRRORING = -2.0  # log odds; from below this, no mirror image makes a stack
_TIGHT_RADIUS = 3.0  # in die sides, to the rim; the floor is then under about 4.5 wide
_TIGHT_ODDS = 1.8  # log odds: 70% of throws stack or lean on a floor 3.9 wide, and 27% on one of 4.8
_ROOMY_RADIUS, _ROOMY_ODDS = 7.0, -1.0  # the same for a lawn, where dice scatter and seldom meet
_GROWTH_WEIGHT = 10  # log odds for each unit of log size over the other dice
_GROWTH = (-0.05, 0.15)  # of log size; lying one die higher explains no more


def _stack_odds(picture: Picture, spots: list[Spot]) -> Array:
    """For each die, the log odds that it lies on another."""
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size * WIDER)) for spot in spots])
    return networks.mirrored_odds("stack", cuts, "stacked", _WORTH_MIRRORING)


def are_stacked(picture: Picture, spots: list[Spot], other_sizes: list[float], radius: float) -> list[bool]:
    """Size counts too: a die on another is nearer to the camera, and so larger than its peers.

    So does the area's `radius`, in pixels: the less room there is, the more often dice stack.
    """
    sizes = np.log([spot.size for spot in spots] + other_sizes)
    peers = [np.median(np.delete(sizes, n)) for n in range(len(spots))] if len(sizes) > 1 else sizes
    scores = _stack_odds(picture, spots) + _GROWTH_WEIGHT * (sizes[: len(spots)] - peers).clip(*_GROWTH)
    room = radius / np.exp(np.median(sizes))
    scores += _TIGHT_ODDS if room < _TIGHT_RADIUS else _ROOMY_ODDS if room > _ROOMY_RADIUS else 0
    return [bool(score > limits.STACKED) for score in scores]
