"""python -m tools.benchmarks.held_out SCRATCH: the reader on generated rigs that nothing was fitted to.

It prints only totals. Keep it so, and do not open the pictures: study misses with another `--seed`.
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2

from calibration.setup import read_calibrated
from kiosk.cli.commands.evaluate import outcome_of
from kiosk.cli.labelled_folder import Rigs, load_labels
from tools.generator.labelled_sets import KINDS, write_set
from vision.pictures import load_picture

TEST_SEED = 90_210


def tally(labels_path: Path) -> Counter[str]:
    """Whole throws, by the outcomes that `yardzee evaluate` gives."""
    labels, folder = load_labels(labels_path), labels_path.parent
    rigs = Rigs(labels, folder)
    readings = (
        read_calibrated(load_picture(folder / each.file), rigs.calibration_for(each))[0] for each in labels
    )
    return Counter(map(outcome_of, labels, readings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="keeps the pictures, to be used again")
    parser.add_argument("--seed", type=int, default=TEST_SEED)
    parser.add_argument("--rigs", type=int, default=25, help="of each kind, with up to six throws each")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for kind in KINDS:
        folder = options.scratch / f"{kind}-{options.seed}-{options.rigs}"
        print(
            kind, dict(sorted(tally(write_set(folder, kind, options.seed, options.rigs)).items())), flush=True
        )


if __name__ == "__main__":
    main()
