"""Reads photos that were taken from so low that a die's front face is plainer than its top."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.top_faces import limits
from vision.reader.top_faces.candidates import Face, apart
from vision.reader.top_faces.classifier import look_closely
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.pips import locate_pips
from vision.reader.top_faces.preprocessing import square

_FACE_PX, _PATCH_PX = 48, 144
_STEEPEST = 0.85  # the sine of 58 degrees; the network overrates a slant beyond it
_LOWER, _REACH = 0.4, 1.2  # in die sides, from a top face to one of its own sides
_SQUARE = 0.4  # the cosine of 66 degrees; no die leans so far from its neighbour


def _is_steep(face: Face) -> bool:
    return bool(face.whole.slant[1] < -limits.FROM_LOW)


def from_above(picture: Picture, face: Face) -> Face:
    """A foreshortened face, read again once it is stretched square. Only a reading that agrees is taken."""
    if not _is_steep(face):
        return face
    spot, sine, middle = face.spot, float(np.hypot(*face.whole.slant)), (_PATCH_PX - 1) / 2
    way, squash = face.whole.slant / sine, (1 - min(sine, _STEEPEST) ** 2) ** 0.25
    back = np.eye(2) / squash + np.outer(way, way) * (squash - 1 / squash)
    patch = cv2.warpAffine(
        square(picture, spot.x, spot.y, spot.size * _PATCH_PX / _FACE_PX, _PATCH_PX),
        np.column_stack([back, middle - back.sum(1) * middle]),
        (_PATCH_PX, _PATCH_PX),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    (look,) = look_closely(patch, [Spot(middle, middle, _FACE_PX, spot.score)], thorough=True)
    (pips,) = locate_pips(patch, [look.spot], thorough=True)
    places = (pips.places - middle) @ back.T * spot.size / _FACE_PX + (spot.x, spot.y)
    again = Face(replace(face.whole, chances=look.chances), replace(pips, places=places))
    is_better = not face.is_agreed or again.whole.presence > face.whole.presence
    return again if again.is_agreed and again.value == face.counted and is_better else face


def _facing(face: Face) -> Array:
    """The direction in which it points, with the camera along the third axis."""
    sine = float(np.hypot(*face.whole.slant))
    believed = min(sine, _STEEPEST)
    return np.append(face.whole.slant * believed / max(sine, 1e-6), (1 - believed**2) ** 0.5)


def _is_front_of(front: Face, top: Face) -> bool:
    """It lies just below a top face that was read, and at about a right angle to it."""
    if not (_is_steep(top) and top.is_agreed and top.is_die):
        return False
    is_below = front.spot.y - top.spot.y > _LOWER * top.spot.size and apart(front.spot, top.spot) < _REACH
    return is_below and bool(_facing(front) @ _facing(top) < _SQUARE)


def without_fronts(faces: list[Face]) -> list[Face]:
    return [face for face in faces if not any(_is_front_of(face, top) for top in faces)]
