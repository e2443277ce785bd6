"""`teach`: learns the camera's view and a kit's faces, from one throw whose values are known."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from calibration.file import load_calibration
from calibration.rig_checks import check_rig
from calibration.setup import read_calibrated
from calibration.teaching import teach
from kiosk.cli import arguments as flags
from kiosk.cli.output import tell
from kiosk.storage.calibrations import save_calibration
from vision.errors import InputError
from vision.kit import KIT_SIZES
from vision.pictures import load_picture


def _values(text: str) -> list[int]:
    values = re.split(r"[\s,-]+", text.strip(" ,"))
    if len(values) > max(KIT_SIZES) or not all(re.fullmatch("[1-6]", value) for value in values):
        raise ArgumentTypeError(f"{text[:40]!r} is not one to six values from 1 to 6, such as 1,1,3,4,6")
    return [int(value) for value in values]


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument("picture", metavar="PICTURE")
    parser.add_argument(
        "--values",
        required=True,
        type=_values,
        metavar="1,1,3,4,6",
        help="in any order; six make it a kit of six",
    )
    parser.add_argument(
        "--calibration", required=True, type=Path, metavar="FILE", help="what is learnt is added to it"
    )


def run(arguments: Namespace) -> int:
    calibration, picture = load_calibration(arguments.calibration), load_picture(arguments.picture)
    try:
        calibration, taught = teach(picture, arguments.values, calibration)
    except InputError as error:
        raise InputError(f"{arguments.picture}: {error}") from error
    save_calibration(arguments.calibration, calibration)
    reading, area = read_calibrated(picture, calibration)
    problems = [flaw.words(calibration.place) for flaw in check_rig(picture, area, reading)] if area else []
    die_px = round(calibration.die_px or 0, 1)
    news = "".join(f", and the face that counts as {value}" for value in taught) or "; no face was new"
    tilt = round(calibration.view.tilt_degrees) if calibration.view else None
    view = "The camera's view is not known yet; it takes three dice or more"
    if tilt is not None:
        view = f"The camera is about {tilt} degrees from looking straight down"
    file, kit_size = str(arguments.calibration), calibration.kit.size
    tell(
        arguments.json,
        {
            "file": file,
            "taught": taught,
            "die_px": die_px,
            "tilt": tilt,
            "kit": kit_size,
            "problems": problems,
        },
        "\n".join(
            [f"Learnt the dice's size{news}. {view}. The kit has {kit_size} dice. Saved {file}.", *problems]
        ),
    )
    return 0
