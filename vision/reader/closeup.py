"""The second look: each spot is cut out with its surroundings, and judged as a whole."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Picture
from vision.reader import networks
from vision.reader.finder import Spot
from vision.reader.inputs import cut_out, levelled


@dataclass(frozen=True, eq=False)
class CloseUp:
    spot: Spot  # corrected by this look
    chances: Array  # no die, then 1 to 6
    leaning: float
    covered: float
    stacked: float
    slant: Array  # see vision.simulation.scene.Truth
    slip: float  # how far off the cut-out was, in die sides

    @property
    def value(self) -> int:
        return int(self.chances[1:].argmax()) + 1

    @property
    def presence(self) -> float:
        """Belief that this is a die, as log odds. The finder's word counts for less, and is capped."""
        second, first = np.clip(1 - self.chances[0], 1e-4, 1 - 1e-4), np.clip(self.spot.score, 0.1, 0.9)
        return float(np.log(second / (1 - second)) + 0.6 * np.log(first / (1 - first)))


def look_closely(picture: Picture, spots: list[Spot], *, thorough: bool = False) -> list[CloseUp]:
    if not spots:
        return []
    cuts = np.stack([levelled(cut_out(picture, spot.x, spot.y, spot.size)) for spot in spots])
    verdicts = []
    for x, y in networks.mirrors(thorough):
        verdicts.append(networks.run("face", cuts[:, :, ::y, ::x], "verdict")[0])
        verdicts[-1][:, 10:14] *= (x, y, x, y)
    looks = []
    for spot, verdict in zip(spots, np.mean(verdicts, 0), strict=True):
        odds = np.exp(verdict[:7] - verdict[:7].max())
        leaning, covered, stacked = networks.sigmoid(verdict[7:10]).tolist()
        dx, dy, growth = verdict[12:].clip(-0.5, 0.5).tolist()
        size = spot.size * float(np.exp(growth))
        corrected = Spot(spot.x + dx * spot.size, spot.y + dy * spot.size, size, spot.score)
        slip = max(abs(dx), abs(dy), abs(growth) / 1.5)
        looks.append(CloseUp(corrected, odds / odds.sum(), leaning, covered, stacked, verdict[10:12], slip))
    return looks
