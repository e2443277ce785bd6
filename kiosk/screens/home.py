"""The idle screen: the event, its leaderboard, and an invitation to play."""

from kiosk.screens.host import host_button
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import To
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen
from kiosk.screens.phones import codes, draw_code
from kiosk.screens.results import draw_standings

_STEPS = (
    ("Throw", "five dice into the basket"),
    ("Keep", "what you like, up to three rolls"),
    ("Tap", "a box, and the kiosk adds it up"),
)


class Home(Page):
    def draw(self, pen: Pen) -> None:
        theme, body = pen.theme, pen.page
        hero = body.left(340, 0) if pen.is_wide else body.top(370, 0)
        pen.box(hero, theme.bar, 0)
        hero, body = hero.inset(18), body.inset(14)
        rules, host = hero.bottom(FINGER + 4, 12).grid(2, gap=10)
        pen.button("rules", rules, "Rules", self.ui.opener(To.RULES), "bar")
        host_button(pen, host, self.ui, "bar")
        pen.button("new-game", hero.bottom(84, 10), "New game", self.ui.opener(To.NEW_GAME), "gold", 36)
        hero = hero.centred(hero.w, min(hero.h, 210))
        for number, cell in enumerate(hero.top(76, 0).centred(304, 56).grid(5)):
            pen.die(cell.moved(0, (6, -3, -8, -3, 6)[number]), number + 2)
        pen.text(hero.top(72, 0), "Yardzee", 62, theme.on_bar)
        event = self.desk.settings.event
        pen.text(hero, "Big dice. No sums." if event == "Yardzee" else event, 24, theme.gold, bold=False)

        if self.desk.options.is_camera and self.desk.calibration is None and self.controller.preview:
            pen.button("set-up", body.bottom(FINGER + 4), "Set the camera up", self.ui.opener(To.SETUP), "go")
        elif warnings := self.desk.warnings:
            strip = body.bottom(44)
            pen.box(strip, theme.ask)
            pen.text(strip.inset(8, 2), warnings[0], 16)
        if steps := codes(self.desk):
            for cell, code in zip(body.bottom(156, 8).grid(len(steps)), steps, strict=True):
                draw_code(pen, cell, code, 17)
        self._board(pen, body)

    def _board(self, pen: Pen, rect: Rect) -> None:
        everyone = self.desk.leaderboard
        if everyone:
            pen.target("leaderboard", rect.inset(0), self.ui.opener(To.LEADERBOARD))
            pen.text(rect.top(32, 2), "Can you beat the best?", 24, align="left")
            rows = max(1, int((rect.h - 22) // 42))
            draw_standings(pen, rect, everyone[:rows], everyone, rows)
            return
        for number, (cell, (verb, rest)) in enumerate(
            zip(rect.centred(rect.w, min(rect.h, 300)).grid(1, 3, 8), _STEPS, strict=True), 1
        ):
            pen.raised(cell, pen.theme.card, 12)
            cell = cell.inset(12, 8)
            pen.die(cell.left(min(cell.h, 60), 14), number)
            pen.text(cell.top(cell.h * 0.55, 0), verb, 26, align="left")
            pen.text(cell, rest, 18, pen.theme.soft, "left", bold=False)
