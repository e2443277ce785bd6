"""python -m tools.tour.film docs/show.webp: films a turn that ends in a Yardzee, for the README.

The kiosk is the real one. Its camera plays a recording of the simulated basket.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
from PIL import Image

from calibration.file import Calibration
from calibration.setup import calibrate
from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.game.feats import MomentKind
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from kiosk.storage.advice_cache import load_table
from kiosk.storage.folder import Folder
from kiosk.ui import window
from vision.simulation.backyard import FPS, Backyard

if TYPE_CHECKING:
    from kiosk.ui.navigator import Navigator

_FRAME_S = 0.08


def _record(path: Path) -> Calibration | None:
    yard = Backyard(2)
    empty = yard.last_picture()
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, empty.shape[1::-1])

    def film(then_still_s: float) -> None:
        pictures = [frame.picture for frame in yard.queued_frames()]
        for picture in pictures + pictures[-1:] * round(then_still_s * FPS):
            video.write(picture)

    yard.wait()
    film(4)
    yard.throw(6, 2, 6, 3, 6)
    film(2)
    yard.pick_up(yard.showing(2, 3))
    yard.throw(6, 6)
    film(20)
    video.release()
    return calibrate(empty)


class Director:
    """Call it once a frame."""

    def __init__(self) -> None:
        self.frames: list[tuple[float, Image.Image]] = []
        self._script: Iterator[None] | None = None

    def __call__(self, ui: "Navigator") -> None:
        self._script = self._script or self._play(ui)
        next(self._script, None)

    def _film(self, seconds: float, until: Callable[[], object] = lambda: True) -> Iterator[None]:
        """Film until something has happened, and for some seconds more."""
        from tools.tour.checks import screenshot

        end_s = None
        while end_s is None or time.monotonic() < end_s:
            yield
            if not self.frames or time.monotonic() - self.frames[-1][0] >= _FRAME_S:
                self.frames.append((time.monotonic(), screenshot()))
            end_s = end_s or (time.monotonic() + seconds if until() else None)

    def _play(self, ui: "Navigator") -> Iterator[None]:
        from kiosk.ui import automation
        from tools.tour.steps import play_turns

        controller, rng = ui.kiosk.controller, random.Random(5)
        controller.send(commands.Start(("Māui", "Zoë", "Ben", "Nana")))
        play_turns(controller, 9, rng)
        controller.state = replace(controller.state, moments=())
        while not controller.preview:
            yield
        ready_s = time.monotonic() + 3
        while time.monotonic() < ready_s:
            yield
        yield from self._film(1.5, lambda: "tip" in automation.targets(ui))
        automation.tap(ui, "tip")
        yield from self._film(3.5, lambda: ui.is_covered)
        automation.tap(ui, "moment")
        yield from self._film(1.2)
        automation.tap(ui, f"box:{Box.YARDZEE}")
        yield from self._film(2.2)
        play_turns(controller, 99, rng)
        controller.state = replace(
            controller.state, moments=tuple(m for m in controller.state.moments if m.kind is MomentKind.WIN)
        )
        yield from self._film(3.5)
        ui.quit()


def main() -> None:
    load_table()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    with tempfile.TemporaryDirectory() as data:
        folder, footage, director = Folder(Path(data)), Path(data) / "throws.mp4", Director()
        folder.settings.write_text("sound = false")
        options = LaunchOptions(folder, str(footage), 0, calibration=_record(footage))
        screen = window.open_window(0, (800, 480))
        with closing(App(options)) as kiosk:
            window.run(screen, kiosk, director)
    times, (first, *rest) = zip(*director.frames, strict=True)
    lengths = [
        round((later - at) * 1000) for at, later in zip(times, (*times[1:], times[-1] + 1), strict=True)
    ]
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=lengths, loop=0, quality=70)


if __name__ == "__main__":
    main()
