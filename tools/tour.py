"""python -m tools.tour 800x480 [DIR]: taps through every screen, checks its layout, and saves pictures.

It prints a line for each fault: a target under 9 mm, off screen or over another, or text cut short.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from kiosk.advice.hints import rough_boxes
from kiosk.app import App
from kiosk.camera.messages import DEMO
from kiosk.control import commands
from kiosk.control.controller import Controller
from kiosk.control.desk import Options
from kiosk.following.keepers import Evidence, possibilities
from kiosk.game.actions import Roll, Rolled, Unsure, Why
from kiosk.game.boxes import Rules
from kiosk.screens import window
from kiosk.screens.autoplay import tap
from kiosk.screens.layout import FINGER
from kiosk.storage.folder import Folder
from kiosk.storage.tables import load_table
from vision.events import Status

if TYPE_CHECKING:
    from kiosk.screens.surface import Surface

CROWD = [
    "Māui",
    "Zoë",
    "Sam",
    "Sam",
    "Grandma Josephine",
    "[size=99]",
    "<b>Jo</b>",
    "Li",
    "Oz",
    "Bea",
    "Kit",
    "Ray",
]
Script = Iterator[None]


def play_turns(controller: Controller, turns: int, rng: random.Random) -> None:
    for _ in range(turns):
        if not controller.situation.is_playing:
            return
        face = rng.randint(1, 6)
        dice = tuple(rng.choice([face, rng.randint(1, 6)]) for _ in range(5))
        controller.send(commands.EnterRoll(dice, instead=bool(controller.situation.game.turn.rolls)))
        assert controller.situation.game.current is not None
        controller.send(
            commands.Score(
                rough_boxes(controller.situation.game.cards[controller.situation.game.current], dice)[0]
            )
        )


def screenshot(surface: "Surface") -> Image.Image:
    from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glReadPixels

    screen = surface.get_root_window()
    screen.dispatch("on_draw")
    pixels = glReadPixels(0, 0, *screen.size, GL_RGB, GL_UNSIGNED_BYTE)
    return Image.frombytes("RGB", screen.size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class Tour:
    def __init__(self, out: Path | None) -> None:
        self.faults: list[str] = []
        self.finished = False
        self._out, self._rng = out, random.Random(3)
        self._script: Script | None = None

    def __call__(self, surface: "Surface") -> None:
        self.surface, self.kiosk = surface, surface.ui.kiosk
        self.controller = self.kiosk.controller
        self._script = self._script or self._tour()
        next(self._script, None)

    def _until(self, ready: Callable[[], object]) -> Script:
        deadline = time.monotonic() + 90
        while not ready():
            if time.monotonic() > deadline:
                raise TimeoutError(f"stuck on a screen that says {self.surface.pen.written}")
            yield
        yield

    def _tap(self, *keys: str) -> None:
        for key in keys:
            self.surface.refresh()
            tap(self.surface, key)

    def _look(self, name: str) -> Script:
        if self.controller.situation.history:
            yield from self._until(
                lambda: self.kiosk.adviser.outlook(self.controller.situation.game).position
            )
        yield
        pen = self.surface.pen
        rects = {key: target.rect for key, target in pen.targets.items()}
        found = [f"{key} is under 9 mm" for key, rect in rects.items() if min(rect.w, rect.h) < FINGER - 0.5]
        page = pen.page.inset(-1)
        found += [
            f"{key} is off screen"
            for key, r in rects.items()
            if not (page.holds(r.x, r.y) and page.holds(r.x + r.w, r.y + r.h))
        ]
        for (one, a), (other, b) in combinations(rects.items(), 2):
            if min(a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y) > 1:
                found.append(f"{one} overlaps {other}")
        found += [
            f"{text!r} is cut short" for text in pen.cut_short if not any(n in text for n in CROWD[2:7])
        ]
        found += ["it failed"] * ("Something went wrong" in pen.written)
        self.faults += [f"{name}: {fault}" for fault in found]
        if self._out:
            screenshot(self.surface).save(self._out / f"{name}.png", compress_level=3)

    def _visit(self, name: str, *keys: str, back: int = 0) -> Script:
        self._tap(*keys)
        yield from self._look(name)
        self._tap(*["back"] * back)

    def _throw(self) -> Script:
        self._tap("throw")
        yield from self._until(lambda: not self.controller.situation.camera.is_performing)

    def _pose(self, rolled: Rolled) -> None:
        """Put a roll in the game that the simulated basket would seldom give."""
        situation = self.controller.situation
        assert situation.history
        self.controller._save(replace(situation, history=situation.history.then(rolled)), [rolled])

    def _host(self) -> None:
        self.surface.refresh()
        enter = self.surface.pen.targets["host"].long_act
        assert enter
        self.surface.ui.tapped(enter)

    def _tour(self) -> Script:
        yield from self._until(
            lambda: self.controller.situation.camera.status is Status.EMPTY and self.kiosk.desk.address
        )
        for part in (self._hosting, self._starting, self._playing, self._ending, self._crowd):
            yield from part()
        self.finished = True
        self.surface.ui.quit()

    def _hosting(self) -> Script:
        yield from self._look("home")
        yield from self._visit("rules", "rules", back=1)
        self._host()
        yield from self._look("host")
        yield from self._visit("touch-test", "touch-test", "corner:1", back=1)
        yield from self._visit("pin", "setting:pin", "key:1", "key:2", back=1)
        yield from self._visit("confirm", "shut-down")
        self._tap("way:0", "set-up")
        yield from self._until(lambda: self.controller.preview and self.controller.preview.size[0] == 640)
        yield from self._visit("setup-aim")
        self._tap("find")
        yield from self._until(lambda: "next" in self.surface.pen.targets)
        yield from self._look("setup-outline")
        self._tap("next")
        yield from self._throw()
        yield from self._until(lambda: "Save" in self.surface.pen.written)
        yield from self._look("setup-throw")
        self._tap("save")

    def _starting(self) -> Script:
        self.kiosk.desk.change("event", "Midsummer Cup")
        self._tap("new-game", "add", "key:m", "key:a")
        yield from self._visit("keyboard")
        self._tap("key:ā", "key:u", "key:i", "done", "add", "key:z", "key:o", "key:e", "key:ë", "done")
        self._tap("add", "key:b", "key:e", "key:n", "done")
        yield from self._visit("new-game")
        self._tap("start")
        yield from self._throw()
        yield from self._visit("roll-off")
        self._tap("starter:0")
        names = list(self.controller.situation.game.names.values())
        self.faults += [] if names == ["Māui", "Zoë", "Ben"] else [f"the keyboard typed {names}"]

    def _playing(self) -> Script:
        controller = self.controller
        yield from self._look("turn-start")
        play_turns(controller, 15, self._rng)
        yield from self._throw()
        yield from self._visit("turn", "die:1")
        self.kiosk.desk.change("theme", "dark")
        yield from self._look("turn-dark")
        self.kiosk.desk.change("theme", "light")
        before = Roll((1, 2, 3, 5, 6))
        choices = possibilities(Evidence(before, 2))
        self._pose(Rolled(1, before))
        self._pose(Rolled(2, Roll((4, 4, 3, 5, 6), (2, 3, 4), maybe_kept=choices)))
        yield from self._look("keepers")
        yield from self._visit("put-right", "kept:356", "fix", back=1)
        yield from self._visit("enter-roll", "fix", "enter", "face:4", back=2)
        self._pose(Rolled(2, Roll((2, 2, 3, 5, 6), unsure=(Unsure(2, Why.LEANING, (3, 1)),))))
        yield from self._look("unsure")
        self._tap("is:3")
        controller.send(commands.EnterRoll((6,) * 5))
        yield from self._look("yardzee")
        yield from self._visit("scorecard", "card")
        yield from self._visit("pick-box", "lower:1")
        yield from self._visit("amend", f"amend:{controller.situation.game.fills(1)[0].box}", back=3)
        yield from self._visit("menu", "menu")
        yield from self._visit("players", "players", back=1)
        yield from self._visit("phones", "phones", back=2)

    def _ending(self) -> Script:
        play_turns(self.controller, 99, self._rng)
        yield from self._look("winner")
        yield from self._visit("review", "review", back=1)
        yield from self._visit("home-leaders", "finish")
        yield from self._visit("leaderboard", "leaderboard")
        yield from self._visit("history", "person:Ben", back=2)

    def _crowd(self) -> Script:
        self._tap("new-game", "recent:Māui", "recent:Zoë")
        for name in CROWD[2:]:
            self._tap("add")
            self.surface.ui.page.typed(name)
            self._tap("done")
        yield from self._look("new-game-12")
        yield from self._visit("roll-off-12", "start", back=2)
        self.controller.send(commands.Start(tuple(CROWD), Rules.CLASSIC, 0, self.kiosk.desk.settings.event))
        play_turns(self.controller, 100, self._rng)
        self.controller.send(commands.EnterRoll((2, 3, 4, 5, 5)))
        yield from self._look("turn-12")
        yield from self._visit("scorecard-12", "card", back=1)
        yield from self._visit("players-12", "menu", "players", back=2)
        play_turns(self.controller, 99, self._rng)
        yield from self._look("winner-12")
        yield from self._visit("review-12", "review", back=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size")
    parser.add_argument("out", nargs="?", type=Path)
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
    load_table()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    screen, tour = window.open_window(0, (width, height)), Tour(options.out)
    with tempfile.TemporaryDirectory() as data:
        kiosk = App(Options(Folder(Path(data)), DEMO, 0, seed=4, hurry=True))
        with closing(kiosk):
            window.run(screen, kiosk, tour)
    print("\n".join(tour.faults))
    sys.exit(bool(tour.faults) or not tour.finished)


if __name__ == "__main__":
    main()
