"""Which page is showing, and what happens when a tap or a page goes wrong."""

import logging
import time
from collections.abc import Callable

from kiosk.app import Appliance
from kiosk.game.boxes import RuleError
from kiosk.screens.home import Home
from kiosk.screens.host import Door
from kiosk.screens.page import Notice, Page, Way
from kiosk.screens.pen import Act, Pen
from kiosk.screens.turn import TurnPage
from kiosk.screens.winners import Winners
from kiosk.storage.archive import StoreError
from kiosk.system.errors import KioskError

TOAST_S = 2.5
IDLE_S = 300  # after this long, the winner's screen gives way to the leaderboard
_log = logging.getLogger(__name__)


class Ui:
    def __init__(self, kiosk: Appliance, quit_kiosk: Callable[[], None]) -> None:
        self.kiosk, self.quit = kiosk, quit_kiosk
        self.revision = 0
        self.pages: list[Page] = []
        self._toast: tuple[str, float] | None = None
        self._touched_s = time.monotonic()
        self.door = Door(self)
        self._bases = Home(self), TurnPage(self), Winners(self)

    @property
    def page(self) -> Page:
        if self.pages:
            return self.pages[-1]
        home, turn, winners = self._bases
        controller = self.kiosk.controller
        return (
            turn
            if controller.is_playing
            else winners
            if controller.history and controller.game.finished
            else home
        )

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.revision += 1

    def opener(self, make: Callable[..., Page], *arguments: object) -> Act:
        return lambda: self.open(make(self, *arguments))

    def back(self) -> None:
        if self.pages:
            self.pages.pop().leave()
        self.revision += 1

    def home(self) -> None:
        while self.pages:
            self.back()

    def toast(self, text: str) -> None:
        self._toast = text, time.monotonic() + TOAST_S
        self.revision += 1

    def tapped(self, act: Act) -> None:
        self._toast, self._touched_s = None, time.monotonic()
        self.revision += 1
        self._attempt(act)

    def tick(self) -> None:
        self._attempt(self.kiosk.tick)
        now = time.monotonic()
        if self._toast and now > self._toast[1]:
            self._toast = None
            self.revision += 1
        if self.kiosk.alerts and not isinstance(self.page, Notice):
            self.open(Notice(self, "For the host", self.kiosk.alerts.pop(0)))
        if isinstance(self.page, Winners) and now - self._touched_s > IDLE_S:
            self.tapped(self.kiosk.controller.put_away)

    def _attempt(self, act: Act) -> None:
        try:
            act()
        except RuleError as error:
            self.toast(str(error))
        except StoreError as error:
            text = f"{error}. That last step did not count, and everything before it is safe."
            ways: tuple[Way, ...] = (
                ("Try again", None, "go"),
                ("Play on unsaved", self.kiosk.store.go_on_unsaved, "danger"),
            )
            self._interrupt(Notice(self, "Not saved", text, ways))
        except KioskError as error:
            self._interrupt(Notice(self, "For the host", str(error)))
        except Exception:
            self._failed()

    def _interrupt(self, notice: Notice) -> None:
        if isinstance(self.page, Notice):
            self.back()
        self.open(notice)

    def _failed(self) -> None:
        _log.exception("A screen failed")
        self.home()
        controller = self.kiosk.controller
        ways: list[Way] = [("Back to the game", None, "go")]
        if controller.history and controller.history.can_undo:
            ways.insert(0, ("Undo the last step", controller.undo, "plain"))
        self.open(
            Notice(self, "Something went wrong", "A screen failed. The game is saved, and can go on.", ways)
        )

    def draw(self, new_pen: Callable[[], Pen]) -> Pen:
        try:
            pen = new_pen()
            self.page.draw(pen)
            pen.refresh_layers()
        except Exception:
            self._failed()
            pen = new_pen()
            self.page.draw(pen)
        if self._toast:
            place = pen.page.inset(12).bottom(54)
            place = place.centred(min(place.w, 560), place.h)
            pen.raised(place, pen.theme.ink, 27)
            pen.text(place.inset(18, 2), self._toast[0], 21, pen.theme.paper)
        return pen
