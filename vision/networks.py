"""Runs the shipped networks under OpenCV."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array

# A network holds its working memory, so threads cannot share one.
_loaded = threading.local()


def run(name: str, batch: Array, *outputs: str) -> list[Array]:
    if not hasattr(_loaded, name):
        weights = (files("vision") / "weights" / f"{name}.onnx").read_bytes()
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)))
    network = getattr(_loaded, name)
    network.setInput(np.ascontiguousarray(batch))
    return [np.array(output) for output in network.forward(list(outputs))]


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
