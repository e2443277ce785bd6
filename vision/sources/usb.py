"""A USB camera, through Video4Linux."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.errors import CameraCause, CameraError
from vision.sources.base import Frame, FreezeDetector, Source

DEVICES = Path("/dev")


def usb_numbers() -> list[int]:
    """A Pi has many video devices that are codecs, so only those on USB count."""
    links = sorted((DEVICES / "v4l/by-id").glob("*-video-index0"))
    return [int(link.resolve().name.removeprefix("video")) for link in links]


class UsbCamera(Source):
    def __init__(self, number: int) -> None:
        self._number, self._name = number, f"USB camera {number}"
        linux = sys.platform == "linux"
        if linux and not (DEVICES / f"video{number}").exists():
            raise CameraError(f"{self._name} was not found. Check its cable.", CameraCause.USB_ABSENT, number)
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if linux else cv2.CAP_ANY)
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 960)
        self._capture.set(cv2.CAP_PROP_FPS, 15)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        if not self._capture.isOpened() or not self._capture.read()[0]:
            self.close()
            raise CameraError(
                f"{self._name} is busy in another program, or this user is not in group video.",
                CameraCause.USB_BUSY,
                number,
            )

    def frames(self) -> Iterator[Frame]:
        freeze = FreezeDetector()
        while True:
            got, picture = self._capture.read()
            now = time.monotonic()
            if not got or freeze.is_frozen(picture, now):
                raise CameraError(
                    f"{self._name} has frozen or was unplugged. Check its cable.",
                    CameraCause.USB_FROZEN,
                    self._number,
                )
            yield Frame(picture, now)

    def close(self) -> None:
        self._capture.release()
