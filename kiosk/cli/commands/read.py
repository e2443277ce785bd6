"""`read`: reads the dice in pictures."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from calibration.file import load_calibration
from kiosk.cli import arguments as flags
from kiosk.cli.output import complain, tell
from kiosk.cli.reading_report import Drawings, in_words, read_file
from vision.errors import InputError
from vision.reading import Reading
from vision.source_names import shown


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


def declare(parser: ArgumentParser) -> None:
    flags.add_calibration(parser)
    flags.add_json(parser)
    parser.add_argument("pictures", nargs="+", metavar="PICTURE")
    parser.add_argument(
        "--draw", type=Path, metavar="DIR", help="save each picture with its reading drawn on it"
    )


def run(arguments: Namespace) -> int:
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    drawings, status = Drawings(arguments.draw, [Path(name) for name in arguments.pictures]), 0
    for name in arguments.pictures:
        try:
            picture, reading, area = read_file(name, calibration)
        except InputError as error:
            status = 1
            complain(str(error))
            if arguments.json:
                tell(True, {"file": shown(name), "error": str(error)}, "")
            continue
        tell(arguments.json, {"file": name, **_fields(reading)}, f"{name}: {in_words(reading)}")
        drawings.save(Path(name), picture, reading, area)
    return status
