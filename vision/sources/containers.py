"""What a video file's own structure says: whether all of it is there, and how long its picture lasts.

OpenCV stops without a word at damage, just as it does at the end, so the file itself is asked.
"""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

_MATROSKA = b"\x1a\x45\xdf\xa3"
_SEGMENT, _CLUSTER = b"\x18\x53\x80\x67", b"\x1f\x43\xb6\x75"
_FIRST_ATOMS = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip")
_UNKNOWN_SIZES = (0, 0xFFFFFFFF)  # of an AVI that was written to a pipe
_MOST_EDIT_BYTES = 1_000_000  # 50,000 cuts


class _Atom(NamedTuple):
    """A part of an MP4 or MOV file, with the offsets of its content."""

    name: bytes
    start: int
    end: int


def _read(file: BinaryIO, at: int, count: int) -> bytes:
    """Leaves the file's position alone, as the decoder may share it."""
    return os.pread(file.fileno(), count, at)


def _whole(file: BinaryIO) -> _Atom:
    return _Atom(b"", 0, os.fstat(file.fileno()).st_size)


def _atoms(file: BinaryIO, parent: _Atom) -> Iterator[_Atom]:
    at = parent.start
    while at + 8 <= parent.end:
        size, name, long_size = struct.unpack(">I4sQ", _read(file, at, 16).ljust(16, b"\0"))
        header, size = (16, long_size) if size == 1 else (8, size or parent.end - at)
        if size < header:
            return
        yield _Atom(name, at + header, at + size)
        at = min(at + size, parent.end)


def _find(file: BinaryIO, parent: _Atom, name: bytes, *deeper: bytes) -> Iterator[_Atom]:
    for atom in _atoms(file, parent):
        if atom.name == name and atom.end <= parent.end:
            yield from _find(file, atom, *deeper) if deeper else [atom]


def _mp4_is_broken(file: BinaryIO) -> bool:
    """Phones add trailers of their own, so only the atoms that hold the video must fit."""
    whole, in_fragments, last = _whole(file), False, b""
    for atom in _atoms(file, whole):
        if atom.name in (b"mdat", b"moov", b"moof", b"mfra") and atom.end > whole.end:
            return True
        in_fragments, last = in_fragments or atom.name == b"moof", atom.name
    return in_fragments and last in (b"moof", bytes(4))


def _matroska_is_broken(file: BinaryIO) -> bool:
    """Steps through every element. Each is an id and a size, whose first bytes give their widths."""
    at, end = 0, _whole(file).end
    while at < end:
        head = _read(file, at, 12).ljust(12, b"\0")
        id_width = 9 - head[0].bit_length()
        size_width = 9 - head[id_width].bit_length()
        if id_width > 4 or size_width > 8:
            return True
        unknown = (1 << 7 * size_width) - 1  # as in a live recording
        name, size = head[:id_width], int.from_bytes(head[id_width : id_width + size_width]) & unknown
        at += id_width + size_width
        if size == unknown and name in (_SEGMENT, _CLUSTER):
            continue
        if at + size > end:
            return True
        if name == _SEGMENT:
            end = at + size
        elif name != _CLUSTER:
            at += size
    return at > end


def _avi_is_broken(file: BinaryIO) -> bool:
    """Steps through every chunk. A long file is several RIFF chunks in a row."""
    at, promised, end = 0, 0, _whole(file).end
    while at < end:
        name, size = struct.unpack("<4sI", _read(file, at, 8).ljust(8, b"\0"))
        if at >= promised and name != b"RIFF":
            return False  # padding after the video
        is_list = name in (b"RIFF", b"LIST")
        stop = end if is_list and size in _UNKNOWN_SIZES else at + 8 + size
        if stop > end or not name.replace(b" ", b"").isalnum():
            return True
        promised = max(promised, stop)
        at = at + 12 if is_list else stop + size % 2
    return False


def is_broken(file: BinaryIO) -> bool:
    """Whether an MP4, MOV, MKV, WebM or AVI file ends too soon or has a hole. False for other kinds."""
    head = _read(file, 0, 12)
    if head.startswith(_MATROSKA):
        return _matroska_is_broken(file)
    if head.startswith(b"RIFF"):
        return _avi_is_broken(file)
    return head[4:8] in _FIRST_ATOMS and _mp4_is_broken(file)


def _clock(file: BinaryIO, header: _Atom) -> tuple[int, int]:
    """The ticks in a second, and the length in ticks, from a movie's or a track's header."""
    content = _read(file, header.start, 32).ljust(32, b"\0")
    rate, length = struct.unpack_from(">20xIQ" if content[0] else ">12xII", content)
    return rate, 0 if length in (2**32 - 1, 2**64 - 1) else length


def _ticks_shown(file: BinaryIO, edits: _Atom) -> int:
    """The length of the stretches that trimming left. One that starts at -1 is only a wait."""
    content = _read(file, edits.start, min(edits.end - edits.start, _MOST_EDIT_BYTES))
    entry = struct.Struct(">Qq4x" if content[:1] == b"\1" else ">Ii4x")
    offsets = range(8, len(content) - entry.size + 1, entry.size)
    return sum(length for length, start in (entry.unpack_from(content, at) for at in offsets) if start >= 0)


def picture_length_s(file: BinaryIO) -> float | None:
    """How long an MP4 or MOV file says that its picture lasts, after any trimming."""
    if _read(file, 4, 4) not in _FIRST_ATOMS:
        return None
    whole = _whole(file)
    for track in _find(file, whole, b"moov", b"trak"):
        if any(_read(file, kind.start + 8, 4) == b"vide" for kind in _find(file, track, b"mdia", b"hdlr")):
            own = [_clock(file, header) for header in _find(file, track, b"mdia", b"mdhd")]
            trimmed = [
                (_clock(file, header)[0], _ticks_shown(file, edits))
                for header in _find(file, whole, b"moov", b"mvhd")
                for edits in _find(file, track, b"edts", b"elst")
            ]
            return min((ticks / rate for rate, ticks in own + trimmed if rate), default=None)
    return None
