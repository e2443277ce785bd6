"""`export`: prints the stored games, or writes them to a file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from kiosk.cli import arguments as flags
from kiosk.cli.output import complain
from kiosk.storage.export import Entry, as_file, as_lines, entry_of
from kiosk.storage.faults import StoreError, explained
from kiosk.storage.folder import Folder
from kiosk.storage.parties import Parties
from kiosk.storage.survey import Survey
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    parser.add_argument("--format", required=True, choices=["json", "csv"])
    parser.add_argument("--out", type=Path, metavar="FILE", help="write this file, in place of printing")


def run(arguments: Namespace) -> int:
    folder, out, faults = Folder.chosen(arguments.data), arguments.out, []
    if arguments.data and not folder.path.is_dir():
        raise KioskError(f"{folder.path}: there is no such folder")
    if out and folder.is_own(out):
        raise KioskError(f"{out}: is one of the kiosk's own files")

    parties = Parties(folder.games)

    def entries(survey: Survey) -> Iterator[Entry]:
        with explained():
            for record in survey.records():
                try:
                    if not record.summary.removed:
                        yield entry_of(record, parties.party(record.summary.event))
                except StoreError as error:
                    faults.append(f"{folder.games}: {error}")

    with Survey(folder.games) as survey:
        survey.check_all()
        if out:
            write_safely(out, as_file(entries(survey), arguments.format))
        else:
            sys.stdout.writelines(as_lines(entries(survey), arguments.format))
        faults += survey.complaints()
    faults += [f"{path}: {fault}." for path, fault in parties.faults.items()]
    for fault in faults:
        complain(fault)
    return int(bool(faults))
