"""The camera process: takes frames, watches them, and reports."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from multiprocessing.connection import Connection
from typing import TypeAlias

import cv2

from calibration.checks import check_rig
from calibration.file import Place
from calibration.trial import dice_to_teach, first_outline
from kiosk.camera import messages
from kiosk.camera.corrections import CorrectedThrow
from kiosk.camera.filming import Film
from kiosk.camera.lookout import Lookout
from kiosk.camera.messages import Fault, Filmed, FromCamera, Plan, Stage, ToCamera
from kiosk.camera.reporter import Reporter
from kiosk.camera.sampling import Sampler
from kiosk.system import memory
from kiosk.system.errors import KioskError
from vision.errors import CameraError, InputError
from vision.events import Status
from vision.sources import open_source
from vision.sources.base import Frame, Source, held
from vision.sources.pacing import Capture
from vision.sources.pi import PiOptions
from vision.tracking.watcher import Watcher

Pipe: TypeAlias = "Connection[FromCamera | Filmed, ToCamera]"


def work(pipe: Pipe, plan: Plan) -> None:
    """The camera process's whole life."""
    cv2.setNumThreads(1)
    lens = plan.calibration.lens_position if plan.calibration else None
    try:
        stage = plan.stage() if plan.stage else None
        with stage.source if stage else open_source(plan.source, PiOptions(lens, plan.mains_hz)) as source:
            Worker(pipe, plan, source, stage).run()
    except InputError as error:
        pipe.send(Fault(str(error), lasting=not isinstance(error, CameraError)))


class Worker:
    """Feeds frames to a lookout, and between them obeys the kiosk."""

    def __init__(self, pipe: Pipe, plan: Plan, source: Source, stage: Stage | None) -> None:
        self._pipe, self._plan, self._source, self._stage = pipe, plan, source, stage
        self._playing = source.is_live
        self._throwing = False
        self._last_throw: CorrectedThrow | None = None
        self._frames = source.frames()
        self._first = next(self._frames)
        calibration = plan.calibration or (stage.calibration(self._first.picture) if stage else None)
        self._lookout = Lookout(self._first.picture, calibration, plan.remembered)
        self._reporter = Reporter(pipe.send, self._lookout, is_live=source.is_live)
        self._capture: Capture | None = None
        self._film = plan.run and Film(plan.run, self._reporter.send, is_live=source.is_live)
        self._sampler: Sampler | None = None

    @property
    def _watcher(self) -> Watcher:
        return self._lookout.watcher

    def run(self) -> None:
        if not self._playing and not self._lookout.misfit:
            self._watcher.status = Status.EMPTY
        while not self._playing:
            self._attend(0.1)
        is_camera = self._source.is_live and not self._stage
        try:
            for frame in self._captured() if is_camera else self._paced(chain([self._first], self._frames)):
                self._watch(frame)
                self._attend(0)
        finally:
            if self._capture:
                self._capture.close()
        while True:  # a recording has ended, and its last picture stays
            self._attend(0.1)

    def _watch(self, frame: Frame) -> None:
        taken_s = time.monotonic()
        rest = self._lookout.watch(frame)
        if self._film:  # before the rest is told, so that a tap that answers it comes after this frame
            self._film.take(frame, self._lookout)
        if rest:
            self._reporter.tell(rest)
        if self._sampler and (checked := self._sampler.see(frame, taken_s, rest)):
            self._reporter.send(checked)
        if rest:
            if rest.landed and (picture := self._watcher.picture_read) is not None:
                self._last_throw = CorrectedThrow(picture, self._watcher.area, rest)
            memory.give_back()

    def _captured(self) -> Iterator[Frame]:
        while True:
            self._capture = self._capture or Capture(self._frames, self._reporter.see)
            yield next(self._capture)

    def _paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Play a recording at its own speed. If reading is slower, it plays slower and skips nothing."""
        started_s = time.monotonic()
        for frame in frames:
            while self._film and self._film.is_behind and not self._source.is_live:
                self._attend(0.01)
            if self._plan.hurry and self._stage:
                self._attend(0 if self._stage.is_busy or self._throwing else 0.03)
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
        if self._throwing and self._stage and not self._stage.is_busy and not self._reporter.is_lively:
            self._throwing = False
            self._reporter.send(messages.Performed())

    def _obey(self, message: ToCamera) -> None:
        match message:
            case messages.Shown():
                self._reporter.note_shown()
            case messages.Play():
                self._playing = True
            case messages.Aim(wide):
                self._reporter.aim(wide=wide)
                if self._film:
                    self._film.is_aiming = wide
            case messages.StopFilming() if self._film:
                self._film.stop()
            case messages.Sampling(is_on):
                empty = self._first.picture if self._stage else None  # the demo's guest never clears it
                self._sampler = Sampler(self._lookout, empty) if is_on else None
            case messages.SampleNow() if self._sampler:
                self._reporter.send(self._sampler.missed())
            case messages.Use(calibration):
                self._lookout.use(calibration)
            case messages.Know(kit):
                self._lookout.know(kit)
            case messages.Find(place):
                self._reporter.send(self._find(place))
            case messages.Check() if self._watcher.area and self._watcher.picture_read is not None:
                picture, reading = self._watcher.picture_read, self._watcher.reading
                flaws = check_rig(picture, self._watcher.area, reading)
                self._reporter.send(messages.Checked(flaws, *dice_to_teach(picture, reading)))
            case messages.Corrected(values, folder) if self._last_throw:
                with suppress(KioskError, OSError):  # a full disk is reported elsewhere
                    self._last_throw.save(values, folder)
            case messages.Perform() if self._stage:
                self._stage.perform(message, self._watcher.reading)
                self._throwing = True

    def _find(self, place: Place) -> messages.Found:
        if self._capture:  # the camera focuses by taking frames of its own
            self._capture.close()
            self._capture = None
        lens = self._source.focus()
        picture = self._lookout.picture if lens is None else next(self._frames).picture
        calibration, flaws = first_outline(picture, place)
        return messages.Found(calibration.model_copy(update={"lens_position": lens}), flaws)
