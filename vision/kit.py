"""What has been learnt about one set of dice. It is plain data, safe to use without OpenCV."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from vision.reading import Die

MAX_FACES = 12  # a few views each of two or three odd faces
USUAL_KIT_SIZE = 5
KIT_SIZES = (5, 6)


@dataclass(frozen=True)
class TaughtFace:
    """A face that is no plain pattern of pips, such as a logo."""

    value: int
    look: str  # a small grey JPEG of it, in base 64
    die: int | None = None  # the id of the die that was asked about, while Undo can take the answer back


@dataclass(frozen=True)
class Kit:
    faces: tuple[TaughtFace, ...] = ()
    neighbours: tuple[tuple[int, int], ...] = ()  # pairs of values that have been seen on faces that meet
    size: int = USUAL_KIT_SIZE  # how many dice it has; a game may use fewer

    def taught(self, face: TaughtFace) -> "Kit":
        """With one more face, or a new value for it. Past the limit, the oldest is forgotten."""
        others = (known for known in self.faces if known.look != face.look)
        return replace(self, faces=(*others, face)[-MAX_FACES:])

    def having_seen(self, dice: Iterable[Die]) -> "Kit":
        """With what the sides of these dice show of how the faces are laid out."""
        seen = {
            (min(die.value, side), max(die.value, side))
            for die in dice
            if not die.doubt
            for side in die.sides
        }
        return replace(self, neighbours=tuple(sorted(seen | set(self.neighbours))))
