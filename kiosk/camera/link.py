"""The kiosk's end of the camera process: starts it, watches over it and starts it again."""

import time
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Protocol

from kiosk.camera.messages import Aim, Fault, Rig, Shown, Sighting, Use
from kiosk.system.child import Child

STARTING_S = 40.0  # a Pi 4 loads picamera2 and focuses in much less
SILENCE_S = 12.0
_RETRY_S = (1.0, 2.0, 5.0, 10.0)


class Camera(Protocol):
    def poll(self) -> list[object]: ...
    def send(self, message: object) -> None: ...


def _work(pipe: Connection, rig: Rig) -> None:
    from kiosk.camera.worker import work  # only the child loads OpenCV

    work(pipe, rig)


class CameraLink:
    def __init__(self, rig: Rig, clock: Callable[[], float] = time.monotonic) -> None:
        self.rig, self._clock = rig, clock
        self.child: Child | None = None
        self._due_s = 0.0
        self._failures = 0
        self._is_live = True
        self._aim = Aim(wide=False)

    def poll(self) -> list[object]:
        now = self._clock()
        if self.child is None:
            if now >= self._due_s:
                self.child, self._due_s = Child(_work, self.rig), now + STARTING_S
                self.child.send(self._aim)
            return []
        messages = list(self.child.messages())
        for message in messages:
            self._due_s = now + SILENCE_S
            if isinstance(message, Sighting):
                self._failures, self._is_live = 0, message.is_live
                if message.preview:
                    self.child.send(Shown())
        fault = next((message for message in messages if isinstance(message, Fault)), None)
        if fault is None and (self.child.has_ended or now > self._due_s):
            # A recording that started again would repeat its throws.
            fault = Fault(
                "The camera has stopped." if self.child.has_ended else "The camera has frozen.",
                not self._is_live,
            )
            messages.append(fault)
        if fault:
            self.stop()
            self._due_s = (
                float("inf") if fault.lasting else now + _RETRY_S[min(self._failures, len(_RETRY_S) - 1)]
            )
            self._failures += 1
        return messages

    def send(self, message: object) -> None:
        if isinstance(message, Use):
            self.rig = replace(self.rig, calibration=message.calibration)
        if isinstance(message, Aim):
            self._aim = message
        if self.child:
            self.child.send(message)

    def restart(self, rig: Rig) -> None:
        self.stop()
        self.rig, self._due_s = rig, 0.0

    def stop(self) -> None:
        if self.child:
            self.child.stop()
        self.child = None
