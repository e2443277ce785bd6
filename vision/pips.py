"""The third look: a network that knows no values locates the pips, and geometry counts them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import networks
from vision.arrays import Array, Picture
from vision.faces import is_legal_face
from vision.finder import Spot
from vision.inputs import TIGHT_FACE_PX, TIGHT_PX, cut_out, levelled

_PIP = 0.36  # half the height of a plain pip's peak
_MARGIN = 0.1  # a peak this near to that could be either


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
    padded, places = np.pad(heat, 1), []
    for row, column in zip(rows, columns, strict=True):
        near = padded[row : row + 3, column : column + 3]
        across, down = near.sum(0) / near.sum(), near.sum(1) / near.sum()
        places.append((column + (across[2] - across[0]) * 1.5, row + (down[2] - down[0]) * 1.5))
    span = TIGHT_PX / TIGHT_FACE_PX
    return ((np.reshape(places, (-1, 2)) + 0.5) / len(heat) - 0.5) * span, heat[rows, columns]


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
