"""The host's menu, behind a long press and an optional PIN."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kiosk.control import commands
from kiosk.game.boxes import RuleError
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import Act, Navigator, To
from kiosk.screens.page import Page, confirm
from kiosk.screens.pen import Pen, Style
from kiosk.views.settings import LONGEST_EVENT, TITLES, in_words, next_value, usual


def host_button(pen: Pen, rect: Rect, ui: Navigator, style: Style) -> None:
    hint = partial(ui.toast, "Keep your finger on it for two seconds")
    pen.button("host", rect, "Host", hint, style, 24 if rect.h > 70 else 19, note="press and hold")
    pen.target("host", rect, hint, ui.open_host_menu)


class PinPad(Page):
    def __init__(self, ui: Navigator, title: str, done: Callable[[str], None], prompt: str = "") -> None:
        super().__init__(ui)
        self._title, self._done, self._prompt, self._pin = title, done, prompt, ""

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, self._title)
        pad = body.centred(380, min(body.h, 460))
        field = pad.top(62)
        pen.box(field, pen.theme.card, edge=pen.theme.go)
        pen.text(field, "\u2022" * len(self._pin) or self._prompt, 44 if self._pin else 18, bold=False)
        for cell, key in zip(pad.grid(3, 4), "123456789\b0\r", strict=True):
            label = {"\b": "\u232b", "\r": "OK"}.get(key, key)
            pen.button(
                f"key:{label}", cell, label, partial(self.typed, key), "go" if key == "\r" else "plain", 28
            )

    def typed(self, text: str) -> None:
        if text == "\r":
            pin, self._pin = self._pin, ""
            self._done(pin)
        elif text == "\b":
            self._pin = self._pin[:-1]
        elif text in tuple("0123456789"):
            self._pin = (self._pin + text)[:8]


class HostMenu(Page):
    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Host's menu")
        desk, ui, warnings = self.desk, self.ui, self.desk.warnings
        strip = body.bottom(FINGER + 2)
        words = " ".join(warnings) or "Power, heat, disk and camera are all fine."
        pen.box(strip, pen.theme.ask if warnings else pen.theme.band)
        pen.text(strip.inset(10, 2), words, 17, bold=bool(warnings))
        pen.target("health", strip, ui.opener(To.NOTICE, "This kiosk", words))
        end = confirm(
            ui, "End the game", "It is kept as an unfinished game, and is not ranked.", self._end_game
        )
        off = "Shut down" if os.environ.get("YARDZEE_POWEROFF") else "Quit"
        actions: list[tuple[str, str, Act | None, Style]] = [
            (
                "set-up",
                "Set the camera up",
                ui.opener(To.SETUP) if self.situation.camera.exists else None,
                "go",
            ),
            ("results", "Remove a name or game", ui.opener(To.LEADERBOARD, True), "plain"),
            ("touch-test", "Touch test", ui.opener(To.TOUCH_TEST), "plain"),
            ("end-game", "End the game", end if self.situation.is_playing else None, "danger"),
            (
                "shut-down",
                off,
                confirm(
                    ui, off, "Any game in play is saved, and goes on at the next start.", self._shut_down
                ),
                "danger",
            ),
        ]
        cells = iter(body.grid(4, 4, 8) if pen.is_wide else body.grid(2, 8, 8))
        for name, title in TITLES.items():
            shown = in_words(desk.settings, name)
            pen.button(
                f"setting:{name}",
                next(cells),
                shown,
                partial(self._edit, name),
                size=22,
                note=title,
            )
        for cell, (key, label, act, style) in zip(cells, actions, strict=False):
            pen.button(key, cell, label, act, style)

    def _edit(self, name: str) -> None:
        if name == "event":
            self.ui.open(
                To.KEYBOARD, "Event's name", self._name_event, self.desk.settings.event, LONGEST_EVENT
            )
        elif name == "pin":
            self.ui.open(To.PIN, "New PIN", self._set_pin, "4 to 8 digits, or none for no PIN")
        else:
            self.desk.change(name, next_value(self.desk.settings, name))

    def _name_event(self, name: str) -> None:
        self.desk.change("event", name.strip() or usual("event"))

    def _set_pin(self, pin: str) -> None:
        if 0 < len(pin) < 4:
            raise RuleError("A PIN has 4 to 8 digits")
        self.desk.change("pin", pin)
        self.ui.back()

    def _end_game(self) -> None:
        self.controller.send(commands.Abandon())
        self.controller.send(commands.PutAway())
        self.ui.home()

    def _shut_down(self) -> None:
        # The kiosk has no right to switch the machine off. A unit that has watches for this file.
        if signal := os.environ.get("YARDZEE_POWEROFF"):
            Path(signal).touch()
            self.ui.open(To.NOTICE, "Shutting down", "Wait until the screen goes dark, then unplug.")
        else:
            self.ui.quit()


class TouchTest(Page):
    """If touch is turned against the picture, the wrong corner gets the tick."""

    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self._touched: set[int] = set()

    def draw(self, pen: Pen) -> None:
        page = pen.page.inset(8)
        for corner in range(4):
            cell = Rect(page.x + corner % 2 * (page.w - 110), page.y + corner // 2 * (page.h - 110), 110, 110)
            done = corner in self._touched
            pen.button(
                f"corner:{corner}",
                cell,
                "\u2713" if done else str(corner + 1),
                partial(self._touched.add, corner),
                "go" if done else "gold",
                40,
            )
        middle = page.centred(420, 200)
        pen.text(middle.top(60), "Tap each corner. The tick should come under your finger.", 21)
        pen.button("back", middle.top(80).centred(180, 80), "Done", self.ui.back, size=24)
