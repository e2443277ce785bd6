"""How pictures are cut and scaled for the networks."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.reader.preprocessing import shrink

FINDER_CELL_PX = 8
CUT_OUT_PX = 64
FACE_PX = 32  # half of a cut-out is the face, and the rest shows how the die lies
TIGHT_PX, TIGHT_FACE_PX = 48, 36  # for locating pips
WIDER = 1.15  # a die underneath may stick out past a face's cut-out
_FLATTEST = 6  # of 255, added to the contrast so that noise on a blank picture is not blown up
_SHADE_FACES = 1.5  # any narrower, and a face would be evened out against its floor
_EVEN_GREY = 110  # of 255, with room above for a pale die on a dark floor
_LARGE_FACE = 1.5  # times its size in a cut-out; from here on, cutting at whole pixels is exact enough


def square(picture: Picture, x: float, y: float, span: float, side: int) -> Picture:
    """The `span` pixels round a place, scaled to `side`. It takes a seventh of a warp's work."""
    height, width = picture.shape[:2]
    span = max(1, round(span))
    left, top = round(x - (span - 1) / 2), round(y - (span - 1) / 2)
    if 0 <= left <= width - span and 0 <= top <= height - span:
        return shrink(picture[top : top + span, left : left + span], side, side)
    rows, columns = (
        np.arange(top, top + span).clip(0, height - 1),
        np.arange(left, left + span).clip(0, width - 1),
    )
    return shrink(picture[rows[:, None], columns], side, side)


def glimpse(picture: Picture, width: int, height: int) -> Picture:
    """As `shrink`, but each pixel is the mean of only four. That is a third of the work on a whole basket."""
    if picture.shape[1] >= 3 * width and picture.shape[0] >= 3 * height:
        picture = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return shrink(picture, width, height)


def cut_out(
    picture: Picture, x: float, y: float, size: float, angle: float = 0.0, *, tight: bool = False
) -> Picture:
    """The surroundings of a top face of side `size`, turned by `angle`, at a fixed scale."""
    whole_px, face_px = (TIGHT_PX, TIGHT_FACE_PX) if tight else (CUT_OUT_PX, FACE_PX)
    if not angle and size >= _LARGE_FACE * face_px:
        return square(picture, x, y, size * whole_px / face_px, whole_px)
    fineness = int(np.clip(round(size / face_px), 1, 6))
    side, step = whole_px * fineness, size / face_px / fineness
    c, s = np.cos(angle) * step, np.sin(angle) * step
    middle = (side - 1) / 2
    back = np.array([[c, -s, x - (c - s) * middle], [s, c, y - (s + c) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(picture, back, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cut, (whole_px, whole_px), interpolation=cv2.INTER_AREA)


def unshaded(picture: Picture, face_px: float) -> Picture:
    """With the light evened out over a few faces' width, so that a die in deep shade stands out too."""
    width = int(_SHADE_FACES * face_px) | 1
    light = cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (width, width)).astype(np.float32) + _FLATTEST
    return cv2.convertScaleAbs(picture * (_EVEN_GREY / light)[:, :, None])
