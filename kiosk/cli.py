"""The `yardzee` command. Each command's code is loaded only when it runs."""

import argparse
import io
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from kiosk.commands.output import complain
from kiosk.game.boxes import RuleError, Rules
from kiosk.system.errors import KioskError
from vision.errors import InputError

DEFAULT_PORT = 8080


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        sys.exit(2)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\d{1,18}", text.strip()) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return _whole(320, 7680)(width), _whole(320, 7680)(height)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="yardzee", description="A camera-scored kiosk for dice on the lawn.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"yardzee {version('yardzee')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(module=module)
        if "data" in shared:
            sub.add_argument("--data", type=Path, metavar="DIR", help="the folder of games and settings")
        if "window" in shared:
            sub.add_argument(
                "--port",
                type=_whole(0, 65535),
                default=DEFAULT_PORT,
                metavar="N",
                help="for the scoreboard (default %(default)s)",
            )
            sub.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH", help="of the window")
            sub.add_argument("--fullscreen", action="store_true")
        if "calibration" in shared:
            sub.add_argument("--calibration", type=Path, metavar="FILE", help="from `yardzee calibrate`")
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="print one JSON object a line")
        return sub

    sources = "pi, a USB camera's number, a video, a photo or a folder of photos"
    play = command("play", "playing", "Run the kiosk.", "data", "window", "calibration")
    play.add_argument(
        "--source", default="auto", metavar="S", help=f"{sources}, or none; by default it finds the camera"
    )
    demo = command("demo", "playing", "Run the kiosk on a simulated basket.", "data", "window", "json")
    demo.add_argument("--auto", action="store_true", help="play a two-player game to its end")
    demo.add_argument("--seed", type=_whole(0, 10**18), metavar="N", help="for the dice")
    read = command("read", "reading", "Read the dice in pictures.", "calibration", "json")
    read.add_argument("pictures", nargs="+", metavar="PICTURE")
    read.add_argument(
        "--draw", type=Path, metavar="DIR", help="save each picture with its reading drawn on it"
    )
    calibrate = command("calibrate", "reading", "Find the basket in a view of it empty.", "json")
    calibrate.add_argument("--source", required=True, metavar="S", help=sources)
    calibrate.add_argument("--out", required=True, type=Path, metavar="FILE")
    watch = command("watch", "reading", "Print each throw.", "calibration", "json")
    watch.add_argument("source", metavar="SOURCE", help=sources)
    advise = command("advise", "advising", "Rank every legal box and hold.", "json")
    advise.add_argument("--dice", required=True, metavar="2,3,3,5,6")
    advise.add_argument("--rolls-left", required=True, type=_whole(0, 2), metavar="N")
    advise.add_argument("--card", default="", metavar="ones=3,yardzee=50", help="the boxes that are filled")
    advise.add_argument(
        "--rules", type=str.lower, choices=[rules.value for rules in Rules], default=Rules.BACKYARD.value
    )
    evaluate = command("evaluate", "evaluating", "Score the reader on a labelled folder.", "json")
    evaluate.add_argument("labels", type=Path, metavar="LABELS.jsonl")
    evaluate.add_argument(
        "--draw", type=Path, metavar="DIR", help="save each miss with its reading drawn on it"
    )
    export = command("export", "exporting", "Print the stored games.", "data")
    export.add_argument("--format", required=True, choices=["json", "csv"])
    command("doctor", "doctoring", "Check this machine.", "data", "json")
    bench = command("bench", "benchmarking", "Time the reader and the advice on this machine.", "json")
    bench.add_argument(
        "labels", nargs="?", type=Path, metavar="LABELS.jsonl", help="time these pictures, not simulated ones"
    )
    return parser


def run(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        status: int = getattr(import_module(f"kiosk.commands.{options.module}"), options.command)(options)
        sys.stdout.flush()
    except (InputError, KioskError, RuleError) as error:
        complain(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        complain(str(error))
        return 1
    return status


def main() -> NoReturn:
    # Quiet libraries, so that an error is one line; and one thread, as these matrices are small.
    for name, value in {
        "OPENCV_LOG_LEVEL": "OFF",
        "OPENCV_FFMPEG_LOGLEVEL": "-8",
        "OPENBLAS_NUM_THREADS": "1",
    }.items():
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    logging.basicConfig(
        format="yardzee: %(message)s",
        level=logging.DEBUG if os.environ.get("YARDZEE_DEBUG") else logging.WARNING,
    )
    sys.exit(run(sys.argv[1:]))
