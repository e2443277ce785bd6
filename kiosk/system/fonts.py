"""The fonts that come with Kivy, found without loading it."""

from importlib.util import find_spec
from pathlib import Path


def font_path(name: str) -> str:
    spec = find_spec("kivy")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "data" / "fonts" / f"{name}.ttf")
