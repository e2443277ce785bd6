"""The camera process: takes frames, watches them, and reports."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from multiprocessing.connection import Connection
from typing import TypeAlias

import cv2

from calibration.file import Place
from calibration.setup_throw import check_throw, first_outline
from kiosk.camera import messages
from kiosk.camera.corrections import CorrectedThrow
from kiosk.camera.faults import fault_in_words
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.lawn_check_sampler import Sampler
from kiosk.camera.messages import CameraConfig, CameraFault, FootageStatus, FromCamera, Simulation, ToCamera
from kiosk.camera.privacy_mask import may_keep_pictures
from kiosk.camera.status_reporter import StatusReporter
from kiosk.system import memory
from kiosk.system.errors import KioskError
from vision.errors import CameraError, InputError
from vision.events import Status
from vision.sources import open_source
from vision.sources.base import Frame, Source, held
from vision.sources.pacing import Capture
from vision.sources.pi import PiOptions
from vision.tracking.watcher import Watcher

Pipe: TypeAlias = "Connection[FromCamera | FootageStatus, ToCamera]"


def work(pipe: Pipe, config: CameraConfig) -> None:
    """The camera process's whole life."""
    cv2.setNumThreads(1)
    lens = config.calibration.lens_position if config.calibration else None
    try:
        simulation = config.open_simulation() if config.open_simulation else None
        with (
            simulation.source
            if simulation
            else open_source(config.source, PiOptions(lens, config.mains_hz)) as source
        ):
            CameraWorker(pipe, config, source, simulation).run()
    except InputError as error:
        pipe.send(CameraFault(fault_in_words(error), lasting=not isinstance(error, CameraError)))


class CameraWorker:
    """Feeds frames to a frame processor, and between them obeys the kiosk."""

    def __init__(
        self, pipe: Pipe, config: CameraConfig, source: Source, simulation: Simulation | None
    ) -> None:
        self._pipe, self._config, self._source, self._simulation = pipe, config, source, simulation
        self._playing = source.is_live
        self._is_camera = source.is_live and not simulation
        self._throwing = self._is_aiming = False
        self._last_throw: CorrectedThrow | None = None
        self._frames = source.frames()
        self._first = next(self._frames)
        calibration = config.calibration or (
            simulation.calibration(self._first.picture) if simulation else None
        )
        self._processor = FrameProcessor(self._first.picture, calibration, config.remembered)
        if config.dice is not None:
            self._processor.expect(config.dice)
        self._reporter = StatusReporter(pipe.send, self._processor, is_live=source.is_live)
        self._capture: Capture | None = None
        self._sink = config.open_sink(self._reporter.send, self._is_camera) if config.open_sink else None
        self._sampler: Sampler | None = None

    @property
    def _watcher(self) -> Watcher:
        return self._processor.watcher

    def run(self) -> None:
        if not self._playing and not self._processor.misfit:
            self._watcher.status = Status.EMPTY
        while not self._playing:
            self._attend(0.1)
        frames = self._captured() if self._is_camera else self._paced(chain([self._first], self._frames))
        try:
            self._attend(0)  # set-up may be aiming it, and then not even the first frame is filmed
            for frame in frames:
                self._watch(frame)
                self._attend(0)
        finally:
            if self._capture:
                self._capture.close()
        while True:  # a recording has ended, and its last picture stays
            self._attend(0.1)

    def _watch(self, frame: Frame) -> None:
        taken_s = time.monotonic()
        rest = self._processor.watch(frame)
        self._source.meter(frame, self._watcher.still_dice, self._watcher.area)
        if self._sink:  # before the rest is told, so that a tap that answers it comes after this frame
            self._sink.is_aiming = self._is_aiming
            self._sink.take(frame, self._processor)
        if rest:
            self._reporter.tell(rest)
        if self._sampler and (checked := self._sampler.see(frame, taken_s, rest)):
            self._reporter.send(checked)
        if rest:
            if rest.landed and (picture := self._watcher.picture_read) is not None:
                may_keep = may_keep_pictures(self._processor, is_live=self._is_camera) and not self._is_aiming
                self._last_throw = CorrectedThrow(picture, self._watcher.area, rest) if may_keep else None
            memory.give_back()

    def _captured(self) -> Iterator[Frame]:
        while True:
            self._capture = self._capture or Capture(self._frames, self._reporter.see)
            yield next(self._capture)

    def _paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Play a recording at its own speed. If reading is slower, it plays slower and skips nothing."""
        started_s = time.monotonic()
        for frame in frames:
            while self._sink and self._sink.is_behind and not self._source.is_live:
                self._attend(0.01)
            if self._config.hurry and self._simulation:
                self._attend(0 if self._simulation.is_busy or self._throwing else 0.03)
            else:
                started_s = max(started_s, time.monotonic() - frame.at_s)
                while (early_s := started_s + frame.at_s - time.monotonic()) > 0:
                    self._attend(min(early_s, 0.1))
            self._reporter.see(frame)
            yield frame
        if not self._source.is_live:  # let the last dice settle
            yield from held(frame)

    def _attend(self, wait_s: float) -> None:
        while self._pipe.poll(wait_s):
            self._obey(self._pipe.recv())
            wait_s = 0
        self._reporter.report()
        if (
            self._throwing
            and self._simulation
            and not self._simulation.is_busy
            and not self._reporter.is_lively
        ):
            self._throwing = False
            self._reporter.send(messages.ThrowSimulated())

    def _obey(self, message: ToCamera) -> None:
        match message:
            case messages.PreviewShown():
                self._reporter.note_shown()
            case messages.StartPlayback():
                self._playing = True
            case messages.Aim(wide):
                self._reporter.aim(wide=wide)
                self._is_aiming = wide
            case messages.StartRecording(open_sink):
                self._sink = open_sink(self._reporter.send, self._is_camera)
            case messages.StopRecording() if self._sink:
                self._sink.stop()
            case messages.Sampling(is_on):
                empty = self._first.picture if self._simulation else None  # the demo's guest never clears it
                self._sampler = Sampler(self._processor, empty, is_live=self._is_camera) if is_on else None
            case messages.SampleNow() if self._sampler:
                self._reporter.send(self._sampler.missed())
            case messages.UseCalibration(calibration):
                self._processor.use(calibration)
            case messages.UseKit(kit):
                self._processor.know(kit)
            case messages.DiceInPlay(count):
                self._processor.expect(count)
            case messages.FindArea(place):
                self._reporter.send(self._find(place))
            case messages.CheckThrow() if self._watcher.area and self._watcher.picture_read is not None:
                picture, reading = self._watcher.picture_read, self._watcher.reading
                self._reporter.send(messages.ThrowChecked(*check_throw(picture, self._watcher.area, reading)))
            case messages.SaveCorrection(values, folder) if self._last_throw:
                with suppress(KioskError, OSError):  # a full disk is reported elsewhere
                    self._last_throw.save(values, folder)
            case messages.SimulateThrow() if self._simulation:
                self._simulation.perform(message, self._watcher.reading)
                self._throwing = True

    def _find(self, place: Place) -> messages.AreaFound:
        if self._capture:  # the camera focuses by taking frames of its own
            self._capture.close()
            self._capture = None
        lens = self._source.focus()
        picture = self._processor.picture if lens is None else next(self._frames).picture
        calibration, flaws = first_outline(picture, place)
        return messages.AreaFound(calibration.model_copy(update={"lens_position": lens}), flaws)
