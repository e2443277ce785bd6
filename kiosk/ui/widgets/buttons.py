"""Everything that a finger can land on."""

from typing import Any

from kivy.clock import Clock
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from kiosk.ui.common.views import Button, Style
from kiosk.ui.debounce import still_means
from kiosk.ui.theme import FINGER, STALLS, mixed, theme, u
from kiosk.ui.widgets.panels import Art, BadgeMark, DiceRow, Painted, Panel, SwitchMark
from kiosk.ui.widgets.text import Text, Weight, width_of

LONG_PRESS_S = 1.5
_SLACK = 12  # in units: how far a finger may slide off before it lifts
_ICON_BESIDE_FROM = 118  # in units: a narrower button has its icon over its label
_DISPLAY_FROM = 22  # a font's size
_PRESSED = (0.82, 0.82, 0.82, 1)


class Target(Painted):
    """Makes a widget do its action when it is tapped. The nearest ancestor with `tapped` carries it out."""

    key = StringProperty("")
    action = ObjectProperty(None, allownone=True)
    long_action = ObjectProperty(None, allownone=True)
    repeats = BooleanProperty(False)
    _touch: Any = None
    _press: Any = None

    def _ui(self: Any) -> Any:
        widget = self.parent
        while widget is not None and not hasattr(widget, "tapped"):
            widget = None if widget.parent is widget else widget.parent
        return widget

    def on_touch_down(self: Any, touch: Any) -> bool:
        if super().on_touch_down(touch):  # type: ignore[misc]
            return True
        if self.action is None or not self.collide_point(*touch.pos):
            return False
        ui, place = self._ui(), self.to_window(*touch.pos)
        if ui and ui.admits(self, place):
            self._let_go()  # of any other finger, or a drop of water that will never lift
            touch.grab(self)
            self._touch, self._press, self._tint.rgba = touch, ui.press(self), _PRESSED
            if self.long_action:
                Clock.schedule_once(self._held_down, LONG_PRESS_S)
        return True

    def _let_go(self: Any) -> None:
        Clock.unschedule(self._held_down)
        self._touch, self._tint.rgba = None, (1, 1, 1, 1)

    def _held_down(self: Any, _: float) -> None:
        self._let_go()
        if ui := self._ui():
            ui.tapped(self, self.long_action, self.to_window(*self.center))

    def on_touch_up(self: Any, touch: Any) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))  # type: ignore[misc]
        touch.ungrab(self)
        if touch is not self._touch:
            return True
        ui, slack = self._ui(), u(_SLACK)
        self._let_go()
        is_on = (
            self.x - slack <= touch.x <= self.right + slack and self.y - slack <= touch.y <= self.top + slack
        )
        if is_on and ui and self.action is not None and still_means(self._press, ui.press(self)):
            ui.tapped(self, self.action, self.to_window(*touch.pos))
        return True


class TapPanel(Target, BoxLayout):
    """A row or column that is tapped as a whole."""


def _colours(button: Button, hue: str) -> tuple[str, str, str]:
    """The colours of a button's fill, edge and letters."""
    if button.action is None:
        return (
            ("#00000018", "", "#ffffff70")
            if button.style is Style.BAR
            else (theme.band, "", theme.soft + "b0")
        )
    if hue and button.style is Style.PLAIN:
        return mixed(theme.card, hue, 0.09), hue, theme.ink
    return {
        Style.PLAIN: (theme.card, theme.line, theme.ink),
        Style.MAIN: (theme.go, theme.go_lip, theme.on_go),
        Style.CHOSEN: (theme.pick, theme.pick_lip, theme.white),
        Style.TIP: (theme.lit, theme.lit_edge, theme.ink),
        Style.DANGER: (theme.card, theme.alarm, theme.alarm),
        Style.BAR: (theme.glass, "", theme.white),
    }[button.style]


class ButtonWidget(Target, Widget):
    """Shows a button. With a `hue` it is a ticket, whose stub holds its icon."""

    button = ObjectProperty(Button("", "", None))
    font = NumericProperty(20)
    hue = StringProperty("")

    def __init__(self, **properties: Any) -> None:
        self._parts: dict[str, Any] = {}
        self._unused: set[str] = set()
        super().__init__(**properties)
        arrange = Clock.create_trigger(self._arrange, -1)
        for name in ("button", "pos", "size", "font", "hue"):
            self.fbind(name, arrange)
        self.fbind("hue", self.on_button)
        self.on_button()
        arrange()

    def on_button(self, *_: object) -> None:
        button = self.button
        self.key, self.action, self.long_action, self.repeats = (
            button.key,
            button.action,
            button.long_action,
            button.repeats,
        )
        self.fill, self.edge, self._ink = _colours(button, self.hue)
        self.rim, self.lip = (1 if self.edge == theme.line else 2, 3) if self.edge else (0, 0)

    def _place(
        self, name: str, kind: type, box: tuple[float, float, float, float], /, **properties: Any
    ) -> None:
        if name not in self._parts:
            self._parts[name] = kind()
            self.add_widget(self._parts[name], len(self.children) if kind is Panel else 0)
        part, self._unused = self._parts[name], self._unused - {name}
        part.pos, part.size = box[:2], box[2:]
        for key, value in properties.items():
            setattr(part, key, value)

    def _arrange(self, *_: object) -> None:
        button, self._unused = self.button, set(self._parts)
        x, y = self.x + u(6), self.y + u(3 + self.lip)
        width, height = self.width - u(12), self.height - u(6 + self.lip)
        is_narrow, is_simple = self.width < u(_ICON_BESIDE_FROM), button.is_on is None and not button.note
        if button.icon and not button.label:
            self._place_icon((x, y, width, height), 32)
        elif button.icon and is_narrow and (button.style is Style.BAR or is_simple):
            self._place_icon((x, y + height * 0.4, width, height * 0.6), 34)
            label = self.x + u(2), y, self.width - u(4), height * 0.42
            self._place("caption", Text, label, text=button.label, font=14, colour=self._ink)
        else:
            self._arrange_in_a_row(x, y, width, height)
        for name in self._unused:
            self.remove_widget(self._parts.pop(name))

    def _place_icon(self, box: tuple[float, float, float, float], largest: int, colour: str = "") -> None:
        x, y, width, height = box
        side = min(width, height, u(largest))
        square = x + (width - side) / 2, y + (height - side) / 2, side, side
        self._place("icon", Art, square, name=self.button.icon, colour=colour or self._ink)

    def _place_icon_beside(self) -> tuple[float, float]:
        """Returns the widths that it takes from the left and the right. A lone label is centred with it."""
        y, height = self.y + u(self.lip), self.height - u(self.lip)
        if self.hue and self.button.action is not None:
            stub = self.x, y, min(u(68), self.width * 0.22), height
            ink = theme.card if self.button.style is Style.DANGER else theme.white
            self._place("stub", Panel, stub, fill=self.edge)
            self._place_icon((stub[0] + u(5), y, stub[2] - u(10), height), 44, ink)
            return stub[2] + u(3), 0
        side = min(u(self.font * 1.35), height - u(12))
        is_plain = self.fill == theme.card and self.button.style is Style.PLAIN
        button, spare = self.button, 0.0
        if not (self.hue or button.note or button.dice or button.badge) and button.is_on is None:
            words = width_of(button.label, u(self.font), Weight.DISPLAY if self._is_showy else Weight.BOLD)
            spare = max(0, self.width - side - words - u(28)) / 2
        self._place_icon((self.x + u(10) + spare, y, side, height), 52, theme.accent if is_plain else "")
        return side + u(7) + spare, spare

    def _arrange_in_a_row(self, x: float, y: float, width: float, height: float) -> None:
        button = self.button
        align = "left" if button.is_on is not None or (self.hue and button.icon) else "centre"
        if button.icon:
            left, right = self._place_icon_beside()
            x, width = x + left, width - left - right
        if button.is_on is not None:
            width -= u(58)
            self._place("switch", SwitchMark, (x + width, y, u(58), height), is_on=button.is_on)
            x, width = x + u(2), width - u(4)
        if button.badge:
            side = min(height, u(36))
            self._place("badge", BadgeMark, (x, y, side, height), badge=button.badge)
            x, width = x + side + u(4), width - side - u(4)
        if button.note:
            is_long = len(button.note) * u(7) > width and height >= u(64)
            line = u(32) if is_long else min(u(20), height * 0.45)
            spare = 0 if button.dice else max(0, height - line - u(self.font * 1.5)) / 2
            note = (x, y + spare, width, line)
            self._place(
                "note", Text, note, text=button.note, font=15, bold=False, colour=self._ink, align=align
            )
            y, height = y + spare + line, height - line - 2 * spare
        if button.dice:
            room = min(width * 0.66, len(button.dice) * min(height, u(46)) * 1.08) if button.label else width
            self._place(
                "dice",
                DiceRow,
                (x + width - room, y + u(2), room, height - u(4)),
                values=button.dice,
                largest=110,
            )
            width -= room + u(4)
        if button.label:
            look = {"font": self.font, "colour": self._ink, "align": align, "display": self._is_showy}
            self._place("label", Text, (x, y, width, height), text=button.label, **look)

    @property
    def _is_showy(self) -> bool:
        return bool(self.hue or self.font >= _DISPLAY_FROM or self.button.style is Style.MAIN)


class ButtonGrid(Widget):
    """Buttons in a grid. With no `columns` it picks those that give the largest cells of about `aspect`."""

    buttons = ObjectProperty(())
    columns = NumericProperty(0)
    aspect = NumericProperty(2.6)
    tallest = NumericProperty(110)
    gap = NumericProperty(6)
    font = NumericProperty(20)
    is_from_the_top = BooleanProperty(False)
    is_colourful = BooleanProperty(False)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        arrange = Clock.create_trigger(self._arrange, -1)
        for name in ("buttons", "columns", "pos", "size"):
            self.fbind(name, arrange)
        self.on_buttons()
        arrange()

    def on_buttons(self, *_: object) -> None:
        while len(self.children) > len(self.buttons):
            self.remove_widget(self.children[0])
        while len(self.children) < len(self.buttons):
            self.add_widget(ButtonWidget())
        for widget, button in zip(reversed(self.children), self.buttons, strict=True):
            widget.button = button

    def _cell(self, columns: int) -> tuple[float, float, int]:
        rows, gap = -(-len(self.buttons) // columns), u(self.gap)
        height = min(u(self.tallest), (self.height - gap * (rows - 1)) / rows)
        return (self.width - gap * (columns - 1)) / columns, height, rows

    def _merit(self, columns: int) -> tuple[bool, float]:
        width, height, _ = self._cell(columns)
        return min(width, height) >= u(FINGER) - 0.5, min(height, width / self.aspect)

    def _arrange(self, *_: object) -> None:
        if not self.buttons:
            return
        columns, gap = int(self.columns) or max(range(1, len(self.buttons) + 1), key=self._merit), u(self.gap)
        width, height, rows = self._cell(columns)
        top = self.top - (0 if self.is_from_the_top else (self.height - rows * height - (rows - 1) * gap) / 2)
        for number, widget in enumerate(reversed(self.children)):
            row, column = divmod(number, columns)
            widget.font, widget.size = self.font, (width, height)
            widget.hue = STALLS[number % len(STALLS)] if self.is_colourful else ""
            widget.pos = self.x + column * (width + gap), top - row * (height + gap) - height


class ButtonStrip(BoxLayout):
    """A few buttons in a row, each as wide as its words and dice need."""

    buttons = ObjectProperty(())
    wanted_width = NumericProperty(0)

    def on_buttons(self, *_: object) -> None:
        self.spacing = u(6)
        while len(self.children) > len(self.buttons):
            self.remove_widget(self.children[0])
        while len(self.children) < len(self.buttons):
            self.add_widget(ButtonWidget(font=19))
        widths = [
            min(120, max(84, 30 + 9 * len(button.label))) + 34 * len(button.dice) for button in self.buttons
        ]
        for widget, button, width in zip(reversed(self.children), self.buttons, widths, strict=True):
            widget.button, widget.size_hint_x = button, width
        self.wanted_width = u(sum(widths) + 6 * max(0, len(widths) - 1))
