"""`read`, `calibrate` and `watch`."""

from argparse import Namespace
from dataclasses import asdict
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from calibration.checks import check_rig
from calibration.file import Calibration, load_calibration
from calibration.setup import calibrate as find_in
from calibration.setup import read_calibrated, watcher_for
from kiosk.commands.output import complain, faces, tell
from kiosk.storage.calibrations import save_calibration
from vision.area import Area
from vision.arrays import Picture
from vision.drawing import draw_reading
from vision.errors import InputError
from vision.events import Status
from vision.pictures import load_picture, save_picture
from vision.reading import Reading
from vision.sources import open_source
from vision.sources.base import Frame
from vision.sources.pi import PiOptions
from vision.tracking.throws import Throws

_WARM_UP_FRAMES = 15  # for a camera's exposure to settle


def _fields(reading: Reading) -> dict[str, Any]:
    dice = [
        {
            "x": round(die.x),
            "y": round(die.y),
            "size": round(die.size),
            "value": die.value,
            "confidence": round(die.confidence, 4),
            "doubt": die.doubt,
        }
        for die in sorted(reading.dice, key=lambda die: die.value)
    ]
    return {"values": reading.values, "sure": reading.sure, "problem": reading.problem, "dice": dice}


def in_words(reading: Reading) -> str:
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
    picture = load_picture(path)
    try:
        return picture, *read_calibrated(picture, calibration)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read(arguments: Namespace) -> int:
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    drawings, status = Drawings(arguments.draw, [Path(name) for name in arguments.pictures]), 0
    for name in arguments.pictures:
        try:
            picture, reading, area = read_file(name, calibration)
        except InputError as error:
            status = 1
            complain(str(error))
            if arguments.json:
                tell(True, {"file": name, "error": str(error)}, "")
            continue
        tell(arguments.json, {"file": name, **_fields(reading)}, f"{name}: {in_words(reading)}")
        drawings.save(Path(name), picture, reading, area)
    return status


def calibrate(arguments: Namespace) -> int:
    if Path(arguments.source).resolve() == arguments.out.resolve():
        raise InputError(f"{arguments.out}: is the source itself, and would be overwritten")
    with open_source(arguments.source) as source:
        lens = source.focus()
        picture = next(islice(source.frames(), _WARM_UP_FRAMES if source.is_live else 0, None)).picture
    calibration = find_in(picture)
    if calibration is None:
        raise InputError(
            f"{arguments.source}: no basket was found; show all of it, empty and lit, or mark the area on "
            "the kiosk's screen"
        )
    save_calibration(arguments.out, calibration.model_copy(update={"lens_position": lens}))
    area = Area(calibration.outline)
    (x, y), faults = area.centre.round().astype(int).tolist(), check_rig(picture, area)
    words = (
        f"Found the basket at {x}, {y} with a radius of {area.radius:.0f} pixels, and saved {arguments.out}."
    )
    tell(
        arguments.json,
        {"file": str(arguments.out), "x": x, "y": y, "radius": round(area.radius), "problems": faults},
        "\n".join([words, *faults]),
    )
    return 0


def watch(arguments: Namespace) -> int:
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    throws, shape, started_s = Throws(), None, None
    with open_source(
        arguments.source, PiOptions(calibration.lens_position if calibration else None)
    ) as source:
        for frame in source.frames():
            started_s = (frame.at_s if source.is_live else 0) if started_s is None else started_s
            if frame.picture.shape != shape:
                try:
                    shape, watcher = frame.picture.shape, watcher_for(frame.picture, calibration)
                except InputError as error:
                    raise InputError(f"{arguments.source}: {error}") from error
                throws = Throws()
            before, at_s = watcher.status, frame.at_s - started_s
            rest = watcher.watch(Frame(frame.picture, at_s, frame.cut))
            if watcher.status is Status.NO_BASKET and before is not Status.NO_BASKET:
                complain(f"{arguments.source}: the basket is out of sight at {at_s:.1f} s")
            if throw := rest and throws.take(rest):
                notes = [f"in the basket: {faces(throw.basket)}", *["amends the last"] * throw.amends]
                notes += [f"unsure: {throw.problem}"] * (not throw.sure)
                tell(
                    arguments.json,
                    asdict(throw),
                    f"{throw.at_s:6.1f} s  {faces(throw.thrown)}  ({'; '.join(notes)})",
                )
    return 0
