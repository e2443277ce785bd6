"""What has been learnt about one set of dice. `vision.reader.kit` learns it, and reads with it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TaughtFace:
    """A face that is no plain pattern of pips, such as a logo."""

    value: int
    look: str  # a small grey picture of it, in base 64


@dataclass(frozen=True)
class Kit:
    faces: tuple[TaughtFace, ...] = ()
