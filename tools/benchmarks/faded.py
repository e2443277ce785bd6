"""python -m tools.benchmarks.faded LABELS.jsonl: a labelled set again, with its middle pips faded.

Each readable throw with a three or a five is read with those pips faded by 30, 40 or 50%, in turn.
The labels must give each die's `x`, `y`, `size` and `value`.
"""

import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

import cv2

from calibration.setup import read_calibrated
from kiosk.cli.commands.evaluate import outcome_of
from kiosk.cli.labelled_folder import Rigs, load_labels
from tools.generator.labelled_sets import fade_middle_pips
from vision.pictures import load_picture


def tally_faded(path: Path) -> Counter[str]:
    labels = load_labels(path)
    rigs, tally = Rigs(labels, path.parent), Counter[str]()
    throws = [label for label in labels if label.readable and {3, 5} & set(label.values)]
    for label, share in zip(throws, cycle((0.3, 0.4, 0.5))):
        picture = fade_middle_pips(load_picture(path.parent / label.file), label.dice, share)
        tally[outcome_of(label, read_calibrated(picture, rigs.calibration_for(label))[0])] += 1
    return tally


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print(dict(sorted(tally_faded(Path(sys.argv[1])).items())))
