"""Collects places in the album that a finder takes for top faces."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from tools.training.lessons import is_clear
from tools.training.optimiser import HALVED
from tools.training.pictures import SIDE, Album
from vision.arrays import Array
from vision.reader.detector import decode
from vision.reader.outputs import CLASSES, NO_DIE, ODD
from vision.reader.preprocessing import cut_out, levelled, shrink

_MOST_A_SCENE = 5
_JUST_LIKE_A_DIE = 0.5  # the chance of one value, by a network that has never seen a domino
_LOW_VIEW = 0.62  # the sine of 38 degrees; from lower, a front face is as plain as the top


def collect_lookalikes(
    scout: nn.Module, snapshots: Album, seed: int, faintest: float = 0.05, most_scenes: int | None = None
) -> Array:
    """Rows of scene, x, y and size."""
    scenes, rng, found = snapshots.open()[0], np.random.default_rng(seed), []
    for number, scene in enumerate(scenes[:most_scenes]):
        span, side = [(SIDE, 256), (SIDE, 256), (SIDE, 160), (128, 256)][number % 4]
        left, top = rng.integers(SIDE - span + 1, size=2).tolist()
        planes = levelled(shrink(scene["picture"][top : top + span, left : left + span], side, side))
        with torch.no_grad(), torch.autocast("cpu", enabled=HALVED):
            cells = scout(torch.from_numpy(planes)[None])[0][0].float().numpy()
        spots = decode(cells, (left, top, left + span, top + span), faintest).spots
        wrong = [spot for spot in spots if is_clear(scene["dice"], np.array([spot.x, spot.y]))]
        found += [(number, spot.x, spot.y, spot.size) for spot in wrong[:_MOST_A_SCENE]]
    print(f"{len(found)} lookalikes", flush=True)
    return np.reshape(found, (-1, 4))


def fair_lookalikes(snapshots: Album, face: Path) -> Array:
    """All but halves of dominoes and front faces. To refuse those, it would have to doubt true tops."""
    pictures, rows, fair = snapshots.open()[0]["picture"], np.load(snapshots.lookalikes), []
    network = cv2.dnn.readNetFromONNX(str(face))
    for first in range(0, len(rows), 32):
        batch = rows[first : first + 32].tolist()
        network.setInput(
            np.stack([levelled(cut_out(pictures[int(n)], x, y, size)) for n, x, y, size in batch])
        )
        chances = torch.tensor(network.forward("verdict")[:, CLASSES]).softmax(1)
        fair += (chances[:, NO_DIE + 2 : ODD].amax(1) < _JUST_LIKE_A_DIE).tolist()
    dice = snapshots.open()[0]["dice"][rows[:, 0].astype(int)]
    near = np.linalg.norm(dice["centre"] - rows[:, None, 1:3], axis=2) < 1.2 * dice["size"]
    is_front = (near & (np.linalg.norm(dice["slant"], axis=2) > _LOW_VIEW)).any(1)
    return rows[np.array(fair, bool) & ~is_front]
