"""How pictures are cut and scaled for the networks. Training uses the same functions."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

FINDER_CELL_PX = 8
CUT_OUT_PX = 64
FACE_PX = 32  # half of a cut-out is the face, and the rest shows how the die lies
TIGHT_PX, TIGHT_FACE_PX = 48, 36  # for locating pips
WIDER = 1.15  # a die underneath may stick out past a face's cut-out
OVERVIEW_SIZE = (160, 128)


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Resize without shimmer. Halving first is several times faster than one area resize."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        picture = cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def cut_out(
    picture: Picture, x: float, y: float, size: float, angle: float = 0.0, *, tight: bool = False
) -> Picture:
    """The surroundings of a top face of side `size`, turned by `angle`, at a fixed scale."""
    whole_px, face_px = (TIGHT_PX, TIGHT_FACE_PX) if tight else (CUT_OUT_PX, FACE_PX)
    fineness = int(np.clip(round(size / face_px), 1, 6))
    side, step = whole_px * fineness, size / face_px / fineness
    c, s = np.cos(angle) * step, np.sin(angle) * step
    middle = (side - 1) / 2
    back = np.array([[c, -s, x - (c - s) * middle], [s, c, y - (s + c) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(picture, back, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cut, (whole_px, whole_px), interpolation=cv2.INTER_AREA)


def levelled(picture: Picture) -> Array:
    """Channels first, with brightness, colour cast and contrast taken out."""
    means, spreads = cv2.meanStdDev(picture)
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= np.asarray(means, np.float32)[:, :, None]
    planes *= 1 / (float(spreads.mean()) + 6)
    return planes
