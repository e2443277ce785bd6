"""The moments, over whatever page is showing: confetti for all, and the whole screen for a Yardzee."""

from math import cos, sin, tau
from random import Random
from typing import Any

from kivy.graphics import Color, Mesh
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from kiosk.camera.messages import Preview
from kiosk.presentation.cheers import Cheer
from kiosk.session.moments import Moment, MomentKind
from kiosk.ui.common.page import Go
from kiosk.ui.theme import CONFETTI, rgba, u
from kiosk.ui.widgets import animation
from kiosk.ui.widgets.buttons import TapPanel

_PIECES = {MomentKind.YARDZEE: 14, MomentKind.WIN: 14, MomentKind.BEST: 14}  # of each colour
_FEWER_PIECES = 5
_FALL_S = 3.0
_REPLAY_FPS = 6  # slow motion
_RAYS = 10


class Confetti(Widget):
    """Falling paper, which lets every touch through."""

    fallen = NumericProperty(1)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._pieces: list[tuple[Any, list[tuple[float, ...]]]] = []

    def throw(self, each: int) -> None:
        self.canvas.clear()
        scatter, self._pieces = Random(), []
        corners = [4 * piece + corner for piece in range(each) for corner in (0, 1, 2, 2, 3, 0)]
        for colour in CONFETTI:
            mesh = Mesh(mode="triangles", vertices=[0.0] * 16 * each, indices=corners)
            self.canvas.add(Color(*rgba(colour)))
            self.canvas.add(mesh)
            self._pieces.append((mesh, [tuple(scatter.random() for _ in range(4)) for _ in range(each)]))
        animation.move(self, "fallen", 1, _FALL_S, "linear", start=0)

    def on_fallen(self, *_: object) -> None:
        fallen, (width, height), side = self.fallen, self.size, u(6)
        if fallen == 1:
            self.canvas.clear()
            return
        for mesh, pieces in self._pieces:
            vertices: list[float] = []
            for across, lag, pace, phase in pieces:
                spin = phase * tau + fallen * (8 + 14 * pace)
                x = across * width + sin(spin * 0.6) * side * 3
                y = height * (1.03 + lag * 0.5 - fallen * (1.6 + pace))
                c, s, flat = cos(spin) * side, sin(spin) * side, 0.6 * cos(spin * 1.7)
                for along, aside in ((-1, -flat), (1, -flat), (1, flat), (-1, flat)):
                    vertices += x + along * c - aside * s, y + along * s + aside * c, 0, 0
            mesh.vertices = vertices


class Fanfare(TapPanel):
    """A Yardzee. `played` runs from 0 to its length in seconds."""

    moment = ObjectProperty(None)
    cheer = ObjectProperty(None, rebind=True)
    frames = ObjectProperty(())
    played = NumericProperty(0)

    def frame_at(self, played_s: float) -> Preview | None:
        """The throw in slow motion, and then the dice as they lie."""
        frame: Preview | None = (
            self.frames[min(int(played_s * _REPLAY_FPS), len(self.frames) - 1)] if self.frames else None
        )
        return frame

    def dice_at(self, played_s: float) -> tuple[int, ...]:
        """The dice to show at this time. They come in one by one."""
        return tuple(value * (played_s > 0.2 + 0.14 * place) for place, value in enumerate(self.moment.dice))

    def ray_points(self, played_s: float, size: tuple[float, float]) -> list[float]:
        (x, y), reach, points = (size[0] / 2, size[1] / 2), max(size), []
        for ray in range(_RAYS):
            start = ray * tau / _RAYS + played_s * 0.25
            points += [x, y, 0.0, 0.0]
            for angle in (start, start + tau / _RAYS / 2.4):
                points += [x + reach * cos(angle), y + reach * sin(angle), 0.0, 0.0]
        return points


class CelebrationLayer(FloatLayout):
    """Plays each moment once. A tap or the next throw ends it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._confetti = Confetti()
        self._fanfare: Fanfare | None = None
        self.add_widget(self._confetti)

    @property
    def covers_the_page(self) -> bool:
        return self._fanfare is not None

    def play(self, moment: Moment, cheer: Cheer, frames: tuple[Preview, ...]) -> None:
        if moment.kind is MomentKind.YARDZEE:
            self.end()
            self._fanfare = Fanfare(
                moment=moment, cheer=cheer, frames=frames, fill=cheer.colour, action=Go.PAST_CELEBRATION
            )
            self.add_widget(self._fanfare, index=1)
            animation.move(self._fanfare, "played", moment.lifetime_s, moment.lifetime_s, "linear")
        self._confetti.throw(_PIECES.get(moment.kind, _FEWER_PIECES))

    def keep_only(self, moments: tuple[Moment, ...]) -> None:
        if self._fanfare and self._fanfare.moment not in moments:
            self.end()

    def end(self) -> None:
        if self._fanfare:
            animation.finish()
            self.remove_widget(self._fanfare)
            self._fanfare = None
