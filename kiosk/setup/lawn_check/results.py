"""What the lawn check has seen, and what follows from it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from statistics import median

from calibration.flaws import Flaw
from kiosk.camera.messages import ThrowSample
from vision.reading import Die, Doubt

THROWS = 10
SLOW_S = 1.5  # players look up from the dice in about a second, and should find the roll there
WARM_C = 70  # ten degrees under slowing down, which a whole afternoon of sun soon adds
_OFTEN = 2  # throws; one lean or one cloud is chance


class ThrowOutcome(Enum):
    """How a throw was read."""

    RIGHT = auto()
    ASKED = auto()  # in a game, the kiosk would have asked about it
    MISSED = auto()  # it would have waited for dice that were there
    WRONG = auto()


class Trouble(Enum):
    """What the dice of a throw showed about the rig. The picture's own troubles are `Flaw`s."""

    LEANING = auto()
    UNKNOWN_FACE = auto()
    HARD_TO_READ = auto()


_MEANS: dict[Doubt, Flaw | Trouble] = {
    Doubt.LEANING: Trouble.LEANING,
    Doubt.STACKED: Trouble.LEANING,
    Doubt.UNKNOWN: Trouble.UNKNOWN_FACE,
    Doubt.HIDDEN: Flaw.HIDDEN_FLOOR,
    Doubt.DARK: Flaw.DARK,
    Doubt.BLURRED: Flaw.BLURRED,
}


@dataclass(frozen=True)
class CheckedThrow:
    """A throw as the camera read it, and as the host says that it lies."""

    sample: ThrowSample
    seen: tuple[Die, ...]
    flaws: tuple[Flaw, ...]
    delay_s: float | None  # from the dice's stopping to the kiosk's hearing of it
    values: tuple[int, ...]  # one for each die of the kit, and 0 for any that the host has yet to give
    lies_flat: bool = True

    @property
    def doubts(self) -> set[Doubt]:
        return {doubt for doubt in (self.sample.doubt, *(die.doubt for die in self.seen)) if doubt}

    @property
    def read(self) -> list[int]:
        return sorted(die.value for die in self.seen)

    @property
    def verdict(self) -> ThrowOutcome:
        if self.doubts:
            return ThrowOutcome.ASKED
        if len(self.seen) < len(self.values) and not Counter(self.read) - Counter(self.values):
            return ThrowOutcome.MISSED
        return (
            ThrowOutcome.RIGHT if self.lies_flat and self.read == sorted(self.values) else ThrowOutcome.WRONG
        )

    @property
    def troubles(self) -> set[Flaw | Trouble]:
        doubted = {_MEANS.get(doubt, Trouble.HARD_TO_READ) for doubt in self.doubts}
        return {*self.flaws, *doubted} if self.lies_flat else {*self.flaws, *doubted, Trouble.LEANING}


@dataclass
class LawnCheckResults:
    """What the check has found so far. None stands for a step that was not taken."""

    wrong_corners: int = 0  # a tap came out in another corner
    dead_corners: int = 0
    was_heard: bool | None = None
    sees_ghosts: bool = False  # the host says that the area is empty, and the camera does not
    throws: list[CheckedThrow] = field(default_factory=list)
    hottest_c: float | None = None
    machine_faults: list[str] = field(default_factory=list)  # of power and heat
    camera_faults: list[str] = field(default_factory=list)

    def count(self, verdict: ThrowOutcome) -> int:
        return sum(throw.verdict is verdict for throw in self.throws)

    @property
    def delays_s(self) -> list[float]:
        return [throw.delay_s for throw in self.throws if throw.delay_s is not None]

    @property
    def usual_delay_s(self) -> float | None:
        return median(self.delays_s) if self.delays_s else None

    @property
    def troubles(self) -> list[tuple[Flaw | Trouble, int]]:
        """Those that are more than chance, each with its number of throws, the commonest first."""
        counts = Counter(trouble for throw in self.throws for trouble in throw.troubles)
        least = min(_OFTEN, len(self.throws))
        often = [(kind, counts[kind]) for kind in (*Flaw, *Trouble) if counts[kind] >= max(1, least)]
        return sorted(often, key=lambda pair: -pair[1])
