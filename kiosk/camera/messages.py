"""What the kiosk and its camera process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from calibration.file import Calibration, Place
from calibration.flaws import Flaw
from kiosk.camera.runs import Limit, Run
from vision.arrays import Picture, Point
from vision.events import Rest, Status
from vision.kit import Kit, Paint
from vision.reading import Die, Doubt, Reading

if TYPE_CHECKING:
    from vision.sources.base import Source

DEMO = "<demo>"


class Stage(Protocol):
    """A simulated basket, with a guest who throws when told to."""

    @property
    def source(self) -> "Source": ...
    @property
    def is_busy(self) -> bool: ...
    def calibration(self, empty: Picture) -> Calibration | None: ...
    def perform(self, throw: "Perform", reading: Reading) -> None: ...


@dataclass(frozen=True)
class Plan:
    """All that the process needs to start."""

    source: str
    calibration: Calibration | None = None
    mains_hz: int = 0
    remembered: Rest | None = None  # the last rest that was told, from which ids go on
    stage: Callable[[], Stage] | None = None  # opens the source, in the demo
    hurry: bool = False  # the simulated basket runs as fast as it can
    run: Run | None = None  # of the recording that the footage goes to


@dataclass(frozen=True)
class Preview:
    bgr: bytes
    size: tuple[int, int]
    box: tuple[int, int, int, int]  # the part of the picture that it shows
    outline: tuple[Point, ...]
    is_snapshot: bool = False  # the very frame in which the next rest's dice were read


@dataclass(frozen=True)
class Sighting:
    """Sent several times a second, so silence means that the process has hung."""

    status: Status
    reading: Reading
    preview: Preview | None
    is_live: bool
    is_tumbling: bool = False  # dice are being thrown, not gathered


@dataclass(frozen=True)
class Fault:
    message: str
    lasting: bool = False  # starting again would not help


@dataclass(frozen=True)
class Found:
    calibration: Calibration
    flaws: list[Flaw]


@dataclass(frozen=True)
class Sample:
    """A throw of the lawn check. Its pictures are JPEGs, blanked far from the area."""

    picture: bytes
    empty: bytes | None  # the same view with no dice, once that has been seen
    preview: Preview
    has_rim: bool
    doubt: Doubt | None  # about the picture as a whole
    stopped_s: float | None  # when the dice did, on the monotonic clock; None if no throw was seen


@dataclass(frozen=True)
class Checked:
    flaws: list[Flaw]
    dice: tuple[Die, ...]  # with a look, if the host may teach it
    paint: Paint | None
    sample: Sample | None = None  # while the camera is `Sampling`


@dataclass(frozen=True)
class Filmed:
    """Whether footage is being kept. With a limit or a fault, no more will be. Only the link hears it."""

    is_rolling: bool
    limit: Limit | None = None
    fault: str | None = None


@dataclass(frozen=True)
class StopFilming:
    pass


@dataclass(frozen=True)
class Sampling:
    """Whether each throw is followed by a `Checked` with a sample."""

    is_on: bool


@dataclass(frozen=True)
class SampleNow:
    """Dice lie there that the camera has not reported."""


@dataclass(frozen=True)
class Performed:
    """The simulated basket has done what it was told."""


@dataclass(frozen=True)
class Shown:
    """The last preview has been taken, so another may come."""


@dataclass(frozen=True)
class Play:
    """Start a video or a folder of photos."""


@dataclass(frozen=True)
class Aim:
    """Whether previews show the whole picture, for set-up."""

    wide: bool


@dataclass(frozen=True)
class Find:
    place: Place = Place.BASKET


@dataclass(frozen=True)
class Use:
    calibration: Calibration | None


@dataclass(frozen=True)
class Know:
    """Read with this kit from now on, and change nothing else."""

    kit: Kit


@dataclass(frozen=True)
class Check:
    pass


@dataclass(frozen=True)
class Corrected:
    """Keep the last throw's picture, with the true values of some dice, by id."""

    values: dict[int, int]
    folder: Path


@dataclass(frozen=True)
class Perform:
    """For the simulated basket: keep these faces and throw `count` dice, or the flagged ones `again`."""

    count: int
    keep: tuple[int, ...] = ()
    again: bool = False


ToCamera = (
    Shown | Play | Aim | Find | Use | Know | Check | Corrected | Perform | StopFilming | Sampling | SampleNow
)
FromCamera = Sighting | Rest | Fault | Found | Checked | Performed
