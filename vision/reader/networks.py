"""Runs the shipped networks under OpenCV."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array

WEIGHTS = files("vision.reader") / "weights"
MIRRORS = ((1, 1), (-1, 1), (1, -1), (-1, -1))  # steps along x and y; the errors of each image differ
_LARGE_INPUT = 600_000  # numbers; working memory is about 20 bytes for each
_RUNS_TO_SHRINK = 8


class _Network:
    def __init__(self, name: str) -> None:
        weights = (WEIGHTS / f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        self._largest = self._small_runs = 0

    @property
    def is_bloated(self) -> bool:
        """OpenCV keeps the memory that its largest input took, however rare that was."""
        return self._largest > _LARGE_INPUT and self._small_runs >= _RUNS_TO_SHRINK

    def run(self, batch: Array) -> Array:
        self._largest = max(self._largest, batch.size)
        self._small_runs = self._small_runs + 1 if batch.size < self._largest / 2 else 0
        self._net.setInput(np.ascontiguousarray(batch))
        return np.array(self._net.forward())


# A network holds its working memory, so threads cannot share one.
_loaded = threading.local()


def load() -> None:
    """Get the networks that read dice ready on this thread, ahead of their first run."""
    for name in {
        "detector",
        "cube",
        "face",
        "top_faces/finder",
        "top_faces/face",
        "top_faces/pips",
        "top_faces/stack",
    } - vars(_loaded).keys():
        vars(_loaded)[name] = _Network(name)


def run(name: str, batch: Array) -> Array:
    networks: dict[str, _Network] = vars(_loaded)
    if name not in networks or networks[name].is_bloated:
        networks[name] = _Network(name)
    return networks[name].run(batch)


def run_mirrored(name: str, batch: Array, *, thorough: bool) -> Array:
    """The outputs for the batch, and if `thorough` for each of `MIRRORS`, along a new first axis."""
    if not thorough:
        return run(name, batch)[None]
    outputs = run(name, np.concatenate([batch[:, :, ::y, ::x] for x, y in MIRRORS]))
    return outputs.reshape(len(MIRRORS), len(batch), *outputs.shape[1:])


def mirrored_odds(name: str, batch: Array, worth_mirroring: float) -> Array:
    """One log odds for each input. Those above `worth_mirroring` become the mean of four mirror images."""
    odds = run(name, batch)[:, 0]
    if (again := odds > worth_mirroring).any():
        odds[again] = run_mirrored(name, batch[again], thorough=True).mean(0)[:, 0]
    return odds


def unfold(cells: Array, factor: int) -> Array:
    """Spread each cell's channels over a square of pixels, for a batch of maps."""
    count, _, rows, columns = cells.shape
    squares = cells.reshape(count, factor, factor, rows, columns).transpose(0, 3, 1, 4, 2)
    return squares.reshape(count, rows * factor, columns * factor)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)
