"""The kiosk as it is, which also writes down what it shows and where, for a test to click on."""

import json
import os
import sys
from pathlib import Path

from kiosk import cli
from kiosk.system import usb_sticks
from kiosk.ui import window
from kiosk.ui.results import scorecard


def main():
    report, run, state = Path(sys.argv.pop(1)), window.run, {"taps": 0, "seen": None}

    def note(ui):
        from kiosk.ui import automation

        screen = ui.get_root_window()
        if tuple(ui.size) != tuple(screen.size) or ui.is_turning:
            return
        automation.lay_out()

        def on_screen(x, y):
            x, y, (width, height) = round(x), round(screen.height - y), screen.system_size
            return {0: (x, y), 90: (y, height - x), 180: (width - x, height - y), 270: (width - y, x)}[
                screen.rotation
            ]

        targets = automation.targets(ui)
        seen = {
            "targets": {
                key: on_screen(*automation.middle(target))
                for key, target in targets.items()
                if ui.admits(target, automation.middle(target))  # so that a test's clicks are no double taps
            },
            "written": automation.written(ui),
            "taps": state["taps"],
            "rotation": screen.rotation,
        }
        if seen != state["seen"]:
            state["seen"] = seen
            report.with_suffix(".new").write_text(json.dumps(seen))
            report.with_suffix(".new").replace(report)

    def watched(screen, kiosk):
        if os.environ.get("BREAK_THE_SCORECARD"):
            scorecard.ScorecardPage.view = lambda *_: 1 / 0
        usb_sticks.ROOTS = tuple(map(Path, filter(None, [os.environ.get("STICKS_ARE_IN")])))
        screen.bind(on_touch_up=lambda *_: state.update(taps=state["taps"] + 1))
        run(screen, kiosk, note)

    window.run = watched
    cli.main()


if __name__ == "__main__":
    main()
