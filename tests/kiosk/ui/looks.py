"""The real screens, off screen. `looks.py CASE FOLDER` prints what one case shows."""

import json
import random
import sys
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.session import commands, party_commands
from kiosk.storage.folder import Folder
from kiosk.ui import window
from kiosk.ui.common.page import Go, Open, Page, Update
from kiosk.ui.common.views import Button, ListView, Row, chosen_if

window.open_window(0, (800, 480), may_hide=True)

from kivy.core.window import Window  # noqa: E402

from kiosk.ui import automation  # noqa: E402
from kiosk.ui.navigator import Navigator  # noqa: E402
from tools.tour.checks import screenshot  # noqa: E402
from tools.tour.steps import play_turns  # noqa: E402

now_s = [0.0]


@dataclass(frozen=True)
class TabbedPage(Page):
    letter: str = "A"

    def view(self, context):
        tabs = (Button(each, each, Update(TabbedPage(each)), chosen_if(each == self.letter)) for each in "AB")
        names = (f"{self.letter}{number}" for number in range(30))
        return ListView("Names", tuple(Row(name, name, action=Go.BACK) for name in names), tabs=tuple(tabs))


def wait(ui, seconds=1):
    for _ in range(2):
        now_s[0] += seconds / 2
        ui.tick()
        ui.end_motion()
        automation.lay_out()


def scores(ui):
    """Begins a game, unless one is there from the last start."""
    controller = ui.kiosk.controller
    if not controller.state.is_playing:
        wait(ui)
        controller.send(commands.Start(("Ana", "Ben", "Cy", "Di", "Ed", "Flo")))
        wait(ui)
        play_turns(controller, 8, random.Random(1))
        wait(ui)
        ui.do(Go.PAST_CELEBRATION)
    wait(ui)
    return zlib.crc32(screenshot().crop((0, 425, 800, 480)).tobytes())


def tabs(ui):
    ui.do(Open(TabbedPage()))
    wait(ui)
    ui.front.screen.ids.rows.scroll_y = 0
    wait(ui)
    automation.tap(ui, "B")
    wait(ui)
    return sorted(automation.targets(ui))


def final(ui):
    send, seen = ui.kiosk.controller.send, {}
    send(party_commands.AddGuests(("Ana", "Ben", "Cy", "Di")))
    send(party_commands.BeginTournament(Plan(30, 2, 1, 2, 1)))
    for game, faces in enumerate(((6, 1), (5, 2), (4, 3))):
        send(commands.StartNext())
        wait(ui)
        seen[f"start {game}"] = automation.written(ui) if ui.is_covered else None
        wait(ui, 10)
        seen[f"later {game}"] = ui.is_covered
        for face in faces:
            send(commands.EnterRoll((face, face, face, 1, 2)))
            send(commands.Score(Box.CHANCE))
        wait(ui)
        seen[f"end {game}"] = automation.written(ui) if ui.is_covered else None
    automation.tap(ui, "moment")
    return seen | {"after a tap": ui.is_covered}


def boxes_that_move(ui):
    controller = ui.kiosk.controller
    controller.send(commands.Start(("Ana", "Ben")))
    controller.send(commands.EnterRoll((6, 6, 6, 1, 2)))
    wait(ui, 2)
    controller.send(commands.EnterRoll((1, 1, 2, 2, 3)))
    wait(ui, 0.2)
    automation.touch(automation.middle(automation.targets(ui)["box:ones"]))
    return len(controller.state.game.played)


if __name__ == "__main__":
    folder = Folder(Path(sys.argv[2]))
    folder.settings.write_text('sound = false\nscoreboard = false\npin = ""')
    with closing(App(LaunchOptions(folder, None, 0, hurry=True))) as kiosk:
        navigator = Navigator(kiosk, sys.exit, lambda: now_s[0])
        navigator.size = Window.size
        Window.add_widget(navigator)
        print(json.dumps(globals()[sys.argv[1]](navigator)))
