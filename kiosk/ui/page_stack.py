"""Which pages are open, and what a tap does to them. It needs no window."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from kiosk.admin.configuration import Configuration
from kiosk.admin.status import KioskStatus
from kiosk.game.actions import Rolled
from kiosk.presentation.tap_feedback import reply_to, reply_to_host
from kiosk.refusals import RuleError
from kiosk.session import events
from kiosk.session.advice_worker import AdviceWorker, Outlook
from kiosk.session.controller import Controller, StoreError
from kiosk.setup.handlers import SetupHandler
from kiosk.system.errors import KioskError
from kiosk.ui.common import dialogs
from kiosk.ui.common.dialogs import AlertPage, Notice, NoticePage
from kiosk.ui.common.page import Go, KioskCommand, Open, Page, PageContext, Say, TapAction, Type, Update
from kiosk.ui.game_over.podium import PodiumPage
from kiosk.ui.lobby.beat_the_best import BeatTheBestPage
from kiosk.ui.lobby.beat_the_best_result import ChallengeResultPage
from kiosk.ui.lobby.home import HomePage
from kiosk.ui.lobby.unfinished import StillPlayingPage
from kiosk.ui.theme import theme
from kiosk.ui.turn.turn import TurnPage

_log = logging.getLogger(__name__)


class Kiosk(Protocol):
    """The parts of the kiosk that the pages show and command."""

    controller: Controller
    config: Configuration
    adviser: AdviceWorker
    setup: SetupHandler

    def send(self, command: KioskCommand) -> None: ...
    def status(self) -> KioskStatus: ...
    def tick(self) -> bool: ...


@dataclass(eq=False)
class OpenPage:
    """A page's present value, and its widgets once it has been shown."""

    page: Page
    screen: Any = None


class PageStack:
    """Side pages, over the one that the game calls for. What only a window can do goes to `hand_on`."""

    def __init__(self, kiosk: Kiosk, hand_on: Callable[[Say | Go], None]) -> None:
        self._kiosk, self._hand_on = kiosk, hand_on
        self.home, self.turn, self.podium = OpenPage(HomePage()), OpenPage(TurnPage()), OpenPage(PodiumPage())
        self.side_pages: list[OpenPage] = []
        self.is_stale = True  # the screen must be drawn again
        self._remembered: dict[type[Page], Page] = {}

    @property
    def front(self) -> OpenPage:
        """The page that belongs on the screen."""
        state = self._kiosk.controller.state
        if self.side_pages:
            return self.side_pages[-1]
        if state.history is None or state.game.abandoned:
            return self.home
        if state.game.is_challenge:
            return self._on_the_podium(BeatTheBestPage if state.is_playing else ChallengeResultPage)
        return self.turn if state.is_playing else self._on_the_podium(PodiumPage)

    def _on_the_podium(self, kind: type[Page]) -> OpenPage:
        """These small pages take turns in one place, so that the turn's many widgets are built only once."""
        if not isinstance(self.podium.page, kind):
            self.podium = OpenPage(kind())
        return self.podium

    def context(self) -> PageContext:
        kiosk, state = self._kiosk, self._kiosk.controller.state
        return PageContext(
            state,
            kiosk.status(),
            kiosk.adviser.outlook(state.game) if state.history else Outlook(),
            kiosk.controller.snapshots,
            theme.is_wide,
            kiosk.setup.camera_setup,
            kiosk.setup.lawn_check,
        )

    def do(self, action: TapAction | None) -> None:
        """Carry an action out, and answer a refusal or a failure on the screen."""
        self.attempt(lambda: self._carry_out(action))

    def attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except RuleError as error:
            self._carry_out(Say(str(error)))
        except StoreError as error:
            self.interrupt(dialogs.not_saved(error))
        except KioskError as error:
            self.interrupt(dialogs.for_the_host(str(error)))
        except Exception:
            _log.exception("A screen failed")
            self._close_from(0)
            self.interrupt(dialogs.screen_failed(self._kiosk.controller.state))

    def interrupt(self, notice: Notice) -> None:
        if isinstance(self.front.page, NoticePage):
            self._carry_out(Go.BACK)
        self._carry_out(Open(AlertPage(notice)))

    def hear(self, event: events.Event) -> None:
        state = self._kiosk.controller.state
        match event:
            case events.Committed(_, actions) if state.history:
                is_a_throw = isinstance(actions[-1], Rolled) and not state.game.is_computers_turn
                if is_a_throw and all(opened.page.closes_on_a_throw for opened in self.side_pages):
                    self._close_from(0)
                if reply := reply_to(actions[0], state.history):
                    self._carry_out(Say(reply))
            case events.Hosted(before, action) if self.front is not self.turn:  # it may be from a phone
                self._carry_out(Say(reply_to_host(action, before, state.party)))
            case events.LeadAnswered(_, str(refusal)):
                self._carry_out(Say(refusal))
        if self.side_pages:
            self._carry_out(self.front.page.on_event(event, self.context()))

    def close_outdated(self, context: PageContext) -> None:
        """Close the first page that no longer applies, and those over it. Ask about a game that was left."""
        outdated = (depth for depth, each in enumerate(self.side_pages) if not each.page.applies(context))
        self._close_from(next(outdated, len(self.side_pages)))
        if not self.side_pages and StillPlayingPage().applies(context):
            self._carry_out(Open(StillPlayingPage()))

    def close_idle(self, idle_s: float) -> None:
        """Those underneath close too, or a notice would keep the host's menu open."""
        for opened in list(self.side_pages):
            if opened.page.idle_s is not None and idle_s > opened.page.idle_s:
                self._close(opened)

    def _carry_out(self, action: TapAction | None) -> None:
        if action is None:
            return
        self.is_stale = True
        match action:
            case tuple():
                for part in action:
                    self._carry_out(part)
            case Open(page):
                self._carry_out(page.on_open())
                self.side_pages.append(OpenPage(self._remembered.get(type(page), page)))
            case Update(page):
                self._update(page)
            case Type(text):
                self._carry_out(self.front.page.on_text(text, self.context()))
            case Go.BACK:
                self._close_from(len(self.side_pages) - 1)
            case Go.HOME:
                self._close_from(0)
            case Say() | Go():
                self._hand_on(action)
            case _:
                self._kiosk.send(action)

    def _update(self, page: Page) -> None:
        if remembered := page.remembered():
            self._remembered[type(page)] = remembered
        for opened in reversed(self.side_pages):
            if type(opened.page) is type(page):
                opened.page = page
                return

    def _close_from(self, depth: int) -> None:
        for opened in reversed(self.side_pages[max(0, depth) :]):
            self._close(opened)

    def _close(self, opened: OpenPage) -> None:
        self.side_pages.remove(opened)
        self.is_stale = True
        self._carry_out(opened.page.on_close())
