"""A kiosk and a simulated basket in one process, on the basket's clock. For tests and benchmarks."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from calibration.file import Calibration
from calibration.setup import calibrate, mark
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import CameraFault, CameraUpdate
from kiosk.game.kinds import GUIDES
from kiosk.game.state import Game
from kiosk.presentation.turn_prompts import Prompt, prompt_for
from kiosk.recording.headless_kiosk import NAMES, HeadlessKiosk
from kiosk.session import commands
from kiosk.storage.store import Store
from tools.generator.throws import random_basket
from vision.events import Status
from vision.simulation.backyard import Backyard, garden
from vision.simulation.light import random_light
from vision.simulation.open_lawn import OpenLawn
from vision.simulation.scene import Scene
from vision.simulation.surfaces import Surface
from vision.sources.base import Frame
from vision.tracking.watch_report import ThrowReport, ThrowReporter
from vision.tracking.watcher import Watcher


def start_of(kind: str, dice: int = 5) -> commands.Start:
    return commands.Start(NAMES, length=GUIDES[kind].rules.usual_length, kind=kind, hand_size=dice)


class Kiosk(HeadlessKiosk):
    """A game that is fed frames, and remembers what `watch` would have said of them."""

    def __init__(self, store: Store | None = None, start: commands.Start | None = None) -> None:
        """With no `start`, the game is Yardzee."""
        super().__init__(() if start else NAMES, store)
        if start:
            self.controller.send(start)
        self.statuses: list[Status] = []
        self.throws: list[ThrowReport] = []
        self._thrower = ThrowReporter()

    def watch(self, watcher: Watcher, frame: Frame, clock: Callable[[], float] | None = None) -> None:
        """`clock` says when the work was done, if that is later than the frame."""
        rest = watcher.watch(frame)
        self.now_s = clock() if clock else frame.at_s
        self.statuses.append(watcher.status)
        self.hear(CameraUpdate(watcher.status, watcher.reading, None, True, watcher.is_tumbling), rest)
        if report := rest and self._thrower.take(replace(rest, at_s=self.now_s)):
            self.throws.append(report)

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def hand(self) -> list[int]:
        return sorted(self.game.turn.roll.dice) if self.game.turn.roll else []

    @property
    def held(self) -> list[int]:
        turn = self.game.turn
        return turn.roll.values(turn.held) if turn.roll else []

    @property
    def rolls(self) -> int:
        return len(self.game.turn.rolls)

    @property
    def totals(self) -> list[int]:
        return [self.game.total(player.id) for player in self.game.players]

    @property
    def prompt(self) -> Prompt:
        return prompt_for(self.state)

    def tap(self, *taps: commands.Command) -> None:
        for command in taps:
            self.controller.send(command)

    def choose(self, key: str) -> None:
        self.tap({choice.key: choice for choice in self.prompt.choices}[key].command)


class Lawn(Kiosk):
    """Sees the basket through its pictures. Call `look` after each thing that is done in it."""

    def __init__(
        self, yard: Backyard, store: Store | None = None, start: commands.Start | None = None
    ) -> None:
        self.yard = yard
        self._empty = yard.last_picture()
        self.calibration: Calibration | None = (
            mark(self._empty, yard.outline, yard.rig.view.die_px)
            if isinstance(yard, OpenLawn)
            else calibrate(self._empty)
        )
        super().__init__(store, start)  # which starts the camera
        yard.wait()
        self.look()

    def _start_camera(self) -> None:
        self.watcher = FrameProcessor(self._empty, self.calibration, self.state.following.latest).watcher

    def restart_camera(self) -> None:
        self.hear(CameraFault("The camera has stopped."))
        self._start_camera()

    def restart(self) -> None:
        super().restart()
        self._start_camera()

    def look(self) -> None:
        self.watcher.expect(self.state.dice_in_play)
        for frame in self.yard.queued_frames():
            self.watch(self.watcher, frame)


def unseen_rig(seed: int) -> Scene:
    """Random looks, from patterns whose seeds training never draws."""
    rng, rig = np.random.default_rng([seed, 99]), garden()
    basket = random_basket(rng)

    def unseen(surface: Surface) -> Surface:
        return replace(surface, seed=surface.seed + 5000)

    assert rig.basket
    basket = replace(
        rig.basket,
        floor=unseen(basket.floor),
        wall=unseen(basket.wall),
        rim=unseen(basket.rim),
        coiled_floor=basket.coiled_floor,
    )
    light = random_light(rng, ("sun", "dappled", "overcast", "string_lights")[seed % 4])
    return replace(rig, basket=basket, light=light)
