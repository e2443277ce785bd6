"""Reads a recording's segments, each of which holds the frames that one watcher saw."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from calibration.file import Calibration
from kiosk.camera.privacy_mask import on_blank
from kiosk.recording.run_folder import lines_of
from kiosk.system.errors import KioskError, cause_of
from vision.arrays import Picture
from vision.kit import Kit
from vision.sources.base import Frame

_Pixels = Annotated[int, Field(ge=0, le=16_000)]
_Level = Annotated[int, Field(ge=0, le=255)]


class StoredJpeg(BaseModel):
    """Where a JPEG is in the segment's `.mjpeg`, and where it goes in the frame."""

    start: int = Field(ge=0, le=2**40)
    length: int = Field(gt=0, le=100_000_000)
    crc: int
    size: tuple[_Pixels, _Pixels]
    box: tuple[_Pixels, _Pixels, _Pixels, _Pixels]
    blank: tuple[_Level, _Level, _Level]


class FrameLine(BaseModel):
    """One frame. Whatever it leaves out is as it was in the frame before."""

    model_config = ConfigDict(allow_inf_nan=False)

    at_s: float  # on the camera's clock
    done_s: float  # on the run's clock, when it had been watched
    cut: bool = False
    calibration: Calibration | None = None
    kit: Kit | None = None
    picture: StoredJpeg | None = None


@dataclass(frozen=True)
class SegmentFrame(Frame):
    """A frame that was read back, with what its watcher knew."""

    done_s: float = 0.0
    calibration: Calibration | None = None
    kit: Kit | None = None


def _developed(pictures: BinaryIO, where: StoredJpeg) -> Picture | None:
    pictures.seek(where.start)
    jpeg = pictures.read(where.length)
    if len(jpeg) != where.length or zlib.crc32(jpeg) != where.crc:
        return None
    part = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    (left, top, right, bottom), (width, height) = where.box, where.size
    if part is None or part.shape[:2] != (bottom - top, right - left) or right > width or bottom > height:
        return None
    return on_blank(part, where.box, where.size, where.blank)


def frames_of(segment: Path) -> Iterator[SegmentFrame]:
    """Every frame that is whole. It then raises KioskError if any but the last few were not."""
    mjpeg = segment.with_suffix(".mjpeg")
    picture, calibration, kit = None, None, None
    lost_s, has_gone_on = None, False
    with ExitStack() as stack:
        try:
            pictures = stack.enter_context(mjpeg.open("rb"))
        except OSError as error:
            raise KioskError(f"{mjpeg}: {cause_of(error)}") from error
        for line in lines_of(segment, FrameLine):
            calibration, kit = line.calibration or calibration, line.kit or kit
            picture = _developed(pictures, line.picture) if line.picture else picture
            if picture is None:
                lost_s = line.done_s if lost_s is None else lost_s
                continue
            has_gone_on = lost_s is not None
            yield SegmentFrame(picture, line.at_s, line.cut, line.done_s, calibration, kit)
    if has_gone_on:
        raise KioskError(f"{mjpeg}: a picture is damaged at {lost_s:.1f} s")
