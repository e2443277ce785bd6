"""Tells a die that leans from one that is only seen from the side.

All flat dice point at one spot, straight under the camera, so their slant in the picture
grows evenly with their distance from it. A die that breaks that pattern leans.
"""

import numpy as np

from vision.arrays import Array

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
