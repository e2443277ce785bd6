"""How dice lie: whether one leans, lies on another, or could lie behind a rim.

All flat dice point at one spot, straight under the camera, so their slant in the picture
grows evenly with their distance from it. A die that breaks that pattern leans. The floor of a
basket is a smaller copy of its rim, shifted towards the camera.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader import limits, networks
from vision.reader.detector import Detection
from vision.reader.preprocessing import WIDER, cut_out, levelled, shrink
from vision.reading import Die, Doubt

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


def _stack_odds(picture: Picture, spots: list[Detection]) -> Array:
    """For each die, the log odds that it lies on another."""
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size * WIDER)) for spot in spots])
    return networks.mirrored_odds("stack", cuts, "stacked", _WORTH_MIRRORING)


def are_stacked(
    picture: Picture, spots: list[Detection], other_sizes: list[float], radius: float
) -> list[bool]:
    """Size counts too: a die on another is nearer to the camera, and so larger than its peers.

    So does the area's `radius`, in pixels: the less room there is, the more often dice stack.
    """
    sizes = np.log([spot.size for spot in spots] + other_sizes)
    peers = [np.median(np.delete(sizes, n)) for n in range(len(spots))] if len(sizes) > 1 else sizes
    scores = _stack_odds(picture, spots) + _GROWTH_WEIGHT * (sizes[: len(spots)] - peers).clip(*_GROWTH)
    room = radius / np.exp(np.median(sizes))
    scores += _TIGHT_ODDS if room < _TIGHT_RADIUS else _ROOMY_ODDS if room > _ROOMY_RADIUS else 0
    return [bool(score > limits.STACKED) for score in scores]


_FROM_ONE_SIDE = 0.3  # no rim hid a top face under 0.38, the sine of 22 degrees; a few dice may measure less
_HIDING_SHIFT = 0.2  # of the floor, in radii; it parts the generated baskets that hid dice from the rest
_RADIUS_PX = 64  # of the rim, in the small picture that is searched
_ARC = np.linspace(-1.25, 1.25, 24)  # radians either side of the far wall's middle
_SCALES = np.arange(0.5, 0.93, 0.04)  # the floor's size over the rim's
_WALLS = np.arange(0.22, 1.0, 0.018)  # how much of the far wall shows, in radii


def _reach(rim: Area, bearings: Array) -> Array:
    """From the rim's middle to its edge, as x and y for each bearing."""
    ways = np.stack([np.cos(bearings), np.sin(bearings)], -1)
    corners = cv2.convexHull(rim.polygon)[:, 0] - rim.centre
    normals = (np.roll(corners, -1, 0) - corners)[:, ::-1] * (1, -1)
    nearness = ways @ (normals / (normals * corners).sum(1, keepdims=True)).T
    return ways / nearness.max(-1, keepdims=True)


def _floor_shift(picture: Picture, rim: Area, far_side: float) -> float:
    """Fit the foot of the far wall, which lies at the bearing `far_side`."""
    zoom = _RADIUS_PX / rim.radius
    small = shrink(picture, round(picture.shape[1] * zoom), round(picture.shape[0] * zoom))
    soft = cv2.GaussianBlur(np.log(small.astype(np.float32) + 16), (0, 0), 1)
    scales, walls = (grid.reshape(-1, 1, 1) for grid in np.meshgrid(_SCALES, _WALLS))
    shifts, arc = scales + walls - 1, _reach(rim, far_side + _ARC)
    feet = rim.centre + arc * scales - _reach(rim, np.array(far_side)) * shifts
    x, y = (feet * zoom - 0.5).astype(np.float32).transpose(2, 0, 1)
    across, down = (cv2.remap(cv2.Sobel(soft, -1, *way), x, y, cv2.INTER_LINEAR) for way in ((1, 0), (0, 1)))
    along = np.gradient(arc, axis=0)
    steps = (across * along[:, 1:] - down * along[:, :1]) / np.hypot(*along.T)[:, None]
    # One edge has the same sign all along, which the pattern of a weave has not.
    fits = np.abs(np.tanh(steps * 4).mean(1)).mean(1) * (shifts.ravel() > 0)
    return float(shifts.ravel()[fits.argmax()])


def is_floor_hidden(picture: Picture, area: Area, dice: Sequence[Die]) -> bool:
    """Whether a die could lie unseen behind the rim, judging by these that are seen."""
    flat = [*area.flat_dice, *(die for die in dice if die.doubt is not Doubt.LEANING)]
    if not (area.has_rim and flat):
        return False
    across, down = np.median([die.slant for die in flat], 0)
    if np.hypot(across, down) < _FROM_ONE_SIDE:
        return False
    if area.empty:  # no dice or arms are in the way there
        picture = area.empty.picture
        area = Area(tuple(map(tuple, (area.polygon - area.empty.shift) * area.empty.zoom)))
    return _floor_shift(picture, area, np.arctan2(down, across)) > _HIDING_SHIFT
