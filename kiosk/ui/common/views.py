"""The parts that views are made of, and the two views that most pages use."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.dice import Dice
from kiosk.presentation.badges import Badge
from kiosk.ui.common.page import TapAction

_FEW_ROWS, _SHORT_NOTE = 6, 36


class Style(StrEnum):
    PLAIN = "plain"
    MAIN = "main"  # the one thing to do
    CHOSEN = "chosen"
    TIP = "tip"
    DANGER = "danger"
    BAR = "bar"  # on a coloured bar


def chosen_if(is_chosen: bool) -> Style:
    return Style.CHOSEN if is_chosen else Style.PLAIN


@dataclass(frozen=True)
class Button:
    """With no action it is shown as unavailable."""

    key: str
    label: str
    action: TapAction | None
    style: Style = Style.PLAIN
    note: str = ""
    icon: str = ""  # a name from the Phosphor set
    dice: Dice = ()  # 0 is an empty place
    badge: Badge | None = None
    long_action: TapAction | None = None
    repeats: bool = False  # a quick second tap is meant, as on a key
    is_on: bool | None = None  # the state of a switch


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
    buttons: tuple[Button, ...] = ()
    is_lit: bool = False  # selected, or worth noticing
    is_winning: bool = False  # gold: the leader, the champion, or through to the final
    is_heading: bool = False  # the title of the rows under it
    icon: str = ""  # a name from the Phosphor set


@dataclass(frozen=True)
class QrCard:
    """A QR code, with what it holds in words for those who would rather type."""

    heading: str
    content: str
    words: str


@dataclass(frozen=True)
class MenuView:
    """A page of buttons."""

    layout = "MenuScreen"

    title: str
    buttons: tuple[Button, ...]
    words: str = ""
    footer: Button | None = None


@dataclass(frozen=True)
class ListView:
    """A page with a list that scrolls."""

    layout = "ListScreen"

    title: str
    rows: tuple[Row, ...]
    heads: tuple[str, ...] = ()
    words: str = ""
    buttons: tuple[Button, ...] = ()
    has_long_notes: bool = False
    tabs: tuple[Button, ...] = ()  # above the list: which rows it shows

    @property
    def is_narrow(self) -> bool:
        """Whether it is a long list of names to pick from, which may go in two columns."""
        return len(self.rows) > _FEW_ROWS and all(
            row.action and not (row.cells or row.buttons or row.dice) and len(row.note) <= _SHORT_NOTE
            for row in self.rows
        )
