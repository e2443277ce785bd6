"""Reads text files however an editor saved them."""

import codecs
import re
from pathlib import Path

from kiosk.system.errors import KioskError, cause_of

# What nobody types: control codes, and bytes that are no character, which are kept as surrogates.
GARBLED = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]+")
_UNDECODED = re.compile("[\ud800-\udfff]")


def _wide_encoding(raw: bytes) -> str | None:
    """Without its mark, UTF-16 shows by every other byte being zero. A zeroed stretch favours neither."""
    even, odd = (len(half) - half.count(0) for half in (raw[0::2], raw[1::2]))
    if raw.startswith(codecs.BOM_UTF16_LE) or even > 2 * odd + 1:
        return "utf-16-le"
    return "utf-16-be" if raw.startswith(codecs.BOM_UTF16_BE) or odd > 2 * even + 1 else None


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "surrogateescape")


def read_lines(path: Path, most_bytes: int) -> list[str]:
    """The file's lines. Damage spoils only the line that it is in, where `GARBLED` finds it."""
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise KioskError(f"{path}: {cause_of(error)}") from error
    if len(raw) > most_bytes:
        raise KioskError(f"{path}: is larger than the limit of {most_bytes // 1000:,} kB")
    if wide := _wide_encoding(raw):
        text = raw[: len(raw) // 2 * 2].decode(wide, "surrogatepass").removeprefix("\ufeff")
    else:
        text = "".join(map(_decoded, raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    return re.split("\r\n|\r|\n", text.removesuffix("\x1a").removesuffix("\0"))


def read_text(path: Path, most_bytes: int) -> str:
    """The whole file, with plain line ends."""
    text = "\n".join(read_lines(path, most_bytes))
    if _UNDECODED.search(text):
        raise KioskError(f"{path}: is not a text file")
    return text.rstrip("\x1a\0")
