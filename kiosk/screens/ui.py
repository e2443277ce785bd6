"""Which page is showing, and what happens when a tap or a page goes wrong."""

import logging
import time
from collections.abc import Callable

from kiosk.control import commands
from kiosk.control.controller import StoreError
from kiosk.game.boxes import RuleError
from kiosk.screens.door import Door
from kiosk.screens.navigator import Act, Kiosk, To
from kiosk.screens.page import Notice, Page, Way
from kiosk.screens.pages import PAGES
from kiosk.screens.pen import Pen
from kiosk.system.errors import KioskError

TOAST_S = 2.5
IDLE_S = 300  # after this long, the winner's screen gives way to the leaderboard
_log = logging.getLogger(__name__)


class Ui:
    """The navigator: a stack of open pages over the one that the game calls for."""

    def __init__(self, kiosk: Kiosk, quit_kiosk: Callable[[], None]) -> None:
        self.kiosk, self.quit = kiosk, quit_kiosk
        self.is_stale = True  # what is on the screen is out of date
        self.pages: list[Page] = []
        self._toast: tuple[str, float] | None = None
        self._touched_s = time.monotonic()
        self._door = Door(self)
        self._bases = {name: PAGES[name](self) for name in (To.HOME, To.TURN, To.WINNERS)}
        kiosk.controller.subscribe(lambda event: self.redraw())

    @property
    def page(self) -> Page:
        situation = self.kiosk.controller.situation
        if self.pages:
            return self.pages[-1]
        if situation.is_playing:
            return self._bases[To.TURN]
        return self._bases[To.WINNERS if situation.history and situation.game.finished else To.HOME]

    def redraw(self) -> None:
        self.is_stale = True

    def open(self, page: To, *arguments: object) -> None:
        self.pages.append(PAGES[page](self, *arguments))
        self.redraw()

    def opener(self, page: To, *arguments: object) -> Act:
        return lambda: self.open(page, *arguments)

    def open_host_menu(self) -> None:
        if self.kiosk.desk.settings.pin:
            self.open(To.PIN, "Host's PIN", self._door.open)
        else:
            self.open(To.HOST)

    def _sender(self, command: commands.Command) -> Act:
        return lambda: self.kiosk.controller.send(command)

    def back(self) -> None:
        if self.pages:
            self.pages.pop().leave()
        self.redraw()

    def home(self) -> None:
        while self.pages:
            self.back()

    def toast(self, text: str) -> None:
        self._toast = text, time.monotonic() + TOAST_S
        self.redraw()

    def tapped(self, act: Act) -> None:
        self._toast, self._touched_s = None, time.monotonic()
        self.redraw()
        self._attempt(act)

    def tick(self) -> None:
        self._attempt(self._let_kiosk_work)
        now = time.monotonic()
        if self._toast and now > self._toast[1]:
            self._toast = None
            self.redraw()
        if self.kiosk.desk.alerts and not isinstance(self.page, Notice):
            self.open(To.NOTICE, "For the host", self.kiosk.desk.alerts.pop(0))
        if self.page is self._bases[To.WINNERS] and now - self._touched_s > IDLE_S:
            self.tapped(self._sender(commands.PutAway()))

    def _let_kiosk_work(self) -> None:
        if self.kiosk.tick():
            self.redraw()

    def _attempt(self, act: Act) -> None:
        try:
            act()
        except RuleError as error:
            self.toast(str(error))
        except StoreError as error:
            text = f"{error}. That last step is not in the game, and everything before it is safe."
            ways: tuple[Way, ...] = (
                ("Try again", None, "go"),
                ("Play on unsaved", self._sender(commands.PlayOnUnsaved()), "danger"),
            )
            self._interrupt("Not saved", text, ways)
        except KioskError as error:
            self._interrupt("For the host", str(error))
        except Exception:
            self._failed()

    def _interrupt(self, *notice: object) -> None:
        if isinstance(self.page, Notice):
            self.back()
        self.open(To.NOTICE, *notice)

    def _failed(self) -> None:
        _log.exception("A screen failed")
        self.home()
        history = self.kiosk.controller.situation.history
        ways: list[Way] = [("Back to the game", None, "go")]
        if history and history.can_undo:
            ways.insert(0, ("Undo the last step", self._sender(commands.Undo()), "plain"))
        self.open(
            To.NOTICE, "Something went wrong", "A screen failed. The game is saved, and can go on.", ways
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
