"""Opens a guest list: an Excel workbook, or any table or list in UTF-8 text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Any

from kiosk.language.catalogue import later
from kiosk.party.guest_sheet import GuestSheet
from kiosk.party.guest_table import MAX_COLUMNS, MAX_ROWS, Table, parse_table, table_of
from kiosk.system.text_file import UnreadableFileError, read_bytes, text_of

MAX_BYTES = 1_000_000
_MAX_UNPACKED_BYTES = 3_000_000
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = (b"{\\rtf", b"%pdf", b"\xd0\xcf\x11\xe0", b"begin:vcard", b"<!doctype", b"<html", b"<?xml")


class GuestFileProblem(Enum):
    OTHER_FORMAT = later(
        "{file}: is not a list that can be read. Save it as .xlsx, CSV or plain text, not zipped"
    )
    TOO_LARGE = later(
        "{file}: is too large. A guest list has at most 5,000 rows, and a workbook 3 MB unpacked"
    )
    OPEN_QUOTE = later('{file}: has a quote (") that is never closed')
    NO_NAMES = later("{file}: has no names in it")


def read_guest_sheet(
    path: Path, chosen_headings: Sequence[str] = (), number: int | None = None
) -> GuestSheet:
    """Of a workbook's lists, this is the one of that `number`, or else the first that has the headings.

    Raises UnreadableFileError, with the file's name and the cause.
    """
    return guest_sheet_in(read_bytes(path, MAX_BYTES), path, chosen_headings, number)


def guest_sheet_in(
    data: bytes, path: Path, chosen_headings: Sequence[str] = (), number: int | None = None
) -> GuestSheet:
    """The same, for a file that has been read already."""
    if data.lower().startswith(_OTHER_FORMATS):
        raise UnreadableFileError(GuestFileProblem.OTHER_FORMAT, file=path)
    try:
        tables = _worksheets(data, path) if data.startswith(_ZIP) else [parse_table(text_of(data, path))]
    except csv.Error as error:
        raise UnreadableFileError(GuestFileProblem.OPEN_QUOTE, file=path) from error
    if any(len(table) > MAX_ROWS for table in tables):
        raise UnreadableFileError(GuestFileProblem.TOO_LARGE, file=path)
    sheets = [GuestSheet.from_table(table, chosen_headings) for table in tables if table]
    sheets = [sheet for sheet in sheets if sheet.worded_columns]
    lists = [
        sheet for sheet in sheets if sheet.header.cells or sheet.rows[1:]
    ] or sheets  # one line is a note
    if not lists:
        raise UnreadableFileError(GuestFileProblem.NO_NAMES, file=path)
    if number is None:
        wanted = {heading.casefold() for heading in chosen_headings}
        fitting = (n for n, sheet in enumerate(lists) if wanted & set(map(str.casefold, sheet.header.cells)))
        number = next(fitting, 0)
    number %= len(lists)
    return replace(lists[number], sheets=len(lists), number=number)


def _worksheets(data: bytes, path: Path) -> list[Table]:
    import openpyxl  # slow to load, and seldom wanted

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= _MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                return [_table_in(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # the library has no error of its own for a damaged file
        raise UnreadableFileError(GuestFileProblem.OTHER_FORMAT, file=path) from error
    raise UnreadableFileError(GuestFileProblem.TOO_LARGE, file=path)


def _table_in(sheet: Any) -> Table:
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = ((line, row[:MAX_COLUMNS]) for line, row in enumerate(sheet.values, 1) if row)
    return table_of((line, ["" if cell is None else str(cell) for cell in row]) for line, row in rows)
