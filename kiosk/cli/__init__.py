"""The `yardzee` command. Each command's code is loaded only when it runs."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import Any, NoReturn

from kiosk.cli.output import complain
from kiosk.refusals import RuleError
from kiosk.system.errors import KioskError
from vision.errors import InputError

# Each is a file of its name in kiosk/cli/commands.
COMMANDS = {
    "play": "Run the kiosk.",
    "demo": "Run the kiosk on a simulated basket.",
    "read": "Read the dice in pictures.",
    "calibrate": "Find the basket, or mark the area, in a view of it empty.",
    "teach": "Learn a kit's odd faces from one throw whose values are known.",
    "watch": "Print each throw.",
    "replay": "Play a game from a recording and a list of taps, with no screen.",
    "advise": "Rank every legal box and hold.",
    "evaluate": "Score the reader on a labelled folder.",
    "guests": "Show whom a guest list would add.",
    "export": "Print the stored games.",
    "doctor": "Check this machine.",
    "bench": "Time the reader and the advice on this machine.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        sys.exit(2)


class _CommandParser(_Parser):
    """Loads its command, and learns its arguments, only when the command line names it."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        command = import_module(f"kiosk.cli.commands.{self.get_default('command')}")
        command.declare(self)
        self.set_defaults(run=command.run)
        return super().parse_known_args(args, namespace)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="yardzee", description="A camera-scored kiosk for dice on the lawn.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"yardzee {version('yardzee')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=_CommandParser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary, allow_abbrev=False).set_defaults(
            command=name
        )
    return parser


def run(arguments: Sequence[str]) -> int:
    try:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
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
