"""The first look, at a small picture: where dice and hands may be."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from vision.arrays import Array
from vision.reader import heads, networks
from vision.reader.preprocessing import BEST_EDGE_PX, CELL_PX, Pyramid, evenly_lit

Bounds = tuple[int, int, int, int]  # left, top, right and bottom
MIN_SCORE = 0.06  # low, because the cube network is the better judge
MAX_DETECTIONS = 40  # bounds the time that a busy pattern can take
_SAME_PLACE = 0.45  # in die edges
_SAME_SIZE = 1.6  # the ratio past which one may be a pip or a group, and the other a die


@dataclass(frozen=True)
class Detection:
    """The middle of a cube and the length of its edge, in pixels, and the chance that there is one."""

    x: float
    y: float
    size: float
    score: float

    def is_same_as(self, other: "Detection") -> bool:
        small, large = sorted((self.size, other.size))
        return hypot(self.x - other.x, self.y - other.y) < _SAME_PLACE * large and large < _SAME_SIZE * small


@dataclass(frozen=True)
class DetectorPass:
    """What one pass over `box` found. `hands` has a chance for each of its cells."""

    box: Bounds
    detections: list[Detection]
    hands: Array

    @property
    def cell_px(self) -> float:
        return float((self.box[2] - self.box[0]) / self.hands.shape[1])


def detect(pyramid: Pyramid, box: Bounds, zoom: float) -> DetectorPass:
    """Look for dice whose edge is 10 to 34 pixels long once `box` is scaled by `zoom`."""
    left, top, right, bottom = box
    columns, rows = (max(2, round(span * zoom / CELL_PX)) for span in (right - left, bottom - top))
    small = pyramid.part(box, columns * CELL_PX, rows * CELL_PX)
    return decode(networks.run("detector", evenly_lit(small)[None])[0], box)


def decode(cells: Array, box: Bounds, min_score: float = MIN_SCORE) -> DetectorPass:
    left, top, right, bottom = box
    scores, hands = networks.sigmoid(cells[[heads.DIE, heads.HAND]])
    row, column = np.nonzero(scores > min_score)
    step_x, step_y = (right - left) / cells.shape[2], (bottom - top) / cells.shape[1]
    size = np.exp(cells[heads.LOG_SIZE, row, column].clip(-2, 2)) * BEST_EDGE_PX / CELL_PX
    x = left + (column + 0.5 + cells[heads.TO_X, row, column] * size) * step_x - 0.5
    y = top + (row + 0.5 + cells[heads.TO_Y, row, column] * size) * step_y - 0.5
    found = np.stack([x, y, size * (step_x + step_y) / 2, scores[row, column]], 1)
    return DetectorPass(box, distinct([Detection(*each) for each in found.tolist()]), hands)


def distinct(detections: list[Detection]) -> list[Detection]:
    """The strongest of each group that means the same die."""
    kept: list[Detection] = []
    for each in sorted(detections, key=lambda each: -each.score):
        if len(kept) < MAX_DETECTIONS and not any(map(each.is_same_as, kept)):
            kept.append(each)
    return kept
