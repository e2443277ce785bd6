"""What the kiosk and its camera process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from calibration.file import Calibration, Place
from calibration.flaws import Flaw
from vision.arrays import Picture, Point
from vision.events import Rest, Status
from vision.ground_view import GroundView
from vision.kit import Kit
from vision.reading import Die, Doubt, Reading

if TYPE_CHECKING:
    from kiosk.camera.frame_processor import FrameProcessor
    from vision.sources.base import Frame, Source

DEMO = "<demo>"


class Simulation(Protocol):
    """A simulated basket, with a guest who throws when told to."""

    @property
    def source(self) -> "Source": ...
    @property
    def is_busy(self) -> bool: ...
    def calibration(self, empty: Picture) -> Calibration | None: ...
    def perform(self, throw: "SimulateThrow", reading: Reading) -> None: ...


class FrameSink(Protocol):
    """Keeps the frames that were watched, as a recording does."""

    is_aiming: bool  # set-up is moving the camera about

    @property
    def is_behind(self) -> bool: ...
    def take(self, frame: "Frame", processor: "FrameProcessor") -> None: ...
    def stop(self) -> None: ...


# It is given a way to report, and whether the source is a real camera.
OpenFrameSink = Callable[[Callable[["FootageStatus"], None], bool], FrameSink]


@dataclass(frozen=True)
class CameraConfig:
    """All that the process needs to start."""

    source: str
    calibration: Calibration | None = None
    mains_hz: int = 0
    remembered: Rest | None = None  # the last rest that was told, from which ids go on
    open_simulation: Callable[[], Simulation] | None = None  # in the demo, in place of the source
    hurry: bool = False  # the simulated basket runs as fast as it can
    open_sink: OpenFrameSink | None = None  # while the kiosk is recording
    dice: int | None = None  # how many are in play, if the kiosk has said; see `DiceInPlay`


@dataclass(frozen=True)
class Preview:
    bgr: bytes
    size: tuple[int, int]
    box: tuple[int, int, int, int]  # the part of the picture that it shows
    outline: tuple[Point, ...]
    is_snapshot: bool = False  # the very frame in which the next rest's dice were read


@dataclass(frozen=True)
class CameraUpdate:
    """Sent several times a second, so silence means that the process has hung."""

    status: Status
    reading: Reading
    preview: Preview | None
    is_live: bool
    is_tumbling: bool = False  # dice are being thrown, not gathered


@dataclass(frozen=True)
class CameraFault:
    message: str  # a `Sentence`, so the kiosk's end has it in the kiosk's language
    lasting: bool = False  # starting again would not help


@dataclass(frozen=True)
class AreaFound:
    calibration: Calibration
    flaws: list[Flaw]


@dataclass(frozen=True)
class ThrowSample:
    """A throw of the lawn check. Its pictures are JPEGs, blanked far from the area."""

    picture: bytes | None  # None until the camera is set up
    empty: bytes | None  # the same view with no dice, once that has been seen
    preview: Preview
    has_rim: bool
    doubt: Doubt | None  # about the picture as a whole
    stopped_s: float | None  # when the dice did, on the monotonic clock; None if no throw was seen
    calibration: Calibration | None = None  # blanked as the pictures are


@dataclass(frozen=True)
class ThrowChecked:
    flaws: list[Flaw]
    dice: tuple[Die, ...]  # with a look, if the host may teach it
    view: GroundView | None
    sample: ThrowSample | None = None  # while the camera is `Sampling`


class Limit(Enum):
    """What has left a recording no more room."""

    CAP = auto()
    DISK = auto()


@dataclass(frozen=True)
class FootageStatus:
    """Whether footage is being kept. Only the client hears it."""

    is_rolling: bool
    has_ended: bool = False  # its files are closed, because it was stopped or for one of these reasons
    limit: Limit | None = None
    fault: str | None = None


@dataclass(frozen=True)
class StartRecording:
    open_sink: OpenFrameSink


@dataclass(frozen=True)
class StopRecording:
    pass


@dataclass(frozen=True)
class Sampling:
    """Whether each throw is followed by a `ThrowChecked` with a sample."""

    is_on: bool


@dataclass(frozen=True)
class SampleNow:
    """Dice lie there that the camera has not reported."""


@dataclass(frozen=True)
class ThrowSimulated:
    """The simulated basket has done what it was told."""


@dataclass(frozen=True)
class PreviewShown:
    """The last preview has been taken, so another may come."""


@dataclass(frozen=True)
class StartPlayback:
    """Start a video or a folder of photos."""


@dataclass(frozen=True)
class Aim:
    """Whether previews show the whole picture, for set-up."""

    wide: bool


@dataclass(frozen=True)
class FindArea:
    place: Place = Place.BASKET


@dataclass(frozen=True)
class UseCalibration:
    calibration: Calibration | None


@dataclass(frozen=True)
class UseKit:
    """Read with this kit from now on, and change nothing else."""

    kit: Kit


@dataclass(frozen=True)
class DiceInPlay:
    """Expect so many dice from now on, whatever the kit's size. Those that lie there keep their ids."""

    count: int


@dataclass(frozen=True)
class CheckThrow:
    pass


@dataclass(frozen=True)
class SaveCorrection:
    """Keep the last throw's picture, with the true values of some dice, by id."""

    values: dict[int, int]
    folder: Path


@dataclass(frozen=True)
class SimulateThrow:
    """For the simulated basket: throw `count` dice, or the flagged ones `again`.

    `keep` has the faces of all the dice that stay out of this throw, from whichever roll of the turn.
    """

    count: int
    keep: tuple[int, ...] = ()
    again: bool = False


ToCamera = (
    PreviewShown
    | StartPlayback
    | Aim
    | FindArea
    | UseCalibration
    | UseKit
    | DiceInPlay
    | CheckThrow
    | SaveCorrection
    | SimulateThrow
    | StartRecording
    | StopRecording
    | Sampling
    | SampleNow
)
FromCamera = CameraUpdate | Rest | CameraFault | AreaFound | ThrowChecked | ThrowSimulated
