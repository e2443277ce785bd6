"""What a page is, what it is shown of the kiosk, and what a tap can do."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, Protocol

from kiosk.admin.commands import HostCommand
from kiosk.admin.status import KioskStatus
from kiosk.cluster.commands import ClusterCommand
from kiosk.session.advice_worker import Outlook
from kiosk.session.commands import Command
from kiosk.session.events import Event
from kiosk.session.snapshot_cache import SnapshotCache
from kiosk.session.state import SessionState
from kiosk.setup.camera_setup import CameraSetup
from kiosk.setup.commands import LawnCheckCommand, SetupCommand
from kiosk.setup.lawn_check.steps import LawnCheck
from vision.arrays import Point

IDLE_S = 60.0  # after this long with no tap, a side page gives way to the game
PATIENT_S = 600.0  # for pages at which people throw dice, move a camera or fetch a stick

KioskCommand = Command | HostCommand | ClusterCommand | SetupCommand | LawnCheckCommand


@dataclass(frozen=True)
class PageContext:
    """All that a page may read."""

    state: SessionState
    status: KioskStatus = field(default_factory=KioskStatus)
    outlook: Outlook = field(default_factory=Outlook)
    snapshots: SnapshotCache = field(default_factory=SnapshotCache)
    is_wide: bool = True
    camera_setup: CameraSetup | None = None  # these two, only while the host is at them
    lawn_check: LawnCheck | None = None


class PageView(Protocol):
    """What a page shows, as plain values."""

    @property
    def layout(self) -> str:
        """The name of the `.kv` rule that draws it."""


class Page:
    """A page is a frozen value. It changes by offering a button that holds `Update` of its next value."""

    idle_s: ClassVar[float | None] = IDLE_S  # None stays open for ever
    closes_on_a_throw: ClassVar[bool] = False  # for a page that is only read

    def view(self, context: PageContext) -> PageView:
        raise NotImplementedError

    def applies(self, context: PageContext) -> bool:
        """The page closes as soon as this is false."""
        return True

    def remembered(self) -> "Page | None":
        """How it opens the next time, if not afresh."""
        return None

    def on_open(self) -> KioskCommand | None:
        """What must be done before it can be shown. If that is refused, it does not open."""
        return None

    def on_close(self) -> KioskCommand | None:
        return None

    def on_text(self, text: str, context: PageContext) -> "TapAction | None":
        """Text has come from a key on the screen, or from a real keyboard."""
        return None

    def on_event(self, event: Event, context: PageContext) -> "TapAction | None":
        return None

    def on_drag(self, handle: int, to: Point) -> "TapAction | None":
        return None


class InGamePage(Page):
    """A page that closes when the game ends."""

    def applies(self, context: PageContext) -> bool:
        return context.state.is_playing


@dataclass(frozen=True)
class Open:
    page: Page


@dataclass(frozen=True)
class Update:
    """Gives the open page of this type a new value."""

    page: Page


@dataclass(frozen=True)
class Type:
    """Hands text to the page in front."""

    text: str


@dataclass(frozen=True)
class Say:
    """Shows a few words for a moment."""

    words: str


class Go(Enum):
    BACK = auto()
    HOME = auto()  # to the game, or to the idle screen
    PAST_CELEBRATION = auto()
    QUIT = auto()


# A tuple is done in order, up to the first part that is refused.
TapAction = KioskCommand | Open | Update | Type | Say | Go | tuple["TapAction", ...]
