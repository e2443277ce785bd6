"""The second look: each detection is cut out with its surroundings, and its cube's pose is found."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, hypot

import numpy as np

from vision.arrays import Array
from vision.reader import heads, networks
from vision.reader.cube import CODE_LENGTH, Pose, axes_from_codes, mirrored_code_signs
from vision.reader.detector import Detection
from vision.reader.preprocessing import CUBE_CROP_PX, CUBE_EDGE_PX, Pyramid, levelled

_MAX_CORRECTION = 0.5  # in die edges, and in log size; training shows none so large


@dataclass(frozen=True, eq=False)
class CubeEstimate:
    """What the cube network makes of one detection."""

    detection: Detection  # corrected by this look
    pose: Pose
    outputs: Array  # see vision.reader.heads
    blur: float  # of the orientation: 0 if the network is certain of it, and 1 if it has no idea
    slip: float  # how far off the crop was, in die edges


def _mirror_signs(x: int, y: int) -> Array:
    signs = np.ones(heads.CUBE_OUTPUTS)
    signs[heads.OFFSET], signs[heads.LOG_SCALE], signs[heads.UP] = (x, y), (1, 1, x * y), (x, y, 1)
    signs[heads.ORIENTATION] = mirrored_code_signs(x, y)
    return signs


_SIGNS = np.array([_mirror_signs(x, y) for x, y in networks.MIRRORS])[:, None]


def _crop(pyramid: Pyramid, at: Detection) -> Array:
    to_picture = np.array([[at.size, 0, at.x], [0, at.size, at.y], [0, 0, 1]])
    return levelled(pyramid.crop(to_picture, at.size, CUBE_CROP_PX, CUBE_EDGE_PX))


def _estimate(at: Detection, outputs: Array, axes: Array) -> CubeEstimate:
    corrections = outputs[heads.OFFSET.start : heads.LOG_SCALE.stop].clip(-_MAX_CORRECTION, _MAX_CORRECTION)
    dx, dy, growth, along, across = corrections.tolist()
    corrected = Detection(at.x + dx * at.size, at.y + dy * at.size, at.size * exp(growth), at.score)
    stretch = np.array([[exp(along), across], [across, exp(-along)]])
    pose = Pose(np.array([corrected.x, corrected.y]), stretch * corrected.size, axes)
    blur = max(0.0, 1 - hypot(*outputs[heads.ORIENTATION]) / CODE_LENGTH)
    return CubeEstimate(corrected, pose, outputs, blur, hypot(dx, dy, growth))


def estimate_cubes(
    pyramid: Pyramid, detections: Sequence[Detection], *, thorough: bool
) -> list[CubeEstimate]:
    """A thorough look is the mean of four mirror images."""
    if not detections:
        return []
    views = networks.run_mirrored(
        "cube", np.stack([_crop(pyramid, at) for at in detections]), thorough=thorough
    )
    outputs = (views * _SIGNS[: len(views)]).mean(0)
    return list(map(_estimate, detections, outputs, axes_from_codes(outputs[:, heads.ORIENTATION])))
