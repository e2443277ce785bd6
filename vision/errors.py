"""Errors whose message is fit to show to a person as it is."""

from enum import Enum, auto


class InputError(ValueError):
    """A file, value or device cannot be used. The message names it and the cause."""


class CameraCause(Enum):
    """Why a camera fails, for a program that has its own words."""

    NO_LIBRARY = auto()
    BROKEN_LIBRARY = auto()
    NONE_FOUND = auto()
    PI_ABSENT = auto()
    PI_BUSY = auto()
    PI_FORBIDDEN = auto()
    PI_FAILED = auto()
    PI_FROZEN = auto()
    PI_FORMAT = auto()
    USB_ABSENT = auto()
    USB_BUSY = auto()
    USB_FROZEN = auto()
    UNREACHABLE = auto()
    REFUSED = auto()
    WRONG_PASSWORD = auto()
    NO_STREAM = auto()
    SERVER_FAULT = auto()
    TOO_LARGE = auto()
    STOPPED = auto()


class CameraError(InputError):
    """A camera is absent, busy or frozen. `detail` is its number or address, or what a library said."""

    def __init__(self, message: str, cause: CameraCause | None = None, detail: object = "") -> None:
        super().__init__(message)
        self.cause, self.detail = cause, str(detail)


def why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
