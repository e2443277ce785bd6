"""The moments, over whatever page is showing: confetti, and the shows that take the whole screen."""

from math import ceil, cos, sin, tau
from random import Random
from typing import Any

from kivy.animation import AnimationTransition
from kivy.graphics import Color, Mesh
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from kiosk.camera.messages import Preview
from kiosk.game.feats import MomentKind
from kiosk.game.state import Game
from kiosk.language.catalogue import _
from kiosk.presentation.badges import badge_of
from kiosk.presentation.cheers import cheer_for, confetti_for, entrance_cheer
from kiosk.session.moments import Moment
from kiosk.ui.common.page import Go
from kiosk.ui.theme import CONFETTI, rgba, theme, u
from kiosk.ui.widgets import animation
from kiosk.ui.widgets.buttons import TapPanel
from kiosk.ui.widgets.panels import Panel

_FALL_S = 3.0
_CHAMPIONS_FALLS = 4
_ENTRANCE_S, _EACH_FINALIST_S = 4.0, 0.6
_SPRING_S = 0.35
_REPLAY_FPS = 6  # slow motion
_RAYS = 10
_LAP = 1.2  # screens that a piece falls before it starts again at the top


class Confetti(Widget):
    """Falling paper, which lets every touch through."""

    fallen = NumericProperty(1)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._falls = 1
        self._pieces: list[tuple[Any, list[tuple[float, ...]]]] = []

    def throw(self, each: int, falls: int = 1) -> None:
        """`each` pieces of every colour, which come down so many times."""
        self._falls = falls
        self.canvas.clear()
        scatter, self._pieces = Random(), []
        corners = [4 * piece + corner for piece in range(each) for corner in (0, 1, 2, 2, 3, 0)]
        for colour in CONFETTI:
            mesh = Mesh(mode="triangles", vertices=[0.0] * 16 * each, indices=corners)
            self.canvas.add(Color(*rgba(colour)))
            self.canvas.add(mesh)
            self._pieces.append((mesh, [tuple(scatter.random() for __ in range(4)) for __ in range(each)]))
        animation.move(self, "fallen", 1, _FALL_S * falls, "linear", start=0)

    def on_fallen(self, *__: object) -> None:
        fallen, (width, height), side = self.fallen, self.size, u(6)
        if fallen == 1:
            self.canvas.clear()
            return
        fallen *= self._falls
        for mesh, pieces in self._pieces:
            vertices: list[float] = []
            for across, lag, pace, phase in pieces:
                spin = phase * tau + fallen * (8 + 14 * pace)
                x = across * width + sin(spin * 0.6) * side * 3
                drop = fallen * (1.6 + pace) - lag * (0.5 if self._falls == 1 else _LAP)
                y = height * (1.03 - (drop % _LAP if 0 < drop < _LAP * self._falls else drop))
                c, s, flat = cos(spin) * side, sin(spin) * side, 0.6 * cos(spin * 1.7)
                for along, aside in ((-1, -flat), (1, -flat), (1, flat), (-1, flat)):
                    vertices += x + along * c - aside * s, y + along * s + aside * c, 0, 0
            mesh.vertices = vertices


class Show(TapPanel):
    """Takes the whole screen. `played` runs from 0 to its length in seconds."""

    cheer = ObjectProperty(None, rebind=True)
    played = NumericProperty(0)
    ray_colour = StringProperty("#ffffff1a")

    @property
    def go_on(self) -> str:
        return _("Tap to carry on")

    def sprung(self, played_s: float, from_s: float) -> float:
        """The scale of something that springs into sight at `from_s`."""
        return float(AnimationTransition.out_back(min(1, max(0, played_s - from_s) / _SPRING_S)))

    def ray_points(self, played_s: float, size: tuple[float, float]) -> list[float]:
        (x, y), reach, points = (size[0] / 2, size[1] / 2), max(size), []
        for ray in range(_RAYS):
            start = ray * tau / _RAYS + played_s * 0.25
            points += [x, y, 0.0, 0.0]
            for angle in (start, start + tau / _RAYS / 2.4):
                points += [x + reach * cos(angle), y + reach * sin(angle), 0.0, 0.0]
        return points


class YardzeeShow(Show):
    dice = ObjectProperty(())
    frames = ObjectProperty(())

    def frame_at(self, played_s: float) -> Preview | None:
        """The throw in slow motion, and then the dice as they lie."""
        frame: Preview | None = (
            self.frames[min(int(played_s * _REPLAY_FPS), len(self.frames) - 1)] if self.frames else None
        )
        return frame

    def dice_at(self, played_s: float) -> tuple[int, ...]:
        """The dice to show at this time. They come in one by one."""
        return tuple(value * (played_s > 0.2 + 0.14 * place) for place, value in enumerate(self.dice))


class ChampionShow(Show):
    badge = ObjectProperty(None)
    event = StringProperty("")

    def sway(self, played_s: float) -> float:
        """The angle of the trophy, as it is held aloft."""
        return 5 * sin(played_s * 2.4)


class Finalist(Panel):
    name = StringProperty("")
    badge = ObjectProperty(None)


class EntranceShow(Show):
    """Presents the finalists, one after another."""

    def present(self, game: Game) -> None:
        grid, count = self.ids.finalists, len(game.players)
        grid.cols = ceil(count / ceil(count / (4 if theme.is_wide else 2)))
        for player in game.players:
            grid.add_widget(Finalist(name=game.names[player.id], badge=badge_of(player), opacity=0))

    def on_played(self, *__: object) -> None:
        for number, finalist in enumerate(reversed(self.ids.finalists.children), 1):
            finalist.opacity = min(1, self.sprung(self.played, number * _EACH_FINALIST_S))


class CelebrationLayer(FloatLayout):
    """Plays each moment once. A tap or the next roll ends it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._confetti = Confetti()
        self.show: Show | None = None
        self._moment: Moment | None = None  # that the show is of. The final's entrance is of none
        self._entrance_ends_s = 0.0
        self.add_widget(self._confetti)

    def _begin(self, show: Show, moment: Moment | None, seconds: float) -> None:
        self.end()
        self.show, self._moment, show.action = show, moment, Go.PAST_CELEBRATION
        self.add_widget(show, index=1)
        animation.move(show, "played", seconds, seconds, "linear")

    def play(self, moment: Moment, game: Game, event: str, frames: tuple[Preview, ...]) -> None:
        if isinstance(self.show, ChampionShow):
            return  # nothing upstages it
        cheer, show = cheer_for(moment, game), None
        if moment.is_title:
            badge = badge_of(game.player(moment.player))
            show = ChampionShow(cheer=cheer, badge=badge, event=event, fill=theme.deep)
        elif moment.kind is MomentKind.YARDZEE:
            show = YardzeeShow(cheer=cheer, dice=moment.dice, frames=frames, fill=cheer.colour)
        if show:
            self._begin(show, moment, moment.lifetime_s)
        if pieces := confetti_for(moment, game):
            self._confetti.throw(pieces, _CHAMPIONS_FALLS if moment.is_title else 1)

    def present_finalists(self, game: Game, now_s: float) -> None:
        show = EntranceShow(cheer=entrance_cheer(), fill=theme.deep)
        seconds = _ENTRANCE_S + _EACH_FINALIST_S * len(game.players)
        show.present(game)
        self._begin(show, None, seconds)
        self._entrance_ends_s = now_s + seconds

    def end_if_over(self, moments: tuple[Moment, ...], now_s: float) -> None:
        if self._moment not in moments if self._moment else now_s > self._entrance_ends_s:
            self.end()

    def end_entrance(self) -> None:
        if isinstance(self.show, EntranceShow):
            self.end()

    def end(self) -> None:
        if self.show:
            animation.finish()
            self.remove_widget(self.show)
            self.show = self._moment = None
