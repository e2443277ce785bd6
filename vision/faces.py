"""Where the pips of each face lie, and whether some points form one."""

import numpy as np

from vision.arrays import Array

PIP_PLACES: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: ((-1, -1), (-1, 1), (1, 1), (1, -1)),
    5: ((-1, -1), (-1, 1), (1, 1), (1, -1), (0, 0)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, 1), (1, 0), (1, -1)),
}

_MOST_MISFIT = 0.06  # in die sides; a pip's radius is about 0.09


def is_legal_face(pips: Array) -> bool:
    """Whether points, in die sides from a face's centre, lie as the pips of some face do."""
    if len(pips) not in PIP_PLACES or np.hypot(*pips.mean(0)) > 0.12:
        return False
    if len(pips) == 1:
        return True
    pips = pips - pips.mean(0)
    if not 0.16 < np.hypot(*pips.T).max() < 0.68:
        return False
    # Seen from any side, a face is a linear map of its layout.
    layout = np.array(PIP_PLACES[len(pips)], float)
    middle = int(len(pips) % 2)
    by_distance = pips[np.argsort(-np.hypot(*pips.T))]
    ring, centre = by_distance[: len(pips) - middle], by_distance[len(pips) - middle :]
    ring = ring[np.argsort(np.arctan2(*ring.T))]
    layout = layout[layout.any(1)]
    projection = layout @ np.linalg.pinv(layout)
    turns = (np.roll(ring, start, 0) for start in range(len(ring) // 2))
    misfit = min(np.abs(projection @ turned - turned).max() for turned in turns)
    return bool(max(misfit, np.abs(centre).max(initial=0)) < _MOST_MISFIT)
