"""How root deals with files that the kiosk's user can reach, and keeps its own jobs apart."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kiosk.system.atomic_write import write_safely


@contextmanager
def _acting_as(user: int, group: int) -> Iterator[None]:
    before = os.geteuid(), os.getegid()
    os.setegid(group)
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(before[0])
        os.setegid(before[1])


@contextmanager
def as_owner_of(folder: Path) -> Iterator[None]:
    """Root never follows a name in a folder that the kiosk's user can write to."""
    owner = folder.stat()
    with _acting_as(owner.st_uid, owner.st_gid):
        yield


def read_request(path: Path, max_bytes: int) -> bytes:
    """Empty if it is missing or too long. A link is not followed, and a pipe is not waited for."""
    with suppress(OSError), open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        request = file.read(max_bytes + 1) or b""
        return request if len(request) <= max_bytes else b""
    return b""


def write_for_group(path: Path, content: bytes, group: int) -> None:
    """From its first byte, only its writer and this group can read it."""
    mask = os.umask(0o027)
    try:
        with _acting_as(os.geteuid(), group):
            write_safely(path, content)
    finally:
        os.umask(mask)


def is_for_group(path: Path, group: int) -> bool:
    """Whether it is as `write_for_group` leaves it."""
    return path.exists() and (path.stat().st_mode & 0o777, path.stat().st_gid) == (0o640, group)


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    """Wait until no other job holds this folder."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
