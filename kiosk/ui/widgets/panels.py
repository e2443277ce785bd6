"""The plain parts of every page: coloured boxes, dice, badges, art and codes."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, Rectangle
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets import textures

_ON, _OFF = "#1f9a4d", "#70767c"  # a switch, in either theme
_STRIPE = 32  # in units


class Painted:
    """Gives a widget a rounded box behind it. Lengths are in units."""

    fill = StringProperty("")
    edge = StringProperty("")
    corner = NumericProperty(12)
    rim = NumericProperty(0)
    lip = NumericProperty(0)

    def __init__(self: Any, **properties: Any) -> None:
        super().__init__(**properties)  # type: ignore[misc]
        self._tint, self._slab = Color(), BorderImage()
        self.canvas.before.add(self._tint)
        self.canvas.before.add(self._slab)
        for name in ("fill", "edge", "corner", "rim", "lip", "pos", "size"):
            self.fbind(name, self._paint)
        self._paint()

    def _paint(self: Any, *_: object) -> None:
        if not self.fill:
            self._slab.size, self._slab.border = (0, 0), (0,) * 4
            return
        corner, lip = u(self.corner), u(self.lip)
        self._slab.texture = textures.slab(self.fill, self.edge, corner, u(self.rim), lip)
        self._slab.border = (min(corner + lip, self.width / 2, self.height / 2),) * 4
        self._slab.pos, self._slab.size = (
            (round(self.x), round(self.y)),
            (round(self.width), round(self.height)),
        )


class Panel(Painted, BoxLayout):
    """A row or column on a coloured box."""


class Deck(BoxLayout):
    """Shows one of its children, in the order in which they were added. The rest cost nothing to draw."""

    shown = NumericProperty(0)

    def __init__(self, **properties: Any) -> None:
        self._cards: list[Any] = []
        super().__init__(**properties)

    def add_widget(self, widget: Any, *_: object, **__: object) -> None:
        self._cards.append(widget)
        self.on_shown()

    def on_shown(self, *_: object) -> None:
        wanted = self._cards[int(self.shown) : int(self.shown) + 1]
        if self.children != wanted:
            self.clear_widgets()
            for card in wanted:
                super().add_widget(card)


class FittedTexture(Widget):
    """A texture that is made to fit the widget, and shown pixel for pixel."""

    depends_on: tuple[str, ...] = ()

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._tint, self._shape = Color(), Rectangle(size=(0, 0))
        self.canvas.add(self._tint)
        self.canvas.add(self._shape)
        self._redraw = Clock.create_trigger(self._draw, -1)
        for name in ("pos", "size", *self.depends_on):
            self.fbind(name, self._redraw)
        self._redraw()

    def texture(self) -> Any:
        raise NotImplementedError

    def size_of(self, texture: Any) -> tuple[int, int]:
        return texture.width, texture.height

    def _draw(self, *_: object) -> None:
        texture = self.texture() if min(self.size) >= 6 else None
        width, height = self.size_of(texture) if texture else (0, 0)
        self._shape.texture, self._shape.size = texture, (width, height)
        self._shape.pos = round(self.x + (self.width - width) / 2), round(self.y + (self.height - height) / 2)


class DiceRow(FittedTexture):
    values = ObjectProperty(())
    largest = NumericProperty(90)
    depends_on = ("values", "largest")

    def texture(self) -> Any:
        if not self.values:
            return None
        side = min(u(self.largest), self.height, self.width * 100 / textures.row_width(len(self.values), 100))
        return textures.dice(tuple(self.values), max(8, int(side)))


class BadgeMark(FittedTexture):
    badge = ObjectProperty(None, allownone=True)
    depends_on = ("badge",)

    def texture(self) -> Any:
        return textures.badge(self.badge, int(min(self.size))) if self.badge else None


class Art(FittedTexture):
    """`name` is "wordmark", "trophy" or that of a Phosphor icon, which is drawn in `colour` or in ink."""

    name = StringProperty("")
    colour = StringProperty("")
    depends_on = ("name", "colour")

    def texture(self) -> Any:
        width, height = map(int, self.size)
        self._tint.rgba = rgba(theme.white)
        if self.name == "wordmark":
            return textures.wordmark(width, height)
        if self.name == "trophy" and not self.colour:  # with a colour, it is the icon of that name
            return textures.trophy(min(width, height))
        self._tint.rgba = rgba(self.colour or theme.ink)
        return textures.icon(self.name, min(width, height)) if self.name else None


class IconRow(BoxLayout):
    """A few icons side by side, in the middle of their room."""

    icons = ObjectProperty(())
    colour = StringProperty("")

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.fbind("icons", self._fill)
        self.fbind("colour", self._fill)

    def _fill(self, *_: object) -> None:
        self.clear_widgets()
        self.add_widget(Widget(size_hint_x=0.001))
        for name in self.icons:
            self.add_widget(Art(name=name, colour=self.colour, size_hint_max_x=u(60)))
        self.add_widget(Widget(size_hint_x=0.001))


class SwitchMark(FittedTexture):
    is_on = BooleanProperty(False)
    depends_on = ("is_on",)

    def texture(self) -> Any:
        return textures.switch(self.is_on, u(30), _ON if self.is_on else _OFF)


class Awning(Widget):
    """The scalloped edge of a stall's roof, in the event's colour."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("pos", "size"):
            self.fbind(name, redraw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        self.canvas.add(Color())
        texture = textures.awning((theme.felt, theme.cream), u(_STRIPE), max(2, round(self.height)))
        for x in range(round(self.x), round(self.right), texture.width):
            part = texture.get_region(0, 0, min(texture.width, round(self.right) - x), texture.height)
            self.canvas.add(Rectangle(texture=part, pos=(x, round(self.y)), size=part.size))


class QrCode(FittedTexture):
    content = StringProperty("")
    depends_on = ("content",)

    def texture(self) -> Any:
        return textures.qr_code(self.content) if self.content else None

    def size_of(self, texture: Any) -> tuple[int, int]:
        side = max(1, int(min(self.size) / texture.width)) * texture.width  # whole pixels for each square
        return side, side
