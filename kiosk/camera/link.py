"""The kiosk's end of the camera process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Protocol

from kiosk.camera.messages import Aim, Fault, FromCamera, Rig, Shown, Sighting, ToCamera, Use
from kiosk.system.supervisor import Launched, Lost, Patience, Supervisor

PATIENCE = Patience(
    starting_s=40,  # a Pi 4 loads picamera2 and focuses in much less
    silence_s=12,  # it reports twice a second, but not while it focuses
    retry_s=(1, 2, 5, 10),
)


class Camera(Protocol):
    """What the controller needs of a camera."""

    def poll(self) -> Sequence[Any]: ...
    def send(self, message: Any) -> None: ...


def _work(rig: Rig, pipe: "Connection[FromCamera, ToCamera]") -> None:
    from kiosk.camera.worker import work  # only the child loads OpenCV

    work(pipe, rig)


class CameraLink:
    """A camera in a supervised process. Every break in its watch arrives as a `Fault`."""

    def __init__(self, rig: Rig, clock: Callable[[], float] = time.monotonic) -> None:
        self.rig, self._clock = rig, clock
        self.supervisor: Supervisor[ToCamera, FromCamera] = Supervisor(
            "The camera", PATIENCE, partial(_work, rig)
        )
        self._is_live = True
        self._aim = Aim(wide=False)
        self.supervisor.start()

    def poll(self) -> list[FromCamera]:
        """What the camera has said since the last poll."""
        now_s = self._clock()
        messages: list[FromCamera] = []
        for news in self.supervisor.poll(now_s):
            match news:
                case Launched():
                    self.supervisor.send(self._aim)
                case Lost(fault):
                    # A recording that started again would repeat its throws.
                    messages.append(Fault(fault, lasting=not self._is_live))
                case Fault():
                    self.supervisor.fail(now_s, news.message)
                    messages.append(news)
                case Sighting():
                    self._is_live = news.is_live
                    if news.preview:
                        self.supervisor.send(Shown())
                    messages.append(news)
                case _:
                    messages.append(news)
        if any(isinstance(message, Fault) and message.lasting for message in messages):
            self.stop()
        return messages

    def send(self, message: ToCamera) -> None:
        """Tell the camera. A calibration and an aim also hold for each process that follows."""
        if isinstance(message, Use):
            self._set_rig(replace(self.rig, calibration=message.calibration))
        if isinstance(message, Aim):
            self._aim = message
        self.supervisor.send(message)

    def restart(self, rig: Rig) -> None:
        """Start a new process at once, with this rig."""
        self._set_rig(rig)
        self.supervisor.start()

    def stop(self) -> None:
        self.supervisor.stop()

    def _set_rig(self, rig: Rig) -> None:
        self.rig, self.supervisor.work = rig, partial(_work, rig)
