"""python -m tools.benchmarks.reach LABELS.jsonl: how reading falls off with a die's distance.

It takes a generated tripod set, such as one that `tools.benchmarks.held_out` has left, and counts
single dice by the angle and the size that the learnt view gives their place.
"""

import sys
from collections import defaultdict
from math import hypot
from pathlib import Path

import cv2

from calibration.setup import read_calibrated
from kiosk.cli.labelled_folder import Rigs, load_labels
from vision.pictures import load_picture


def main() -> None:
    cv2.setNumThreads(1)
    path, bands = Path(sys.argv[1]), defaultdict(list)
    labels = load_labels(path)
    rigs = Rigs(labels, path.parent)
    for label in labels:
        picture, calibration = load_picture(path.parent / label.file), rigs.calibration_for(label)
        if not (label.readable and calibration and calibration.view):
            continue
        sure = [die for die in read_calibrated(picture, calibration)[0].dice if not die.doubt]
        for true in label.dice:
            near = [die.value for die in sure if hypot(die.x - true["x"], die.y - true["y"]) < die.size / 2]
            at = true["x"], true["y"], calibration.width, calibration.height
            bands["degrees", calibration.view.degrees_at(*at) // 5 * 5].append(near == [true["value"]])
            bands["pixels", calibration.view.die_px_at(*at) // 4 * 4].append(near == [true["value"]])
    for (unit, start), read in sorted(bands.items()):
        print(f"from {start:3.0f} {unit}: {sum(read)} of {len(read)} right and sure")


if __name__ == "__main__":
    main()
