"""USB sticks: which are plugged in, and making one safe to pull."""

import ctypes
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kiosk.system.errors import cannot_write

# The package mounts a stick at /media/NAME, and a desktop at /media/USER/NAME or /run/media/USER/NAME.
_MOUNTING_PLACES = (Path("/media"), Path("/run/media"))
ROOTS: Sequence[Path] = _MOUNTING_PLACES


def _subfolders(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if os.path.isdir(path))
    return []


def _mounted_in(root: Path) -> list[Path]:
    # A folder that is left behind where a stick was is on the SD card, and must not pass for the stick.
    found: list[Path] = []
    for folder in _subfolders(root):
        found += [folder] if os.path.ismount(folder) else filter(os.path.ismount, _subfolders(folder))
    return found


def sticks(roots: Sequence[Path] | None = None) -> list[Path]:
    """The sticks that are mounted under `ROOTS`. Under any other root, each subfolder counts as one."""
    return [
        stick
        for root in (ROOTS if roots is None else roots)
        for stick in (_mounted_in(root) if root in _MOUNTING_PLACES else _subfolders(root))
    ]


def flush(folder: Path) -> None:
    """Wait until all that was written is on the stick that holds this folder. Then it may be pulled."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            if ctypes.CDLL(None, use_errno=True).syncfs(handle):
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        finally:
            os.close(handle)
    except OSError as error:
        raise cannot_write(folder, error) from error
