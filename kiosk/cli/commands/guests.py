"""`guests`: shows whom a file would add to the guest list, and changes nothing."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from kiosk.cli import arguments as flags
from kiosk.cli.guest_list import guests_in
from kiosk.cli.output import tell


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a workbook, a CSV file or a typed list")
    flags.add_columns(parser)
    flags.add_json(parser)


def run(arguments: Namespace) -> int:
    for guest in guests_in(arguments.file, arguments.column):
        words = guest.name if guest.is_coming else f"{guest.name} (has declined, and is left out)"
        tell(arguments.json, {"name": guest.name, "coming": guest.is_coming}, words)
    return 0
