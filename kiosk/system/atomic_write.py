"""Writes files so that a power cut leaves the old one or the new one, never half of either."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError, cannot_write, cause_of


def sync(path: Path) -> None:
    """Have a file's content, or a folder's names, outlive a power cut."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def write_safely(path: Path, content: bytes) -> None:
    """Write beside the old file, sync, and rename."""
    if path.exists() and not path.is_file():
        raise KioskError(Sentence(later("{file}: cannot be written: it is not a file"), file=path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise cannot_write(path, error) from error


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that nothing else has."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        with suppress(FileNotFoundError):
            path.rename(aside)
    except OSError as error:
        words = later("{file}: is damaged, and cannot be set aside: {cause}")
        raise KioskError(Sentence(words, file=path, cause=cause_of(error))) from error
    return aside
