"""Reads the files that people bring or edit. Text is UTF-8, and no other encoding is guessed at."""

import re
from contextlib import suppress
from enum import Enum
from pathlib import Path

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError, cause_of


class FileProblem(Enum):
    CANNOT_OPEN = "{file}: {cause}"
    TOO_LARGE = later("{file}: is larger than the limit of {kilobytes} kB")
    NOT_UTF8 = later('{file}: is not UTF-8 text. Use "Save as", and choose UTF-8 (in Excel, "CSV UTF-8")')


class UnreadableFileError(KioskError):
    def __init__(self, code: Enum, /, **details: object) -> None:
        # A file's name may hold bytes that are no letters, which no screen can draw.
        shown = {name: str(detail).encode(errors="replace").decode() for name, detail in details.items()}
        super().__init__(Sentence(code.value, **shown))
        self.code, self.details = code, details


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UnreadableFileError(FileProblem.CANNOT_OPEN, file=path, cause=cause_of(error)) from error
    if len(data) > max_bytes:
        raise UnreadableFileError(FileProblem.TOO_LARGE, file=path, kilobytes=max_bytes // 1000)
    return data


def read_text(path: Path, max_bytes: int) -> str:
    """The whole file, with plain line ends."""
    return text_of(read_bytes(path, max_bytes), path)


def text_of(data: bytes, path: Path) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return re.sub("\r\n?", "\n", data.decode("utf-8-sig"))
    raise UnreadableFileError(FileProblem.NOT_UTF8, file=path)
