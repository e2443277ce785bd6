"""What has been learnt about one set of dice. `vision.reader.kit` learns it, and reads with it."""

from dataclasses import dataclass, replace

MOST_FACES = 24  # each of six odd faces, seen four times


@dataclass(frozen=True)
class TaughtFace:
    """A face that is no plain pattern of pips, such as a logo."""

    value: int
    look: str  # a small grey picture of it, in base 64


@dataclass(frozen=True)
class Kit:
    faces: tuple[TaughtFace, ...] = ()

    def taught(self, value: int, look: str) -> "Kit":
        """With one more face. Past the limit, the oldest is forgotten."""
        return replace(self, faces=(*self.faces, TaughtFace(value, look))[-MOST_FACES:])
