"""Reading a picture's file and showing the result, for `read` and `evaluate`."""

from itertools import chain, count
from pathlib import Path

from calibration.file import Calibration
from calibration.setup import read_calibrated
from kiosk.cli.output import faces
from vision.area import Area
from vision.arrays import Picture
from vision.drawing import draw_reading
from vision.errors import InputError
from vision.pictures import load_picture, save_picture
from vision.reading import Reading


def in_words(reading: Reading) -> str:
    """The dice, and the doubt if there is one."""
    return faces(reading.values) + ("" if reading.sure else f" (unsure: {reading.problem})")


class Drawings:
    """Saves readings as pictures, never over an input or over each other."""

    def __init__(self, folder: Path | None, inputs: list[Path]) -> None:
        self._folder, self._taken = folder, {path.resolve() for path in inputs}

    def save(self, source: Path, picture: Picture, reading: Reading, area: Area | None) -> None:
        if self._folder:
            endings = chain([""], (f"-{number}" for number in count(2)))
            paths = (self._folder / f"{source.stem}{ending}.jpg" for ending in endings)
            path = next(path for path in paths if path.resolve() not in self._taken)
            self._taken.add(path.resolve())
            save_picture(path, draw_reading(picture, reading, area))


def read_file(path: str | Path, calibration: Calibration | None) -> tuple[Picture, Reading, Area | None]:
    """The picture, its reading and the area that was read. Any error names the file."""
    picture = load_picture(path)
    try:
        return picture, *read_calibrated(picture, calibration)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
