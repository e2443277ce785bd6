"""The third look: a network that knows no values locates the pips, and geometry counts them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.pip_layouts import is_legal_face
from vision.reader import networks
from vision.reader.preprocessing import levelled
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.preprocessing import TIGHT_FACE_PX, TIGHT_PX, cut_out

_PIP = 0.36  # half the height of a plain pip's peak
_MARGIN = 0.1  # a peak this near to that could be either
_NEIGHBOURS = np.array(list(np.ndindex(3, 3))) - 1
_PULL = 1.5  # the weight of so few cells underrates how far off a peak lies


@dataclass(frozen=True)
class Pips:
    places: Array  # in picture pixels
    value: int | None  # None unless they form a legal face
    is_crisp: bool
    possible: tuple[int, ...] = ()  # the legal faces, with each faint mark taken either way


def _peaks(heats: Array) -> tuple[Array, Array, Array]:
    """For every peak of some maps: its map, its place in die sides from the middle, and its height."""
    count, side, _ = heats.shape
    # One tall sheet, with a blank border round each map, takes one pass for all.
    sheet = np.zeros((count, side + 2, side + 2), np.float32)
    sheet[:, 1:-1, 1:-1] = heats
    sheet = cv2.GaussianBlur(sheet.reshape(-1, side + 2), (3, 3), 0.5)
    highest = sheet >= cv2.dilate(sheet, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero(highest & (sheet > _PIP - _MARGIN))
    # The weight of the neighbours tells where a peak lies within its cell.
    near = sheet[rows[:, None] + _NEIGHBOURS[:, 1], columns[:, None] + _NEIGHBOURS[:, 0]]
    maps, own_rows = np.divmod(rows, side + 2)
    places = np.column_stack([columns, own_rows]) + _PULL * near @ _NEIGHBOURS / near.sum(1, keepdims=True)
    return maps, ((places - 0.5) / side - 0.5) * TIGHT_PX / TIGHT_FACE_PX, sheet[rows, columns]


def _possible(places: Array, heights: Array) -> tuple[int, ...]:
    strongest_first = places[np.argsort(-heights)]
    counts = range(int((heights > _PIP + _MARGIN).sum()), len(places) + 1)
    return tuple(count for count in counts if is_legal_face(strongest_first[:count]))


def locate_pips(picture: Picture, spots: list[Spot], *, thorough: bool = False) -> list[Pips]:
    """The pips of each spot's face."""
    if not spots:
        return []
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size, tight=True)) for spot in spots])
    views = networks.sigmoid(networks.run_mirrored("top_faces/pips", cuts, thorough=thorough))
    heats = [
        networks.unfold(view, 2)[:, ::y, ::x] for view, (x, y) in zip(views, networks.MIRRORS, strict=False)
    ]
    maps, all_places, heights = _peaks(np.mean(heats, 0))
    unsteady, found = set(maps[heights <= _PIP + _MARGIN].tolist()), []
    for number, spot in enumerate(spots):
        places = all_places[(maps == number) & (heights > _PIP)]
        value = len(places) if is_legal_face(places) else None
        own = maps == number
        possible = _possible(all_places[own], heights[own]) if number in unsteady else ()
        found.append(Pips(places * spot.size + (spot.x, spot.y), value, number not in unsteady, possible))
    return found
