"""Reads the guest list that a command line names, with `--column` in place of the screen's questions."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from kiosk.admin.guest_file import GuestFileProblem, read_guest_sheet
from kiosk.party.guest_cells import ImportedGuest
from kiosk.party.guest_sheet import GuestSheet, NameColumns
from kiosk.party.moves import MAX_GUESTS
from kiosk.system.errors import KioskError
from kiosk.system.text_file import UnreadableFileError


def names_to_add(arguments: Namespace) -> tuple[str, ...]:
    """Those who are coming, in the file that `--guests` names."""
    if arguments.column and not arguments.guests:
        raise KioskError("--column needs --guests")
    guests = guests_in(arguments.guests, arguments.column) if arguments.guests else []
    return tuple(guest.name for guest in guests if guest.is_coming)


def guests_in(path: Path, chosen: Sequence[str]) -> list[ImportedGuest]:
    """Where the kiosk's screen would ask, this refuses the file and says what is ambiguous."""
    parts = (part.strip() for choice in chosen for part in (choice, *choice.split("+")))
    sheet = read_guest_sheet(path, [part for part in parts if not part.isdigit()])
    columns = _chosen_columns(path, sheet, chosen) if chosen else sheet.clear_columns
    if columns is None:
        doubt = "which columns hold the guests and their replies"
        if sheet.sheets > 1:
            doubt = "which sheet is the guest list"
        raise KioskError(f"{path}: it is not clear {doubt}. {_offer(sheet)}")
    guests = sheet.guests(columns)
    for guest in guests:
        if guest.doubt:
            advice = "Mend that line, or read the file on the kiosk's screen"
            raise KioskError(f"{path}: line {guest.line}: {guest.question}. {advice}")
    if not guests:
        raise UnreadableFileError(GuestFileProblem.NO_NAMES, file=path)
    if sum(guest.is_coming for guest in guests) > MAX_GUESTS:
        raise KioskError(f"{path}: a guest list has at most {MAX_GUESTS} names")
    return guests


def _chosen_columns(path: Path, sheet: GuestSheet, chosen: Sequence[str]) -> NameColumns:
    known = {str(column + 1): column for column in range(sheet.width)}
    known |= {cell.casefold(): column for column, cell in enumerate(sheet.header.cells) if cell}
    groups = []
    for choice in dict.fromkeys(choice.strip().casefold() for choice in chosen):
        parts = [choice] if choice in known else [part.strip() for part in choice.split("+")]
        if not known.keys() >= set(parts):
            raise KioskError(f"{path}: has no column {choice!r}. {_offer(sheet)}")
        groups.append(tuple(known[part] for part in parts))
    if all(len(group) == 1 for group in groups):
        return sheet.grouped([column for (column,) in groups])
    return tuple(groups)


def _offer(sheet: GuestSheet) -> str:
    top = sheet.header if sheet.header.cells else sheet.rows[0]
    columns = ", ".join(f"{column + 1} ({top.at(column):.40})" for column in sheet.telling_columns[:12])
    return f"Give --column with the heading or number of each column of names or replies: {columns}"
