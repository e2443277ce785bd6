"""`export`: prints the stored games, or writes them to a file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kiosk.cli import arguments as flags
from kiosk.cli.output import complain
from kiosk.storage.archive import read_archive
from kiosk.storage.errors import NoticeCode, StoreNotice
from kiosk.storage.export import as_file, as_lines
from kiosk.storage.folder import Folder, mirror_path
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    parser.add_argument("--format", required=True, choices=["json", "csv"])
    parser.add_argument("--out", type=Path, metavar="FILE", help="write this file, in place of printing")


def run(arguments: Namespace) -> int:
    folder, out = Folder.chosen(arguments.data), arguments.out
    if arguments.data and not folder.path.is_dir():
        raise KioskError(f"{folder.path}: there is no such folder")
    if out and folder.is_own(out):
        raise KioskError(f"{out}: is one of the kiosk's own files")

    archive, notices = read_archive(folder.games)
    entries = archive.entries(None, notices)
    if out:
        write_safely(out, as_file(entries, arguments.format))
    else:
        sys.stdout.writelines(as_lines(entries, arguments.format))
    # A games file that was copied here alone is whole.
    no_mirror = StoreNotice(NoticeCode.FILE_MISSING, mirror_path(folder.games).name)
    faults = [notice for notice in notices if notice != no_mirror]
    for notice in faults:
        complain(f"{folder.path}: {notice}")
    return int(bool(faults))
