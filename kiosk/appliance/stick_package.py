"""Copies the package that the host chose on a USB stick to a folder for upgrade.sh. It runs as root."""

import os
import shutil
import stat
from pathlib import Path
from typing import BinaryIO

from kiosk.appliance.places import Places
from kiosk.appliance.privilege import as_owner_of, read_request
from kiosk.system import usb_sticks
from kiosk.system.atomic_write import sync, write_safely
from kiosk.system.errors import KioskError, cause_of
from kiosk.system.privileged import package_file
from kiosk.system.privileged.package_file import PackageFault

_REQUEST_BYTES = 4200  # a version, and the longest path


def _open_on_a_stick(file: Path) -> BinaryIO:
    """No link is followed, at any step of the path."""
    if ".." in file.parts or "\0" in str(file) or not set(file.parents) & set(usb_sticks.sticks()):
        raise PackageFault.UNREADABLE.error()
    handle = os.open("/", os.O_RDONLY)
    try:
        for name in file.parts[1:]:
            inner = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=handle)
            os.close(handle)
            handle = inner
        if not stat.S_ISREG(os.fstat(handle).st_mode):
            raise PackageFault.UNREADABLE.error()
        return open(os.dup(handle), "rb")
    except OSError as error:
        raise PackageFault.UNREADABLE.error() from error
    finally:
        os.close(handle)


def _copy_and_check(places: Places, draft: Path) -> None:
    request = read_request(places.run / package_file.REQUEST, _REQUEST_BYTES)
    version, _, path = os.fsdecode(request).partition("\n")
    package_file.check_is_in_time()
    with as_owner_of(places.data):
        source = _open_on_a_stick(Path(path))
    with source, draft.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    # Only now can nobody change it.
    if package_file.check_upgrade(draft, package_file.installed()).version != version:
        raise PackageFault.CHANGED.error()
    sync(draft)
    draft.rename(places.from_stick / f"yardzee_{version}.deb")


def fetch(places: Places) -> None:
    """A refusal is left in the note, as upgrade.sh leaves its own."""
    places.upgrade_note.unlink(missing_ok=True)
    shutil.rmtree(places.from_stick, ignore_errors=True)
    places.from_stick.mkdir(mode=0o700)
    draft = places.from_stick / "draft"
    try:
        _copy_and_check(places, draft)
    except (KioskError, OSError) as error:
        draft.unlink(missing_ok=True)
        reason = f"It could not be copied: {cause_of(error)}." if isinstance(error, OSError) else error
        write_safely(places.upgrade_note, f"The package on the stick was refused:\n{reason}\n".encode())
