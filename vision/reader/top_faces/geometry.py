"""How dice lie: whether one leans, or lies on another.

All flat dice point at one spot, straight under the camera, so their slant in the picture
grows evenly with their distance from it. A die that breaks that pattern leans.
"""

import numpy as np

from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.preprocessing import levelled
from vision.reader.top_faces import limits
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.preprocessing import WIDER, cut_out

_NOISE = 0.07  # of the slant that the network gives a flat die
_SPREAD, _SPREAD_DOUBT = 1.0, 0.35  # the picture's long side over the focal length
_MOUNTED_TILT, _HANDHELD_TILT = 0.16, 0.4  # sines of how far a camera usually is from looking straight down
_LEEWAY = 1.5  # standard deviations of the fitted pattern that a die is granted
_SKEWING = 0.2  # the sine of a lean that pulls the pattern off


def tilts(places: Array, slants: Array, *, mounted: bool) -> Array:
    """For each die, the sine of the least lean that the other dice cannot explain away.

    `places` are measured from the picture's centre, in lengths of its long side.
    """
    tilt = _MOUNTED_TILT if mounted else _HANDHELD_TILT
    prior = np.diag(np.array([_SPREAD_DOUBT, tilt, tilt]) ** -2.0)
    rows = np.concatenate([places[:, :, None], np.tile(np.eye(2), (len(places), 1, 1))], 2)
    errors = slants - places * _SPREAD

    # What each die tells of the pattern. Taking one die's share from the sum leaves what the others tell.
    weights = rows.transpose(0, 2, 1) @ rows / _NOISE**2
    pulls = rows.transpose(0, 2, 1) @ errors[:, :, None] / _NOISE**2

    def unexplained(trusted: Array) -> Array:
        weight, pull = weights * trusted[:, None, None], pulls * trusted[:, None, None]
        gains = rows @ np.linalg.inv(prior + weight.sum(0) - weight)
        expected = (gains @ (pull.sum(0) - pull))[:, :, 0]
        leeway = np.sqrt((gains * rows).sum((1, 2)) / 2)
        return np.hypot(*(errors - expected).T) - _LEEWAY * leeway

    first = unexplained(np.ones(len(places)))
    if len(first) < 2 or first.max() < _SKEWING:
        return first
    # One leaning die skews the pattern for the rest, so judge them again without it.
    return unexplained(np.arange(len(places)) != first.argmax())


_WORTH_MIRRORING = -2.0  # log odds; from below this, no mirror image makes a stack
_TIGHT_RADIUS = 3.0  # in die sides, to the rim; the floor is then under about 4.5 wide
_TIGHT_ODDS = 1.8  # log odds: 70% of throws stack or lean on a floor 3.9 wide, and 27% on one of 4.8
_ROOMY_RADIUS, _ROOMY_ODDS = 7.0, -1.0  # the same for a lawn, where dice scatter and seldom meet
_GROWTH_WEIGHT = 10  # log odds for each unit of log size over the other dice
_GROWTH = (-0.05, 0.15)  # of log size; lying one die higher explains no more


def _stack_odds(picture: Picture, spots: list[Spot]) -> Array:
    """For each die, the log odds that it lies on another."""
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size * WIDER)) for spot in spots])
    return networks.mirrored_odds("top_faces/stack", cuts, _WORTH_MIRRORING)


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
