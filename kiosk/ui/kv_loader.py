"""Loads the `.kv` layouts, once every class that they name is known."""

from functools import cache
from importlib import import_module
from pathlib import Path

from kivy.lang import Builder

_UI = Path(__file__).parent


@cache
def load_layouts() -> None:
    for path in (*_UI.glob("widgets/*.py"), *_UI.glob("*/widgets.py")):
        import_module(f"kiosk.ui.{path.parent.name}.{path.stem}")
    for path in sorted(_UI.glob("*/*.kv"), reverse=True):
        Builder.load_string(path.read_text(encoding="utf-8"), filename=path.name)
