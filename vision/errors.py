"""Errors whose message is fit to show to a person as it is."""


class InputError(ValueError):
    """A file, value or device cannot be used. The message names it and the cause."""


class CameraError(InputError):
    """A camera is absent, busy or frozen."""


def why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
