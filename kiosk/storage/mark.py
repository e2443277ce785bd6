"""A few bytes that say how far play had got. A log that has lost its end looks whole without them."""

import os
import sqlite3
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.storage.folder import mark_path

_LAYOUT = struct.Struct("<3q")


class Mark(NamedTuple):
    """The last save, the newest game, and how many actions that game had."""

    revision: int
    number: int
    steps: int


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "little")


def read_mark(games: Path) -> Mark | None:
    """None if it is missing or damaged, which by itself loses nothing."""
    with suppress(OSError), mark_path(games).open("rb") as file:
        content = file.read(_LAYOUT.size)
        if len(content) == _LAYOUT.size and file.read(4) == _checksum(content):
            return Mark(*_LAYOUT.unpack(content))
    return None


def write_mark(games: Path, database: sqlite3.Connection, revision: int) -> None:
    """Call this after a commit: the mark may lag behind the games file, but never lead it."""
    with suppress(OSError, sqlite3.DatabaseError, struct.error):
        newest = database.execute("SELECT id, steps FROM games ORDER BY id DESC LIMIT 1").fetchone()
        content = _LAYOUT.pack(revision, *(newest or (0, 0)))
        handle = os.open(mark_path(games), os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(handle, content + _checksum(content))
        finally:
            os.close(handle)
