"""Runs the shipped networks under OpenCV."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array

_LARGE_INPUT = 600_000  # numbers; working memory is about 20 bytes for each
_RUNS_TO_SHRINK = 8


class _Network:
    def __init__(self, name: str) -> None:
        weights = (files("vision.reader") / "weights" / f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        self._largest = self._small_runs = 0

    @property
    def is_bloated(self) -> bool:
        """OpenCV keeps the memory that its largest input took, however rare that was."""
        return self._largest > _LARGE_INPUT and self._small_runs >= _RUNS_TO_SHRINK

    def run(self, batch: Array, outputs: list[str]) -> list[Array]:
        self._largest = max(self._largest, batch.size)
        self._small_runs = self._small_runs + 1 if batch.size < self._largest / 2 else 0
        self._net.setInput(np.ascontiguousarray(batch))
        return [np.array(output) for output in self._net.forward(outputs)]


# A network holds its working memory, so threads cannot share one.
_loaded = threading.local()


def load(*names: str) -> None:
    """Get these networks ready on this thread, ahead of their first run."""
    for name in set(names) - vars(_loaded).keys():
        vars(_loaded)[name] = _Network(name)


def run(name: str, batch: Array, *outputs: str) -> list[Array]:
    networks: dict[str, _Network] = vars(_loaded)
    if name not in networks or networks[name].is_bloated:
        networks[name] = _Network(name)
    return networks[name].run(batch, list(outputs))


def run_mirrored(name: str, batch: Array, output: str, *, thorough: bool) -> Array:
    """The output for each of `mirrors`, along a new first axis."""
    steps = mirrors(thorough)
    mirrored = np.concatenate([batch[:, :, ::y, ::x] for x, y in steps]) if thorough else batch
    outputs = run(name, mirrored, output)[0]
    return outputs.reshape(len(steps), len(batch), *outputs.shape[1:])


def mirrored_odds(name: str, batch: Array, output: str, worth_mirroring: float) -> Array:
    """One log odds for each input. Those above `worth_mirroring` become the mean of four mirror images."""
    odds = run(name, batch, output)[0][:, 0]
    if (again := odds > worth_mirroring).any():
        mirrored = [batch[again][:, :, ::y, ::x] for x, y in mirrors(thorough=True)[1:]]
        others = run(name, np.concatenate(mirrored), output)[0].reshape(len(mirrored), -1)
        odds[again] = np.mean([odds[again], *others], 0)
    return odds


def mirrors(thorough: bool) -> list[tuple[int, int]]:
    """Steps along x and y. A thorough look averages four mirror images, whose errors differ."""
    return [(1, 1), (-1, 1), (1, -1), (-1, -1)] if thorough else [(1, 1)]


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def unfold(cells: Array, factor: int) -> Array:
    """Spread each cell's channels over a square of pixels, for a batch of maps."""
    count, _, rows, columns = cells.shape
    squares = cells.reshape(count, factor, factor, rows, columns).transpose(0, 3, 1, 4, 2)
    return squares.reshape(count, rows * factor, columns * factor)
