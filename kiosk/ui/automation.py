"""Reads the screen and taps it as a finger would. The demo's guest, the tour and the tests all use it."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder
from kivy.uix.scrollview import ScrollView

from kiosk.ui.navigator import Navigator
from kiosk.ui.widgets.buttons import Target
from kiosk.ui.widgets.text import Text

_touches = count()

Bounds = tuple[float, float, float, float]  # left, bottom, right and top, in the window's pixels


class _Finger(MotionEvent):
    def depack(self, place: tuple[float, float]) -> None:
        self.sx, self.sy = place[0] / Window.width, place[1] / Window.height
        self.profile = ["pos"]
        super().depack(place)


def lay_out() -> None:
    """Do the work that Kivy would do before the next frame."""
    Builder.sync()
    Clock.tick_draw()
    Builder.sync()


def bounds(widget: Any) -> Bounds:
    left, bottom = widget.to_window(*widget.pos)
    return left, bottom, left + widget.width, bottom + widget.height


def middle(widget: Any) -> tuple[float, float]:
    left, bottom, right, top = bounds(widget)
    return (left + right) / 2, (bottom + top) / 2


def _in_sight(widget: Any, window: Bounds | None = None) -> Iterator[Any]:
    """Leaves out what is faded away, or scrolled partly or wholly out of its list."""
    if not widget.opacity:
        return
    left, bottom, right, top = bounds(widget)
    if window is None or min(left - window[0], bottom - window[1], window[2] - right, window[3] - top) > -1:
        yield widget
    for child in widget.children:
        yield from _in_sight(child, bounds(widget) if isinstance(widget, ScrollView) else window)


def _shown(ui: Navigator) -> Iterator[Any]:
    shown = ui.show or ui.front.screen
    return _in_sight(shown) if shown else iter(())


def targets(ui: Navigator) -> dict[str, Any]:
    """Everything that can be tapped now, by its key."""
    return {
        widget.key: widget
        for widget in _shown(ui)
        if isinstance(widget, Target) and widget.action is not None
    }


def texts(ui: Navigator) -> list[Any]:
    return [widget for widget in _shown(ui) if isinstance(widget, Text) and widget.text.strip()]


def written(ui: Navigator) -> list[str]:
    return [text.text for text in texts(ui)]


def land(place: tuple[float, float]) -> MotionEvent:
    """Put a finger on a place in the window."""
    finger = _Finger("probe", next(_touches), place, is_touch=True, type_id="touch")
    EventLoop.post_dispatch_input("begin", finger)
    return finger


def lift(finger: MotionEvent) -> None:
    EventLoop.post_dispatch_input("end", finger)
    lay_out()


def touch(place: tuple[float, float]) -> None:
    lift(land(place))


def tap(ui: Navigator, key: str) -> None:
    """Tap a target as someone would who has not just tapped something else."""
    ui.end_motion()
    lay_out()
    ui.last_tap = None
    touch(middle(targets(ui)[key]))
