"""python first_screen.py PICTURE.png: starts a kiosk with no camera, and saves what it first draws."""

import os
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.storage.folder import Folder
from kiosk.ui import window

_FRAMES = 4  # by which the layout has settled


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    screen, frames = window.open_window(0, (800, 480)), count(1)

    def each_frame(ui: Any) -> None:
        ui.end_motion()
        if next(frames) == _FRAMES:
            screen.dispatch("on_draw")
            Path(screen.screenshot(sys.argv[1])).replace(sys.argv[1])  # Kivy numbers the name
            ui.quit()

    with (
        tempfile.TemporaryDirectory() as data,
        closing(App(LaunchOptions(Folder(Path(data)), None, 0))) as kiosk,
    ):
        window.run(screen, kiosk, each_frame)


if __name__ == "__main__":
    main()
