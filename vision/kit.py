"""What has been learnt about one set of dice. `vision.reader.logos` learns it, and reads with it."""

from dataclasses import dataclass, replace

MOST_FACES = 12  # a few views each of two or three odd faces


@dataclass(frozen=True)
class TaughtFace:
    """A face that is no plain pattern of pips, such as a logo."""

    value: int
    look: str  # a small grey JPEG of it, in base 64
    die: int | None = None  # the id of the die that was asked about, while Undo can take the answer back


@dataclass(frozen=True)
class Paint:
    """The colour of the dice and of their pips."""

    redness: float  # of the body: red over green on a log scale, less that of the whole picture
    has_light_pips: bool


@dataclass(frozen=True)
class Kit:
    faces: tuple[TaughtFace, ...] = ()
    paint: Paint | None = None

    def taught(self, face: TaughtFace) -> "Kit":
        """With one more face, or a new value for it. Past the limit, the oldest is forgotten."""
        others = (known for known in self.faces if known.look != face.look)
        return replace(self, faces=(*others, face)[-MOST_FACES:])
