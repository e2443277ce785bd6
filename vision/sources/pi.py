"""A Raspberry Pi camera module, through picamera2. docs/host/pi.md gives the reasons."""

import re
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import cv2

from vision.area import Area
from vision.arrays import Picture
from vision.errors import CameraCause, CameraError
from vision.reading import Die
from vision.sources.base import Frame, Source
from vision.sources.metering import FIRST_STOPS, ExposureMeter

WIDTH = 1280  # a multiple of 128, so that rows have no padding
TIMEOUT_S = 2.0
_FOCUS_TIMEOUT_S = 5.0
_FRAME_MICROSECONDS = (66_666, 125_000)  # 15 frames a second, and down to 8 at dusk
# The Normal exposure mode stops at 1/15 s. On a Pi 4, Long starts at 1 ms: four stops too bright in the sun.
_NORMAL_MODE, _LONG_MODE = 0, 2
_DARK_MICROSECONDS = 55_000  # Normal is at its limit, which flicker control rounds down to 58 or 60 ms
_BRIGHT_MICROSECONDS = 20_000
_DARK_FRAMES = 30  # two seconds, which is longer than a passing shadow
_GIST_LETTERS = 50
_ABSENT = "No camera was found. Switch the Pi off, then check its cable."


@dataclass(frozen=True)
class PiOptions:
    lens_position: float | None = None
    mains_hz: int | None = None


def _gist(error: str) -> str:
    """Short enough for a small screen. A loader's error has a long path and a longer symbol."""
    return textwrap.shorten(re.sub(r"/\S*/", "", error), _GIST_LETTERS, placeholder="…")


def _library() -> Any:
    try:
        return import_module("picamera2").Picamera2
    except Exception as error:  # a libcamera or numpy of another version raises errors of many kinds
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraError(
                "picamera2 is missing. On a Pi, run systemd/install.sh.", CameraCause.NO_LIBRARY
            ) from error
        said = " ".join(str(error).split())
        raise CameraError(
            f"picamera2 cannot load ({said}). Run sudo apt full-upgrade. "
            "If that error names numpy, run systemd/install.sh again.",
            CameraCause.BROKEN_LIBRARY,
            _gist(said),
        ) from error


def library_fault() -> str | None:
    """Why a picamera2 that is installed cannot load. Having none is no fault, as only a Pi needs it."""
    try:
        _library()
    except CameraError as error:
        return str(error) if error.cause is CameraCause.BROKEN_LIBRARY else None
    return None


def _modules(library: Any) -> list[int]:
    return [n for n, info in enumerate(library.global_camera_info()) if "usb" not in info.get("Id", "")]


def pi_camera_attached() -> bool:
    try:
        return bool(_modules(_library()))
    except CameraError:
        return False


def full_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The smallest sensor mode that crops nothing. Asking only for a size would zoom in."""

    def rank(mode: dict[str, Any]) -> tuple[int, int]:
        (_, _, width, height), (columns, rows) = mode["crop_limits"], mode["size"]
        return -width * height, columns * rows

    return min((mode for mode in modes if "crop_limits" in mode), key=rank, default=None)


class PiCamera(Source):
    def __init__(self, options: PiOptions, *, expected: bool = True) -> None:
        try:
            library = _library()
        except CameraError as error:
            if expected or error.cause is not CameraCause.NO_LIBRARY:
                raise
            raise CameraError("No camera was found.", CameraCause.NONE_FOUND) from error
        modules = _modules(library)
        if not modules:
            raise CameraError(_ABSENT, CameraCause.PI_ABSENT)
        try:
            self._camera = library(modules[0])
        except (IndexError, RuntimeError) as error:
            if "busy" in f"{error} {error.__cause__}".lower():
                raise CameraError("The camera is busy in another program.", CameraCause.PI_BUSY) from error
            if isinstance(error, IndexError) or not _modules(library):
                raise CameraError(_ABSENT, CameraCause.PI_ABSENT) from error
            raise CameraError(
                f"The camera cannot start ({error}). Is this user in group video?",
                CameraCause.PI_FORBIDDEN,
                error,
            ) from error
        self._open = True
        self._exposure_mode = _NORMAL_MODE
        self._dark_frames = 0
        self._meter, self._stops = ExposureMeter(), FIRST_STOPS
        try:
            self._start(options)
        except (RuntimeError, TimeoutError) as error:
            self.close()
            raise CameraError(f"The camera cannot start ({error}).", CameraCause.PI_FAILED, error) from error

    def _start(self, options: PiOptions) -> None:
        camera = self._camera
        mode = full_view_mode(camera.sensor_modes)  # reading this reconfigures, so it comes first
        columns, rows = mode["size"] if mode else camera.sensor_resolution
        size = (WIDTH, round(WIDTH * rows / columns / 2) * 2)
        sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]} if mode else {}
        # "RGB888" is libcamera's name for bytes in the order blue, green, red.
        main = {"size": size, "format": "RGB888"}
        camera.configure(camera.create_video_configuration(main=main, sensor=sensor, buffer_count=4))
        self._stream = camera.camera_configuration()["main"]
        controls: dict[str, Any] = {
            "AeEnable": True,
            "AeExposureMode": _NORMAL_MODE,
            "ExposureValue": FIRST_STOPS,
            "FrameDurationLimits": _FRAME_MICROSECONDS,
            "NoiseReductionMode": 0,  # off, or a Pi 5 blends moving dice into the next frames
        }
        if options.mains_hz:
            controls |= {"AeFlickerMode": 1, "AeFlickerPeriod": 500_000 // options.mains_hz}
        self._set(controls)
        camera.start()
        if options.lens_position is None:
            self.focus()
        else:
            self._set({"AfMode": 0, "LensPosition": options.lens_position})

    def _set(self, controls: dict[str, Any]) -> None:
        self._camera.set_controls({k: v for k, v in controls.items() if k in self._camera.camera_controls})

    def focus(self) -> float | None:
        if "AfMode" not in self._camera.camera_controls:
            return None
        try:
            focused = self._camera.autofocus_cycle(wait=_FOCUS_TIMEOUT_S)
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            focused = False
        position = float(self._capture()[1]["LensPosition"]) if focused else None
        self._set({"AfMode": 0, "LensPosition": 1.0 if position is None else position})
        return position

    def _capture(self) -> tuple[Picture, dict[str, Any]]:
        try:
            request = self._camera.capture_request(wait=TIMEOUT_S)
        except TimeoutError as error:
            self.close()
            raise CameraError(
                "The camera has frozen. If it stays so, switch off and check its cable.",
                CameraCause.PI_FROZEN,
            ) from error
        try:
            return self._as_bgr(request.make_array("main")), request.get_metadata()
        finally:
            request.release()

    def _as_bgr(self, array: Picture) -> Picture:
        """libcamera may choose another format than the one asked for, and says nothing."""
        conversions = {
            "BGR888": cv2.COLOR_RGB2BGR,
            "XBGR8888": cv2.COLOR_RGBA2BGR,
            "XRGB8888": cv2.COLOR_BGRA2BGR,
            "YUV420": cv2.COLOR_YUV2BGR_I420,
            "NV12": cv2.COLOR_YUV2BGR_NV12,
        }
        kind, (width, height) = self._stream["format"], self._stream["size"]
        if kind != "RGB888":
            if kind not in conversions:
                raise CameraError(
                    f"The camera sends {kind} pictures, which cannot be read.", CameraCause.PI_FORMAT, kind
                )
            array = cv2.cvtColor(array, conversions[kind])
        return array[:height, :width]

    def _choose_exposure_mode(self, exposure_microseconds: int) -> None:
        """Allow long exposures once it has stayed dark, and stop them as soon as it is bright."""
        self._dark_frames = self._dark_frames + 1 if exposure_microseconds >= _DARK_MICROSECONDS else 0
        mode = self._exposure_mode
        if self._dark_frames >= _DARK_FRAMES:
            mode = _LONG_MODE
        elif exposure_microseconds < _BRIGHT_MICROSECONDS:
            mode = _NORMAL_MODE
        if mode != self._exposure_mode:
            self._exposure_mode = mode
            self._set({"AeExposureMode": mode})

    def meter(self, frame: Frame, dice: Sequence[Die] | None, area: Area | None) -> None:
        """The result is applied in `frames`, so that only one thread talks to the camera."""
        if dice is not None:
            self._meter.measure(frame, dice, area)

    def frames(self) -> Iterator[Frame]:
        while True:
            picture, metadata = self._capture()
            self._choose_exposure_mode(metadata.get("ExposureTime", 0))
            if self._meter.stops != self._stops:
                self._stops = self._meter.stops
                self._set({"ExposureValue": self._stops})
            # One frame is kept waiting, so its own time may be well before now.
            exposed_ns = metadata.get("SensorTimestamp") or time.monotonic_ns()
            yield Frame(picture, exposed_ns / 1e9)

    def close(self) -> None:
        if self._open:
            self._open = False
            # stop() would hang behind a capture that timed out.
            for step in (self._camera.cancel_all_and_flush, self._camera.stop, self._camera.close):
                with suppress(RuntimeError):
                    step()
