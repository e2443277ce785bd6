"""The camera process: takes frames, watches them, and reports."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from multiprocessing.connection import Connection
from statistics import median
from typing import TYPE_CHECKING

import cv2

from calibration.checks import check_rig
from calibration.file import Calibration
from calibration.setup import calibrate, watcher_for
from kiosk.camera import messages
from kiosk.camera.corrections import CorrectedThrow
from kiosk.camera.messages import DEMO, Fault, Preview, Rig, Sighting
from kiosk.system import memory
from kiosk.system.errors import KioskError
from vision.area import Area
from vision.arrays import Picture
from vision.errors import CameraError, InputError
from vision.events import Status
from vision.reader.inputs import shrink
from vision.sources import open_source
from vision.sources.base import Frame, Source
from vision.sources.pi import PiOptions
from vision.tracking.watcher import Watcher

if TYPE_CHECKING:
    from vision.simulation.backyard import Backyard

_REPORT_EVERY_S = 0.09
_STILL_REPORT_EVERY_S = 0.5  # each preview redraws the screen, which warms a Pi
_PREVIEW_PX, _WIDE_PREVIEW_PX = 320, 640
_log = logging.getLogger(__name__)


def work(pipe: Connection, rig: Rig) -> None:
    cv2.setNumThreads(1)
    lens = rig.calibration.lens_position if rig.calibration else None
    try:
        yard = _simulated(rig.seed) if rig.source == DEMO else None
        with yard or open_source(rig.source, PiOptions(lens, rig.mains_hz)) as source:
            Worker(pipe, rig, source, yard).run()
    except InputError as error:
        pipe.send(Fault(str(error), lasting=not isinstance(error, CameraError)))


def _simulated(seed: int) -> "Backyard":
    from vision.simulation.backyard import Backyard  # only the demo loads the simulator

    return Backyard(seed)


class Worker:
    def __init__(self, pipe: Connection, rig: Rig, source: Source, yard: "Backyard | None") -> None:
        self._pipe, self._rig, self._source, self._yard = pipe, rig, source, yard
        self._watcher = Watcher()
        self._calibration = rig.calibration
        self._playing = source.is_live
        self._wide = self._throwing = self._misfit = False
        self._may_preview = True
        self._reported = (0.0, Status.NO_CAMERA)
        self._last_throw: CorrectedThrow | None = None

    def run(self) -> None:
        frames = self._source.frames()
        first = next(frames)
        self._picture = first.picture
        self._use(self._calibration)
        if not self._playing and not self._misfit:
            self._watcher.status = Status.EMPTY
        while not self._playing:
            self._attend(0.1)
        for frame in self._paced(chain([first], frames)):
            resized = frame.picture.shape != self._picture.shape
            self._picture = frame.picture
            if resized:
                self._use(self._calibration)
            if not self._misfit and (rest := self._watcher.watch(frame)):
                self._report()
                self._pipe.send(rest)
                if rest.landed:
                    self._last_throw = CorrectedThrow(frame.picture, self._watcher.area, rest)
                memory.give_back()
            self._attend(0)
        while True:  # a recording has ended, and its last picture stays
            self._attend(0.5)

    def _paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Play a recording at its own speed. If reading is slower, it plays slower and skips nothing."""
        if self._source.is_live and not self._yard:
            yield from frames
            return
        started_s = time.monotonic()
        for frame in frames:
            if self._rig.hurry and self._yard:
                self._attend(0 if self._yard.is_busy or self._throwing else 0.03)
            else:
                started_s = max(started_s, time.monotonic() - frame.at_s)
                while (early_s := started_s + frame.at_s - time.monotonic()) > 0:
                    self._attend(min(early_s, 0.1))
            yield frame
        if not self._source.is_live:  # let the last dice settle
            yield from (Frame(frame.picture, frame.at_s + tenth / 10) for tenth in range(1, 6))

    def _attend(self, wait_s: float) -> None:
        while self._pipe.poll(wait_s):
            self._obey(self._pipe.recv())
            wait_s = 0
        status = self._watcher.status
        lively = status in (Status.MOVING, Status.HAND)
        every_s = _REPORT_EVERY_S if lively or self._wide else _STILL_REPORT_EVERY_S
        if status is not self._reported[1] or time.monotonic() - self._reported[0] > every_s:
            self._report()
        if self._throwing and self._yard and not self._yard.is_busy and not lively:
            self._throwing = False
            self._pipe.send(messages.Thrown())

    def _report(self) -> None:
        self._reported = time.monotonic(), self._watcher.status
        preview = self._preview() if self._may_preview else None
        self._may_preview = False
        self._pipe.send(Sighting(self._watcher.status, self._watcher.reading, preview, self._source.is_live))

    def _preview(self) -> Preview:
        (height, width), area = self._picture.shape[:2], self._watcher.area
        box = (
            area.box(width, height, area.radius * 0.06) if area and not self._wide else (0, 0, width, height)
        )
        left, top, right, bottom = box
        zoom = (_WIDE_PREVIEW_PX if self._wide else _PREVIEW_PX) / max(right - left, bottom - top)
        size = max(1, round((right - left) * zoom / 4)) * 4, max(1, round((bottom - top) * zoom))
        small = shrink(self._picture[top:bottom, left:right], *size)
        return Preview(small.tobytes(), size, box, area.outline if area else ())

    def _use(self, calibration: Calibration | None) -> None:
        self._calibration, self._misfit = calibration, False
        try:
            self._watcher = watcher_for(self._picture, calibration)
        except InputError as error:
            _log.warning("%s", error)
            self._watcher, self._misfit = Watcher(), True
            self._watcher.status = Status.NO_BASKET

    def _obey(self, message: object) -> None:
        match message:
            case messages.Shown():
                self._may_preview = True
            case messages.Play():
                self._playing = True
            case messages.Aim(wide):
                self._wide = wide
            case messages.Use(calibration):
                self._use(calibration)
            case messages.Find():
                self._pipe.send(self._find())
            case messages.Check() if self._watcher.area:
                reading = self._watcher.reading
                size = median(die.size for die in reading.dice) if reading.dice else None
                self._pipe.send(messages.Checked(check_rig(self._picture, self._watcher.area, reading), size))
            case messages.Corrected(values, folder) if self._last_throw:
                with suppress(KioskError, OSError):  # a full disk is reported elsewhere
                    self._last_throw.save(values, folder)
            case messages.Throw() if self._yard:
                from kiosk.demo.puppet import perform

                perform(self._yard, message, self._watcher.reading)
                self._throwing = True

    def _find(self) -> messages.Found:
        lens = self._source.focus()
        picture = self._picture if lens is None else next(self._source.frames()).picture
        calibration = calibrate(picture) or _middle_of(picture)
        faults = check_rig(picture, Area(calibration.outline))
        return messages.Found(calibration.model_copy(update={"lens_position": lens}), faults)


def _middle_of(picture: Picture) -> Calibration:
    height, width = picture.shape[:2]
    corners = tuple((width * x, height * y) for x, y in ((0.2, 0.15), (0.8, 0.15), (0.8, 0.85), (0.2, 0.85)))
    return Calibration(width=width, height=height, outline=corners)
