"""Our own typefaces, Kivy's, which are found without loading it, and the system's for other scripts."""

import json
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

PACKAGES = "fonts-noto-ui-core fonts-wqy-microhei libfribidi0"
SYSTEM, _OWN = Path("/usr/share/fonts"), Path(__file__).parent / "typefaces"
DISPLAY, ICONS = str(_OWN / "PaytoneOne.ttf"), str(_OWN / "Phosphor-Fill.ttf")


@lru_cache
def _icons() -> dict[str, str]:
    names: dict[str, str] = json.loads((_OWN / "Phosphor-names.json").read_bytes())
    return names


def icon(name: str) -> str:
    """The letter that shows this icon in the font `ICONS`."""
    return _icons()[name]


def font_path(name: str) -> str:
    spec = find_spec("kivy")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "data" / "fonts" / f"{name}.ttf")


@lru_cache
def in_order_of_choice(bold: bool, display: bool = False) -> tuple[str, ...]:
    """The files to look for a letter in, starting with the `display` typeface or with Roboto."""
    weight = "Bold" if bold else "Regular"

    def installed(*patterns: str) -> list[str]:
        return [str(file) for pattern in patterns for file in sorted(SYSTEM.rglob(pattern))]

    return (
        *[DISPLAY] * display,
        font_path(f"Roboto-{weight}"),
        *installed(f"NotoSans*UI-{weight}.ttf", f"NotoSansHebrew-{weight}.ttf"),
        str(_OWN / "NotoEmoji.ttf"),
        *installed("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"),
        font_path("DejaVuSans"),  # Hebrew, and symbols
        # Noto's is better, but 35 times the download, so it is used only where it is already there.
        *installed(f"NotoSansCJK-{weight}.ttc", "wqy-microhei.ttc"),
    )
