"""Finds which way is up, and so which face of each cube is its top, and whether it leans.

Dice on one floor have one direction in common, however each is turned about it. Every view that a
camera may have is weighed by how well it explains them all, and by how usual it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from vision.arrays import Array
from vision.ground_view import GroundView
from vision.reader import heads, networks
from vision.reader.pose import CubeEstimate
from vision.reading import Die, Doubt

_FOCALS = {0.6: 0.2, 0.85: 0.45, 1.3: 0.25, 2.5: 0.1}  # in long sides of the picture, and how usual each is
_STEP = 0.075  # radians between the views that are tried
_MAX_TILT = np.radians(72)
_KNOWN_TO = np.radians(5)  # how far a learnt view may be off
# How far the top of a die that lies flat seems to be from level: as a rule, and one time in ten.
_LEVEL_TO, _LEVEL_ON_GRASS_TO, _RARELY_TO = np.radians((5, 7, 7))
_BLUR_TO_ANGLE = np.radians(20)
_LEANS_FROM, _LEANS_OVER = np.radians((21, 2.5))
_LEANING_SPREAD = 2.1  # the solid angle from there to a cube's corner
_SHADOW_WEIGHT = 0.5  # of the network's own sense of up, which knows of the same dice
_SAME_SIZE_TO = 0.04  # of log size, for dice of one kit


@dataclass(frozen=True, eq=False)
class _Views:
    up: Array  # views x 3, in the camera's frame
    log_prior: Array  # focals x views


@cache
def _any_view() -> _Views:
    """Most pictures are from above, or upright from one side. A few lie on their side."""
    steps = np.arange(-17, 18) * _STEP
    x, y = (grid.ravel() for grid in np.meshgrid(steps, steps))
    x, y = (each[np.hypot(x, y) < _MAX_TILT] for each in (x, y))
    tilt = np.hypot(x, y)
    upright, sideways = (np.exp(-((off / (0.06 + 0.12 * tilt)) ** 2) / 2) for off in (x, y))
    prior = 3 * np.exp(-((tilt / 0.24) ** 2) / 2) + 2 * upright * (y < 0) + 0.1 * sideways + 0.02
    up = np.column_stack([x * np.sinc(tilt / np.pi), y * np.sinc(tilt / np.pi), np.cos(tilt)])
    return _Views(up, np.log(np.outer(list(_FOCALS.values()), prior)))


@lru_cache(maxsize=4)
def _views_near(view: GroundView) -> _Views:
    up = _any_view().up
    closeness = (up @ (view.up_x, view.up_y, np.cos(np.radians(view.tilt_degrees))) - 1) / _KNOWN_TO**2
    near = closeness > closeness.max() - 6
    other_lens = np.log(np.array(list(_FOCALS)) / view.focal) ** 2 / (2 * 0.3**2)
    return _Views(up[near], closeness[near] - other_lens[:, None])


def _sight_frames(places: Array, shape: tuple[int, ...]) -> Array:
    """For each focal length and pixel, the rotation from its sight frame to the camera's."""
    offsets = (places - (np.array(shape[1::-1]) - 1) / 2) / max(shape[:2])
    back = np.ones((len(_FOCALS), len(places), 3))
    back[..., :2] = -offsets / np.array(list(_FOCALS))[:, None, None]
    back /= np.linalg.norm(back, axis=-1, keepdims=True)
    half_way = back + np.array([0, 0, 1])
    frames = np.eye(3) - half_way[..., :, None] * half_way[..., None, :] / half_way[..., 2:, None]
    return frames * (1, 1, -1)


def _top_normal(die: Die) -> tuple[float, float, float]:
    return *die.slant, max(0, 1 - die.slant[0] ** 2 - die.slant[1] ** 2) ** 0.5


def _if_flat(cosines: Array, spread: Array | float) -> Array:
    """How likely a flat die's top is to seem this far from level, for each steradian."""
    usual, rare = spread**2, spread**2 + _RARELY_TO**2
    return (0.9 / usual * np.exp((cosines - 1) / usual) + 0.1 / rare * np.exp((cosines - 1) / rare)) / (
        2 * np.pi
    )


def _log_fit(views: _Views, dice: Sequence[Die], shape: tuple[int, ...]) -> Array:
    """How well each view explains dice that have been read already."""
    if not dice:
        return views.log_prior
    frames = _sight_frames(np.array([(die.x, die.y) for die in dice]), shape)
    normals = (frames @ np.array([_top_normal(die) for die in dice])[..., None])[..., 0]
    return views.log_prior + np.log(_if_flat(normals @ views.up.T, _LEVEL_ON_GRASS_TO) + 0.01).sum(1)


def tops_and_leans(
    cubes: Sequence[CubeEstimate],
    presence: Array,
    flat_dice: Sequence[Die],
    view: GroundView | None,
    shape: tuple[int, ...],
    *,
    on_grass: bool,
) -> tuple[Array, Array]:
    """For each cube: the chance that each of its three faces is the top, and the chance that it leans.

    `presence` is the chance that each is a die at all, and `flat_dice` were read in this view earlier.
    """
    views = _views_near(view) if view else _any_view()
    outputs = np.array([cube.outputs for cube in cubes])
    frames = _sight_frames(np.array([cube.pose.centre for cube in cubes]), shape)
    directions = np.concatenate([[cube.pose.axes for cube in cubes], outputs[:, heads.UP, None]], 2)
    # From here on, arrays are of focals x cubes x directions x views.
    along_up = (frames @ directions).swapaxes(2, 3).astype(np.float32) @ views.up.T.astype(np.float32)
    level = along_up[:, :, :3].max(2)
    blur = np.array([[cube.blur] for cube in cubes]) * _BLUR_TO_ANGLE
    spread = np.hypot(_LEVEL_ON_GRASS_TO if on_grass else _LEVEL_TO, blur).astype(np.float32)
    looks_leaning = networks.sigmoid(outputs[:, heads.LEANS, None]).clip(0.02, 0.9).astype(np.float32)
    is_steep = networks.sigmoid((np.arccos(level.clip(-1, 1)) - float(_LEANS_FROM)) / float(_LEANS_OVER))
    leaning = looks_leaning * is_steep / _LEANING_SPREAD
    either = leaning + (1 - looks_leaning) * _if_flat(level, spread) + 1e-9
    evidence = presence.astype(np.float32) @ (np.log(either) + _SHADOW_WEIGHT * along_up[:, :, 3])
    log_fit = _log_fit(views, flat_dice, shape) + evidence
    belief = networks.softmax(log_fit.ravel()).reshape(len(_FOCALS), -1, 1).astype(np.float32)
    tops = ((along_up[:, :, :3] == level[:, :, None]) @ belief[:, None]).sum(0)[..., 0]
    return tops, ((leaning / either) @ belief).sum(0)[:, 0]


def learn_view(dice: Sequence[Die], shape: tuple[int, ...]) -> GroundView | None:
    """The view that best explains how the flat dice of one throw are turned, and how large each looks."""
    dice = [die for die in dice if die.doubt in (None, Doubt.UNKNOWN, Doubt.UNCLEAR)]
    if len(dice) < 3:
        return None
    views, focals = _any_view(), np.array(list(_FOCALS))
    middles = np.array([np.add(die.foot, (die.x, die.y)) / 2 for die in dice])
    back = _sight_frames(middles, shape)[..., 2]
    sizes = np.array([[die.size] for die in dice]) / max(shape[:2])
    heights = np.log(focals[:, None, None] * (back @ views.up.T).clip(0.01) / back[..., 2:] ** 1.5 / sizes)
    misfit = np.minimum(heights.var(1) / _SAME_SIZE_TO**2, 8) * len(dice) / 2  # a mixed set says nothing
    log_fit = _log_fit(views, dice, shape) - misfit
    belief = networks.softmax(log_fit.ravel()).reshape(log_fit.shape)
    up = belief.sum(0) @ views.up
    up_x, up_y, _ = (up / np.linalg.norm(up)).round(4).tolist()
    unit = GroundView(up_x, up_y, round(float(np.exp(belief.sum(1) @ np.log(focals))), 3), 1.0)
    height = np.median(
        [unit.die_px_at(*at, *shape[1::-1]) / die.size for at, die in zip(middles, dice, strict=True)]
    )
    return GroundView(up_x, up_y, unit.focal, round(float(height), 2))
