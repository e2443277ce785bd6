"""What all views are made of: things to tap, and what a tap does."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from kiosk.game.boxes import Dice
from kiosk.presentation.badges import Badge
from kiosk.session.commands import Command


class To(Enum):
    """Every page. kiosk/ui/pages.py or party_pages.py says which view and which class make each."""

    HOME = auto()
    TURN = auto()
    WINNERS = auto()
    AMEND = auto()
    CHALLENGE = auto()
    CHALLENGERS_NAME = auto()
    COMPUTER = auto()
    COUNTRY = auto()
    EARLIER_EVENT = auto()
    EARLIER_EVENTS = auto()
    ENTER_ROLL = auto()
    EVENT = auto()
    EVENT_NAME = auto()
    FIX = auto()
    GUEST = auto()
    GUESTS = auto()
    GUEST_FILES = auto()
    GUEST_NAME = auto()
    HOST = auto()
    JOIN = auto()
    JOINERS_NAME = auto()
    LEADERBOARD = auto()
    MACHINE = auto()
    MENU = auto()
    MERGE = auto()
    MINUTES = auto()
    NEW_GAME = auto()
    NEW_GUEST = auto()
    NEW_NAME = auto()
    NEW_PIN = auto()
    NEW_TEAM = auto()
    NOTICE = auto()
    ORDER = auto()
    PHONES = auto()
    PICK_BOX = auto()
    PICK_GUEST = auto()
    PICTURES = auto()
    PICTURE_FILES = auto()
    PIN = auto()
    PLAN = auto()
    PLAYERS = auto()
    PLAYER_GAMES = auto()
    PROVING = auto()
    REVIEW = auto()
    RULES = auto()
    SCORECARD = auto()
    SEAT = auto()
    SETTINGS = auto()
    SETUP = auto()
    TEAM_NAME = auto()
    TOUCH_TEST = auto()
    TOURNAMENT = auto()
    UP_NEXT = auto()
    WAITING = auto()
    WELCOME = auto()
    WHO_STARTS = auto()


@dataclass(frozen=True)
class Open:
    page: To
    arguments: tuple[object, ...] = ()


class Go(Enum):
    BACK = auto()
    HOME = auto()  # to the game, or to the idle screen
    SHUT_DOWN = auto()
    TRY_SOUND = auto()


@dataclass(frozen=True)
class Change:
    """Gives a setting a new value."""

    name: str
    value: object


@dataclass(frozen=True)
class Say:
    words: str


# A tuple is done in order, up to the first that is refused. A function is for a page's own state, and may
# return what to do next.
TapAction = Command | Open | Go | Change | Say | Callable[[], "TapAction | None"] | tuple["TapAction", ...]


class Style(StrEnum):
    PLAIN = "plain"
    MAIN = "main"  # the one thing to do
    CHOSEN = "chosen"
    TIP = "tip"
    DANGER = "danger"
    BAR = "bar"  # on a coloured bar


@dataclass(frozen=True)
class Button:
    """A button. With no deed it is shown as unavailable."""

    key: str
    label: str
    action: TapAction | None
    style: Style = Style.PLAIN
    note: str = ""
    icon: str = ""
    dice: Dice = ()  # 0 is an empty place
    badge: Badge | None = None
    long_action: TapAction | None = None
    repeats: bool = False  # a quick second tap is meant, as on a key


@dataclass(frozen=True)
class Row:
    """A line of a list."""

    key: str
    title: str
    note: str = ""
    lead: str = ""  # such as a place
    badge: Badge | None = None
    dice: Dice = ()
    cells: tuple[str, ...] = ()
    action: TapAction | None = None
    tiles: tuple[Button, ...] = ()
    is_lit: bool = False


@dataclass(frozen=True)
class MenuView:
    """A page of buttons."""

    title: str
    tiles: tuple[Button, ...]
    words: str = ""
    footer: Button | None = None


@dataclass(frozen=True)
class ListView:
    """A page with a list that scrolls."""

    title: str
    rows: tuple[Row, ...]
    heads: tuple[str, ...] = ()
    words: str = ""
    tiles: tuple[Button, ...] = ()
    has_long_notes: bool = False
    tabs: tuple[Button, ...] = ()  # above the list: which rows it shows


@dataclass(frozen=True)
class Notice:
    """A message that must be read, with its ways on."""

    title: str
    words: str
    tiles: tuple[Button, ...] = (Button("way:0", "OK", Go.BACK, Style.MAIN),)
    dice: Dice = ()


def confirm(title: str, words: str, action: TapAction, style: Style = Style.DANGER) -> Open:
    """Asks first. This is for the few things that Undo cannot take back, or that end someone's game."""
    ways = Button("way:0", "Cancel", Go.BACK), Button("way:1", title, (Go.BACK, action), style)
    return Open(To.NOTICE, (Notice(f"{title}?", words, ways),))
