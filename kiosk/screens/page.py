"""What all pages share: the bar at the top, and the ways to move between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from kiosk.control import commands
from kiosk.control.adviser import Outlook
from kiosk.control.situation import Situation
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import Act, Navigator, To
from kiosk.screens.pen import Pen, Style

T = TypeVar("T")
Way = tuple[str, Act | None, Style]
BAR = 60
MARGIN = 8


def in_turn(*acts: Act | None) -> Act:
    return lambda: [act() for act in acts if act]


class Page:
    """One screenful. It draws the situation and sends commands."""

    def __init__(self, ui: Navigator) -> None:
        self.ui, self.desk, self.controller = ui, ui.kiosk.desk, ui.kiosk.controller

    @property
    def situation(self) -> Situation:
        return self.controller.situation

    @property
    def outlook(self) -> Outlook:
        return self.ui.kiosk.adviser.outlook(self.situation.game)

    def sender(self, command: commands.Command) -> Act:
        """What a tap does to send this command."""
        return partial(self.controller.send, command)

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def typed(self, text: str) -> None:
        """A key on a real keyboard, if there is one."""

    def leave(self) -> None:
        """The page has been closed."""

    def bar(self, pen: Pen) -> tuple[Rect, Rect]:
        """Draw the empty bar. Returns the room in it and the room below it."""
        body = pen.page
        bar = body.top(BAR, 0)
        pen.box(bar, pen.theme.bar, 0)
        return bar.inset(MARGIN, (BAR - FINGER) / 2), body.inset(MARGIN)

    def frame(self, pen: Pen, title: str) -> tuple[Rect, Rect]:
        """A bar with a title and a way back. The bar's right-hand end is free for buttons."""
        bar, body = self.bar(pen)
        pen.button("back", bar.left(84, 14), "\u2039 Back", self.ui.back, "bar")
        pen.text(bar.inset(0), title, 26, pen.theme.on_bar, "left")
        return bar, body

    def then_back(self, act: Act) -> Act:
        return in_turn(act, self.ui.back)

    def then_home(self, act: Act) -> Act:
        return in_turn(act, self.ui.home)


@dataclass
class Pager(Generic[T]):
    """Shows a long list a screenful at a time."""

    page: int = 0

    def show(self, pen: Pen, bar: Rect, items: Sequence[T], each: int) -> Sequence[T]:
        pages = max(1, -(-len(items) // each))
        self.page %= pages
        if pages > 1:
            pen.button("more", bar.right(104), f"{self.page + 1} of {pages} \u203a", self._turn, "bar", 17)
        return items[self.page * each : (self.page + 1) * each]

    def _turn(self) -> None:
        self.page += 1


class Notice(Page):
    """A message that must be read, with its ways on."""

    def __init__(
        self, ui: Navigator, title: str, text: str, ways: Sequence[Way] = (("OK", None, "go"),)
    ) -> None:
        super().__init__(ui)
        self._title, self._text, self._ways = title, text, ways

    def draw(self, pen: Pen) -> None:
        bar, body = self.bar(pen)
        pen.text(bar.inset(8, 0), self._title, 26, pen.theme.on_bar, "left")
        card = body.centred(min(body.w, 620), min(body.h, 380))
        pen.raised(card, pen.theme.card, 16)
        card = card.inset(20)
        for number, (cell, (label, act, style)) in enumerate(
            zip(card.bottom(64, 12).grid(len(self._ways), gap=12), self._ways, strict=True)
        ):
            pen.button(f"way:{number}", cell, label, in_turn(self.ui.back, act), style, 21)
        pen.text(card, self._text, 24, bold=False)


def confirm(ui: Navigator, title: str, text: str, act: Act) -> Act:
    return lambda: ui.open(To.NOTICE, f"{title}?", text, (("Cancel", None, "plain"), (title, act, "danger")))
