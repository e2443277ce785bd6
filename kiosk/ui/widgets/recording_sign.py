"""The sign that the kiosk is recording, which lies over every page and takes no taps."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Line, Rectangle
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from kiosk.admin.configuration import RecordingMode
from kiosk.language.catalogue import _, later
from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets.text import Weight, line_texture

_RED = "#c92a2a"
_WORDS = {RecordingMode.FOOTAGE: later("RECORDING"), RecordingMode.TAPS: later("RECORDING TAPS ONLY")}


class RecordingSign(Widget):
    """A red edge round the screen, with a tab that says why."""

    recording = ObjectProperty(RecordingMode.NOTHING)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("recording", "size"):
            self.fbind(name, redraw)

    def _draw(self, *__: object) -> None:
        self.canvas.clear()
        if self.recording is RecordingMode.NOTHING:
            return
        words = line_texture(_(_WORDS[self.recording]), u(13), Weight.BOLD)
        left, margin = round(self.center_x - words.width / 2), u(8)
        with self.canvas:
            Color(*rgba(_RED))
            Line(rectangle=(0, 0, *self.size), width=u(3))
            Rectangle(pos=(left - margin, 0), size=(words.width + 2 * margin, words.height))
            Color(*rgba(theme.white))
            Rectangle(texture=words, pos=(left, 0), size=words.size)
