"""Collects places in the album that a finder takes for top faces."""

import numpy as np
import torch
from torch import nn

from tools.training.lessons import is_clear
from tools.training.optimiser import HALVED
from tools.training.pictures import SIDE, Album
from vision.arrays import Array
from vision.reader.finder import decode
from vision.reader.inputs import levelled, shrink

_MOST_A_SCENE = 5


def collect_lookalikes(
    scout: nn.Module, album: Album, seed: int, faintest: float = 0.05, most_scenes: int | None = None
) -> Array:
    """Rows of scene, x, y and size."""
    scenes, rng, found = album.open()[0], np.random.default_rng(seed), []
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
