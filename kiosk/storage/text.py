"""Reads text files however an editor saved them."""

import codecs
from contextlib import suppress
from pathlib import Path

from kiosk.system.errors import KioskError, cause_of


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise KioskError(f"{path}: {cause_of(error)}") from error
    if len(raw) > most_bytes:
        raise KioskError(f"{path}: is larger than the limit of {most_bytes // 1000:,} kB")
    wide = "utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else None
    wide = wide or {0: "utf-16-be", 1: "utf-16-le"}.get(raw[:2].find(0))
    for encoding in [wide] if wide else ["utf-8-sig", "cp1252"]:
        with suppress(UnicodeError):
            return raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    raise KioskError(f"{path}: is not a text file")
