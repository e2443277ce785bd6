"""Plays games by taps, and measures on the way."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from kiosk.advice.hints import rough_boxes
from kiosk.control import commands
from kiosk.game.boxes import Rules
from kiosk.screens.autoplay import tap
from kiosk.system.child import Child
from tools.benchmarks.soak.viewers import is_stalled, state_of, view

if TYPE_CHECKING:
    from kiosk.screens.surface import Surface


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
        self._crowd: Child | None = None
        self._shown: dict[str, float] = {}
        self._taps_ms: list[float] = []
        self._screen = screen

    def __call__(self, surface: "Surface") -> None:
        self._script = self._script or self._play(surface)
        next(self._script, None)

    def _tap(self, surface: "Surface", key: str) -> Iterator[None]:
        from kivy.graphics.opengl import glFinish

        started, kiosk = time.monotonic(), surface.ui.kiosk
        tap(surface, key)
        self._screen.dispatch("on_draw")
        glFinish()
        self._taps_ms.append((time.monotonic() - started) * 1000)
        game = kiosk.controller.situation.game
        if self._viewers:
            dice = list(game.turn.roll.dice) if game.turn.roll else []
            self._shown[
                state_of(kiosk.controller.situation.game_id, len(game.played), dice, list(game.turn.held))
            ] = started
            while time.monotonic() < started + 0.3:
                yield
        yield

    def _play(self, surface: "Surface") -> Iterator[None]:
        kiosk, controller, memory = surface.ui.kiosk, surface.ui.kiosk.controller, []
        while not (kiosk.desk.address and controller.preview):
            yield
        if self._viewers:
            self._crowd = Child(view, int(kiosk.desk.address.strip("/").rsplit(":")[-1]), self._viewers)
        controller.send(commands.Start(("Ana", "Ben"), Rules.BACKYARD, 0, "Yardzee"))
        controller.send(commands.Pause(True))
        for _ in range(self._games):
            samples = []
            while controller.situation.game.current is not None:
                dice = tuple(self._rng.choices(range(1, 7), k=5))
                box = rough_boxes(controller.situation.game.cards[controller.situation.game.current], dice)[0]
                controller.send(commands.EnterRoll(dice))
                surface.refresh()
                yield from self._tap(surface, f"die:{self._rng.randrange(5)}")
                yield from self._tap(surface, f"box:{box}")
                if len(controller.situation.game.played) % 5 == 0:
                    samples.append(_pss_mb(self._crowd.pid if self._crowd else None))
            controller.send(commands.Rematch("Yardzee"))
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
        if self._crowd:
            self._report_viewers(self._crowd)
        surface.ui.quit()

    def _report_viewers(self, crowd: Child) -> None:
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
