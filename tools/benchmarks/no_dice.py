"""python -m tools.benchmarks.no_dice FOLDER: how often the reader sees dice in photos that have none."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from kiosk.cli.reading_report import in_words
from vision import InputError, Reading, load_picture, read_dice


def readings(folder: Path) -> Iterator[tuple[Path, Reading]]:
    """Of each picture in a folder and below it. Any other file is named, and left out."""
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            yield path, read_dice(load_picture(path))
        except InputError as error:
            print(f"left out: {error}")


def outcome(reading: Reading) -> str:
    if reading.sure:
        return "sure of dice" if reading.dice else "sure of none"
    return "unsure, but of one die" if any(not die.doubt for die in reading.dice) else "unsure"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, counts = parser.parse_args().folder, Counter[str]()
    cv2.setNumThreads(1)
    for path, reading in readings(folder):
        counts[outcome(reading)] += 1
        if any(not die.doubt for die in reading.dice):
            print(f"{path}: {in_words(reading)}")
    if not counts:
        parser.error(f"{folder} holds no pictures")
    for name, count in sorted(counts.items()):
        print(f"{count:6} of {counts.total()}  {name}")


if __name__ == "__main__":
    main()
