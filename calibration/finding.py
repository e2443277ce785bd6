"""Finds the basket, tray or mat in a picture."""

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.inputs import OVERVIEW_SIZE, levelled, shrink

_SMALLEST_SHARE = 0.04  # of the picture
_CORNERS = 32


def _chances(picture: Picture, thorough: bool) -> Array:
    upright = picture.shape[0] > picture.shape[1]
    if upright:
        small = cv2.transpose(shrink(picture, OVERVIEW_SIZE[1], OVERVIEW_SIZE[0]))
    else:
        small = shrink(picture, *OVERVIEW_SIZE)
    planes, logits = levelled(small)[None], []
    for x, y in networks.mirrors(thorough):
        cells = networks.run("basket", planes[:, :, ::y, ::x], "mask")[0]
        logits.append(networks.unfold(cells, 2)[0, ::y, ::x])
    chances = cv2.resize(networks.sigmoid(np.mean(logits, 0)), None, fx=4, fy=4)
    return np.ascontiguousarray(chances.T) if upright else chances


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
    corners = np.concatenate([hull[:, 0], hull[:1, 0]]).astype(float)
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], _CORNERS, endpoint=False)
    x, y = (
        (np.interp(steps, along, corners[:, axis]) + 0.5) * picture.shape[1 - axis] / mask.shape[1 - axis]
        for axis in (0, 1)
    )
    return Area(tuple(zip(x.round(1).tolist(), y.round(1).tolist(), strict=True)))
