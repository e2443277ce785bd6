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

    def unexplained(die: int, trusted: list[int]) -> float:
        others = [other for other in trusted if other != die]
        known = rows[others].reshape(-1, 3) / _NOISE
        covariance = np.linalg.inv(prior + known.T @ known)
        fit = covariance @ known.T @ errors[others].ravel() / _NOISE
        leeway = np.sqrt(np.trace(rows[die] @ covariance @ rows[die].T) / 2)
        return float(np.hypot(*(errors[die] - rows[die] @ fit)) - _LEEWAY * leeway)

    everyone = list(range(len(places)))
    first = np.array([unexplained(die, everyone) for die in everyone])
    if len(first) < 2 or first.max() < _SKEWING:
        return first
    # One leaning die skews the pattern for the rest, so judge them again without it.
    trusted = [die for die in everyone if die != first.argmax()]
    return np.array([unexplained(die, trusted) for die in everyone])
