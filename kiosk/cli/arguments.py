"""The flags and kinds of value that several commands take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from kiosk.cluster.joining import DEFAULT_PORT, parse_address
from kiosk.refusals import RuleError

_MAX_SLOWDOWN = 1000
SOURCES = "pi, a USB camera's number, rtsp://… or http://…, a video, a photo or a folder of photos"


def whole(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a whole number within these bounds."""

    def parse(text: str) -> int:
        if not re.fullmatch(r"\d{1,18}", text.strip()) or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return whole(320, 7680)(width), whole(320, 7680)(height)


def add_data(parser: ArgumentParser) -> None:
    """Declares `--data`."""
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of games and settings")


def add_guests(parser: ArgumentParser) -> None:
    parser.add_argument("--guests", type=Path, metavar="FILE", help="a list of guests to add")
    add_columns(parser)


def add_columns(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADING",
        help="a column of the guest list that holds names, by heading or number; A+B joins two into one name",
    )


def add_window(parser: ArgumentParser) -> None:
    """Declares what a running kiosk takes: `--port`, `--size` and `--fullscreen`."""
    parser.add_argument(
        "--port",
        type=whole(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help="for the scoreboard (default %(default)s)",
    )
    parser.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH", help="of the window")
    parser.add_argument("--fullscreen", action="store_true")


def _address(text: str) -> str:
    try:
        return parse_address(text)
    except RuleError:
        raise ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20:8080") from None


def add_join(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--join", type=_address, metavar="HOST:PORT", help="ask to join the kiosk whose scoreboard is there"
    )


def add_calibration(parser: ArgumentParser) -> None:
    """Declares `--calibration`."""
    parser.add_argument("--calibration", type=Path, metavar="FILE", help="from `yardzee calibrate`")


def add_json(parser: ArgumentParser) -> None:
    """Declares `--json`."""
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def _slowdown(text: str) -> float:
    if not re.fullmatch(r"\d{1,4}(\.\d*)?|\.\d+", text.strip()) or not 0 < float(text) <= _MAX_SLOWDOWN:
        raise ArgumentTypeError(
            f"{text!r} is not a number above 0 and up to {_MAX_SLOWDOWN}, such as 12 or 2.5"
        )
    return float(text)


def add_slowdown(parser: ArgumentParser) -> None:
    """Declares `--slowdown`. Without it, work takes no time on a recording's clock."""
    parser.add_argument(
        "--slowdown",
        type=_slowdown,
        default=0.0,
        metavar="N",
        help="follow a recording as a machine N times slower would; a Pi 4 is about 12",
    )
