"""The one Kivy widget: it draws the page and turns touches into taps."""

import time
from math import dist
from typing import Any

from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup
from kivy.uix.widget import Widget

from kiosk.control.controller import DOUBLE_TAP_S
from kiosk.screens.layout import FINGER
from kiosk.screens.pen import Pen, Target
from kiosk.screens.theme import THEMES
from kiosk.screens.ui import Ui
from vision.arrays import Point

LONG_PRESS_S = 1.5


class Surface(Widget):
    def __init__(self, ui: Ui) -> None:
        super().__init__()
        self.ui = ui
        self._page, self._press = InstructionGroup(), InstructionGroup()
        for part in (self._page, self._press, Color()):
            self.canvas.add(part)
        self._drawn: object = None
        self._down: tuple[object, str, Target, float] | None = None
        self._scored: tuple[Point, float] = (0, 0), 0
        self.pen = self._new_pen()

    def _new_pen(self) -> Pen:
        self._page.clear()
        pen = Pen(self._page, tuple(self.size), THEMES[self.ui.kiosk.desk.settings.theme])
        Window.clearcolor = pen.theme.paper  # far cheaper than a rectangle
        return pen

    def refresh(self) -> None:
        if self._down and self._down[2].long_act and time.monotonic() - self._down[3] > LONG_PRESS_S:
            act, self._down = self._down[2].long_act, None
            self._press.clear()
            self.ui.tapped(act)
        if self.ui.is_stale or tuple(self.size) != self._drawn:
            self._drawn, self.ui.is_stale = tuple(self.size), False
            self.pen = self.ui.draw(self._new_pen)
        self.pen.refresh_layers()

    def _place(self, touch: Any) -> Point:
        return touch.x / self.pen.zoom, (self.height - touch.y) / self.pen.zoom

    def on_touch_down(self, touch: Any) -> bool:
        place, now = self._place(touch), time.monotonic()
        # The second half of a double tap must not land on whatever took the box's place.
        echo = now - self._scored[1] < DOUBLE_TAP_S and dist(place, self._scored[0]) < FINGER / 2
        if echo or getattr(touch, "button", None) not in (None, "left"):
            return True
        self._scored = place, 0
        for key, target in reversed(self.pen.targets.items()):
            if target.rect.holds(*place):
                self._down = touch.uid, key, target, now
                self._press.clear()
                if not target.drag:
                    Pen(self._press, tuple(self.size), self.pen.theme).box(target.rect, "#80808050")
                break
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if self._down and self._down[0] == touch.uid and (drag := self._down[2].drag):
            self.ui.tapped(lambda: drag(*self._place(touch)))
        return True

    def _boxes_filled(self) -> int:
        situation = self.ui.kiosk.controller.situation
        return len(situation.game.played) if situation.history else 0

    def on_touch_up(self, touch: Any) -> bool:
        if self._down is None or self._down[0] != touch.uid:
            return True
        key, self._down, place = self._down[1], None, self._place(touch)
        self._press.clear()
        # The page may have changed under the finger, so the same target must still be there.
        target = self.pen.targets.get(key)
        if target and target.act and target.rect.inset(-12).holds(*place):
            filled = self._boxes_filled()
            self.ui.tapped(target.act)
            if key.startswith("box:") and self._boxes_filled() > filled:
                self._scored = place, time.monotonic()
            self.refresh()
        return True
