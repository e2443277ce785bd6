"""Logos before and after teaching, and empty areas in other light.

python -m tools.benchmarks.kits [--rigs N]     generated rigs, with logos in eight styles
python -m tools.benchmarks.kits --field DIR    a labelled folder with `dice_set`s and `empty` pictures
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from calibration.file import Calibration
from calibration.setup import read_calibrated
from calibration.teaching import teach
from kiosk.cli.labelled_folder import Rigs, load_labels
from tools.generator.logo_rigs import Layout, Rig
from vision.arrays import Picture
from vision.errors import InputError
from vision.pictures import load_picture

Labelled = tuple[Picture, list[int]]

# Gain for blue, green and red; gamma; how much darker the right side is; and a shift in pixels.
_CHANGES = (
    ((1, 1, 1), 1, 0, (0, 0)),
    ((0.5, 0.5, 0.5), 1, 0, (3, -2)),
    ((1.3, 1.3, 1.3), 0.85, 0, (-4, 4)),
    ((0.6, 0.85, 1.1), 1.15, 0.3, (6, 1)),
    ((1.15, 0.95, 0.8), 1, 0.6, (-2, -7)),
)
_FIRST_SEED = 1000  # most thresholds were chosen on seeds below it, and the rest on the 60 from it


@dataclass
class Tally:
    """Whole throws, as right, asked or silently wrong; and empty pictures, as empty or not."""

    untaught: Counter[str] = field(default_factory=Counter)
    taught: Counter[str] = field(default_factory=Counter)
    empty: Counter[str] = field(default_factory=Counter)

    def add_kit(self, calibration: Calibration, throws: Sequence[Labelled]) -> None:
        """Read every throw, teach the first, and read the others again."""
        self.untaught.update(_outcome(*throw, calibration) for throw in throws)
        with suppress(InputError):  # a refusal shows in the throws that follow
            calibration, _ = teach(*throws[0], calibration)
        self.taught.update(_outcome(*throw, calibration) for throw in throws[1:])

    def add_empty(self, calibration: Calibration, picture: Picture) -> None:
        self.empty["empty" if _outcome(picture, [], calibration) == "right" else "not"] += 1


def _outcome(picture: Picture, values: list[int], calibration: Calibration) -> str:
    reading, _ = read_calibrated(picture, calibration)
    return "asked" if not reading.sure else "right" if reading.values == sorted(values) else "silently_wrong"


def relit_and_shifted(picture: Picture) -> Iterator[Picture]:
    """The picture as it is, and in four other lights, each shifted by up to 7 pixels."""
    height, width = picture.shape[:2]
    for gains, gamma, shade, shift in _CHANGES:
        light = np.linspace(1, 1 - shade, width, dtype=np.float32)[:, None] * np.array(gains, np.float32)
        relit = (255 * (picture / np.float32(255)) ** gamma * light).clip(0, 255).astype(np.uint8)
        move = np.column_stack([np.eye(2), shift])
        yield cv2.warpAffine(relit, move, (width, height), borderMode=cv2.BORDER_REFLECT)


def generated(rigs: int) -> Tally:
    """Each rig has its own kit, and three throws that each show its logo."""
    tally, rng = Tally(), np.random.default_rng(0)
    for seed in range(_FIRST_SEED, _FIRST_SEED + rigs):
        rig = Rig(seed, (Layout.LAWN, Layout.BASKET, Layout.TRAY)[seed % 3], logo_style=seed)
        if calibration := rig.calibration():
            throws = [rig.throw([1, *rng.integers(1, 7, 4).tolist()]) for _ in range(3)]
            tally.add_kit(calibration, [(each.picture, [die.value for die in each.dice]) for each in throws])
            tally.add_empty(calibration, rig.throw([]).picture)
    return tally


def labelled(folder: Path) -> Tally:
    path, tally = folder / "labels.jsonl", Tally()
    labels = load_labels(path)
    rigs = Rigs(labels, folder)
    lines = [json.loads(line) for line in path.read_text().splitlines() if line.strip()]
    kits = [(line["empty"], line["dice_set"]) if line.get("condition") == "logo" else None for line in lines]
    for kit in dict.fromkeys(filter(None, kits)):
        own = [label for label, its in zip(labels, kits, strict=True) if its == kit and label.readable]
        if calibration := rigs.calibration_for(own[0]):
            tally.add_kit(calibration, [(load_picture(folder / label.file), label.values) for label in own])
    for empty, label in {label.empty: label for label in reversed(labels)}.items():
        if empty and (calibration := rigs.calibration_for(label)):
            for picture in relit_and_shifted(load_picture(folder / empty)):
                tally.add_empty(calibration, picture)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rigs", type=int, default=96)
    parser.add_argument("--field", type=Path)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tally = labelled(options.field) if options.field else generated(options.rigs)
    for name, counts in vars(tally).items():
        print(f"{name}: {dict(sorted(counts.items()))} of {counts.total()}")


if __name__ == "__main__":
    main()
