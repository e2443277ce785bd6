"""Plays games by taps, and measures on the way."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.session import commands
from kiosk.system.child_process import ChildProcess
from kiosk.ui import automation
from kiosk.ui.navigator import Navigator
from kiosk.ui.widgets import animation
from tools.benchmarks.soak.frames import FrameTimer
from tools.benchmarks.soak.recording import STILL_S
from tools.benchmarks.soak.viewers import is_stalled, state_of, view

_WATCHED_GAMES = 2


def _pss_mb(spare: int | None) -> float:
    children = [
        pid for task in Path("/proc/self/task").iterdir() for pid in (task / "children").read_text().split()
    ]
    sums = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in ("self", *children) if pid != str(spare))
    return sum(int(text.split("\nPss:")[1].split()[0]) for text in sums) / 1024


class Soak:
    def __init__(self, screen: Any, games: int, viewers: int) -> None:
        self._games, self._viewers, self._rng = games, viewers, random.Random(0)
        self._script: Iterator[None] | None = None
        self._crowd: ChildProcess | None = None
        self._shown: dict[str, float] = {}
        self._taps_ms: list[float] = []
        self._screen = screen
        self._frames = FrameTimer(screen)
        self._moving_ms: list[float] = []

    def __call__(self, ui: Navigator) -> None:
        self._script = self._script or self._play(ui)
        next(self._script, None)

    def _tap(self, ui: Navigator, key: str) -> Iterator[None]:
        if ui.is_covered:
            automation.tap(ui, "moment")
        ui.end_motion()
        automation.lay_out()
        ui.last_tap, place = None, automation.middle(automation.targets(ui)[key])
        started, kiosk = time.monotonic(), ui.kiosk
        automation.touch(place)
        self._screen.dispatch("on_draw")
        self._taps_ms.append((time.monotonic() - started) * 1000)
        game = kiosk.controller.state.game
        if self._viewers:
            dice = list(game.turn.roll.dice) if game.turn.roll else []
            self._shown[
                state_of(kiosk.controller.state.game_id, len(game.played), dice, list(game.turn.held))
            ] = started
            while time.monotonic() < started + 0.3:
                yield
        yield

    def _stand_still(self) -> Iterator[None]:
        """On the page of a turn, with the camera on an empty basket."""
        for seconds in (STILL_S / 2, STILL_S / 4):  # the first is for the start's work to end
            started, used = time.monotonic(), time.process_time()
            while time.monotonic() < started + seconds:
                yield
        share = (time.process_time() - used) / (time.monotonic() - started)
        print(f"A still screen uses {share:.1%} of a core")

    def _watch_motion(self, game: int) -> Iterator[None]:
        """In the first games, let every animation run to its end."""
        yield
        while game < _WATCHED_GAMES and animation.is_moving():
            self._frames.lap_ms()
            yield
            self._moving_ms.append(self._frames.lap_ms())

    def _play(self, ui: Navigator) -> Iterator[None]:
        kiosk, controller, memory = ui.kiosk, ui.kiosk.controller, []
        while not (kiosk.config.address and controller.preview):
            yield
        if self._viewers:
            self._crowd = ChildProcess(
                view, int(kiosk.config.address.strip("/").rsplit(":")[-1]), self._viewers
            )
        controller.send(commands.Start(("Ana", "Ben")))
        controller.send(commands.Pause(True))
        yield from self._stand_still()
        for number in range(self._games):
            samples = []
            while controller.state.game.current is not None:
                dice = tuple(self._rng.choices(range(1, 7), k=5))
                box = rough_boxes(
                    as_yardzee(controller.state.game).cards[controller.state.game.current], dice
                )[0]
                controller.send(commands.EnterRoll(dice))
                ui.refresh()
                yield from self._watch_motion(number)
                yield from self._tap(ui, f"die:{self._rng.randrange(5)}")
                yield from self._tap(ui, f"box:{box}")
                yield from self._watch_motion(number)
                if len(controller.state.game.played) % 5 == 0:
                    samples.append(_pss_mb(self._crowd.pid if self._crowd else None))
            controller.send(commands.Rematch())
            memory.append(samples)
        print(f"Memory: {np.max(memory):.0f} MB at most", end="")
        print(
            f"; {np.median(memory[15:25]):.0f} MB around game 20, {np.median(memory[-10:]):.0f} MB at the end"
            if memory[25:]
            else ""
        )
        print(
            "A tap is drawn in {:.0f} ms (median), {:.0f} ms (95%), {:.0f} ms (99%)".format(
                *np.percentile(self._taps_ms, (50, 95, 99))
            )
        )
        print(
            f"A frame of an animation takes {np.median(self._moving_ms):.1f} ms (median), "
            f"{np.percentile(self._moving_ms, 95):.1f} ms (95%), apart from the renderer"
        )
        if self._crowd:
            self._report_viewers(self._crowd)
        ui.quit()

    def _report_viewers(self, crowd: ChildProcess) -> None:
        crowd.send("stop")
        while not (messages := list(crowd.messages())):
            time.sleep(0.1)
        waits: dict[str, list[float]] = {}
        for state, at_s in messages[0]:
            if state in self._shown and at_s >= self._shown[state]:
                waits.setdefault(state, []).append((at_s - self._shown[state]) * 1000)
        reading = sum(not is_stalled(number) for number in range(self._viewers))
        firsts = [wait for each in waits.values() for wait in sorted(each)[:reading]]
        print(
            f"{len(firsts)} updates reached {reading} viewers in {np.median(firsts):.0f} ms (median), "
            f"{np.percentile(firsts, 95):.0f} ms (95%)"
        )
