"""The cache of the advice table."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from kiosk.game.yardzee.advice.expected_scores import MEANS_SHAPE, SHAPE, build_means, build_table
from kiosk.storage.folder import cache_folder
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from vision.arrays import Array


def table_path() -> Path:
    return cache_folder() / "advice-1.table"  # a new name whenever its layout or the rules change


def _means_path() -> Path:
    return table_path().with_suffix(".means")


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4, "little")


def _cached(path: Path, shape: tuple[int, ...]) -> Array | None:
    size = int(np.prod(shape)) * 4
    with suppress(OSError), path.open("rb") as file:
        content = file.read(size)
        if len(content) == size and file.read(5) == _checksum(content):
            return np.frombuffer(content, "<f4").reshape(shape)
    return None


def _kept(path: Path, table: Array) -> Array:
    content = table.astype("<f4").tobytes()
    with suppress(KioskError):  # it is only a cache
        write_safely(path, content + _checksum(content))
    return table


def cached_table() -> Array | None:
    return _cached(table_path(), SHAPE)


def rebuild_table(progress: Callable[[float], None]) -> Array:
    return _kept(table_path(), build_table(progress))


def load_table(progress: Callable[[float], None] = lambda share: None) -> Array:
    table = cached_table()
    return rebuild_table(progress) if table is None else table


def load_means(progress: Callable[[float], None] = lambda share: None) -> Array:
    """A table that will do for advice: the whole one if it is cached, and else one of the means alone."""
    table = cached_table()
    table = _cached(_means_path(), MEANS_SHAPE) if table is None else table
    return _kept(_means_path(), build_means(progress)) if table is None else table
