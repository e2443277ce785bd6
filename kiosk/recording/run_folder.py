"""A recording's folder: the files of each run, and the room that they may take."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from kiosk.camera.messages import Limit
from kiosk.system.errors import KioskError, cause_of

Line = TypeVar("Line", bound=BaseModel)

MAX_BYTES = 4_000_000_000  # in one folder, so that no file is too large for a FAT stick
SPARE_BYTES = 500_000_000  # are left free: games may be on the same disk, and must never find it full
_MAX_LINE_BYTES = 5_000_000  # bytes; the first has a whole game or a calibration
_FILE = re.compile(r"run-(\d{3,9})(?:-reel-(\d{3,9}))?\.(jsonl|mjpeg)")


def _files(folder: Path) -> list[re.Match[str]]:
    return [match for name in os.listdir(folder) if (match := _FILE.fullmatch(name))]


@dataclass(frozen=True)
class Run:
    """The part of a recording from one start to its stop."""

    folder: Path
    number: int
    began_s: float = 0.0  # on the monotonic clock, which the camera process shares
    max_bytes: int = MAX_BYTES

    @classmethod
    def begin(cls, folder: Path) -> "Run":
        """Take the folder's next number. Raises OSError."""
        folder.mkdir(parents=True, exist_ok=True)
        last = max((int(match[1]) for match in _files(folder)), default=0)
        run = cls(folder, last + 1, time.monotonic(), MAX_BYTES)
        run.steps.touch(exist_ok=False)
        return run

    @classmethod
    def all_in(cls, folder: Path) -> list["Run"]:
        """In order. There are none in anything that is not a recording."""
        try:
            return [cls(folder, number) for number in sorted({int(m[1]) for m in _files(folder) if not m[2]})]
        except OSError:
            return []

    @property
    def now_s(self) -> float:
        return round(time.monotonic() - self.began_s, 4)

    @property
    def steps(self) -> Path:
        return self.folder / f"run-{self.number:03}.jsonl"

    def _segment(self, number: int) -> Path:
        return self.folder / f"run-{self.number:03}-reel-{number:03}.jsonl"

    def segments(self) -> list[Path]:
        """Each segment's list of frames, in order. Its pictures are beside it, in an `.mjpeg`."""
        numbers = {int(m[2]) for m in _files(self.folder) if m[2] and int(m[1]) == self.number}
        return [self._segment(number) for number in sorted(numbers)]

    def next_segment(self) -> Path:
        taken = self.segments()
        return next(segment for segment in map(self._segment, count(len(taken) + 1)) if segment not in taken)

    def room(self) -> tuple[int, Limit]:
        """How many more bytes may be written, and what limits them. Raises OSError."""
        used = sum((self.folder / match[0]).stat().st_size for match in _files(self.folder))
        under_cap, on_disk = self.max_bytes - used, shutil.disk_usage(self.folder).free - SPARE_BYTES
        return (under_cap, Limit.CAP) if under_cap <= on_disk else (on_disk, Limit.DISK)


def lines_of(path: Path, kind: type[Line]) -> Iterator[Line]:
    """A file's lines up to the first bad one. That is an error, unless it is the end that a cut has torn."""
    try:
        with path.open("rb") as file:
            for number, text in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
                try:
                    line = kind.model_validate_json(text)
                except ValidationError as error:
                    if not text.strip():
                        continue
                    if not text.endswith(b"\n") and len(text) < _MAX_LINE_BYTES:
                        return
                    raise KioskError(f"{path}: line {number} is damaged") from error
                yield line
    except OSError as error:
        raise KioskError(f"{path}: {cause_of(error)}") from error
