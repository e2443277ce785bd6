"""Text that wraps and shrinks to fit its widget. It has no markup, so a name is only ever text."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label
from kivy.graphics import Color, Rectangle
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget
from PIL import Image

from kiosk.system import text_shaping
from kiosk.system.fonts import font_path
from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets import textures

_SHRINKING = (1, 0.9, 0.8, 0.7, 0.62)  # text shrinks this far to fit before it is cut short
_LINE = 1.18  # of the font's size
_ALIGN = {"left": 0, "centre": 0.5, "right": 1}


@dataclass(frozen=True)
class Fit:
    lines: tuple[str, ...]
    size_px: int
    is_cut: bool


def _face(text: str, bold: bool) -> str | None:
    """The font that comes with Kivy for this text, if one will do. Roboto has no ticks, stars or arrows."""
    if "\u2190" <= text[:1] <= "\u2bff" and all(letter <= "\u2bff" for letter in text) and len(text) < 6:
        return "DejaVuSans"
    return None if text_shaping.needs_system_fonts(text) else "Roboto-Bold" if bold else "Roboto-Regular"


@lru_cache(maxsize=64)
def _ruler(face: str, size_px: int) -> Any:
    return Label(font_name=font_path(face), font_size=size_px)


def _width(text: str, size_px: int, bold: bool) -> int:
    face = _face(text, bold)
    return int(
        _ruler(face, size_px).get_extents(text)[0]
        if face
        else text_shaping.measure(text, size_px, bold=bold)[0]
    )


def _wrapped(text: str, size_px: int, bold: bool, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and _width(joined, size_px, bold) > width:
            lines.append(word)
        else:
            lines[-1] = joined
    return lines


def _shortened(line: str, size_px: int, bold: bool, width: int) -> str:
    if _width(line, size_px, bold) <= width:
        return line
    # The end is kept, as it may be all that tells two names apart.
    start, end = (line[:-3].rstrip(), line[-3:]) if line.endswith(")") else (line, "")
    while start and _width(f"{start}…{end}", size_px, bold) > width:
        start = start[:-1]
    return f"{start}…{end}"


@lru_cache(maxsize=1024)
def fit(text: str, size_px: int, bold: bool, width: int, height: int) -> Fit:
    """Wrap text into a box, shrinking it if need be."""
    for share in _SHRINKING:
        size = max(6, round(size_px * share))
        lines, most = _wrapped(text, size, bold, width), int(height / (size * _LINE) + 0.15)
        if len(lines) <= most and all(_width(line, size, bold) <= width for line in lines):
            return Fit(tuple(lines), size, is_cut=False)
    kept = max(1, most) - 1
    lines = [*lines[:kept], " ".join(lines[kept:])]
    shown = tuple(_shortened(line, size, bold, width) for line in lines if line)
    return Fit(shown, size, is_cut=shown != tuple(filter(None, lines)))


@lru_cache(maxsize=320)
def line_texture(line: str, size_px: int, bold: bool) -> Any:
    """White text, to be tinted."""
    face = _face(line, bold)
    if face is None:
        alpha = text_shaping.draw(line, size_px, bold=bold)
        image = Image.new("RGBA", alpha.size, "white")
        image.putalpha(alpha)
        return textures.texture_of(image)
    label = Label(text=line, font_name=font_path(face), font_size=size_px)
    label.refresh()
    label.texture.bind()  # it is filled on first use, which must happen while the label lives
    return label.texture


class Text(Widget):
    """`font` is in units. With no colour it is the theme's ink."""

    text = StringProperty("")
    font = NumericProperty(19)
    colour = StringProperty("")
    bold = BooleanProperty(True)
    align = StringProperty("centre")

    def __init__(self, **properties: Any) -> None:
        self.is_cut, self.size_px = False, 0
        super().__init__(**properties)
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("text", "font", "colour", "bold", "align", "pos", "size"):
            self.fbind(name, redraw)
        redraw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        self.is_cut = False
        if not self.text.strip() or self.width < 4:
            return
        fitted = fit(self.text, u(self.font), self.bold, round(self.width), round(self.height))
        self.is_cut, self.size_px = fitted.is_cut, fitted.size_px
        self.canvas.add(Color(*rgba(self.colour or theme.ink)))
        for number, line in enumerate(fitted.lines):
            texture = line_texture(line, fitted.size_px, self.bold)
            x = self.x + (self.width - texture.width) * _ALIGN[self.align]
            y = (
                self.y
                + (self.height - texture.height) / 2
                + ((len(fitted.lines) - 1) / 2 - number) * fitted.size_px * _LINE
            )
            self.canvas.add(Rectangle(texture=texture, pos=(round(x), round(y)), size=texture.size))
