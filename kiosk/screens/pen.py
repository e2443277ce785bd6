"""Draws shapes, text, dice and buttons, and notes where a finger may land."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from kivy.graphics import BorderImage, Color, InstructionGroup, Line, Rectangle
from kivy.utils import get_color_from_hex

from kiosk.screens import textures
from kiosk.screens.layout import SHORT_SIDE, Rect
from kiosk.screens.navigator import Act
from kiosk.screens.theme import Theme
from vision.arrays import Point
from vision.faces import PIP_PLACES

Align = Literal["left", "centre", "right"]
Style = Literal["plain", "go", "gold", "bar", "danger"]
_rgba = lru_cache(get_color_from_hex)


@dataclass(frozen=True)
class Target:
    rect: Rect
    act: Act | None = None
    long_act: Act | None = None
    drag: Callable[[float, float], None] | None = None


@dataclass
class Layer:
    """A part of a page that is drawn again by itself, whenever `version` gives something new."""

    draw: Callable[["Pen"], None]
    version: Callable[[], object]
    group: Any = field(default_factory=InstructionGroup)
    drawn: object = field(default_factory=object)


class Pen:
    def __init__(self, canvas: Any, size_px: Sequence[float], theme: Theme) -> None:
        self._canvas, self._height_px, self.theme = canvas, size_px[1], theme
        self._size_px = size_px
        # A window that is nearly square gets smaller units, so that the long side is never short.
        self.zoom = min(min(size_px) / SHORT_SIDE, max(size_px) / 800)
        self.is_wide = size_px[0] >= size_px[1]
        self.targets: dict[str, Target] = {}
        self.layers: list[Layer] = []
        self.written: list[str] = []
        self.cut_short: list[str] = []

    @property
    def page(self) -> Rect:
        return Rect(0, 0, self._size_px[0] / self.zoom, self._size_px[1] / self.zoom)

    def _pixels(self, rect: Rect) -> dict[str, tuple[int, int]]:
        left, right = round(rect.x * self.zoom), round((rect.x + rect.w) * self.zoom)
        top, bottom = round(rect.y * self.zoom), round((rect.y + rect.h) * self.zoom)
        return {"pos": (left, round(self._height_px) - bottom), "size": (right - left, bottom - top)}

    def _add(self, colour: str, shape: Any) -> None:
        self._canvas.add(Color(*_rgba(colour)))
        self._canvas.add(shape)

    def layer(self, draw: Callable[["Pen"], None], version: Callable[[], object]) -> None:
        self.layers.append(Layer(draw, version))
        self._canvas.add(self.layers[-1].group)

    def refresh_layers(self) -> None:
        for layer in self.layers:
            if (version := layer.version()) != layer.drawn:
                layer.drawn = version
                layer.group.clear()
                layer.draw(Pen(layer.group, self._size_px, self.theme))

    def picture(self, rect: Rect, texture: Any, colour: str = "#ffffff") -> None:
        self._add(colour, Rectangle(texture=texture, **self._pixels(rect)))

    def box(
        self, rect: Rect, colour: str, radius: float = 10, edge: str | None = None, thickness: float = 2
    ) -> None:
        if edge:
            self.box(rect, edge, radius)
            rect, radius = rect.inset(thickness), radius - thickness
        place = self._pixels(rect)
        corner = min(round(radius * self.zoom), min(place["size"]) // 2)
        if corner < 2:
            self._add(colour, Rectangle(**place))
        else:
            self._add(
                colour, BorderImage(texture=textures.disc(2 * corner + 1), border=(corner,) * 4, **place)
            )

    def raised(
        self, rect: Rect, colour: str, radius: float = 10, edge: str | None = None, thickness: float = 2
    ) -> None:
        showing = min(rect.h, 2 * radius + 3)  # the rest of the shadow would be painted over
        self.box(Rect(rect.x, rect.y + rect.h + 2.5 - showing, rect.w, showing), "#00000030", radius)
        self.box(rect, colour, radius, edge, thickness)

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        side = 2 * max(1, round(radius * self.zoom)) if radius > 4 else max(2, round(2 * radius * self.zoom))
        corner = round(x * self.zoom) - side // 2, round(self._height_px - y * self.zoom) - side // 2
        self._add(colour, Rectangle(texture=textures.disc(side), pos=corner, size=(side, side)))

    def line(self, points: Sequence[Point], colour: str, width: float = 2, *, closed: bool = False) -> None:
        flat = [part for x, y in points for part in (x * self.zoom, self._height_px - y * self.zoom)]
        self._add(
            colour,
            Line(points=flat, width=max(1, width * self.zoom / 2), close=closed, joint="bevel", cap="none"),
        )

    def text(
        self,
        rect: Rect,
        text: str,
        size: float = 18,
        colour: str | None = None,
        align: Align = "centre",
        *,
        bold: bool = True,
    ) -> None:
        if not text:
            return
        # Roboto has no ticks, stars or arrows.
        face = (
            "DejaVuSans" if "\u2190" <= text[0] <= "\u2bff" else "Roboto-Bold" if bold else "Roboto-Regular"
        )
        (left, bottom), (width, height) = self._pixels(rect).values()
        fit = textures.fit(text, face, round(size * self.zoom), width, height)
        self.written.append(text)
        if fit.is_cut:
            self.cut_short.append(text)
        for number, line in enumerate(fit.lines):
            texture = textures.lettering(line, face, fit.size_px)
            x = left + (width - texture.width) * {"left": 0, "centre": 0.5, "right": 1}[align]
            y = (
                bottom
                + height / 2
                + ((len(fit.lines) - 1) / 2 - number) * fit.size_px * 1.18
                - texture.height / 2
            )
            self._add(
                colour or self.theme.ink,
                Rectangle(texture=texture, pos=(round(x), round(y)), size=texture.size),
            )

    def die(self, rect: Rect, value: int | None, *, ring: str | None = None) -> None:
        """A face, or for None the place where one will be."""
        face, theme = rect.fitted(), self.theme
        radius, rim = face.w * 0.19, max(1.2, face.w * 0.025)
        if value is None:
            self.box(face, theme.band, radius, ring or theme.line, rim * (2 if ring else 1))
            return
        if face.w > 40:
            self.box(face.moved(0, face.w * 0.045), ring or theme.wood_edge, radius)
        self.box(face, theme.wood, radius, ring or theme.wood_edge, rim * (2.6 if ring else 1))
        x, y = face.centre
        for across, down in PIP_PLACES[value]:
            self.dot(x - across * face.w * 0.24, y + down * face.w * 0.24, face.w * 0.095, theme.pip)

    def dice(self, rect: Rect, values: Sequence[int], largest: float = 48) -> None:
        side = min(largest, rect.h, rect.w / max(1, len(values)) - 3)
        for cell, value in zip(
            rect.centred((side + 3) * len(values) - 3, side).grid(len(values) or 1, gap=3),
            values,
            strict=False,
        ):
            self.die(cell, value)

    def target(self, key: str, rect: Rect, act: Act | None, long_act: Act | None = None) -> None:
        self.targets[key] = Target(rect, act, long_act)

    def button(
        self,
        key: str,
        rect: Rect,
        label: str,
        act: Act | None,
        style: Style = "plain",
        size: float = 19,
        *,
        icon: str = "",
        note: str = "",
    ) -> None:
        """With no `act`, it is shown as unavailable. An icon goes above the label, and a note below."""
        theme = self.theme
        fill, ink, edge = {
            "plain": (theme.card, theme.ink, theme.line),
            "danger": (theme.card, theme.alarm, theme.alarm),
            "go": (theme.go, theme.on_go, None),
            "gold": (theme.gold, theme.on_gold, None),
            "bar": (theme.bar_button, theme.on_bar, None),
        }[style]
        if act is None:
            fill, ink = ("#ffffff10", "#ffffff60") if style == "bar" else (theme.band, theme.soft + "a0")
            self.box(rect, fill)
        else:
            self.raised(rect, fill, edge=edge, thickness=1.5)
            self.target(key, rect, act)
        inside = rect.inset(6, 3)
        if icon:
            self.text(inside.top(inside.h * 0.58, 0), icon, 23, ink)
            inside, size = inside.inset(-4, 0), 13
        if note:
            inside = inside.centred(inside.w, min(inside.h, size * 2.4))
            self.text(inside.bottom(inside.h * 0.42, 0).moved(0, -2), note, 15, ink, bold=False)
        self.text(inside, label, size, ink)

    def qr(self, rect: Rect, content: str) -> None:
        square, texture = rect.fitted(), textures.qr_code(content)
        self.box(square, "#ffffff", 8)
        side = int(square.w * self.zoom / (texture.width + 5)) * texture.width / self.zoom
        self.picture(square.centred(side, side), texture, "#000000")
