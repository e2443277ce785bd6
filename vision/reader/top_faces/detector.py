"""The first look: where top faces and dice may be."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.detector import Bounds, Detection
from vision.reader.preprocessing import levelled
from vision.reader.top_faces import outputs
from vision.reader.top_faces.preprocessing import FACE_PX, FINDER_CELL_PX, glimpse, unshaded
from vision.reading import Die

BEST_FACE_PX = 20  # the finder is at its best here
FAINTEST = 0.12  # the chance of a top face; low, because the second look is the better judge
MAX_SPOTS = 60  # bounds the time that a busy pattern can take
_SAME_PLACE = 0.42  # in die sides; two faces are over a half apart even when one lies on the other
_SAME_SIZE = 1.6  # the ratio past which one spot may be a pip or a group, and the other a face


@dataclass(frozen=True)
class Spot(Detection):
    """Here, the place and size are those of a top face."""


@dataclass(frozen=True)
class FinderPass:
    """One pass of the finder over `box`. The map gives a chance for each cell."""

    box: Bounds
    spots: list[Spot]
    dice_map: Array

    @property
    def cell_px(self) -> float:
        return float((self.box[2] - self.box[0]) / self.dice_map.shape[1])

    def distances(self, x: float, y: float) -> Array:
        """Pixels from a place to the middle of each cell."""
        rows, columns = self.dice_map.shape
        left, top, right, bottom = self.box
        across = left + (np.arange(columns) + 0.5) * (right - left) / columns - x
        down = top + (np.arange(rows) + 0.5) * (bottom - top) / rows - y
        return np.hypot(across, down[:, None])


def survey(picture: Picture, box: Bounds, zoom: float, *, in_shade: bool = False) -> FinderPass:
    """Look for faces that are 10 to 50 pixels wide once `box` is scaled by `zoom`."""
    left, top, right, bottom = box
    spans = np.array([right - left, bottom - top])
    columns, rows = np.maximum(np.rint(spans * zoom / FINDER_CELL_PX), 2).astype(int).tolist()
    small = glimpse(picture[top:bottom, left:right], columns * FINDER_CELL_PX, rows * FINDER_CELL_PX)
    if in_shade:
        small = unshaded(small, BEST_FACE_PX)
    return decode(networks.run("top_faces/finder", levelled(small)[None])[0], box)


def decode(cells: Array, box: Bounds, faintest: float = FAINTEST) -> FinderPass:
    left, top, right, bottom = box
    scores, dice_map = networks.sigmoid(cells[[outputs.TOP_FACE, outputs.ANY_DIE]] + outputs.RARE)
    row, column = np.nonzero(scores > faintest)
    step_x, step_y = (right - left) / cells.shape[2], (bottom - top) / cells.shape[1]
    size = np.exp(cells[outputs.LOG_SIZE, row, column].clip(-2, 2)) * FACE_PX / FINDER_CELL_PX
    x = left + (column + 0.5 + cells[outputs.TO_X, row, column] * size) * step_x - 0.5
    y = top + (row + 0.5 + cells[outputs.TO_Y, row, column] * size) * step_y - 0.5
    found = np.stack([x, y, size * (step_x + step_y) / 2, scores[row, column]], 1)
    return FinderPass(box, distinct([Spot(*spot) for spot in found.tolist()]), dice_map)


def distinct(spots: list[Spot]) -> list[Spot]:
    """The strongest of each group of spots that mean the same face."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if len(kept) < MAX_SPOTS and not any(is_same_face(spot, other) for other in kept):
            kept.append(spot)
    return kept


def is_same_face(a: Spot, b: Spot | Die) -> bool:
    """Whether two finds mean one face."""
    small, large = sorted((a.size, b.size))
    return hypot(a.x - b.x, a.y - b.y) < _SAME_PLACE * large and large < _SAME_SIZE * small
