"""Template matching: tells whether a die still lies as it did, far more cheaply than reading it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reading import Die
from vision.tracking.association import shifted

_FACE_PX, _SEARCH_PX = 24, 8  # so a die is followed for a third of its side
_LOG = np.log(np.arange(256, dtype=np.float32) + 16)
_STILL, _STILL_IF_DOUBTFUL, _THERE = 0.85, 0.7, 0.5  # correlations
_SAME_FACE = 0.45  # the largest difference, as a share of a pip's contrast; one pip more or less makes 1
_LEEWAY, _LEEWAY_IF_SWAYING = 0.07, 0.14  # in die sides; a camera that sways also turns


def _patch(picture: Picture, die: Die) -> Array:
    side_px = _FACE_PX + 2 * _SEARCH_PX
    side = max(2, round(die.size * side_px / _FACE_PX))
    left, top = round(die.x - side / 2), round(die.y - side / 2)
    cut = picture[max(0, top) : max(0, top + side), max(0, left) : max(0, left + side)]
    if cut.shape[:2] != (side, side):
        cut = cv2.getRectSubPix(picture, (side, side), (die.x, die.y))
    grey = cv2.resize(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), (2 * side_px, 2 * side_px))
    light = cv2.LUT(cv2.resize(grey, (side_px, side_px)), _LOG)
    return cv2.GaussianBlur(light, (5, 5), 1) - cv2.blur(light, (9, 9))


@dataclass(frozen=True)
class TemplateMatch:
    """How well a die's template fits another frame, and how many pixels off it was found."""

    likeness: float
    is_same_face: bool
    dx: float
    dy: float

    @property
    def is_there(self) -> bool:
        return self.likeness > _THERE


class FaceTemplate:
    """A die, and how its top face looked when it was read."""

    def __init__(self, picture: Picture, die: Die) -> None:
        self.die = die
        self._face = _patch(picture, die)[_SEARCH_PX:-_SEARCH_PX, _SEARCH_PX:-_SEARCH_PX]

    def find(self, picture: Picture) -> TemplateMatch:
        patch, face = _patch(picture, self.die), self._face
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(patch, face, cv2.TM_CCOEFF_NORMED))
        difference = cv2.norm(patch[y : y + _FACE_PX, x : x + _FACE_PX], face, cv2.NORM_INF)
        is_same_face = likeness > _STILL and difference < _SAME_FACE * cv2.norm(face, cv2.NORM_INF)
        step = self.die.size / _FACE_PX
        return TemplateMatch(likeness, is_same_face, (x - _SEARCH_PX) * step, (y - _SEARCH_PX) * step)


def unchanged(templates: Sequence[FaceTemplate], picture: Picture) -> list[Die]:
    """The dice that were read for sure and look just the same, so need no reading."""
    found = [(template.die, template.find(picture)) for template in templates if not template.die.doubt]
    return [shifted(die, match.dx, match.dy) for die, match in found if match.is_same_face]


def lie_still(templates: Sequence[FaceTemplate], picture: Picture, *, may_sway: bool) -> bool:
    """Whether every die lies as it did when read. A small move that most of them share is the camera's."""
    matches = [template.find(picture) for template in templates]
    moves = np.reshape([(match.dx, match.dy) for match in matches], (-1, 2))
    if len(templates) >= 3 or (templates and may_sway):
        moves -= np.median(moves, 0)
    return all(
        match.likeness > (_STILL_IF_DOUBTFUL if template.die.doubt else _STILL)
        and hypot(*move) < (_LEEWAY_IF_SWAYING if may_sway else _LEEWAY) * template.die.size
        for template, match, move in zip(templates, matches, moves, strict=True)
    )
