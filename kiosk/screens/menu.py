"""What a guest may want in the middle of a game."""

from kiosk.control import commands
from kiosk.control.situation import Hints
from kiosk.game.moves import MOST_PLAYERS
from kiosk.screens.host import host_button
from kiosk.screens.layout import FINGER
from kiosk.screens.navigator import Act, Navigator, To
from kiosk.screens.page import Page, Pager
from kiosk.screens.pen import Pen

_HINTS = {Hints.ALL: "All hints", Hints.BOXES: "Boxes only", Hints.NONE: "No hints"}


class Menu(Page):
    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Menu")
        ui, game = self.ui, self.situation.game
        assert game.current is not None
        if self.desk.faults or not self.desk.is_saving:
            strip = body.bottom(FINGER)
            pen.box(strip, pen.theme.ask)
            pen.text(strip.inset(10, 2), f"Tell the host: {self.desk.warnings[0]}", 17)
        name, pause = (
            game.names[game.current],
            self.then_home(self.sender(commands.Pause(not self.situation.is_paused)))
            if self.situation.camera.exists
            else None,
        )
        items: list[tuple[str, str, str, Act | None]] = [
            ("players", "Players", "join, leave and hints", ui.opener(To.PLAYERS)),
            (
                "skip",
                f"Skip {name}",
                "the turn is made up later",
                self.then_home(self.sender(commands.Skip())),
            ),
            (
                "hints",
                _HINTS[self.situation.hints_for(game.current)],
                f"for {name}: tap to change",
                self.sender(commands.NextHints(game.current)),
            ),
            (
                "pause",
                "Resume camera" if self.situation.is_paused else "Pause camera",
                "while the dice are played with",
                pause,
            ),
            ("rules", "Rules", "on one page", ui.opener(To.RULES)),
            ("phones", "Follow on a phone", "scan a code", ui.opener(To.PHONES)),
            ("leaderboard", "Leaderboard", self.desk.settings.event, ui.opener(To.LEADERBOARD)),
        ]
        *cells, last = body.grid(2, 4, 10) if pen.is_wide else body.grid(1, 8, 10)
        for cell, (key, label, note, act) in zip(cells, items, strict=True):
            pen.button(key, cell, label, act, size=24, note=note)
        host_button(pen, last, ui, "plain")


class Players(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self._pager: Pager[int] = Pager()

    def draw(self, pen: Pen) -> None:
        bar, body = self.frame(pen, "Players")
        game = self.situation.game
        join = (
            self.ui.opener(
                To.KEYBOARD, "Late player's name", lambda name: self.controller.send(commands.Join(name))
            )
            if len(game.players) < MOST_PLAYERS
            else None
        )
        pen.button("join", body.bottom(FINGER + 4), "+ A late player joins", join, "go")
        each = 6 if pen.is_wide else MOST_PLAYERS
        for row, player in zip(
            body.grid(1, each, 5),
            self._pager.show(pen, bar, [p.id for p in game.players], each),
            strict=False,
        ):
            if player in game.dropped:
                pen.button(
                    f"return:{player}",
                    row.right(104),
                    "Come back",
                    self.sender(commands.BringBack(player)),
                    size=17,
                )
            else:
                pen.button(
                    f"drop:{player}",
                    row.right(104),
                    "Leave",
                    self.sender(commands.Drop(player)),
                    "danger",
                    17,
                )
            pen.button(
                f"hints:{player}",
                row.right(116),
                _HINTS[self.situation.hints_for(player)],
                self.sender(commands.NextHints(player)),
                size=17,
            )
            pen.box(row, pen.theme.band)
            left = "left" if player in game.dropped else f"{game.cards[player].boxes_left} to go"
            pen.text(row.right(70), left, 15, pen.theme.soft, bold=False)
            pen.text(row.inset(10, 0), game.names[player], 22, align="left")
