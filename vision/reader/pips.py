"""The third look: a network that knows no values locates the pips, and geometry counts them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.faces import is_legal_face
from vision.reader import networks
from vision.reader.finder import Spot
from vision.reader.inputs import TIGHT_FACE_PX, TIGHT_PX, cut_out, levelled

_PIP = 0.36  # half the height of a plain pip's peak
_MARGIN = 0.1  # a peak this near to that could be either
_NEIGHBOURS = np.array(list(np.ndindex(3, 3)))


@dataclass(frozen=True)
class Pips:
    places: Array  # in picture pixels
    value: int | None  # None unless they form a legal face
    is_crisp: bool


def _peaks(heat: Array) -> tuple[Array, Array]:
    """The places of a map's peaks, in die sides from its middle, and their heights."""
    heat = cv2.GaussianBlur(heat, (3, 3), 0.5)
    highest = heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero(highest & (heat > _PIP - _MARGIN))
    # The weight of the neighbours tells where a peak lies within its cell.
    padded = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    near = padded[rows[:, None] + _NEIGHBOURS[:, 1], columns[:, None] + _NEIGHBOURS[:, 0]]
    places = np.column_stack([columns, rows]) + 1.5 * near @ (_NEIGHBOURS - 1) / near.sum(1, keepdims=True)
    return ((places + 0.5) / len(heat) - 0.5) * TIGHT_PX / TIGHT_FACE_PX, heat[rows, columns]


def locate_pips(picture: Picture, spots: list[Spot], *, thorough: bool = False) -> list[Pips]:
    if not spots:
        return []
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size, tight=True)) for spot in spots])
    heats = [
        networks.sigmoid(networks.unfold(networks.run("pips", cuts[:, :, ::y, ::x], "pips")[0], 2))[
            :, ::y, ::x
        ]
        for x, y in networks.mirrors(thorough)
    ]
    found = []
    for spot, heat in zip(spots, np.mean(heats, 0), strict=True):
        places, heights = _peaks(heat)
        places = places[heights > _PIP]
        value = len(places) if is_legal_face(places) else None
        found.append(
            Pips(places * spot.size + (spot.x, spot.y), value, bool((heights > _PIP + _MARGIN).all()))
        )
    return found
