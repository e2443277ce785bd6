"""The third look: every face that shows is warped square and read, and the faces check each other."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np

from vision.arrays import Array
from vision.pip_layouts import PIP_PLACES
from vision.reader import heads, networks
from vision.reader.cube import Pose
from vision.reader.preprocessing import FACE_CROP_PX, FACE_EDGE_PX, Pyramid, levelled

MIN_FACING = 0.33  # the cosine of 71 degrees; training shows no face that is more foreshortened
_MISREAD = 0.03  # the chance that a side is not what it plainly seems, or that a kit breaks its own layout
_PIP_SPACING = 0.26  # in die edges


def _crop(pyramid: Pyramid, pose: Pose, face: int) -> Array:
    return levelled(pyramid.crop(pose.face_map(face), pose.edge_px, FACE_CROP_PX, FACE_EDGE_PX))


def read_faces(pyramid: Pyramid, poses: Sequence[Pose], *, thorough: bool) -> Array:
    """The face network's outputs for three faces of each cube. They are zero for one that is edge on."""
    outputs = np.zeros((len(poses), 3, heads.FACE_OUTPUTS))
    shown = [
        (n, face) for n, pose in enumerate(poses) for face in range(3) if pose.axes[2, face] > MIN_FACING
    ]
    if shown:
        crops = np.stack([_crop(pyramid, poses[n], face) for n, face in shown])
        outputs[tuple(np.transpose(shown))] = networks.run_mirrored("face", crops, thorough=thorough).mean(0)
    return outputs


@lru_cache(maxsize=4)
def chances_of_meeting(neighbours: tuple[tuple[int, int], ...]) -> Array:
    """For each two values, a logo last, the chance that their faces meet on a die of this kit.

    No face meets itself or its opposite. Home-made dice need not add up to seven, so all fifteen ways
    to pair the faces are equally likely, until some of the pairs have been seen to meet.
    """
    pairings = {
        frozenset(map(frozenset, (order[:2], order[2:4], order[4:]))) for order in permutations(range(6))
    }
    seen, opposite, total = {frozenset((a - 1, b - 1)) for a, b in neighbours}, np.eye(heads.LOGO), 0.0
    votes = np.zeros_like(opposite)
    for pairing in pairings:
        weight = _MISREAD ** len(pairing & seen)
        total += weight
        for a, b in pairing:
            votes[[a, b], [b, a]] += weight
    return np.maximum(1 - opposite - votes / total, _MISREAD)


def support_of_sides(faces: Array, meeting: Array) -> Array:
    """For each face as the top, and each value that it may have: the log chance that the others allow it."""
    allowed = np.log(networks.softmax(faces[:, heads.VALUE]) @ meeting)
    allowed *= (faces[:, heads.IS_FACE] > 0)[:, None]
    return allowed.sum(0) - allowed


def locate_pips(pyramid: Pyramid, pose: Pose, face: int, value: int) -> Array:
    """The pixels at which a face's pips lie. A two, a three or a six may lie either of two ways."""
    layout = np.array(PIP_PLACES[value]) * _PIP_SPACING
    if value not in (2, 3, 6):
        return pose.on_face(face, layout)
    height, width = pyramid.picture.shape[:2]
    ways = [layout, layout[:, ::-1] * (1, -1)]
    bare = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) * _PIP_SPACING / 2
    places = pose.on_face(face, np.concatenate([*ways, bare]))
    x, y = np.rint(places).clip(0, (width - 1, height - 1)).astype(int).T
    colours = pyramid.picture[y, x].astype(float)
    ink = np.abs(colours[: 2 * value] - np.median(colours[2 * value :], 0)).reshape(2, -1).sum(1)
    return places[:value] if ink[0] >= ink[1] else places[value : 2 * value]
