"""How pictures are cut and scaled for the networks. Training uses the same functions."""

from math import log2

import cv2
import numpy as np

from vision.arrays import Array, Picture

CELL_PX = 8  # the detector gives one answer for each square of this side
BEST_EDGE_PX = 16  # it finds dice whose edge is 10 to 34 pixels long, and is at its best here
CUBE_CROP_PX, CUBE_EDGE_PX = 64, 26  # a die with its shadow and its neighbours
FACE_CROP_PX, FACE_EDGE_PX = 32, 27  # one face, warped square
OVERVIEW_SIZE = (160, 128)  # a whole picture, for the basket network
_FLATTEST = 6  # of 255, added to the contrast so that noise on a blank picture is not blown up
_MAX_EDGE_PX = 48  # the largest die that a crop is taken from, or it would shimmer
_OUTSIDE = (128, 128, 128)  # what lies beyond the picture's edge
_LOG = np.log(np.arange(256, dtype=np.float32) + 16) * 2  # the offset keeps noise in the dark small
_SHADE_PX = 41  # any narrower, and a die would be evened out against its floor


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Resize without shimmer. Halving first is several times faster than one area resize."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        picture = cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def warp(picture: Picture, to_picture: Array, side: int, edge_px: float) -> Picture:
    """A square crop. `to_picture` is a homography from die edges, about the crop's middle, to pixels."""
    corner = -(side - 1) / 2 / edge_px
    matrix = to_picture @ np.array([[1 / edge_px, 0, corner], [0, 1 / edge_px, corner], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, matrix, (side, side), flags=flags, borderValue=_OUTSIDE)


def evenly_lit(picture: Picture) -> Array:
    """For the detector: channels first, on a log scale, with broad shade and the colour cast taken out."""
    light = cv2.LUT(cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (_SHADE_PX, _SHADE_PX)), _LOG)
    planes = np.stack([cv2.LUT(plane, _LOG) - light for plane in cv2.split(picture)])
    return planes - planes[:, ::4, ::4].mean((1, 2), keepdims=True)


def levelled(picture: Picture) -> Array:
    """Channels first, with brightness, colour cast and contrast taken out."""
    means, spreads = cv2.meanStdDev(picture)
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= np.asarray(means, np.float32)[:, :, None]
    planes *= 1 / (sum(spreads.ravel().tolist()) / len(spreads) + _FLATTEST)
    return planes


class Pyramid:
    """A picture and its halves, each made when it is first needed."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self._levels = picture, [picture]

    def _level(self, most_halvings: float) -> tuple[Picture, int]:
        """The smallest picture that is allowed, and how many times smaller it is."""
        number = 0
        while number + 1 <= most_halvings and min(self._levels[number].shape[:2]) > 1:
            if number + 1 == len(self._levels):
                rows, columns = (side // 2 for side in self._levels[-1].shape[:2])
                self._levels.append(cv2.resize(self._levels[-1][: rows * 2, : columns * 2], (columns, rows)))
            number += 1
        return self._levels[number], 2**number

    def part(self, box: tuple[int, int, int, int], width: int, height: int) -> Picture:
        """What lies in `box`, at this size."""
        left, top, right, bottom = box
        level, step = self._level(log2(min((right - left) / width, (bottom - top) / height)))
        return cv2.resize(
            level[top // step : -(-bottom // step), left // step : -(-right // step)], (width, height)
        )

    def crop(self, to_picture: Array, die_px: float, side: int, edge_px: float) -> Picture:
        """As `warp`, round a die whose edge is `die_px` long in the picture."""
        level, step = self._level(log2(2 * die_px / _MAX_EDGE_PX))
        shift = 0.5 / step - 0.5
        to_level = np.array([[1 / step, 0, shift], [0, 1 / step, shift], [0, 0, 1]])
        return warp(level, to_level @ to_picture, side, edge_px)
