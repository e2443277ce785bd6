"""The kiosk's own errors. `vision.InputError` is for pictures, videos, cameras and calibrations."""


class KioskError(ValueError):
    """A file, value or device cannot be used. The message names it and the cause, and is fit to show."""


def cause_of(error: OSError) -> str:
    """The system's reason, ready to follow a colon."""
    return (error.strerror or str(error)).lower()
