"""What the reader makes of one picture."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import hypot


class Doubt(StrEnum):
    """Why a die, or a whole picture, is not to be taken on trust."""

    LEANING = "leaning"
    STACKED = "stacked"
    COVERED = "covered"
    HIDDEN = "hidden"
    UNKNOWN = "unknown"
    UNCLEAR = "unclear"
    DARK = "dark"
    BLURRED = "blurred"
    HAND = "hand"
    UNEXPLAINED = "unexplained"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Doubt.LEANING: "a die is leaning",
    Doubt.STACKED: "a die is on top of another",
    Doubt.COVERED: "a die is partly covered",
    Doubt.HIDDEN: "a die is hidden by the rim or the picture's edge",
    Doubt.UNKNOWN: "a face is unlike any known one",
    Doubt.UNCLEAR: "a die is hard to read",
    Doubt.DARK: "the picture is too dark",
    Doubt.BLURRED: "the picture is blurred",
    Doubt.HAND: "a hand is in the way",
    Doubt.UNEXPLAINED: "there may be another die that cannot be read",
}


@dataclass(frozen=True)
class Die:
    """One die. `x` and `y` are the centre of its top face, and `size` is its edge, in pixels."""

    x: float
    y: float
    size: float
    value: int
    confidence: float
    doubt: Doubt | None = None
    chances: tuple[float, ...] = ()  # of the values 1 to 6
    pips: tuple[tuple[float, float], ...] = ()
    slant: tuple[float, float] = (0.0, 0.0)  # where the top face points, along x and y; 0 is at the camera
    look: str = field(default="", repr=False)  # of a face that may be taught; see vision.kit
    sides: tuple[int, ...] = ()  # the values that are plain to see on its sides

    @property
    def foot(self) -> tuple[float, float]:
        """The pixel at which it stands on the ground."""
        return self.x - self.slant[0] * self.size, self.y - self.slant[1] * self.size

    @property
    def likeliest(self) -> tuple[int, ...]:
        """All six values, the one that was read first and then the next most likely."""
        chances = self.chances or (0.0,) * 6
        return tuple(sorted(range(1, 7), key=lambda v: (v != self.value, -chances[v - 1])))

    def distance(self, other: "Die") -> float:
        """In die sides."""
        return hypot(self.x - other.x, self.y - other.y) * 2 / (self.size + other.size)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()
    beside: tuple[Die, ...] = ()
    picture_doubt: Doubt | None = None

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)

    @property
    def doubt(self) -> Doubt | None:
        if self.picture_doubt and self.picture_doubt is not Doubt.UNEXPLAINED:
            return self.picture_doubt
        doubts = [die.doubt for die in self.dice if die.doubt]
        return min(doubts, key=list(Doubt).index, default=self.picture_doubt)

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def problem(self) -> str | None:
        return self.doubt.words if self.doubt else None
