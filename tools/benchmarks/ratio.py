"""python -m tools.benchmarks.ratio LABELS.jsonl: a calibrated `read` against SimpleBlobDetector.

Both decode each JPEG. They take turns on one thread, and CPU time is counted.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np

from kiosk.cli.labelled_folder import Rigs, load_labels
from kiosk.cli.reading_report import read_file


def main() -> None:
    cv2.setNumThreads(1)
    path, blobs, times = Path(sys.argv[1]), cv2.SimpleBlobDetector.create(), []
    labels = load_labels(path)
    rigs = Rigs(labels, path.parent)
    read_file(path.parent / labels[0].file, rigs.calibration_for(labels[0]))  # loads the networks
    for label in labels:
        file, calibration = path.parent / label.file, rigs.calibration_for(label)
        started = time.process_time()
        read_file(file, calibration)
        read = time.process_time()
        blobs.detect(np.asarray(cv2.imread(str(file))))
        times.append((read - started, time.process_time() - read))
    for name, (ours, theirs) in (("mean", np.mean(times, 0)), ("median", np.median(times, 0))):
        print(f"{name}: {ours * 1000:.1f} ms over {theirs * 1000:.1f} ms is {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
