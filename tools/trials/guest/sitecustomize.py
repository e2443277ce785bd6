"""Loaded into the trial's kiosk. It publishes where each button is, so that the trial can tap it by name."""

import json
import os
import sys
import threading
import time
from itertools import count
from pathlib import Path

_SIGHT = Path("/run/yardzee/sight.json")
_looks = count()


def _publish(_: float) -> None:
    from kivy.core.window import Window

    from kiosk.ui import automation

    for ui in Window.children:
        places = {}
        for key, target in automation.targets(ui).items():
            x, y = automation.middle(target)
            x, y = x / Window.width, 1 - y / Window.height
            places[key] = {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[Window.rotation]
        sight = {"look": next(_looks), "page": type(ui.front.page).__name__, "rotation": Window.rotation}
        sight |= {"places": {} if ui.is_turning else places, "words": automation.written(ui)}
        _SIGHT.with_suffix(".new").write_text(json.dumps(sight))
        os.replace(_SIGHT.with_suffix(".new"), _SIGHT)


def _wait_for_the_screens() -> None:
    while not hasattr(sys.modules.get("kiosk.ui.navigator"), "Navigator"):
        time.sleep(1)
    from kivy.clock import Clock

    Clock.schedule_interval(_publish, 0.3)


if "play" in sys.orig_argv:
    from kiosk.system import displays

    # qemu has no DSI socket. The second screen of its card stands for a Pi 4's panel, and the first for a TV.
    displays.panel = lambda: next((screen for screen in displays.connected() if screen.number == "2"), None)
    threading.Thread(target=_wait_for_the_screens, daemon=True).start()
