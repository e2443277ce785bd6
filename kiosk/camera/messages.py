"""What the kiosk and its camera process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from calibration.file import Calibration, Place
from calibration.flaws import Flaw
from vision.arrays import Picture, Point
from vision.events import Rest, Status
from vision.kit import Kit, Paint
from vision.reading import Die, Reading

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
class Checked:
    flaws: list[Flaw]
    dice: tuple[Die, ...]  # with a look, if the host may teach it
    paint: Paint | None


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


ToCamera = Shown | Play | Aim | Find | Use | Know | Check | Corrected | Perform
FromCamera = Sighting | Rest | Fault | Found | Checked | Performed
