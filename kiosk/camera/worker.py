"""The camera process: takes frames, watches them, and reports."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from multiprocessing.connection import Connection

import cv2

from calibration.checks import check_rig
from calibration.file import Place
from calibration.trial import dice_to_teach, first_outline
from kiosk.camera import messages, previews
from kiosk.camera.corrections import CorrectedThrow
from kiosk.camera.lookout import Lookout
from kiosk.camera.messages import Fault, FromCamera, Plan, Preview, Stage, ToCamera
from kiosk.system import memory
from kiosk.system.errors import KioskError
from vision.arrays import Picture
from vision.errors import CameraError, InputError
from vision.events import Status
from vision.sources import open_source
from vision.sources.base import Frame, Source, held
from vision.sources.pi import PiOptions
from vision.tracking.watcher import Watcher

_REPORT_EVERY_S = 0.09
_STILL_REPORT_EVERY_S = 0.5  # each preview redraws the screen, which warms a Pi


def work(pipe: "Connection[FromCamera, ToCamera]", plan: Plan) -> None:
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
    """Feeds frames to a lookout, and between them obeys the kiosk and reports to it."""

    def __init__(
        self, pipe: "Connection[FromCamera, ToCamera]", plan: Plan, source: Source, stage: Stage | None
    ) -> None:
        self._pipe, self._plan, self._source, self._stage = pipe, plan, source, stage
        self._playing = source.is_live
        self._wide = self._throwing = False
        self._may_preview = True
        self._reported = (0.0, Status.NO_CAMERA, False)
        self._last_throw: CorrectedThrow | None = None

    @property
    def _watcher(self) -> Watcher:
        return self._lookout.watcher

    @property
    def _picture(self) -> Picture:
        return self._lookout.picture

    def run(self) -> None:
        frames = self._source.frames()
        first = next(frames)
        self._lookout = Lookout(first.picture, self._plan.calibration, self._plan.remembered)
        if not self._playing and not self._lookout.misfit:
            self._watcher.status = Status.EMPTY
        while not self._playing:
            self._attend(0.1)
        for frame in self._paced(chain([first], frames)):
            if rest := self._lookout.watch(frame):
                self._report(None if rest.is_quiet else self._snapshot())
                self._pipe.send(rest)
                if rest.landed:
                    self._last_throw = CorrectedThrow(frame.picture, self._watcher.area, rest)
                memory.give_back()
            self._attend(0)
        while True:  # a recording has ended, and its last picture stays
            self._attend(0.5)

    def _paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Play a recording at its own speed. If reading is slower, it plays slower and skips nothing."""
        if self._source.is_live and not self._stage:
            yield from frames
            return
        started_s = time.monotonic()
        for frame in frames:
            if self._plan.hurry and self._stage:
                self._attend(0 if self._stage.is_busy or self._throwing else 0.03)
            else:
                started_s = max(started_s, time.monotonic() - frame.at_s)
                while (early_s := started_s + frame.at_s - time.monotonic()) > 0:
                    self._attend(min(early_s, 0.1))
            yield frame
        if not self._source.is_live:  # let the last dice settle
            yield from held(frame)

    def _attend(self, wait_s: float) -> None:
        while self._pipe.poll(wait_s):
            self._obey(self._pipe.recv())
            wait_s = 0
        status = self._watcher.status
        lively = status in (Status.MOVING, Status.HAND)
        every_s = _REPORT_EVERY_S if lively or self._wide else _STILL_REPORT_EVERY_S
        if (status, self._watcher.is_tumbling) != self._reported[1:] or time.monotonic() - self._reported[
            0
        ] > every_s:
            self._report()
        if self._throwing and self._stage and not self._stage.is_busy and not lively:
            self._throwing = False
            self._pipe.send(messages.Performed())

    def _report(self, snapshot: Preview | None = None) -> None:
        self._reported = time.monotonic(), self._watcher.status, self._watcher.is_tumbling
        preview = snapshot or (self._preview() if self._may_preview else None)
        self._may_preview = False
        self._pipe.send(self._lookout.sighting(preview, is_live=self._source.is_live))

    def _preview(self) -> Preview:
        area = self._watcher.area
        if self._wide:
            return previews.whole(self._picture, area)
        return previews.live(self._picture, area)

    def _snapshot(self) -> Preview:
        assert self._watcher.picture_read is not None
        return previews.snapshot(self._watcher.picture_read, self._watcher.area)

    def _obey(self, message: ToCamera) -> None:
        match message:
            case messages.Shown():
                self._may_preview = True
            case messages.Play():
                self._playing = True
            case messages.Aim(wide):
                self._wide = wide
            case messages.Use(calibration):
                self._lookout.use(calibration)
            case messages.Know(kit):
                self._lookout.know(kit)
            case messages.Find(place):
                self._pipe.send(self._find(place))
            case messages.Check() if self._watcher.area and self._watcher.picture_read is not None:
                picture, reading = self._watcher.picture_read, self._watcher.reading
                flaws = check_rig(picture, self._watcher.area, reading)
                self._pipe.send(messages.Checked(flaws, *dice_to_teach(picture, reading)))
            case messages.Corrected(values, folder) if self._last_throw:
                with suppress(KioskError, OSError):  # a full disk is reported elsewhere
                    self._last_throw.save(values, folder)
            case messages.Perform() if self._stage:
                self._stage.perform(message, self._watcher.reading)
                self._throwing = True

    def _find(self, place: Place) -> messages.Found:
        lens = self._source.focus()
        picture = self._picture if lens is None else next(self._source.frames()).picture
        calibration, flaws = first_outline(picture, place)
        return messages.Found(calibration.model_copy(update={"lens_position": lens}), flaws)
