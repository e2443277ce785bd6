"""Half a domino is just like a die from straight above. Only the bar beside it gives it away.

Geometry finds the line that is most like a bar, and a network tells that from the gap between two dice.
"""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.preprocessing import levelled
from vision.reader.top_faces import limits
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.preprocessing import CUT_OUT_PX, FACE_PX, cut_out

BAR_VIEW_PX = 40  # shows both of the bar's ends, and the tile's edges beyond them
_BEARINGS = np.linspace(0, 2 * np.pi, 48, endpoint=False)
# In die sides: from a face's middle to a line, and along that line.
_AWAY, _ALONG = np.linspace(0.28, 0.76, 13), np.linspace(-0.3, 0.3, 7)
_FLANK = 2  # steps of `_AWAY` from a bar to the bare tile on either side
_WORTH_MIRRORING = -1.0  # log odds; from below this, no mirror image makes a domino


@cache
def _lines() -> Array:
    """The x and y in a cut-out of each line's points, with one row for each bearing."""
    points = np.exp(1j * _BEARINGS)[:, None] * (_AWAY[:, None] + 1j * _ALONG).ravel() * FACE_PX
    return (np.stack([points.real, points.imag]) + (CUT_OUT_PX - 1) / 2).astype(np.float32)


def bar_view(cut: Picture) -> Picture:
    """The surroundings of a cut-out's likeliest bar, turned so that the bar is upright in the middle."""
    grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY)
    lines = cv2.remap(grey, _lines()[0], _lines()[1], cv2.INTER_LINEAR).astype(np.int16)
    lines = lines.reshape(len(_BEARINGS), len(_AWAY), len(_ALONG))
    inner, line, outer = lines[:, : -2 * _FLANK], lines[:, _FLANK:-_FLANK], lines[:, 2 * _FLANK :]
    dark, light = np.minimum(inner, outer) - line, line - np.maximum(inner, outer)
    strengths = np.maximum(dark.sum(2), light.sum(2))
    bearing, away = np.unravel_index(strengths.argmax(), strengths.shape)
    c, s = np.cos(_BEARINGS[bearing]), np.sin(_BEARINGS[bearing])
    turn, half = np.array([[c, -s], [s, c]]), (BAR_VIEW_PX - 1) / 2
    corner = (CUT_OUT_PX - 1) / 2 + turn @ (_AWAY[away + _FLANK] * FACE_PX - half, -half)
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (BAR_VIEW_PX, BAR_VIEW_PX)
    return cv2.warpAffine(
        cut, np.column_stack([turn, corner]), size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def domino_odds(picture: Picture, spots: list[Spot]) -> Array:
    """For each face, the log odds that it is half of a domino."""
    views = np.stack([levelled(bar_view(cut_out(picture, spot.x, spot.y, spot.size))) for spot in spots])
    return networks.mirrored_odds("top_faces/domino", views, _WORTH_MIRRORING)


def are_dominoes(picture: Picture, spots: list[Spot], *, are_too_many: bool) -> list[bool]:
    """It takes less where there are more faces than the kit has dice, or where one plainly is."""
    odds = domino_odds(picture, spots).tolist() if spots else []
    are_expected = are_too_many or any(each > limits.DOMINO for each in odds)
    return [each > (limits.EXPECTED_DOMINO if are_expected else limits.DOMINO) for each in odds]
