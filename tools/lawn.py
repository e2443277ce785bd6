"""A kiosk and a simulated basket in one process, on the basket's clock. For tests and benchmarks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

import numpy as np

from calibration.file import Calibration
from calibration.setup import calibrate, watcher_for
from kiosk.camera.messages import Sighting
from kiosk.control.controller import Controller
from kiosk.game.boxes import Rules
from kiosk.storage.store import Store
from kiosk.views.prompts import Prompt, prompt_for
from vision.events import Rest, Status
from vision.reading import Die, Doubt, Reading
from vision.simulation.backyard import Backyard, Shot
from vision.simulation.dice import Cube
from vision.simulation.variety import is_inside
from vision.sources.base import Frame
from vision.tracking.matching import Ledger, Meanwhile
from vision.tracking.throws import Throw, Throws
from vision.tracking.watcher import Watcher


class Kiosk:
    """A game that is fed frames, or the camera's messages, directly."""

    def __init__(self, names: Iterable[str] = ("Ana", "Ben"), store: Store | None = None) -> None:
        self.now = 0.0
        self.sent: list[object] = []
        self.statuses: list[Status] = []
        self.throws: list[Throw] = []
        self._inbox: list[object] = []
        self._thrower = Throws()
        self.controller = Controller(store or Store(None), self, lambda: self.now)
        if self.controller.history is None:
            self.controller.start(list(names), Rules.BACKYARD, 0)

    def poll(self) -> list[object]:
        inbox, self._inbox = self._inbox, []
        return inbox

    def send(self, message: object) -> None:
        self.sent.append(message)

    def hear(self, *messages: object) -> None:
        self._inbox += messages
        self.controller.poll()
        self.throws += [
            throw for rest in messages if isinstance(rest, Rest) and (throw := self._thrower.take(rest))
        ]

    def watch(self, watcher: Watcher, frame: Frame) -> None:
        self.now = frame.at_s
        rest = watcher.watch(frame)
        self.statuses.append(watcher.status)
        self.hear(Sighting(watcher.status, watcher.reading, None, True), rest)

    @property
    def hand(self) -> list[int]:
        roll = self.controller.game.turn.roll
        return sorted(roll.dice) if roll else []

    @property
    def held(self) -> list[int]:
        turn = self.controller.game.turn
        return turn.roll.values(turn.held) if turn.roll else []

    @property
    def rolls(self) -> int:
        return len(self.controller.game.turn.rolls)

    @property
    def prompt(self) -> Prompt:
        return prompt_for(self.controller)

    def choose(self, key: str) -> None:
        {choice.key: choice for choice in self.prompt.choices}[key].act()


class Lawn(Kiosk):
    """Sees the basket through its pictures. Call `look` after each thing that is done in it."""

    def __init__(self, yard: Backyard, store: Store | None = None) -> None:
        super().__init__(store=store)
        self.yard = yard
        empty = yard.last_picture()
        self.calibration: Calibration | None = calibrate(empty)
        self.watcher = watcher_for(empty, self.calibration)
        yard.wait()
        self.look()

    def look(self) -> None:
        for frame in self.yard.queued_frames():
            self.watch(self.watcher, frame)


class SketchedLawn(Kiosk):
    """Skips the pictures: each still scene becomes a reading, with a reader's kinds of noise."""

    def __init__(self, yard: Backyard, seed: int = 0, doubts: float = 0.002, misses: float = 0.01) -> None:
        super().__init__()
        self.yard, self._rng = yard, np.random.default_rng(seed)
        self._doubts, self._misses = doubts, misses
        self._ledger, self._since = Ledger(), Meanwhile()
        yard.wait()
        self.look()

    def _seen(self, shot: Shot, cube: Cube) -> Die:
        view, own = shot.scene.view, np.random.default_rng(cube.seed)
        slip = self._rng.normal(0, 0.012 * view.die_px, 2)
        (x, y), pips = view.project(cube.on_top(np.zeros(2))) + slip, view.project(cube.top_pips()) + slip
        die = Die(x, y, view.die_px * 1.07, cube.value, 0.99, pips=tuple(map(tuple, pips)))
        if cube.up[2] < 0.95:
            return replace(die, doubt=Doubt.LEANING)
        if own.random() < self._doubts:
            return replace(
                die, value=int(own.choice([cube.value, int(own.integers(1, 7))])), doubt=Doubt.UNCLEAR
            )
        return die

    def _enter(self, reading: Reading) -> None:
        status = Status.UNSURE if not reading.sure else Status.SETTLED if reading.dice else Status.EMPTY
        self.hear(Sighting(status, reading, None, True), self._ledger.enter(reading, self.now, self._since))
        self._since = Meanwhile(beside_before=reading.beside)

    def look(self) -> None:
        for shot, repeats in groupby(self.yard.queued_shots()):
            frames, basket = len(list(repeats)), shot.scene.basket
            self.now += frames / 10
            if basket is None or any(prop.is_hand for prop in shot.scene.props):
                self._since.handled = True
            elif frames >= 3:
                cubes = shot.scene.cubes
                inside = tuple(self._seen(shot, cube) for cube in cubes if is_inside(cube, basket))
                beside = tuple(self._seen(shot, cube) for cube in cubes if not is_inside(cube, basket))
                reading = Reading(inside, beside)
                if self._ledger.is_undisturbed(reading.dice):
                    self._since.fewest = len(reading.dice)
                self._enter(reading)
                if (
                    reading.dice and self._rng.random() < self._misses
                ):  # a die is lost in a shadow for a moment
                    self._enter(replace(reading, dice=reading.dice[1:]))
                    self._enter(reading)
