"""Finds rows in a games file that SQLite refuses, page by page. See sqlite.org/fileformat2.html.

SQLite gives up on a whole table when one page above its rows is bad, and on the whole log
after one bad frame. Its own recovery tool is not in Python's module.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

PAGE_BYTES = 4096
_LOG_HEADER_BYTES = 32
_FRAME_HEADER = struct.Struct(">II8sII")  # page, whether it commits, salt, and two checksums
_FRAME_BYTES = _FRAME_HEADER.size + PAGE_BYTES
_TABLE_LEAF = 13
_LONGEST_ROW_BYTES = PAGE_BYTES - 35  # a longer row spills onto other pages; only notes do
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


class Log(NamedTuple):
    """The newest committed state of each page in a log, and whether SQLite would miss any of it."""

    pages: dict[int, bytes]
    is_damaged: bool


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _log_checksum(content: bytes, first: int, second: int) -> tuple[int, int]:
    for one, other in struct.iter_unpack("<II", content):  # Pis and PCs are little-endian
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second


def _frames_promised(index: bytes, salt: bytes | None) -> int:
    """How many frames the log had when its index was last written, if they are still needed."""
    if len(index) < 100 or index[:48] != index[48:96] or salt not in (None, index[32:40]):
        return 0
    (frames,), (copied,) = struct.unpack_from("<I", index, 16), struct.unpack_from("<I", index, 96)
    return frames if frames > copied else 0


def read_log(games: Path) -> Log:
    """Every committed frame that passes its checksum, also those after one that does not."""
    index, log = _content(Path(f"{games}-shm")), _content(Path(f"{games}-wal"))
    starts = range(_LOG_HEADER_BYTES, len(log) - _FRAME_BYTES + 1, _FRAME_BYTES)
    sums = struct.unpack(">II", log[24:32]) if starts else (0, 0)
    is_broken = bool(starts) and not (any(sums) and _log_checksum(log[:24], 0, 0) == sums)
    salt = log[16:24] if starts and not is_broken else None
    pages: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    reached = commits_beyond = 0
    for count, start in enumerate(starts, 1):
        number, commits, its_salt, *its_sums = _FRAME_HEADER.unpack_from(log, start)
        page = log[start + _FRAME_HEADER.size : start + _FRAME_BYTES]
        is_good = number and list(_log_checksum(log[start : start + 8] + page, *sums)) == its_sums
        sums = tuple(its_sums)
        salt = salt or (its_salt if is_good else None)  # older frames, with other salts, lie further on
        if not is_good or its_salt != salt:
            is_broken = True
            continue
        pending[number] = page
        if commits:
            pages, pending = pages | pending, {}
            commits_beyond += is_broken
            reached = reached if is_broken else count
    # A power cut may tear the one commit that was being written, but none before it.
    is_cut_short = Path(f"{games}-wal").exists() and reached < _frames_promised(index, salt)
    return Log(pages, commits_beyond > 1 or is_cut_short)


def is_header_sound(games: Path) -> bool:
    """SQLite reports some flipped bits in its header as a read-only disk, or as a bad query."""
    with games.open("rb") as file:
        header = file.read(100)
    return (
        len(header) == 100
        and header[18:20] in (b"\1\1", b"\2\2")
        and int.from_bytes(header[44:48]) <= 4  # the schema's format
        and int.from_bytes(header[56:60]) <= 1  # UTF-8
    )


def _varint(page: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | page[end] & 0x7F
        if page[end] < 0x80:
            return value, end + 1
    raise ValueError("no number of ours is so large")


def _row_at(page: bytes, at: int) -> tuple[int, list[Any]]:
    length, at = _varint(page, at)
    row_id, start = _varint(page, at)
    header_bytes, at = _varint(page, start)
    if length > _LONGEST_ROW_BYTES:
        raise ValueError("the row is not all here")
    values: list[Any] = []
    field = start + header_bytes
    while at < start + header_bytes:
        kind, at = _varint(page, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        is_text = kind >= 13 and kind % 2
        end = field + ((kind - 13) // 2 if is_text else _INTEGER_BYTES[kind])
        values.append(page[field:end].decode() if is_text else int.from_bytes(page[field:end], signed=True))
        field = end
    if field != start + length:
        raise ValueError("the fields do not fill the row")
    return row_id, values


class Pages:
    """A games file with its log laid over it. Either may be missing."""

    def __init__(self, games: Path) -> None:
        self._logged = read_log(games).pages
        self._handle: int | None = None
        stored = 0
        with suppress(OSError):
            self._handle = os.open(games, os.O_RDONLY)
            stored = os.fstat(self._handle).st_size // PAGE_BYTES
        self.numbers = sorted({*range(1, stored + 1), *self._logged} - {1})  # the first holds the schema

    def rows(self, number: int) -> Iterator[tuple[int, list[Any]]]:
        """The id and the values of each row that can be made out on a page, of whatever table."""
        page = self._logged.get(number, b"")
        if not page and self._handle is not None:
            with suppress(OSError):  # a bad sector
                page = os.pread(self._handle, PAGE_BYTES, (number - 1) * PAGE_BYTES)
        if page and page[0] == _TABLE_LEAF:
            for cell in range(min(int.from_bytes(page[3:5]), PAGE_BYTES // 4)):
                try:
                    row = _row_at(page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]))
                except (ValueError, LookupError):
                    continue
                yield row

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
