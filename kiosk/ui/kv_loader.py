"""Loads every `.kv` layout in the folders beside this file. Each imports the widgets that it needs."""

from functools import cache
from pathlib import Path

from kivy.lang import Builder


@cache
def load_layouts() -> None:
    folder = Path(__file__).parent
    shared = folder / "widgets/widgets.kv"  # the other layouts use its imports
    for path in dict.fromkeys([shared, *sorted(folder.glob("*/*.kv"))]):
        Builder.load_string(path.read_text(encoding="utf-8"), filename=path.name)
