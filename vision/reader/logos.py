"""Knows a taught face, such as a logo, by its picture, at any angle and in any light.

No network takes part, so what a kit has been taught outlasts new weights. A face is a small grey
picture, 48 pixels square.
"""

import base64
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.kit import MAX_FACES, Kit
from vision.pip_layouts import PIP_PLACES
from vision.reader.cube import Pose
from vision.reader.preprocessing import Pyramid

_PATCH_PX, _EDGE_PX = 48, 36  # calibrations hold faces of this size
_MIDDLE = (_PATCH_PX - 1) / 2
_LOG = np.log(np.arange(256, dtype=np.float32) + 16)
# Each pixel's place, in die sides from the middle.
_X, _Y = np.meshgrid(*[(np.arange(_PATCH_PX) - _MIDDLE) / _EDGE_PX] * 2)
_OUT = np.hypot(_X, _Y)
# The places that are compared, in pixels: a disc that stays on the face however it is turned.
_GRID = np.stack(np.meshgrid(*[np.arange(-9, 10) * 1.6] * 2), -1).reshape(-1, 2)
_DISC = _GRID[np.hypot(*_GRID.T) < 0.39 * _EDGE_PX]
# How far a cut-out may be off: its angle is unknown, and a logo may mislead the pose about size and middle.
_TURNS = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_ZOOMS = (0.8, 0.89, 1.0, 1.12, 1.25)
_SLIPS = np.linspace(-0.14, 0.14, 9) * _EDGE_PX
_NOISE = 0.004  # on the log scale; fainter marks are not blown up
# Likenesses are correlations. The first is set above what other generated faces reach.
_THE_SAME = 0.72
_LIKE_PIPS = 0.66
_CLEARLY_MORE = 0.05  # than it is like pips, or like a taught face of another value


def _marks(face: Array, finest_px: float = 0.8, coarsest_px: float = 3) -> Array:
    """With the light taken out."""
    light = cv2.LUT(face, _LOG)
    return cv2.GaussianBlur(light, (0, 0), finest_px) - cv2.GaussianBlur(light, (0, 0), coarsest_px)


def _strokes(face: Array) -> Array:
    """Fine marks, all of about one strength, so that no knot or shadow's edge outweighs a faint logo."""
    marks = _marks(face, 1.1, 2.2)
    return np.tanh(marks / (np.abs(marks[_OUT < 0.36]).mean() + _NOISE))


def _sampled(marks: Array, places: Array) -> Array:
    """One row for each set of places, with a length of one."""
    rows = cv2.remap(marks, places[0], places[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    rows -= rows.mean(1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3)


def _as_maps(discs: list[Array]) -> Array:
    return np.ascontiguousarray(np.transpose(discs, (2, 0, 1)) + _MIDDLE, np.float32)


@cache
def _turned() -> Array:
    ways = [np.array([[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]]) for a in _TURNS]
    return _as_maps([_DISC @ way * zoom for way in ways for zoom in _ZOOMS])


@cache
def _slipped() -> Array:
    return _as_maps([_DISC + np.array([x, y]) for x in _SLIPS for y in _SLIPS])


def _drawn(value: int, radius: float) -> Array:
    nearest = np.min([np.hypot(_X - u * 0.26, _Y - v * 0.26) for u, v in PIP_PLACES[value]], 0)
    return (60 + 140 * np.clip((nearest - radius) * _EDGE_PX / 1.5 + 0.5, 0, 1)).astype(np.uint8)


@cache
def _pip_faces() -> Array:
    half_turn = _turned()[:, : _turned().shape[1] // 2]
    faces = [_drawn(value, radius) for value in PIP_PLACES for radius in (0.075, 0.11)]
    return np.concatenate([_sampled(_marks(face), half_turn) for face in faces])


@lru_cache(maxsize=2 * MAX_FACES)
def _every_way(packed: str) -> Array:
    """A packed face at every angle and size. One that is damaged is like nothing."""
    try:
        face = cv2.imdecode(np.frombuffer(base64.b64decode(packed), np.uint8), cv2.IMREAD_GRAYSCALE)
    except (ValueError, cv2.error):
        face = None
    if face is None or face.shape != (_PATCH_PX, _PATCH_PX):
        return np.zeros((1, len(_DISC)), np.float32)
    return _sampled(_strokes(face), _turned())


class FacePatch:
    """One face, as it would be seen square on."""

    def __init__(self, pyramid: Pyramid, pose: Pose, face: int) -> None:
        to_picture = pose.face_map(face)
        if np.linalg.det(to_picture) < 0:  # print is never mirrored
            to_picture = to_picture[:, [1, 0, 2]]
        patch = pyramid.crop(to_picture, pose.edge_px * 0.75, _PATCH_PX, _EDGE_PX)
        self._face = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)

    @cached_property
    def packed(self) -> str:
        """As `TaughtFace.look` holds it."""
        jpeg = cv2.imencode(".jpg", self._face, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]
        return base64.b64encode(jpeg.tobytes()).decode()

    @cached_property
    def _rows(self) -> Array:
        return _sampled(_strokes(self._face), _slipped())

    @cached_property
    def _likeness_to_pips(self) -> float:
        return float(np.abs(_pip_faces() @ _sampled(_marks(self._face), _slipped()).T).max())

    @property
    def is_like_pips(self) -> bool:
        return self._likeness_to_pips > _LIKE_PIPS

    def _likeness(self, packed: str) -> float:
        return float((_every_way(packed) @ self._rows.T).max())

    def taught_value(self, kit: Kit) -> int | None:
        """The value of the taught face that this one plainly is, if any."""
        ranked = sorted(((self._likeness(face.look), face.value) for face in kit.faces), reverse=True)
        if not ranked or ranked[0][0] < _THE_SAME:
            return None
        (likeness, value), *others = ranked
        rivals = [self._likeness_to_pips, *(score for score, other in others if other != value)]
        return value if likeness > max(rivals) + _CLEARLY_MORE else None

    def shared_look(self, looks: Iterable[str]) -> str:
        """The first of these that it is plainly like, or else its own. One answer then does for them all."""
        alike = (
            look
            for look in looks
            if self._likeness(look) > max(_THE_SAME, self._likeness_to_pips) + _CLEARLY_MORE
        )
        return next(alike, self.packed)
