"""The kiosk's own errors. `vision.InputError` is for pictures, videos, cameras and calibrations."""

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence, reworded


class KioskError(ValueError):
    """A file, value or device cannot be used. The message names it and the cause, and is fit to show.

    One that can reach the screen is a `Sentence`, and reads in the language that is being spoken.
    """

    def __str__(self) -> str:
        return reworded(super().__str__())


def cause_of(error: OSError) -> str:
    """The system's reason, ready to follow a colon."""
    return (error.strerror or str(error)).lower()


def cannot_write(file: object, error: OSError) -> KioskError:
    return KioskError(Sentence(later("{file}: cannot be written: {cause}"), file=file, cause=cause_of(error)))
