"""The root widget. It draws the page in front, passes taps on to the page stack, and plays celebrations."""

import time
from collections.abc import Callable
from typing import Any

from kivy.core.window import Window
from kivy.factory import Factory
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.screenmanager import NoTransition, ScreenManager, SlideTransition

from kiosk.game.actions import Scored, Stage
from kiosk.game.feats import MomentKind
from kiosk.language.catalogue import current_language
from kiosk.presentation.baskets import colour_of_kiosk
from kiosk.presentation.cheers import cheer_for
from kiosk.session import commands, events
from kiosk.ui.common import dialogs
from kiosk.ui.common.camera_status import camera_view
from kiosk.ui.common.page import Go, Open, Say, TapAction, Type
from kiosk.ui.debounce import Press, Tap, is_accident
from kiosk.ui.kv_loader import load_layouts
from kiosk.ui.lobby.beat_the_best import BeatTheBestView
from kiosk.ui.lobby.welcome import WelcomePage
from kiosk.ui.page_stack import Kiosk, OpenPage, PageStack
from kiosk.ui.theme import rgba, theme
from kiosk.ui.turn.turn import TurnView
from kiosk.ui.widgets import animation
from kiosk.ui.widgets.celebrations import CelebrationLayer, Show
from kiosk.ui.widgets.recording_sign import RecordingSign
from vision.events import Rest

SAID_S = 2.5
RESULT_IDLE_S = 300  # after this long, the podium gives way to the idle screen
_SLIDE_S = 0.14
_SHOWN_IN_FULL = (MomentKind.YARDZEE, MomentKind.WIN)  # other moments get a ribbon on the page


class Navigator(FloatLayout):
    def __init__(
        self, kiosk: Kiosk, quit_kiosk: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        load_layouts()
        super().__init__()
        self.kiosk, self.quit, self.clock = kiosk, quit_kiosk, clock
        self.last_tap: Tap | None = None
        self._pages = PageStack(kiosk, self._obey)
        self._shown: OpenPage | None = None
        self._shown_depth = 0
        self._heard: list[events.Event] = []
        self._said, self._said_until_s, self._touched_s = "", 0.0, clock()
        self._built_for: object = None
        self._last_scene: object = None
        self._manager, self._celebrations, self._sign = ScreenManager(), CelebrationLayer(), RecordingSign()
        self._cut, self._slide = NoTransition(), SlideTransition(duration=_SLIDE_S)
        for layer in (self._manager, self._celebrations, self._sign):
            self.add_widget(layer)
        kiosk.controller.subscribe(self._heard.append)
        if kiosk.config.is_first_start:
            self.do(Open(WelcomePage()))

    @property
    def front(self) -> OpenPage:
        return self._pages.front

    @property
    def is_turning(self) -> bool:
        """Whether one page is sliding over another."""
        return bool(self._manager.transition.is_active)

    @property
    def is_lively(self) -> bool:
        return animation.is_moving() or self.is_turning or self.clock() - self._touched_s < 1

    @property
    def is_covered(self) -> bool:
        """Whether a celebration has the whole screen."""
        return self.show is not None

    @property
    def show(self) -> Show | None:
        return self._celebrations.show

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
        in_units = place[0] / theme.unit, place[1] / theme.unit
        return Tap(self.clock(), in_units, self.front, target.key, target.repeats)

    def admits(self, target: Any, place: tuple[float, float]) -> bool:
        """Whether a finger that lands on a target means to."""
        return not is_accident(self._tap(target, place), self.last_tap)

    def press(self, target: Any) -> Press:
        """What a finger on a target would do now. Except on keys, only the first finger to lift counts."""
        state, other_finger = self.kiosk.controller.state, None if target.repeats else self.last_tap
        turn = (state.game.current, state.game.turn.rolls) if state.history else None
        return Press(self.clock(), (target.key, self._scene(), turn, other_finger))

    def _scene(self) -> object:
        """A value that changes whenever other targets take the place of those that were there."""
        front = self.front
        view = front.screen.view if front.screen else None
        return (
            front,
            self.is_covered,
            view.arrangement if isinstance(view, TurnView | BeatTheBestView) else None,
        )

    def tapped(self, target: Any, action: TapAction, place: tuple[float, float]) -> None:
        self.last_tap, self._said = self._tap(target, place), ""
        self.do(action)
        self.refresh()
        self._last_scene = self._scene()

    def typed(self, text: str) -> None:
        self._touched_s = self.clock()
        self.do(Type(text))

    def do(self, action: TapAction | None) -> None:
        self._pages.do(action)

    def _obey(self, action: Say | Go) -> None:
        match action:
            case Say(words):
                self._said, self._said_until_s = words, self.clock() + SAID_S
            case Go.PAST_CELEBRATION:
                self._celebrations.end()
            case Go.QUIT:
                self.quit()

    def tick(self) -> None:
        """Call it every frame."""
        pages, alerts = self._pages, self.kiosk.config.alerts
        pages.attempt(self._let_kiosk_work)
        if self._said and self.clock() > self._said_until_s:
            self._said, pages.is_stale = "", True
        if alerts and not isinstance(self.front.page, dialogs.NoticePage):
            pages.interrupt(dialogs.for_the_host(alerts.pop(0)))
        idle_s = self.clock() - self._touched_s
        pages.close_idle(idle_s)
        if self.front is pages.podium and idle_s > RESULT_IDLE_S:
            self._touched_s = self.clock()
            self.do(commands.PutAway())
        self.refresh()
        if (scene := self._scene()) != self._last_scene:
            self._last_scene, self.last_tap = scene, Tap(self.clock(), None, None, "")

    def _let_kiosk_work(self) -> None:
        if self.kiosk.tick():
            self._pages.is_stale = True

    def refresh(self) -> None:
        """Bring the screen up to date."""
        config, controller = self.kiosk.config, self.kiosk.controller
        if self._look() != self._built_for:
            self._rebuild()
        for _ in range(2):  # a page that fails is replaced by a notice, which is then drawn
            if self._pages.is_stale or self._heard:
                self._pages.attempt(self._draw_front)
        self._celebrations.end_if_over(controller.state.moments, self.clock())
        self._sign.recording = config.recording
        if (screen := self.front.screen) and screen.live:
            camera = screen.live.camera = camera_view(controller.state)
            screen.live.picture.show(
                controller.preview, controller.reading.dice if camera.shows_values else ()
            )

    def _look(self) -> object:
        """All that widgets are made for, and cannot follow once they are made."""
        colour = colour_of_kiosk(self.kiosk.controller.state)
        return self.kiosk.config.settings.theme, colour, current_language(), tuple(self.size)

    def _rebuild(self) -> None:
        """Drop every page's widgets, so that they are made again."""
        pages, name = self._pages, self.kiosk.config.settings.theme
        self.end_motion()
        self._celebrations.end()
        self._built_for = self._look()
        theme.fit(name, (self.width, self.height), colour_of_kiosk(self.kiosk.controller.state))
        Window.clearcolor = rgba(theme.paper)  # far cheaper than a rectangle
        self._manager.clear_widgets()
        for opened in (pages.home, pages.turn, pages.podium, *pages.side_pages):
            opened.screen = None
        self._shown, self._shown_depth, pages.is_stale = None, len(pages.side_pages), True

    def _draw_front(self) -> None:
        while self._heard:
            event = self._heard.pop(0)
            self._animate(event)
            self._pages.hear(event)
        context = self._pages.context()
        self._pages.close_outdated(context)
        self._pages.is_stale = False
        opened, view = self.front, self.front.page.view(context)
        if opened.screen is None:
            opened.screen = Factory.get(view.layout)(name=f"{view.layout}-{id(opened)}", view=view)
            if opened.screen.live:
                opened.screen.live.picture.drag = lambda handle, to: self.do(opened.page.on_drag(handle, to))
        lesser = [moment for moment in context.state.moments if moment.kind not in _SHOWN_IN_FULL]
        opened.screen.view, opened.screen.said = view, self._said
        opened.screen.cheer = cheer_for(lesser[0], context.state.game) if lesser else None
        if opened is not self._shown:
            self._switch_to(opened)

    def _switch_to(self, opened: OpenPage) -> None:
        manager, depth = self._manager, len(self._pages.side_pages)
        if self.is_turning:
            manager.transition.stop()
        manager.transition = self._cut if depth == self._shown_depth else self._slide
        manager.transition.direction = "left" if depth > self._shown_depth else "right"
        self._shown, self._shown_depth = opened, depth
        manager.switch_to(opened.screen)
        opened.screen.enter()

    def _animate(self, event: events.Event) -> None:
        state, turn_screen = self.kiosk.controller.state, self._pages.turn.screen
        match event:
            case events.Heard(Rest() as rest) if not rest.is_quiet:
                self._celebrations.end()
                animation.finish()
            case events.Committed(before=None, after=game) if game.stage is Stage.FINAL:
                self._celebrations.present_finalists(game, self.clock())
            case events.Committed(actions=(first, *_)):
                self._celebrations.end_entrance()
                if isinstance(first, Scored) and turn_screen:
                    turn_screen.fly(first.fill.box, first.fill.points + first.fill.bonus, first.player)
            case events.Earned(moment) if moment in state.moments:
                roll = state.game.turn.roll
                frames = self.kiosk.controller.snapshots.frames_of_throw(roll) if roll else ()
                self._celebrations.play(moment, state.game, self.kiosk.config.settings.event, frames)
