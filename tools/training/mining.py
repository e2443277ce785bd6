"""Collects what a detector takes for dice. Floor chosen at random teaches little, and these teach a lot."""

from pathlib import Path

import cv2
import numpy as np

from tools.training.dataset import SIDE, Dataset
from vision.reader.detector import decode
from vision.reader.preprocessing import evenly_lit, shrink

_SIDES_PX = (112, 160, 224)  # scenes are looked at in turn at each of these sizes
_MIN_SCORE = 0.04


def mine_mistakes(data: Dataset, detector: Path, out: Path) -> None:
    cv2.setNumThreads(1)
    network, mistakes = cv2.dnn.readNetFromONNX(str(detector)), []
    for first, side in enumerate(_SIDES_PX):
        for scene in range(first, len(data), len(_SIDES_PX)):
            network.setInput(evenly_lit(shrink(data[scene]["picture"], side, side))[None])
            for found in decode(network.forward()[0], (0, 0, SIDE, SIDE), _MIN_SCORE).detections:
                if data.clearance(scene, np.array([found.x, found.y]), found.size) > 0.6:
                    mistakes += [(scene, found.x, found.y, found.size)] * (1 + int(found.score * 6))
    np.save(out, np.reshape(mistakes, (-1, 4)))
