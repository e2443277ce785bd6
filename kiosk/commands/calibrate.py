"""`calibrate`: finds the basket in a view of it empty."""

from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

from calibration.checks import check_rig
from calibration.setup import calibrate
from kiosk.commands import flags
from kiosk.commands.output import tell
from kiosk.storage.calibrations import save_calibration
from vision.area import Area
from vision.errors import InputError
from vision.sources import open_source

_WARM_UP_FRAMES = 15  # for a camera's exposure to settle


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument("--source", required=True, metavar="S", help=flags.SOURCES)
    parser.add_argument("--out", required=True, type=Path, metavar="FILE")


def run(arguments: Namespace) -> int:
    if Path(arguments.source).resolve() == arguments.out.resolve():
        raise InputError(f"{arguments.out}: is the source itself, and would be overwritten")
    with open_source(arguments.source) as source:
        lens = source.focus()
        picture = next(islice(source.frames(), _WARM_UP_FRAMES if source.is_live else 0, None)).picture
    calibration = calibrate(picture)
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
