"""Which page is showing, what a tap does, and what happens when either goes wrong."""

import logging
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.screenmanager import NoTransition, ScreenManager, SlideTransition

from kiosk.errors import RuleError
from kiosk.game.actions import Rolled, Scored
from kiosk.presentation.cheers import cheer_for
from kiosk.presentation.tap_feedback import reply_to, reply_to_host
from kiosk.session import commands, events
from kiosk.session.controller import StoreError
from kiosk.session.moments import MomentKind
from kiosk.system.errors import KioskError
from kiosk.ui.common import notices
from kiosk.ui.common.camera_status import camera_view
from kiosk.ui.common.views import Change, Go, Notice, Open, Say, TapAction, To
from kiosk.ui.debounce import Press, Tap, is_accident
from kiosk.ui.kv_loader import load_layouts
from kiosk.ui.pages import Pages
from kiosk.ui.recipe import Kiosk, Recipe
from kiosk.ui.theme import rgba, theme
from kiosk.ui.turn.widgets import TurnPage
from kiosk.ui.widgets import animation
from kiosk.ui.widgets.celebrations import CelebrationLayer
from kiosk.ui.widgets.recording_sign import RecordingSign
from kiosk.ui.widgets.screens import Page
from vision.events import Rest

SAID_S = 2.5
RESULT_IDLE_S = 300  # after this long, the podium gives way to the idle screen
_SLIDE_S = 0.14
_ONLY_READ = {
    To.MENU,
    To.SCORECARD,
    To.RULES,
    To.PHONES,
    To.PICTURES,
    To.TOURNAMENT,
}  # these give way to a throw
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Opened:
    """A page, and its widgets once it has been shown."""

    name: To
    recipe: Recipe
    page: Page | None = None


class Navigator(FloatLayout):
    """The navigator: a stack of side pages over the one that the game calls for."""

    def __init__(
        self, kiosk: Kiosk, quit_kiosk: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        load_layouts()
        super().__init__()
        self.kiosk, self.quit, self.clock = kiosk, quit_kiosk, clock
        self.last_tap: Tap | None = None
        self._pages = Pages(kiosk, self.redraw)
        self._bases = {
            name: Opened(name, self._pages.recipe(name)) for name in (To.HOME, To.TURN, To.WINNERS)
        }
        self._stack: list[Opened] = []
        self._shown: tuple[Opened | None, int] = (None, 0)
        self._heard: list[events.Event] = []
        self._said, self._said_until_s, self._touched_s = "", 0.0, clock()
        self._look: object = None
        self._last_scene: object = None
        self._is_stale = True
        self._manager, self._show = ScreenManager(), CelebrationLayer()
        self._ways = {"cut": NoTransition(), "slide": SlideTransition(duration=_SLIDE_S)}
        self.add_widget(self._manager)
        self.add_widget(self._show)
        self._sign = RecordingSign()
        self.add_widget(self._sign)
        kiosk.controller.subscribe(self._heard.append)
        if kiosk.config.is_first_start:
            self.do(Open(To.WELCOME))

    @property
    def front(self) -> Opened:
        """The page that belongs on the screen."""
        state = self.kiosk.controller.state
        if self._stack:
            return self._stack[-1]
        if state.is_playing:
            return self._bases[To.TURN]
        return self._bases[To.WINNERS if state.history and state.game.finished else To.HOME]

    @property
    def is_turning(self) -> bool:
        """Whether one page is sliding over another."""
        return bool(self._manager.transition.is_active)

    @property
    def is_lively(self) -> bool:
        return animation.is_moving() or self.is_turning or self.clock() - self._touched_s < 1

    @property
    def is_covered(self) -> bool:
        """Whether a moment has the whole screen."""
        return self._show.covers_the_page

    def redraw(self) -> None:
        self._is_stale = True

    def on_touch_down(self, touch: Any) -> bool:
        self._touched_s = self.clock()
        if getattr(touch, "button", None) not in (None, "left"):
            return True
        if not self.is_covered:
            self.end_motion()
        return bool(super().on_touch_down(touch))

    def end_motion(self) -> None:
        animation.finish()
        if self.is_turning:
            self._manager.transition.stop()

    def _tap(self, target: Any, place: tuple[float, float]) -> Tap:
        return Tap(
            self.clock(),
            (place[0] / theme.unit, place[1] / theme.unit),
            self.front,
            target.key,
            target.repeats,
        )

    def admits(self, target: Any, place: tuple[float, float]) -> bool:
        """Whether a finger that lands on a target means to."""
        return not is_accident(self._tap(target, place), self.last_tap)

    def press(self, target: Any) -> Press:
        """What a finger on a target would do now. Except on keys, only the first finger to lift counts."""
        state, other_finger = self.kiosk.controller.state, None if target.repeats else self.last_tap
        turn = (state.game.current, state.game.turn.rolls) if state.history else None
        return Press(self.clock(), (target.key, self._scene(), turn, other_finger))

    def _scene(self) -> object:
        """It changes whenever other targets take the place of those that were there."""
        page = self.front.page
        answers = page.view.answers if isinstance(page, TurnPage) else ()
        return self.front, self.is_covered, [answer.key for answer in answers]

    def tapped(self, target: Any, action: TapAction, place: tuple[float, float]) -> None:
        self.last_tap, self._said = self._tap(target, place), ""
        self.do(action)
        self.refresh()
        self._last_scene = self._scene()

    def typed(self, text: str) -> None:
        self._touched_s = self.clock()
        self.do(lambda: self.front.recipe.typed(text))

    def do(self, action: TapAction) -> None:
        """Carry a deed out, and answer a refusal or a failure."""
        self.redraw()
        self._attempt(lambda: self._carry_out(action))

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except RuleError as error:
            self._carry_out(Say(str(error)))
        except StoreError as error:
            self._interrupt(notices.not_saved(error))
        except KioskError as error:
            self._interrupt(notices.for_the_host(str(error)))
        except Exception:
            _log.exception("A screen failed")
            self._close_from(0)
            self._interrupt(notices.screen_failed(self.kiosk.controller.state))

    def _interrupt(self, notice: Notice) -> None:
        if self.front.name is To.NOTICE:
            self._carry_out(Go.BACK)
        self._carry_out(Open(To.NOTICE, (notice, True)))
        self.redraw()

    def _carry_out(self, action: TapAction | None) -> None:
        match action:
            case None:
                pass
            case tuple():
                for part in action:
                    self._carry_out(part)
            case Open(name, arguments):
                self._stack.append(Opened(name, self._pages.recipe(name, *arguments)))
            case Go.BACK:
                self._close_from(len(self._stack) - 1)
            case Go.HOME:
                self._close_from(0)
            case Go.TRY_SOUND:
                self.kiosk.config.try_sound()
            case Go.SHUT_DOWN:
                self._shut_down()
            case Change(name, value):
                self.kiosk.config.change(name, value)
            case Say(words):
                self._said, self._said_until_s = words, self.clock() + SAID_S
                self.redraw()
            case _ if isinstance(action, commands.Command):
                self.kiosk.controller.send(action)
            case _ if callable(action):
                self._carry_out(action())

    def _close_from(self, depth: int) -> None:
        while len(self._stack) > max(0, depth):
            self._stack.pop().recipe.close()
            self.redraw()

    def _shut_down(self) -> None:
        # The kiosk has no right to switch the machine off. A unit that has watches for this file.
        if signal := os.environ.get("YARDZEE_POWEROFF"):
            Path(signal).touch()
            self._interrupt(notices.SHUTTING_DOWN)
        else:
            self.quit()

    def tick(self) -> None:
        """Call it every frame."""
        self._attempt(self._let_kiosk_work)
        idle_s, config = self.clock() - self._touched_s, self.kiosk.config
        if self._said and self.clock() > self._said_until_s:
            self._said = ""
            self.redraw()
        if config.alerts and self.front.name is not To.NOTICE:
            self._interrupt(notices.for_the_host(config.alerts.pop(0)))
        for opened in list(self._stack):  # those underneath too, or a notice would keep the host's menu open
            if opened.recipe.idle_s is not None and idle_s > opened.recipe.idle_s:
                self._stack.remove(opened)
                opened.recipe.close()
                self.redraw()
        if self.front.name is To.WINNERS and idle_s > RESULT_IDLE_S:
            self._touched_s = self.clock()
            self.do(commands.PutAway())
        self.refresh()
        if (scene := self._scene()) != self._last_scene:
            self._last_scene, self.last_tap = scene, Tap(self.clock(), None, None, "")

    def _let_kiosk_work(self) -> None:
        if self.kiosk.tick():
            self.redraw()

    def refresh(self) -> None:
        """Bring the screen up to date."""
        wanted = self.kiosk.config.settings.theme, tuple(self.size)
        if wanted != self._look:
            self._change_look(*wanted)
        for _ in range(2):  # a page that fails is replaced by a notice, which is then drawn
            if self._is_stale or self._heard:
                self._attempt(self._update)
        self._sign.recording = self.kiosk.config.recording
        page, controller = self.front.page, self.kiosk.controller
        if page and page.live:
            camera = page.live.camera = camera_view(controller.state)
            page.live.picture.preview = controller.preview
            page.live.picture.dice = controller.reading.dice if camera.shows_values else ()

    def _change_look(self, name: str, size: tuple[float, ...]) -> None:
        self.end_motion()
        self._show.end()
        self._look = name, size
        theme.fit(name, (size[0], size[1]))
        Window.clearcolor = rgba(theme.paper)  # far cheaper than a rectangle
        self._manager.clear_widgets()
        for opened in (*self._bases.values(), *self._stack):
            opened.page = None
        self._shown = None, len(self._stack)
        self.redraw()

    def _update(self) -> None:
        while self._heard:
            self._hear(self._heard.pop(0))
        self._is_stale, state = False, self.kiosk.controller.state
        stale = [depth for depth, opened in enumerate(self._stack) if not opened.recipe.needs(state)]
        self._close_from(min(stale, default=len(self._stack)))
        self._show.keep_only(state.moments)
        opened = self.front
        if opened.page is None:
            opened.page = opened.recipe.kind(
                name=f"{opened.name.name}-{id(opened)}", view=opened.recipe.view()
            )
            if opened.page.live:
                opened.page.live.picture.drag = opened.recipe.drag
        else:
            opened.page.view = opened.recipe.view()
        lesser = [
            moment for moment in state.moments if moment.kind not in (MomentKind.YARDZEE, MomentKind.WIN)
        ]
        opened.page.said, opened.page.cheer = (
            self._said,
            cheer_for(lesser[0], state.game) if lesser else None,
        )
        self._turn_to(opened, opened.page)

    def _turn_to(self, opened: Opened, page: Page) -> None:
        (last, depth), manager = self._shown, self._manager
        if opened is last:
            return
        if self.is_turning:
            manager.transition.stop()
        self._shown = opened, len(self._stack)
        way = self._ways["cut" if depth == len(self._stack) else "slide"]
        manager.transition = way
        way.direction = "left" if depth < len(self._stack) else "right"
        manager.switch_to(page)
        page.enter()

    def _hear(self, event: events.Event) -> None:
        controller, turn = self.kiosk.controller, self._bases[To.TURN].page
        state = controller.state
        match event:
            case events.Heard(Rest() as rest) if not rest.is_quiet:
                self._show.end()
                animation.finish()
            case events.Committed(_, actions) if state.history:
                if (
                    isinstance(actions[-1], Rolled)
                    and not state.game.is_computers_turn
                    and {opened.name for opened in self._stack} <= _ONLY_READ
                ):
                    self._close_from(0)
                reply = reply_to(actions[0], state.history)
                if reply:
                    self._carry_out(Say(reply))
                if isinstance(scored := actions[0], Scored) and isinstance(turn, TurnPage):
                    turn.fly(scored.fill.box, scored.fill.points + scored.fill.bonus, scored.player)
            case events.Hosted(before, action):
                self._carry_out(Say(reply_to_host(action, before, state.party)))
            case events.Earned(moment) if moment in state.moments:
                roll = state.game.turn.roll
                film = controller.snapshots.film_of(roll) if roll else ()
                self._show.play(moment, cheer_for(moment, state.game), film)
        self._carry_out(self.front.recipe.heard(event))
