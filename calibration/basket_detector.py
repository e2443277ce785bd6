"""Finds the basket, tray or mat in a picture."""

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.preprocessing import OVERVIEW_SIZE, levelled, shrink

_SMALLEST_SHARE = 0.04  # of the picture
_CORNERS = 32
_BOXY = 0.88  # of the four-sided figure round it; a circle fills 0.79, and a tray 0.93 or more


def _chances(picture: Picture, thorough: bool) -> Array:
    upright = picture.shape[0] > picture.shape[1]
    if upright:
        small = cv2.transpose(shrink(picture, OVERVIEW_SIZE[1], OVERVIEW_SIZE[0]))
    else:
        small = shrink(picture, *OVERVIEW_SIZE)
    planes, logits = levelled(small)[None], []
    for x, y in networks.MIRRORS if thorough else networks.MIRRORS[:1]:
        logits.append(networks.unfold(networks.run("basket", planes[:, :, ::y, ::x]), 2)[0, ::y, ::x])
    chances = cv2.resize(networks.sigmoid(np.mean(logits, 0)), None, fx=4, fy=4)
    return np.ascontiguousarray(chances.T) if upright else chances


def _four_corners(hull: Array) -> Array | None:
    """Where the straight sides of a tray meet. The network rounds them off, and dice lie there."""
    box = cv2.boxPoints(cv2.minAreaRect(hull.astype(np.float32)))
    normals, reaches = [], []
    for start, end in zip(box, np.roll(box, -1, 0), strict=True):
        # Seen from one side a tray is no rectangle, so each side finds its own direction.
        stops = [start + (end - start) * share for share in (0.25, 0.75)]
        first, second = (hull[np.hypot(*(hull - stop).T).argmin()] for stop in stops)
        normal = (second - first)[::-1] * (1, -1)
        normals.append(normal * np.sign(normal @ (first - hull.mean(0))))
        reaches.append((hull @ normals[-1]).max())
    try:
        meets = [
            np.linalg.solve([normals[n - 1], normals[n]], [reaches[n - 1], reaches[n]]) for n in range(4)
        ]
    except np.linalg.LinAlgError:
        return None
    inner, outer = (cv2.contourArea(np.array(shape, np.float32)) for shape in (hull, meets))
    return np.array(meets) if _BOXY * outer < inner <= outer else None


def _evenly_round(hull: Array, count: int) -> Array:
    corners = np.concatenate([hull, hull[:1]]).astype(float)
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], count, endpoint=False)
    return np.stack([np.interp(steps, along, corners[:, axis]) for axis in (0, 1)], 1)


def find_basket(picture: Picture, *, thorough: bool = True) -> Area | None:
    """The outer edge of the rim, or None when no basket stands out."""
    chances = _chances(picture, thorough)
    mask = (chances > 0.5).astype(np.uint8)
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return None
    largest = max(contours, key=cv2.contourArea)
    hull = cv2.convexHull(largest)
    if cv2.contourArea(largest) < max(_SMALLEST_SHARE * mask.size, 0.85 * cv2.contourArea(hull)):
        return None
    if chances[cv2.fillConvexPoly(np.zeros_like(mask), hull, (1,)) > 0].mean() < 0.8:
        return None
    corners = _four_corners(_evenly_round(hull[:, 0], 8 * _CORNERS))
    outline = _evenly_round(hull[:, 0], _CORNERS) if corners is None else corners
    outline = (outline + 0.5) * picture.shape[1::-1] / mask.shape[::-1]
    return Area(tuple((x, y) for x, y in outline.round(1).tolist()))
