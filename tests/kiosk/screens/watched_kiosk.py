"""The kiosk as it is, which also writes down what it shows and where, for a test to click on."""

import json
import os
import sys
from pathlib import Path

from kiosk import cli
from kiosk.screens import window


def main():
    report, run, state = Path(sys.argv.pop(1)), window.run, {"taps": 0, "seen": None}

    def note(surface):
        pen, screen = surface.pen, surface.get_root_window()
        if tuple(surface.size) != tuple(screen.size) or pen.is_wide != (screen.width > screen.height):
            return

        def on_screen(x, y):
            x, y, (width, height) = round(x * pen.zoom), round(y * pen.zoom), screen.system_size
            return {0: (x, y), 90: (y, height - x), 180: (width - x, height - y), 270: (width - y, x)}[
                screen.rotation
            ]

        targets = {key: on_screen(*target.rect.centre) for key, target in pen.targets.items()}
        seen = {
            "targets": targets,
            "written": pen.written,
            "taps": state["taps"],
            "rotation": screen.rotation,
        }
        if seen != state["seen"]:
            state["seen"] = seen
            report.with_suffix(".new").write_text(json.dumps(seen))
            report.with_suffix(".new").replace(report)

    def watched(screen, kiosk):
        if os.environ.get("BREAK_THE_SCORECARD"):
            from kiosk.screens.scorecard import Scorecard

            Scorecard.draw = lambda self, pen: 1 / 0
        screen.bind(on_touch_up=lambda *_: state.update(taps=state["taps"] + 1))
        run(screen, kiosk, note)

    window.run = watched
    cli.main()


if __name__ == "__main__":
    main()
