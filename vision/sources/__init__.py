"""Where frames come from: a Pi, USB or network camera, a video, or photos."""

from pathlib import Path

from vision.errors import CameraCause, CameraError, InputError, why
from vision.pictures import looks_like_picture
from vision.source_names import AUTO, PI, is_address, lacks_a_scheme
from vision.sources.base import Source
from vision.sources.photos import PhotoFolder
from vision.sources.pi import PiCamera, PiOptions, pi_camera_attached
from vision.sources.usb import UsbCamera, usb_numbers


def open_source(name: str, options: PiOptions | None = None) -> Source:
    """`name` is auto, pi, a USB camera's number, a network address, a video, a photo or a folder of photos.

    PyAV is large, so the two sources that need it are imported only when they are asked for.
    """
    if name == AUTO:
        numbers = [] if pi_camera_attached() else usb_numbers()
        return UsbCamera(numbers[0]) if numbers else PiCamera(options or PiOptions(), expected=False)
    if name == PI:
        return PiCamera(options or PiOptions())
    if name.isascii() and name.isdigit():
        if len(name) > 3:
            raise CameraError(f"There is no USB camera {name}", CameraCause.USB_ABSENT, name)
        return UsbCamera(int(name))
    if is_address(name):
        from vision.sources.network import NetworkCamera

        return NetworkCamera(name)
    path = Path(name)
    try:
        path.stat()
        if path.is_dir() or looks_like_picture(path):
            return PhotoFolder(path)
        from vision.sources.video import VideoFile

        return VideoFile(path)
    except OSError as error:
        if lacks_a_scheme(name):  # not repeated here, as it may hold a password
            raise InputError(
                f"{why(error)}; a camera's address must begin with http:// or rtsp://"
            ) from error
        raise InputError(f"{name}: {why(error)}") from error
