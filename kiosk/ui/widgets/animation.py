"""Animations that nothing waits for: a tap or a throw ends them all at once."""

from typing import Any

from kivy.animation import Animation

_running: dict[tuple[Any, str], tuple[Any, float]] = {}


def move(
    widget: Any, name: str, to: float, seconds: float, easing: str = "out_quad", *, start: float | None = None
) -> None:
    """Take one number of a widget to a new value."""
    key = widget, name
    if key in _running:
        _running.pop(key)[0].cancel(widget)
    if start is not None:
        setattr(widget, name, start)
    if getattr(widget, name) != to:
        animation = Animation(duration=seconds, transition=easing, **{name: to})
        animation.bind(on_complete=lambda *_: _running.pop(key, None))
        _running[key] = animation, to
        animation.start(widget)


def finish() -> None:
    while _running:
        (widget, name), (animation, to) = _running.popitem()
        animation.cancel(widget)
        setattr(widget, name, to)


def is_moving() -> bool:
    return bool(_running)
