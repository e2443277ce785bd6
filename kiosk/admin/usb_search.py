"""Finds the files that a host brings along on a USB stick."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kiosk.refusals import Refusal, RuleError
from kiosk.system import usb_sticks

# The others are listed only so that the host can be told how to save them.
GUEST_FILES = (".xlsx", ".csv", ".txt", ".tsv", ".xls", ".ods", ".numbers", ".docx", ".rtf", ".vcf", ".zip")
PICTURE_FILES = (".jpg", ".png", ".heic", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
_MAX_LOOKED_AT, _MAX_LISTED = 5000, 200  # a stick may hold a lifetime's photos
_FOLDERS_DEEP = 2
_NOT_THE_HOSTS = (".", "$", "~$", "System Volume Information")


def first_stick() -> Path:
    if found := usb_sticks.sticks():
        return found[0]
    raise RuleError(Refusal.NO_USB_STICK)


def _walk(stick: Path) -> Iterator[Path]:
    """The files nearest the top first."""
    folders = [stick]
    for _ in range(_FOLDERS_DEEP + 1):
        above, folders = folders, []
        for folder in above:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in sorted(islice(entries, _MAX_LOOKED_AT), key=lambda entry: entry.name.casefold()):
                    if entry.name.startswith(_NOT_THE_HOSTS):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(Path(entry.path))
                    elif entry.is_file(follow_symlinks=False):
                        yield Path(entry.path)


@dataclass(frozen=True)
class UsbFile:
    """A file's path, and its name and its folder's as they can be shown."""

    path: Path
    name: str
    folder: str


def files_on_sticks(endings: Sequence[str]) -> tuple[UsbFile, ...] | None:
    """The files with these endings on every stick, or None if no stick is plugged in."""
    if not (found := usb_sticks.sticks()):
        return None
    files = (file for stick in found for file in islice(_walk(stick), _MAX_LOOKED_AT))
    wanted = islice((file for file in files if file.suffix.lower() in endings), _MAX_LISTED)
    return tuple(UsbFile(file, readable(file.name), readable(file.parent.name)) for file in wanted)


def readable(name: str) -> str:
    """A file's name may hold bytes that are no letters."""
    return os.fsencode(name).decode(errors="replace")
