"""The readings that tools/arm_count.sh counts. Its plugin prints a count at each call of getppid()."""

import os
import sys
from pathlib import Path

import cv2

from calibration.setup import read_calibrated
from kiosk.cli.labelled_folder import Rigs, load_labels
from vision.pictures import load_picture


def _count(what: str) -> None:
    print(f"{what}: ", end="", file=sys.stderr, flush=True)
    os.getppid()


def main() -> None:
    cv2.setNumThreads(1)
    path, throws = Path(sys.argv[1]), int(sys.argv[2])
    labels = load_labels(path)[:throws]
    rigs = Rigs(labels, path.parent)
    rigged = [(load_picture(path.parent / label.file), rigs.calibration_for(label)) for label in labels]
    read_calibrated(*rigged[0])
    _count("starting, and a first reading")
    for label, (picture, calibration) in zip(labels, rigged, strict=True):
        reading = read_calibrated(picture, calibration)[0]
        _count(f"{label.file} {reading.values}")


if __name__ == "__main__":
    main()
