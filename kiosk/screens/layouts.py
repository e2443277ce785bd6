"""Loads the `.kv` layouts, once every class that they name is known."""

from functools import cache
from importlib import import_module
from importlib.resources import files

from kivy.lang import Builder

_WIDGETS = (
    "buttons",
    "ending",
    "lists",
    "live",
    "page",
    "panels",
    "proving",
    "scorecard",
    "show",
    "text",
    "turn",
)


@cache
def load_layouts() -> None:
    for name in _WIDGETS:
        import_module(f"kiosk.screens.{name}")
    for name in ("parts", "pages", "proving", "turn"):
        Builder.load_string(
            (files("kiosk.screens") / "kv" / f"{name}.kv").read_text(encoding="utf-8"), filename=f"{name}.kv"
        )
