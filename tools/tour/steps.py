"""What every part of the tour is made of: taps, looks and quick turns."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from kiosk.game.actions import Rolled
from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.rules import Yardzee, as_yardzee
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.ui import automation
from kiosk.ui.navigator import Navigator
from kiosk.ui.widgets.celebrations import ChampionShow, EntranceShow, Show
from tools.tour.checks import DoubleTaps, Layouts

_PATIENCE_S = 120
Script = Iterator[None]


def play_turns(controller: Controller, turns: int, rng: random.Random) -> None:
    for _ in range(turns):
        if not controller.state.is_playing:
            return
        face, game = rng.randint(1, 6), controller.state.game
        dice = tuple(rng.choice([face, rng.randint(1, 6)]) for _ in range(5))
        controller.send(commands.EnterRoll(dice, instead=bool(game.turn.rolls)))
        assert game.current is not None
        controller.send(commands.Score(rough_boxes(as_yardzee(game).cards[game.current], dice)[0]))


class Steps:
    """Call it once a frame. The screens' clock moves only when it says so."""

    def __init__(self, check: Layouts | DoubleTaps, theme: str) -> None:
        self.finished = False
        self._check, self._theme, self._rng = check, theme, random.Random(3)
        self._script: Script | None = None
        self._now_s = 0.0

    def clock(self) -> float:
        return self._now_s

    def _pause(self, seconds: float) -> None:
        self._now_s += seconds

    def _leave_alone(self, seconds: float) -> None:
        """As if the kiosk's own clock had run on for so long."""
        self._ui.kiosk._timekeeper._polled_s -= seconds  # type: ignore[attr-defined]
        self._settle()

    def __call__(self, ui: Navigator) -> None:
        self._ui, self._controller, self._config = ui, ui.kiosk.controller, ui.kiosk.config
        self._script = self._script or self._tour()
        next(self._script, None)

    def _until(self, ready: Callable[[], object]) -> Script:
        deadline = time.monotonic() + _PATIENCE_S
        while not ready():
            if time.monotonic() > deadline:
                raise TimeoutError(f"stuck on a screen that says {automation.written(self._ui)}")
            yield
        yield

    def _settle(self) -> None:
        self._ui.tick()
        self._ui.end_motion()
        automation.lay_out()

    def _tap(self, *keys: str) -> None:
        for key in keys:
            self._settle()
            if self._ui.is_covered and key != "moment":
                automation.tap(self._ui, "moment")
            if isinstance(self._check, DoubleTaps) and not automation.targets(self._ui)[key].repeats:
                done = self._check.twice(self._ui, key, 0.2, self._pause, for_real=True)
                self._check.faults += [f"a double tap on {key} did {done} things"] * (done != 1)
            else:
                automation.tap(self._ui, key)

    def _look(self, name: str) -> Script:
        state = self._controller.state
        if state.history and isinstance(state.game, Yardzee):
            yield from self._until(
                lambda: self._ui.kiosk.adviser.outlook(self._controller.state.game).position
            )
        self._settle()
        yield
        self._settle()
        self._check(name, self._ui, self._pause)

    def _visit(self, name: str, *keys: str, back: int = 0) -> Script:
        self._tap(*keys)
        yield from self._look(name)
        self._tap(*["back"] * back)

    def _throw(self) -> Script:
        self._tap("throw")
        yield from self._until(lambda: not self._controller.state.camera.is_performing)

    def _hold_down(self, key: str) -> None:
        self._settle()
        self._ui.do(automation.targets(self._ui)[key].long_action)

    def _host(self, *keys: str) -> None:
        self._hold_down("host")
        self._tap(*keys)

    def _first(self, start: str) -> str:
        self._settle()
        return next(key for key in automation.targets(self._ui) if key.startswith(start))

    def _pose(self, rolled: Rolled) -> None:
        """Put a roll in the game that the simulated basket would seldom give."""
        state = self._controller.state
        assert state.history
        self._controller._save(replace(state, history=state.history.then(rolled)), [rolled])

    def _look_at_a_show(self, name: str, kind: type[Show]) -> None:
        self._settle()
        if isinstance(self._ui.show, kind):
            self._check(name, self._ui, self._pause)

    def _play(self, turns: int) -> None:
        self._look_at_a_show("entrance", EntranceShow)
        game = self._controller.state.game
        if game.stage and turns >= game.turns_left > 1:  # see what the last player is told that they need
            play_turns(self._controller, game.turns_left - 1, self._rng)
            self._controller.state = replace(self._controller.state, moments=())
            self._settle()
            self._check(f"turn-need-{game.stage}", self._ui, self._pause)
        play_turns(self._controller, turns, self._rng)
        if any(moment.is_title for moment in self._controller.state.moments):
            self._look_at_a_show("champion-show", ChampionShow)
        self._controller.state = replace(self._controller.state, moments=())

    def _tour(self) -> Script:
        raise NotImplementedError
