"""The podium, and the chart of how the game went."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Line, Rectangle
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets import animation, textures
from kiosk.ui.widgets.screens import PageScreen

_RISE_S = 0.9


class Plinth(BoxLayout):
    finisher = ObjectProperty(None, rebind=True)
    risen = NumericProperty(1)
    is_by_a_trophy = BooleanProperty(
        False
    )  # which leaves the first plinth less room, so the others are lower


class Podium(BoxLayout):
    """The winner stands in the middle."""

    finishers = ObjectProperty(())

    def on_finishers(self, *_: object) -> None:
        self.clear_widgets()
        first, others = self.finishers[:1], self.finishers[1:]
        for finisher in (*others[:1], *first, *others[1:]):
            self.add_widget(Plinth(finisher=finisher, is_by_a_trophy=first[0].has_trophy))


class PodiumScreen(PageScreen):
    def enter(self) -> None:
        for plinth in self.ids.podium.children:
            animation.move(
                plinth, "risen", 1, _RISE_S + 0.25 * (3 - plinth.finisher.place), "out_back", start=0
            )


class Chart(Widget):
    """A line for each player, which ends in their badge."""

    lines = ObjectProperty(())

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("lines", "pos", "size"):
            self.fbind(name, redraw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        side = u(24)
        width, height, base = self.width - side, self.height - side, self.y + side / 2
        self.canvas.add(Color(*rgba(theme.line)))
        for share in (0, 0.5, 1) if self.lines else ():
            self.canvas.add(Rectangle(pos=(self.x, round(base + share * height)), size=(width, 1)))
        for badge, chances in self.lines:
            points = [
                (self.x + width * turn / (len(chances) - 1), base + height * chance)
                for turn, chance in enumerate(chances)
            ]
            self.canvas.add(Color(*rgba(badge.colour)))
            self.canvas.add(
                Line(points=[each for point in points for each in point], width=max(1, u(1.5)), joint="bevel")
            )
        self.canvas.add(Color())
        for badge, chances in self.lines:  # each badge marks its player's best moment
            turn = max(range(len(chances)), key=lambda turn: (chances[turn], turn))
            corner = (
                self.x + width * turn / (len(chances) - 1) - side / 2 * bool(turn),
                self.y + height * chances[turn],
            )
            self.canvas.add(Rectangle(texture=textures.badge(badge, side), pos=corner, size=(side, side)))
