"""The cache of the advice table."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from kiosk.advice.table import SHAPE, build_table
from kiosk.storage.folder import cache_folder
from kiosk.system.errors import KioskError
from kiosk.system.saving import write_safely
from vision.arrays import Array

_BYTES = int(np.prod(SHAPE)) * 4


def table_path() -> Path:
    return cache_folder() / "advice-1.table"  # a new name whenever its layout or the rules change


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4, "little")


def cached_table() -> Array | None:
    with suppress(OSError), table_path().open("rb") as file:
        content = file.read(_BYTES)
        if len(content) == _BYTES and file.read(5) == _checksum(content):
            return np.frombuffer(content, "<f4").reshape(SHAPE)
    return None


def rebuild_table(progress: Callable[[float], None]) -> Array:
    table = build_table(progress)
    content = table.astype("<f4").tobytes()
    with suppress(KioskError):  # it is only a cache
        write_safely(table_path(), content + _checksum(content))
    return table


def load_table(progress: Callable[[float], None] = lambda share: None) -> Array:
    table = cached_table()
    return rebuild_table(progress) if table is None else table
