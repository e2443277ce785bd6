"""What the host can tap while setting the camera up, and during the lawn check."""

from dataclasses import dataclass
from enum import Enum, auto

from calibration.file import Place
from vision.arrays import Point


class SetupTap(Enum):
    BEGIN = auto()
    FORGET_KIT = auto()
    MAKE_ROUND = auto()
    MAKE_BOX = auto()
    ACCEPT_OUTLINE = auto()
    SWITCH_STACKED = auto()
    SAVE = auto()
    END = auto()


@dataclass(frozen=True)
class ChoosePlace:
    """The dice will land here, and the view is empty."""

    place: Place


@dataclass(frozen=True)
class AimAgain:
    place: Place


@dataclass(frozen=True)
class DragHandle:
    handle: int
    to: Point


@dataclass(frozen=True)
class StepSetupDie:
    """Gives a die of the set-up throw its next value."""

    number: int


class LawnCheckTap(Enum):
    BEGIN = auto()
    PLAY_SOUND = auto()
    HEARD = auto()
    NOT_HEARD = auto()
    AREA_IS_EMPTY = auto()
    THROW_WAS_MISSED = auto()  # the dice lie there, and the camera has said nothing
    CONFIRM = auto()
    CONFIRM_LEANING = auto()
    DISCARD_THROW = auto()
    REOPEN_LAST_THROW = auto()
    FINISH = auto()
    SAVE = auto()
    END = auto()


@dataclass(frozen=True)
class TapCorner:
    """The host has tapped this corner or, with None, says that the lit one does not answer."""

    corner: int | None


@dataclass(frozen=True)
class StepCheckedDie:
    """Gives a die of the throw to confirm its next value."""

    number: int


SetupCommand = SetupTap | ChoosePlace | AimAgain | DragHandle | StepSetupDie
LawnCheckCommand = LawnCheckTap | TapCorner | StepCheckedDie
