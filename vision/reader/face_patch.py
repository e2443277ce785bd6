"""Compares top faces by their pictures, at any angle and in any light.

No network takes part, so what a kit has been taught outlasts new weights. A face is a small grey
picture, `TIGHT_PX` square.
"""

import base64
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.kit import MOST_FACES
from vision.pip_layouts import PIP_PLACES
from vision.reader.detector import Detection
from vision.reader.preprocessing import TIGHT_FACE_PX, TIGHT_PX, cut_out
from vision.reading import Die

_MIDDLE = (TIGHT_PX - 1) / 2
_LOG = np.log(np.arange(256, dtype=np.float32) + 16)
# Each pixel's place, in die sides from the middle.
_X, _Y = np.meshgrid(*[(np.arange(TIGHT_PX) - _MIDDLE) / TIGHT_FACE_PX] * 2)
_OUT = np.hypot(_X, _Y)
# The places that are compared, in pixels: a disc that stays on the face however it is turned.
_GRID = np.stack(np.meshgrid(*[np.arange(-9, 10) * 1.6] * 2), -1).reshape(-1, 2)
_DISC = _GRID[np.hypot(*_GRID.T) < 0.39 * TIGHT_FACE_PX]
# How far a cut-out may be off: its angle is unknown, and a logo misleads the finder about size and middle.
_TURNS = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_ZOOMS = (0.8, 0.89, 1.0, 1.12, 1.25)
_SLIPS = np.linspace(-0.14, 0.14, 9) * TIGHT_FACE_PX
_NOISE = 0.004  # on the log scale; fainter marks are not blown up
_SQUARE_ON, _STEEPEST = 0.2, 0.7  # sines of a face's slant to the camera


def _shading(face: Array) -> Array:
    return cv2.GaussianBlur(cv2.LUT(face, _LOG), (3, 3), 0.6)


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
    return (60 + 140 * np.clip((nearest - radius) * TIGHT_FACE_PX / 1.5 + 0.5, 0, 1)).astype(np.uint8)


@cache
def _ones() -> Array:
    radii = np.arange(0.06, 0.22, 0.015)
    return np.concatenate([_sampled(_marks(_drawn(1, radius)), _as_maps([_DISC])) for radius in radii])


@cache
def _pip_faces() -> Array:
    half_turn = _turned()[:, : _turned().shape[1] // 2]
    faces = [_drawn(value, radius) for value in range(2, 7) for radius in (0.075, 0.11)]
    return np.concatenate([_ones(), *(_sampled(_marks(face), half_turn) for face in faces)])


@lru_cache(maxsize=2 * MOST_FACES)
def _every_way(packed: str) -> Array:
    """A packed face at every angle and size. One that is damaged is like nothing."""
    try:
        face = cv2.imdecode(np.frombuffer(base64.b64decode(packed), np.uint8), cv2.IMREAD_GRAYSCALE)
    except (ValueError, cv2.error):
        face = None
    if face is None or face.shape != (TIGHT_PX, TIGHT_PX):
        return np.zeros((1, len(_DISC)), np.float32)
    return _sampled(_strokes(face), _turned())


def _from_above(face: Array, slant: Array | Point) -> Array:
    sine = float(np.hypot(*slant))
    if sine < _SQUARE_ON:
        return face
    way, squash = np.array(slant) / sine, (1 - min(sine, _STEEPEST) ** 2) ** 0.25
    back = np.eye(2) / squash + np.outer(way, way) * (squash - 1 / squash)
    move = np.column_stack([back, _MIDDLE - back.sum(1) * _MIDDLE])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(face, move, face.shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)


class FacePatch:
    """One top face, as it would be seen from straight above. Likenesses are correlations, up to 1."""

    def __init__(self, picture: Picture, spot: Detection | Die, slant: Array | Point) -> None:
        self._cut = cut_out(picture, spot.x, spot.y, spot.size, tight=True)
        self._face = _from_above(cv2.cvtColor(self._cut, cv2.COLOR_BGR2GRAY), slant)

    @cached_property
    def packed(self) -> str:
        """As `TaughtFace.look` holds it."""
        jpeg = cv2.imencode(".jpg", self._face, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]
        return base64.b64encode(jpeg.tobytes()).decode()

    @cached_property
    def _rows(self) -> Array:
        return _sampled(_marks(self._face), _slipped())

    @cached_property
    def _stroke_rows(self) -> Array:
        return _sampled(_strokes(self._face), _slipped())

    def likeness(self, packed: str) -> float:
        return float((_every_way(packed) @ self._stroke_rows.T).max())

    @cached_property
    def likeness_to_one(self) -> float:
        """To a single round pip, dark or light."""
        return float(np.abs(_ones() @ self._rows.T).max())

    @cached_property
    def likeness_to_pips(self) -> float:
        """To any ordinary face."""
        return float(np.abs(_pip_faces() @ self._rows.T).max())

    @cached_property
    def _ink(self) -> tuple[Array, float]:
        """Each pixel's difference from the bare face round the edge, and that of the ink, on a log scale."""
        shading = _shading(self._face)
        shading -= np.median(shading[(_OUT > 0.38) & (_OUT < 0.46)])
        darkest, lightest = np.percentile(shading[_OUT < 0.33], [3, 97])
        return shading, float(max(darkest, lightest, key=abs))

    @property
    def contrast(self) -> float:
        """Of the ink with the bare face, on a log scale. It is negative if the ink is dark."""
        return self._ink[1]

    @property
    def inked_share(self) -> float:
        shading, ink = self._ink
        return float((shading[_OUT < 0.38] * ink > ink * ink / 2).mean())

    @property
    def spoilt_edge_share(self) -> float:
        """A logo leaves the face's edge bare, and a leaf or a finger does not."""
        shading, ink = self._ink
        return float((np.abs(shading[(_OUT > 0.38) & (_OUT < 0.46)]) > abs(ink) / 2).mean())

    @property
    def body(self) -> Picture:
        """The pixels of the bare face, as one row."""
        return self._cut[(_OUT < 0.42) & (np.abs(self._ink[0]) <= abs(self.contrast) / 2)][None]

    def round_one_pip(self) -> tuple[float, float]:
        """If it passes for a one: the share of it that is inked beside the pip, and the pip's contrast."""
        shading = _shading(self._face)
        if np.median(shading[_OUT < 0.07]) > np.median(shading[_OUT < 0.42]):
            shading = -shading
        # What is wider than half a face is a shadow.
        depth = cv2.morphologyEx(shading, cv2.MORPH_BLACKHAT, np.ones((19, 19), np.uint8))
        contrast = float(depth[_OUT < 0.16].max())
        ink = ((depth > 0.62 * contrast) & (_OUT < 0.36)).astype(np.uint8)
        _, radius, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(ink, cv2.DIST_L2, 3) * (_OUT < 0.2))
        outside = np.hypot(_X - _X[y, x], _Y - _Y[y, x]) * TIGHT_FACE_PX > radius * 1.3 + 1.5
        return float(ink[outside].sum()) / TIGHT_FACE_PX**2, contrast
