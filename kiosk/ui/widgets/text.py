"""Text that wraps and shrinks to fit its widget. It has no markup, so a name is only ever text."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label
from kivy.graphics import Color, Rectangle
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from kiosk.system import text_shaping
from kiosk.system.fonts import font_path
from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets import textures

_SHRINKING = (1, 0.9, 0.8, 0.7, 0.62)  # text shrinks this far to fit before it is cut short
_LINE = 1.18  # of the font's size
_ALIGN = {"left": 0, "centre": 0.5, "right": 1}


_SIGNS = ("\u232b", "\u21e7", "\u2610", "\u2611")  # erase, shift and tick boxes


class Weight(StrEnum):
    REGULAR = "Regular"
    BOLD = "Bold"
    DISPLAY = "Display"


@dataclass(frozen=True)
class Fit:
    lines: tuple[str, ...]
    size_px: int
    is_cut: bool


def _font_file(text: str, weight: Weight) -> str | None:
    """The one font that Kivy can draw this text in, if there is one. Roboto has no ticks or arrows."""
    if text in _SIGNS:
        return _kivys_font("DejaVuSans")
    if weight is Weight.DISPLAY:
        return None  # Kivy spaces its letters unevenly
    return None if text_shaping.needs_system_fonts(text) else _kivys_font(f"Roboto-{weight}")


_kivys_font = lru_cache(font_path)


def _spaced(text: str, weight: Weight) -> str:
    """The display typeface's own space is so thin that short words run together."""
    return text.replace(" ", "\u2005") if weight is Weight.DISPLAY else text


def _shaping(weight: Weight) -> dict[str, bool]:
    return {"bold": weight is not Weight.REGULAR, "display": weight is Weight.DISPLAY}


@lru_cache(maxsize=96)
def _ruler(file: str, size_px: int) -> Any:
    return Label(font_name=file, font_size=size_px)


@lru_cache(maxsize=1024)
def width_of(text: str, size_px: int, weight: Weight) -> int:
    if file := _font_file(text, weight):
        return int(_ruler(file, size_px).get_extents(text)[0])
    return text_shaping.measure(_spaced(text, weight), size_px, **_shaping(weight))[0]


def _wrapped(text: str, size_px: int, weight: Weight, width: int) -> list[str]:
    if width_of(text, size_px, weight) <= width:
        return [text.lstrip()]
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and width_of(joined, size_px, weight) > width:
            lines.append(word)
        else:
            lines[-1] = joined
    return lines


def _shortened(line: str, size_px: int, weight: Weight, width: int) -> str:
    if width_of(line, size_px, weight) <= width:
        return line
    # The end is kept, as it may be all that tells two names apart.
    start, end = (line[:-3].rstrip(), line[-3:]) if line.endswith(")") else (line, "")
    while start and width_of(f"{start}…{end}", size_px, weight) > width:
        start = start[:-1]
    return f"{start}…{end}"


@lru_cache(maxsize=1024)
def fit(text: str, size_px: int, weight: Weight, width: int, height: int) -> Fit:
    """Wrap text into a box, shrinking it if need be."""
    for share in _SHRINKING:
        size = max(6, round(size_px * share))
        lines, most = _wrapped(text, size, weight, width), int(height / (size * _LINE) + 0.15)
        if len(lines) <= most and all(width_of(line, size, weight) <= width for line in lines):
            return Fit(tuple(lines), size, is_cut=False)
    kept = max(1, most) - 1
    lines = [*lines[:kept], " ".join(lines[kept:])]
    shown = tuple(_shortened(line, size, weight, width) for line in lines if line)
    return Fit(shown, size, is_cut=shown != tuple(filter(None, lines)))


@lru_cache(maxsize=320)
def line_texture(line: str, size_px: int, weight: Weight) -> Any:
    """White text, to be tinted."""
    file = _font_file(line, weight)
    if file is None:
        return textures.white(text_shaping.draw(_spaced(line, weight), size_px, **_shaping(weight)))
    label = Label(text=line, font_name=file, font_size=size_px)
    label.refresh()
    label.texture.bind()  # it is filled on first use, which must happen while the label lives
    return label.texture


class Text(Widget):
    """`font` is in units. With no colour it is the theme's ink."""

    text = StringProperty("")
    font = NumericProperty(19)
    colour = StringProperty("")
    bold = BooleanProperty(True)
    display = BooleanProperty(False)  # the display typeface, for titles, names and figures
    align = StringProperty("centre")

    def __init__(self, **properties: Any) -> None:
        self.is_cut, self.size_px = False, 0
        super().__init__(**properties)
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("text", "font", "colour", "bold", "display", "align", "pos", "size"):
            self.fbind(name, redraw)
        redraw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        self.is_cut = False
        if not self.text.strip() or self.width < 4:
            return
        weight = Weight.DISPLAY if self.display else Weight.BOLD if self.bold else Weight.REGULAR
        fitted = fit(self.text, u(self.font), weight, round(self.width), round(self.height))
        self.is_cut, self.size_px = fitted.is_cut, fitted.size_px
        self.canvas.add(Color(*rgba(self.colour or theme.ink)))
        for number, line in enumerate(fitted.lines):
            texture = line_texture(line, fitted.size_px, weight)
            x = self.x + (self.width - texture.width) * _ALIGN[self.align]
            y = (
                self.y
                + (self.height - texture.height) / 2
                + ((len(fitted.lines) - 1) / 2 - number) * fitted.size_px * _LINE
            )
            self.canvas.add(Rectangle(texture=texture, pos=(round(x), round(y)), size=texture.size))
