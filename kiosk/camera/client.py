"""The kiosk's end of the camera process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Protocol

from kiosk.camera.messages import (
    Aim,
    CameraConfig,
    CameraFault,
    CameraUpdate,
    DiceInPlay,
    FootageStatus,
    FromCamera,
    OpenFrameSink,
    PreviewShown,
    Sampling,
    StartRecording,
    StopRecording,
    ToCamera,
    UseCalibration,
    UseKit,
)
from kiosk.language.catalogue import later
from kiosk.system.supervisor import Launched, Lost, Supervisor, Timeouts
from vision.events import Rest

TIMEOUTS = Timeouts(
    starting_s=40,  # a Pi 4 loads picamera2 and focuses in much less
    silence_s=12,  # it reports twice a second, but not while it focuses
    retry_s=(1, 2, 5, 10),
)


class Camera(Protocol):
    """What the controller needs of a camera."""

    def poll(self) -> Sequence[FromCamera]: ...
    def send(self, message: ToCamera) -> None: ...


def _work(plan: CameraConfig, pipe: "Connection[FromCamera | FootageStatus, ToCamera]") -> None:
    from kiosk.camera.worker import work  # only the child loads OpenCV

    work(pipe, plan)


class CameraClient:
    """A camera in a supervised process. Every break in its watch arrives as a `CameraFault`."""

    def __init__(self, plan: CameraConfig, clock: Callable[[], float] = time.monotonic) -> None:
        self.plan, self._clock = plan, clock
        self.supervisor: Supervisor[ToCamera, FromCamera | FootageStatus] = Supervisor(
            later("The camera"), TIMEOUTS, partial(_work, plan)
        )
        self.footage = FootageStatus(is_rolling=False, has_ended=True)
        self._is_live = True
        self._sampling = Sampling(is_on=False)
        self._aim = Aim(wide=False)
        self._know: UseKit | None = None
        self.supervisor.start()

    @property
    def is_writing_footage(self) -> bool:
        """Whether a process may still have a recording's files open."""
        return self.supervisor.pid is not None and not self.footage.has_ended

    def poll(self) -> list[FromCamera]:
        """What the camera has said since the last poll."""
        now_s = self._clock()
        messages: list[FromCamera] = []
        for news in self.supervisor.poll(now_s):
            match news:
                case Launched():
                    self.supervisor.send(self._aim)
                    self.supervisor.send(self._sampling)
                    if self._know:
                        self.supervisor.send(self._know)
                    if self.plan.open_sink is None:
                        self.footage = replace(self.footage, is_rolling=False, has_ended=True)
                case Lost(fault):
                    # A recording that started again would repeat its throws.
                    messages.append(CameraFault(fault, lasting=not self._is_live))
                case CameraFault():
                    self.supervisor.fail(now_s, news.message)
                    messages.append(news)
                case CameraUpdate():
                    self._is_live = news.is_live
                    if news.preview:
                        self.supervisor.send(PreviewShown())
                    messages.append(news)
                case FootageStatus():
                    self.footage = self.footage if self.footage.has_ended else news
                case Rest():
                    self._set_plan(replace(self.plan, remembered=news))
                    messages.append(news)
                case _:
                    messages.append(news)
        if any(isinstance(message, CameraFault) and message.lasting for message in messages):
            self.stop()
        return messages

    def send(self, message: ToCamera) -> None:
        """Tell the camera. A calibration, kit, count of dice, aim and sampling hold for later processes."""
        if isinstance(message, UseCalibration):
            self._set_plan(replace(self.plan, calibration=message.calibration))
        if isinstance(message, UseCalibration | UseKit):
            self._know = message if isinstance(message, UseKit) else None
        if isinstance(message, DiceInPlay):
            self._set_plan(replace(self.plan, dice=message.count))
        if isinstance(message, Aim):
            self._aim = message
        if isinstance(message, Sampling):
            self._sampling = message
        self.supervisor.send(message)

    def record(self, open_sink: OpenFrameSink | None) -> None:
        """Keep footage in this sink, in this process and in later ones. With None, stop."""
        self._set_plan(replace(self.plan, open_sink=open_sink))
        if open_sink is None:
            self.supervisor.send(StopRecording())
        else:
            self.footage = FootageStatus(is_rolling=False)
            self.supervisor.send(StartRecording(open_sink))

    def restart(self, plan: CameraConfig) -> None:
        """Start a new process at once, with this plan."""
        self._set_plan(plan)
        self.supervisor.start()

    def stop(self) -> None:
        self.supervisor.stop()

    def _set_plan(self, plan: CameraConfig) -> None:
        self.plan, self.supervisor.work = plan, partial(_work, plan)
