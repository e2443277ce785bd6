"""The second look: each spot is cut out, judged as a whole, and has its pips located."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import networks
from vision.arrays import Array, Picture
from vision.faces import is_legal_face
from vision.finder import Spot
from vision.inputs import PIP_MAP_PX, cut_out, levelled

_FAINTEST_PIP = 0.3


@dataclass(frozen=True)
class CloseUp:
    spot: Spot  # corrected by this look
    chances: Array  # no die, then 1 to 6
    leaning: float
    covered: float
    stacked: float
    slant: Array  # see vision.simulation.scene.Truth
    pips: Array  # in picture pixels
    slip: float  # how far off the cut-out was, in die sides

    @property
    def value(self) -> int:
        return int(self.chances[1:].argmax()) + 1

    @property
    def confidence(self) -> float:
        return float(self.chances[self.value])

    @property
    def pips_agree(self) -> bool:
        places = (self.pips - (self.spot.x, self.spot.y)) / self.spot.size
        return len(places) == self.value and is_legal_face(places)


def _pips(heat: Array) -> Array:
    """The peaks of a pip map, in die sides from its middle."""
    heat = cv2.GaussianBlur(heat, (3, 3), 0.5)
    peaks = np.argwhere((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _FAINTEST_PIP))
    padded, places = np.pad(heat, 1), []
    for row, column in peaks:
        near = padded[row : row + 3, column : column + 3]
        across, down = near.sum(0) / near.sum(), near.sum(1) / near.sum()
        places.append((column + (across[2] - across[0]) * 1.5, row + (down[2] - down[0]) * 1.5))
    return (np.reshape(places, (-1, 2)) + 0.5) / PIP_MAP_PX * 2 - 1


def look_closely(picture: Picture, spots: list[Spot], *, thorough: bool = False) -> list[CloseUp]:
    """Read each spot. A thorough look averages four mirror images of it."""
    if not spots:
        return []
    mirrors = [(1, 1), (-1, 1), (1, -1), (-1, -1)] if thorough else [(1, 1)]
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size)) for spot in spots])
    verdicts, heats = [], []
    for x, y in mirrors:
        verdict, cells = networks.run("face", np.ascontiguousarray(cuts[:, :, ::y, ::x]), "verdict", "pips")
        verdict[:, 10:14] *= (x, y, x, y)
        verdicts.append(verdict)
        heats.append(networks.sigmoid(networks.unfold(cells, 4))[:, ::y, ::x])
    looks = []
    for spot, verdict, heat in zip(spots, np.mean(verdicts, 0), np.mean(heats, 0), strict=True):
        odds = np.exp(verdict[:7] - verdict[:7].max())
        leaning, covered, stacked = networks.sigmoid(verdict[7:10]).tolist()
        dx, dy, growth = verdict[12:].clip(-0.5, 0.5).tolist()
        size = spot.size * float(np.exp(growth))
        corrected = Spot(spot.x + dx * spot.size, spot.y + dy * spot.size, size, spot.score)
        pips = _pips(heat) * spot.size + (spot.x, spot.y)
        slip = max(abs(dx), abs(dy), abs(growth) / 1.5)
        looks.append(
            CloseUp(corrected, odds / odds.sum(), leaning, covered, stacked, verdict[10:12], pips, slip)
        )
    return looks
