"""Clumsy fingers on the real screens, off screen. It prints what each case left in the game."""

import json
import sys
from contextlib import closing
from pathlib import Path

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.session import commands
from kiosk.storage.folder import Folder
from kiosk.ui import window
from kiosk.ui.common.page import Open
from kiosk.ui.host.menu import HostMenuPage


def main():
    window.open_window(0, (800, 480), may_hide=True)
    from kivy.core.window import Window

    from kiosk.ui import automation
    from kiosk.ui.navigator import Navigator

    folder, now_s, results = Folder(Path(sys.argv[1])), [0.0], {}
    folder.settings.write_text("sound = false\nscoreboard = false")

    def wait(seconds):
        now_s[0] += seconds
        ui.tick()
        ui.end_motion()
        automation.lay_out()

    def begin(*dice):
        if kiosk.controller.state.is_playing:
            kiosk.controller.send(commands.Abandon())
        kiosk.controller.send(commands.Start(("Ana", "Ben")))
        if dice:
            kiosk.controller.send(commands.EnterRoll(dice))
        wait(1)
        wait(1)

    def land(key):
        return automation.land(automation.middle(automation.targets(ui)[key]))

    def note(case):
        game = kiosk.controller.state.game
        results[case] = {
            "boxes": len(game.played),
            "rolls": len(game.turn.rolls),
            "page": type(ui.front.page).__name__,
        }

    with closing(App(LaunchOptions(folder, None, 0))) as kiosk:
        ui = Navigator(kiosk, sys.exit, lambda: now_s[0])
        Window.add_widget(ui)

        begin(1, 2, 2, 4, 6)
        chance = automation.middle(automation.targets(ui)["box:chance"])
        automation.touch(chance)
        note("a plain tap")

        begin(6, 6, 6, 6, 6)
        kiosk.controller.send(commands.Fix(0, 5))  # which ends the fanfare with no tap
        wait(0.1)
        automation.touch(chance)
        note("a tap as the fanfare ends")

        begin(1, 2, 2, 4, 6)
        finger = land("box:chance")
        kiosk.controller.send(commands.EnterRoll((1, 1, 2, 2, 3)))
        wait(1)
        automation.lift(finger)
        note("new dice under a finger")

        begin(1, 2, 2, 4, 6)
        drop = land("box:chance")
        wait(100)
        automation.lift(drop)
        note("a drop of water")
        land("box:chance")
        automation.touch(chance)
        note("a tap beside the drop")

        begin()
        for key in ("enter", "face:1", "face:2", "face:2", "face:4"):
            automation.tap(ui, key)
        wait(1)
        for finger in [land("face:5"), land("face:6")]:
            automation.lift(finger)
        note("two fingers on the last die")

        begin()
        ui.do(Open(HostMenuPage()))
        kiosk.config.alerts.append("The disk is nearly full.")
        wait(1)
        wait(3600)
        automation.tap(ui, "way:0")
        note("the host's menu under a notice")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
