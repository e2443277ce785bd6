"""Where the pips of each face lie, and whether some points form one."""

from cmath import phase
from functools import cache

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

_MAX_MISFIT = 0.06  # in die sides; a pip's radius is about 0.09
_MAX_OFF_CENTRE = 0.12  # in die sides, for the middle of all the pips
_NEAREST, _FURTHEST = 0.13, 0.68  # in die sides from there, for the outermost; a straight two is the closest


@cache
def _misfit_maps(value: int) -> Array:
    """Seen from any side, a face is a linear map of its layout. These give what no such map explains.

    There is one for each pip that the ring of outer pips may start at.
    """
    layout = np.array([place for place in PIP_PLACES[value] if any(place)], float)
    rest = layout @ np.linalg.pinv(layout) - np.eye(len(layout))
    return np.stack([np.roll(rest, -start, 1) for start in range(len(layout) // 2)])


def is_legal_face(pips: Array) -> bool:
    """Whether points, in die sides from a face's centre, lie as the pips of some face do."""
    if len(pips) not in PIP_PLACES:
        return False
    points = [complex(y, x) for x, y in pips.tolist()]  # plain numbers are much quicker for so few
    middle = sum(points) / len(points)
    if abs(middle) > _MAX_OFF_CENTRE:
        return False
    if len(points) == 1:
        return True
    ring = sorted((point - middle for point in points), key=abs)
    if not _NEAREST < abs(ring[-1]) < _FURTHEST:
        return False
    centre = ring.pop(0) if len(ring) % 2 else 0j
    outer = np.array([(point.imag, point.real) for point in sorted(ring, key=phase)])
    misfit = np.abs(_misfit_maps(len(points)) @ outer).max((1, 2)).min()
    return bool(max(misfit, abs(centre.real), abs(centre.imag)) < _MAX_MISFIT)
