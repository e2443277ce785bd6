"""Where frames come from: cameras, videos and folders of photos."""

from pathlib import Path

from vision.errors import CameraError, InputError, why
from vision.pictures import looks_like_picture
from vision.sources.base import Source
from vision.sources.photos import PhotoFolder
from vision.sources.pi import PiCamera, PiOptions, pi_camera_attached
from vision.sources.usb import UsbCamera, usb_numbers
from vision.sources.video import VideoFile

AUTO = "auto"


def open_source(name: str, options: PiOptions | None = None) -> Source:
    """`name` is auto, pi, a USB camera's number, a video, a photo or a folder of photos."""
    if name == AUTO:
        numbers = [] if pi_camera_attached() else usb_numbers()
        return UsbCamera(numbers[0]) if numbers else PiCamera(options or PiOptions(), expected=False)
    if name == "pi":
        return PiCamera(options or PiOptions())
    if name.isascii() and name.isdigit():
        if len(name) > 3:
            raise CameraError(f"There is no USB camera {name}")
        return UsbCamera(int(name))
    path = Path(name)
    try:
        path.stat()
        return PhotoFolder(path) if path.is_dir() or looks_like_picture(path) else VideoFile(path)
    except OSError as error:
        raise InputError(f"{name}: {why(error)}") from error
