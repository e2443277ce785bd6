"""Takes apart the files that the host's phone sends. A bad one raises KioskError."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kiosk.admin.guest_file import guest_sheet_in
from kiosk.language.catalogue import _
from kiosk.party.guest_cells import ImportDoubt
from kiosk.storage.event_image import as_event_image

_EXAMPLES = 3


def event_image_in(data: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / _("The file")  # a refusal names it
        file.write_bytes(data)
        return as_event_image(file)


def guests_in(data: bytes, sheet_number: int, picked: Sequence[int]) -> dict[str, Any]:
    """Its columns, and its names for the host to look through. There are none until the columns are clear."""
    sheet = guest_sheet_in(data, Path(_("The list")), number=sheet_number)
    picked = [column for column in picked if column in sheet.telling_columns]
    groups = sheet.grouped(picked) if picked else sheet.clear_columns or ()
    return {
        "sheet": sheet.number,
        "sheets": sheet.sheets,
        "columns": [
            {
                "number": column,
                "heading": sheet.header.at(column) or _("Column {number}", number=column + 1),
                "examples": sheet.cells_in(column)[:_EXAMPLES],
                "is_picked": any(column in group for group in groups),
            }
            for column in sheet.telling_columns
        ],
        "guests": [
            {
                "name": guest.name,
                "note": guest.question or ("" if guest.is_coming else _("Is not coming")),
                "is_ticked": guest.is_coming and guest.doubt is not ImportDoubt.NOT_A_NAME,
            }
            for guest in (sheet.guests(groups) if groups else ())
        ],
    }
