"""`calibrate`: finds the basket, or marks the area, in a view of it empty."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import islice
from pathlib import Path

from calibration.drift import area_of
from calibration.rig_checks import check_rig
from calibration.setup import calibrate, mark
from kiosk.cli import arguments as flags
from kiosk.cli.output import tell
from kiosk.storage.calibrations import save_calibration
from vision.arrays import Point
from vision.errors import InputError
from vision.kit import KIT_SIZES, USUAL_KIT_SIZE
from vision.source_names import shown
from vision.sources import open_source

_WARM_UP_FRAMES = 15  # for a camera's exposure to settle
_MAX_CORNERS = 256


def _outline(text: str) -> list[Point]:
    corners = []
    for corner in re.sub(r"\s*,\s*", ",", text).split():
        if not (match := re.fullmatch(r"(-?\d{1,5}(?:\.\d*)?),(-?\d{1,5}(?:\.\d*)?)", corner)):
            raise ArgumentTypeError(f"{corner[:40]!r} is not a corner, such as 200,85")
        corners.append((float(match[1]), float(match[2])))
    if not 3 <= len(corners) <= _MAX_CORNERS:
        raise ArgumentTypeError(f"an outline has 3 to {_MAX_CORNERS} corners, and this has {len(corners)}")
    return corners


def _die_px(text: str) -> float:
    if not re.fullmatch(r"\d{1,5}(\.\d*)?", text.strip()) or not 4 <= float(text) <= 10_000:
        raise ArgumentTypeError(f"{text[:40]!r} is not a number of pixels from 4 to 10000")
    return float(text)


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument("--source", required=True, metavar="S", help=flags.SOURCES)
    parser.add_argument("--out", required=True, type=Path, metavar="FILE")
    parser.add_argument(
        "--outline", type=_outline, metavar='"X,Y X,Y ..."', help="the area's corners in order, in pixels"
    )
    parser.add_argument("--die-px", type=_die_px, metavar="N", help="the side of a top face, in pixels")
    parser.add_argument(
        "--kit",
        type=flags.whole(min(KIT_SIZES), max(KIT_SIZES)),
        default=USUAL_KIT_SIZE,
        metavar="|".join(map(str, KIT_SIZES)),
        help="how many dice the kit has (default %(default)s)",
    )


def run(arguments: Namespace) -> int:
    if Path(arguments.source).resolve() == arguments.out.resolve():
        raise InputError(f"{arguments.out}: is the source itself, and would be overwritten")
    with open_source(arguments.source) as source:
        lens = source.focus()
        picture = next(islice(source.frames(), _WARM_UP_FRAMES if source.is_live else 0, None)).picture
    calibration = mark(picture, arguments.outline) if arguments.outline else calibrate(picture)
    if calibration is None:
        raise InputError(
            f"{shown(arguments.source)}: no basket was found; show all of it, empty and lit, "
            "or mark the area with --outline"
        )
    calibration = calibration.model_copy(update={"lens_position": lens, "die_px": arguments.die_px})
    calibration = calibration.with_kit_size(arguments.kit)
    save_calibration(arguments.out, calibration)
    area = area_of(calibration)
    x, y = area.centre.round().astype(int).tolist()
    faults = [flaw.words(calibration.place) for flaw in check_rig(picture, area)]
    did = f"Marked the {calibration.place}" if arguments.outline else "Found the basket"
    words = f"{did} at {x}, {y} with a radius of {area.radius:.0f} pixels, and saved {arguments.out}."
    tell(
        arguments.json,
        {
            "file": str(arguments.out),
            "x": x,
            "y": y,
            "radius": round(area.radius),
            "kit": arguments.kit,
            "problems": faults,
        },
        "\n".join([words, *faults]),
    )
    return 0
