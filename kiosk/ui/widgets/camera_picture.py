"""The camera's picture, with what was read drawn on it."""

from collections.abc import Callable, Sequence
from math import dist
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Line, Rectangle
from kivy.graphics.texture import Texture
from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.widget import Widget

from kiosk.camera.messages import Preview
from kiosk.ui.common.camera_status import CameraView
from kiosk.ui.theme import rgba, theme, u
from kiosk.ui.widgets import textures
from kiosk.ui.widgets.buttons import TapPanel
from kiosk.ui.widgets.framing import DIE_REACH, close_round, place_of_mark
from kiosk.ui.widgets.text import Weight, line_texture
from vision.arrays import Point
from vision.reading import Die

_MAX_TEXTURES = 3  # one for each size of preview; a new one for every frame would leak
_HANDLE = 17  # its radius, in units
_REACH = 32


class CameraPicture(Widget):
    """A preview, fitted whole. With `close_on`, only those dice are shown. `drag` makes the handles move."""

    preview = ObjectProperty(None, allownone=True)
    dice = ObjectProperty(())
    outline = ObjectProperty(())
    readable = ObjectProperty(())  # the line within which dice can be read
    handles = ObjectProperty(())
    close_on = ObjectProperty(())
    is_close = BooleanProperty(False)  # `show` closes in on the dice
    drag: Callable[[int, Point], None] | None = None

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._textures: dict[tuple[int, int], Any] = {}
        self._sent: Preview | None = None
        self._origin, self._zoom = (0.0, 0.0), 1.0
        redraw = Clock.create_trigger(self._draw, -1)
        for name in ("preview", "dice", "outline", "readable", "handles", "close_on", "pos", "size"):
            self.fbind(name, redraw)
        redraw()

    def show(self, preview: Preview | None, dice: tuple[Die, ...]) -> None:
        self.preview, self.dice, self.close_on = preview, dice, dice if self.is_close else ()

    def _texture(self, preview: Preview) -> Any:
        if preview.size not in self._textures:
            if len(self._textures) >= _MAX_TEXTURES:
                self._textures.clear()
            self._textures[preview.size] = Texture.create(size=preview.size, colorfmt="bgr")
        if preview is not self._sent:
            self._sent = preview
            self._textures[preview.size].blit_buffer(preview.bgr, colorfmt="bgr")
        return self._textures[preview.size]

    def _on_screen(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._zoom, self._origin[1] - y * self._zoom

    def _disc(self, place: Point, radius: int, fill: str, edge: str) -> None:
        disc = textures.slab(fill, edge, radius - 1, max(1, radius // 7), 0)
        self.canvas.add(
            Rectangle(texture=disc, pos=(round(place[0]) - radius, round(place[1]) - radius), size=disc.size)
        )

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        self.canvas.add(Color())
        if min(self.size) < 1:
            return
        if (preview := self.preview) is None:
            texture = textures.dice((5, 3), max(8, int(min(self.width / 3.2, self.height / 2, u(70)))))
            corner = self.center_x - texture.width / 2, self.center_y - texture.height / 2
            self.canvas.add(Rectangle(texture=texture, pos=corner, size=texture.size))
            return
        left, top, right, bottom = close_round(self.close_on, preview.box, self.width / self.height)
        if right <= left or bottom <= top:
            return
        zoom = self._zoom = min(self.width / (right - left), self.height / (bottom - top))
        size = (right - left) * zoom, (bottom - top) * zoom
        corner = self.center_x - size[0] / 2, self.center_y - size[1] / 2
        self._origin = corner[0] - left * zoom, corner[1] + bottom * zoom
        x0, y0, x1, y1 = preview.box
        west, east, north, south = (
            (left - x0) / (x1 - x0),
            (right - x0) / (x1 - x0),
            (top - y0) / (y1 - y0),
            (bottom - y0) / (y1 - y0),
        )
        part = (west, south, east, south, east, north, west, north)
        self.canvas.add(Rectangle(texture=self._texture(preview), pos=corner, size=size, tex_coords=part))
        self._draw_marks((left, top, right, bottom))

    def _draw_line(
        self, points: Sequence[Point], colour: str, part: tuple[float, float, float, float]
    ) -> None:
        left, top, right, bottom = part
        inside = (self._on_screen(min(max(x, left), right), min(max(y, top), bottom)) for x, y in points)
        flat = [each for point in inside for each in point]
        self.canvas.add(Color(*rgba(colour)))
        self.canvas.add(Line(points=flat, width=max(1, u(1.5)), close=True, joint="bevel"))
        self.canvas.add(Color())

    def _draw_marks(self, part: tuple[float, float, float, float]) -> None:
        for points, colour in ((self.readable, theme.white), (self.outline, theme.sky)):
            if points:
                self._draw_line(points, colour, part)
        for point in self.handles:
            self._disc(self._on_screen(*point), u(_HANDLE), theme.sky, theme.on_sky)
        for die in self.dice:
            if die.doubt:
                ring = *self._on_screen(die.x, die.y), die.size * DIE_REACH * self._zoom + u(2)
                self.canvas.add(Color(*rgba(theme.warn)))
                self.canvas.add(Line(circle=ring, width=max(1, u(2))))
                self.canvas.add(Color())
        if not self.close_on:  # close up, the pips speak for themselves
            self._draw_values()

    def _draw_values(self) -> None:
        radius, taken = u(8 if self.height < u(220) else 12), list[Point]()
        for die in self.dice:
            if (place := place_of_mark(die, self.dice, radius / self._zoom, taken)) is None:
                continue
            taken.append(place)
            x, y = self._on_screen(*place)
            self._disc((x, y), radius, theme.on_warn if die.doubt else theme.deep, theme.white)
            figure = line_texture("?" if die.doubt else str(die.value), round(radius * 1.5), Weight.BOLD)
            corner = round(x - figure.width / 2), round(y - figure.height / 2)
            self.canvas.add(Rectangle(texture=figure, pos=corner, size=figure.size))

    def on_touch_down(self, touch: Any) -> bool:
        near = [(dist(touch.pos, self._on_screen(*point)), n) for n, point in enumerate(self.handles)]
        if not near or min(near)[0] > u(_REACH):
            return False
        touch.grab(self)
        touch.ud["handle"] = min(near)[1]
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self and self.drag and touch.ud["handle"] < len(self.handles):
            to = (touch.x - self._origin[0]) / self._zoom, (self._origin[1] - touch.y) / self._zoom
            self.drag(touch.ud["handle"], to)
        return bool(touch.grab_current is self)


class LiveView(TapPanel):
    """The camera's picture as it is now, and a word on what it sees."""

    camera = ObjectProperty(CameraView("", is_troubled=False, shows_values=False), rebind=True)
    picture = ObjectProperty(None)
    is_close = BooleanProperty(False)  # it closes in on dice that have stopped
