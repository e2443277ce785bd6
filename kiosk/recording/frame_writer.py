"""Writes the frames that were watched to a recording, on a thread that the watcher never waits for."""

import os
import threading
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from queue import SimpleQueue

import cv2
import numpy as np

from calibration.file import Calibration
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import FootageStatus, Limit
from kiosk.camera.privacy_mask import Box, calibration_to_keep, colour_outside, may_keep_pictures, near_box
from kiosk.recording.run_folder import Run
from kiosk.recording.segments import FrameLine, StoredJpeg
from kiosk.system.atomic_write import sync
from kiosk.system.errors import cause_of
from vision.area import Area
from vision.arrays import Picture
from vision.events import Status
from vision.kit import Kit
from vision.reader.preprocessing import shrink
from vision.sources.base import Frame
from vision.tracking.watcher import Watcher

MAX_WAITING = 12  # frames, or 44 MB of a Pi camera's; past this a slow disk loses frames
MAX_OUT_OF_VIEW_S = 20.0  # no basket is tipped out for so long, so the camera may be facing the guests
_SYNC_EVERY_S = 2.0  # the most footage that a power cut loses
_READ_QUALITY, _QUALITY = 92, 75  # pips matter only in the frames that are read
_GLANCE_PX = 200  # the long side of the view in which change is looked for, as the watcher's is
_STEP, _CHANGED_PIXELS = 10, 4  # of 255, and how many: above a sensor's noise, and far below one pip
_NICENESS = 10


@dataclass(frozen=True)
class _QueuedFrame:
    frame: Frame
    done_s: float
    segment: object  # another one begins a new segment
    area: Area | None
    calibration: Calibration | None
    was_read: bool


class _SegmentFile:
    """An open segment. A picture that shows nothing new is not stored again."""

    def __init__(self, path: Path) -> None:
        with ExitStack() as files:
            self._pictures = files.enter_context(path.with_suffix(".mjpeg").open("xb"))
            self._lines = files.enter_context(path.open("xb"))
            sync(path.parent)
            self._files = files.pop_all()
        self._stored: tuple[Box, Picture] | None = None
        self._kit: Kit | None = None

    def _is_as_stored(self, box: Box, glance: Picture) -> bool:
        if self._stored is None or self._stored[0] != box:
            return False
        return int(np.count_nonzero(cv2.absdiff(glance, self._stored[1]) > _STEP)) < _CHANGED_PIXELS

    def prepare(self, watched: _QueuedFrame) -> tuple[bytes, bytes]:
        """The frame's line, and its JPEG if it needs one."""
        frame, area, jpeg = watched.frame, watched.area, b""
        line = FrameLine(at_s=round(frame.at_s, 6), done_s=watched.done_s, cut=frame.cut)
        if self._stored is None:
            line.calibration = calibration_to_keep(frame.picture, area, watched.calibration)
        if area and area.kit != self._kit:
            line.kit = self._kit = area.kit
        box = left, top, right, bottom = near_box(frame.picture, area)
        part = frame.picture[top:bottom, left:right]
        zoom = min(1, _GLANCE_PX / max(part.shape))
        glance = shrink(part, max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom)))
        if watched.was_read or not self._is_as_stored(box, glance):
            quality = _READ_QUALITY if watched.was_read else _QUALITY
            jpeg = cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
            self._stored = box, glance
            line.picture = StoredJpeg(
                start=self._pictures.tell(),
                length=len(jpeg),
                crc=zlib.crc32(jpeg),
                size=(frame.picture.shape[1], frame.picture.shape[0]),
                box=box,
                blank=colour_outside(frame.picture, box),
            )
        text = line.model_dump_json(include={name for name, value in line if value} | {"at_s", "done_s"})
        return f"{text}\n".encode(), jpeg

    def write(self, line: bytes, jpeg: bytes) -> None:
        """The process ends by being killed, so nothing may wait in a buffer."""
        for file, content in ((self._pictures, jpeg), (self._lines, line)):
            file.write(content)
            file.flush()

    def sync(self) -> None:
        for file in (self._pictures, self._lines):
            os.fsync(file.fileno())

    def close(self) -> None:
        with suppress(OSError), self._files:
            self.sync()


class FrameWriter:
    """Show it each frame once that has been watched. It tells `send` when it starts, waits or ends."""

    def __init__(self, run: Run, send: Callable[[FootageStatus], None], *, is_live: bool) -> None:
        self.is_aiming = False  # set-up is moving the camera about
        self._run, self._send, self._is_live = run, send, is_live
        self._waiting: SimpleQueue[_QueuedFrame | None] = SimpleQueue()
        self._watcher: Watcher | None = None
        self._read: Picture | None = None
        self._segment = object()
        self._in_view_s = inf
        self._is_rolling: bool | None = None
        self._has_ended = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def _may_keep(self, frame: Frame, processor: FrameProcessor) -> bool:
        watcher = processor.watcher
        if watcher.status is not Status.NO_BASKET or frame.at_s < self._in_view_s:
            self._in_view_s = frame.at_s
        if processor.misfit or self.is_aiming or frame.at_s - self._in_view_s > MAX_OUT_OF_VIEW_S:
            return False
        return may_keep_pictures(processor, is_live=self._is_live)

    def take(self, frame: Frame, processor: FrameProcessor) -> None:
        if self._has_ended:
            return
        watcher, is_rolling = processor.watcher, self._may_keep(frame, processor)
        if is_rolling != self._is_rolling:
            self._send(FootageStatus(is_rolling))
        if watcher is not self._watcher or is_rolling != self._is_rolling:
            self._watcher, self._is_rolling, self._segment = watcher, is_rolling, object()
        was_read, self._read = watcher.picture_read is not self._read, watcher.picture_read
        # The last places are kept for the frames that matter most.
        if is_rolling and self._waiting.qsize() < MAX_WAITING - (0 if was_read or frame.cut else 3):
            done_s = self._run.now_s
            self._waiting.put(
                _QueuedFrame(frame, done_s, self._segment, watcher.area, processor.calibration, was_read)
            )

    @property
    def is_behind(self) -> bool:
        """Whether frames will soon be lost."""
        return not self._has_ended and self._waiting.qsize() > MAX_WAITING // 2

    def stop(self) -> None:
        """Take no more frames. Those that wait are still written."""
        self._has_ended = True
        self._waiting.put(None)

    def join(self) -> None:
        self._thread.join()

    def _work(self) -> None:
        with suppress(OSError):  # on Linux, each thread has a priority of its own
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
        ending = FootageStatus(is_rolling=False, has_ended=True)
        try:
            ending = replace(ending, limit=self._write_all())
        except OSError as error:
            ending = replace(ending, fault=cause_of(error))
        self._has_ended, self._waiting = True, SimpleQueue()
        self._send(ending)

    def _write_all(self) -> Limit | None:
        """Until it is stopped, or reaches a limit."""
        (room, limit), last, synced_s = self._run.room(), None, 0.0
        with ExitStack() as stack:
            while watched := self._waiting.get():
                if watched.segment is not last:
                    stack.close()
                    last, segment = watched.segment, _SegmentFile(self._run.next_segment())
                    stack.callback(segment.close)
                line, jpeg = segment.prepare(watched)
                if (room := room - len(line) - len(jpeg)) < 0:
                    return limit
                segment.write(line, jpeg)
                if watched.done_s - synced_s > _SYNC_EVERY_S:
                    segment.sync()
                    (room, limit), synced_s = self._run.room(), watched.done_s
        return None
