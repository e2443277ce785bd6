"""The end of a game: who won, and how it went."""

import random
import time
from functools import partial

from kiosk.advice.review import Review
from kiosk.control import commands
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import Navigator, To
from kiosk.screens.page import Page, Pager
from kiosk.screens.pen import Pen
from kiosk.screens.results import ordinal
from kiosk.screens.theme import CONFETTI, LINES

_CONFETTI_S = 4.0


class Winners(Page):
    _celebrated: tuple[object, float] = (None, 0.0)

    def draw(self, pen: Pen) -> None:
        game, theme, body = self.situation.game, pen.theme, pen.page
        if self._celebrated[0] != game.played:
            self._celebrated = game.played, time.monotonic()
        banner = body.top(150 if pen.is_wide else 230, 0)
        pen.box(banner, theme.bar, 0)
        pen.layer(partial(self._confetti, banner), lambda: round(self._fallen_s(), 1))
        names = [game.names[player] for player in game.winners]
        words = banner.inset(20, 14).centred(banner.w - 40, 126 if pen.is_wide else 170)
        pen.text(words.bottom(40, 0), f"{game.cards[game.winners[0]].total} points", 30, theme.gold)
        headline = f"{names[0]} wins!" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} win!"
        pen.text(words, headline, 58 if len(names) < 3 else 30, theme.on_bar)

        body = body.inset(10)
        foot = body.bottom(FINGER + 10 if pen.is_wide else 2 * FINGER + 36, 10)
        rematch = foot.right(220) if pen.is_wide else foot.top(FINGER + 20, 10)
        pen.button(
            "rematch", rematch, "Rematch", self.sender(commands.Rematch(self.desk.settings.event)), "go", 28
        )
        buttons = (
            ("undo", "Undo", self.sender(commands.Undo())),
            ("card", "Scorecard", self.ui.opener(To.SCORECARD)),
            ("review", "Luck or skill?", self.ui.opener(To.REVIEW)),
            ("finish", "Done", self.sender(commands.PutAway())),
        )
        for cell, (key, label, act) in zip(foot.grid(len(buttons)), buttons, strict=True):
            pen.button(key, cell, label, act)
        ranked = sorted(game.places, key=game.places.__getitem__)
        columns = -(-len(ranked) // (4 if pen.is_wide else 6))
        rows = -(-len(ranked) // columns)
        cells = body.centred(min(body.w, 520 * columns), min(body.h, rows * 84)).grid(columns, rows)
        for number, player in enumerate(ranked):
            cell, won = cells[number % rows * columns + number // rows], game.places[player] == 1
            pen.raised(cell, theme.gold if won else theme.card)
            cell, ink, size = (
                cell.inset(12, 0),
                theme.on_gold if won else theme.ink,
                30 if columns == 1 else 22,
            )
            pen.text(cell.left(size * 2), ordinal(game.places[player]), size * 0.75, ink, "left", bold=False)
            pen.text(cell.right(size * 2.2), str(game.cards[player].total), size, ink, "right")
            pen.text(cell.centred(cell.w, 40), game.names[player], size, ink, "left")

    def _fallen_s(self) -> float:
        return min(_CONFETTI_S, time.monotonic() - self._celebrated[1])

    def _confetti(self, banner: Rect, pen: Pen) -> None:
        scatter = random.Random(1)
        for piece in range(70):
            x, size = scatter.uniform(0, banner.w), scatter.uniform(4, 9)
            y = (scatter.uniform(0, banner.h) + scatter.uniform(25, 70) * self._fallen_s()) % (
                banner.h - size
            )
            behind_words = abs(x - banner.w / 2) < banner.w * 0.3
            pen.box(
                Rect(x, y, size, size * 0.7),
                CONFETTI[piece % len(CONFETTI)] + ("40" if behind_words else "ff"),
                0,
            )


class ReviewPage(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self._pager: Pager[int] = Pager()

    def draw(self, pen: Pen) -> None:
        bar, body = self.frame(pen, "Luck or skill?")
        game, review, theme = self.situation.game, self.outlook.review, pen.theme
        if review is None:
            adviser = self.ui.kiosk.adviser
            share = "" if adviser.progress is None else f" {adviser.progress:.0%}"
            pen.text(body, adviser.fault or f"Working it out…{share}", 26)
            return
        players = list(self._pager.show(pen, bar, sorted(game.places, key=game.places.__getitem__), 4))
        if len(game.active) > 1:
            self._chart(
                pen, body.left(body.w * 0.46, 10) if pen.is_wide else body.top(300, 10), review, players
            )
        for number, (cell, player) in enumerate(
            zip(body.grid(1, len(players), tallest=130), players, strict=True)
        ):
            verdict = review.verdicts[player]
            pen.raised(cell, theme.card)
            pen.box(cell.left(8, 4), LINES[number], 4)
            cell = cell.inset(6, 4)
            pen.text(
                cell.top(cell.h * 0.3, 0),
                f"{game.names[player]}: {game.cards[player].total}",
                22,
                align="left",
            )
            figures = f"Luck {round(verdict.luck):+d}   \u00b7   Lost by choices {verdict.lost:.1f}"
            pen.text(cell.top(cell.h * 0.4, 0), figures, 19, theme.good, "left")
            pen.text(
                cell,
                verdict.costliest or "Every choice was the best one.",
                16,
                theme.soft,
                "left",
                bold=False,
            )

    def _chart(self, pen: Pen, rect: Rect, review: Review, players: list[int]) -> None:
        theme = pen.theme
        pen.raised(rect, theme.card)
        plot = rect.inset(10)
        pen.text(plot.top(26, 10), "Chance to win, turn by turn", 18, align="left")
        axis, names = plot.left(38, 4), plot.right(64, 4)
        ends = plot.bottom(20, 8)
        pen.text(ends, "Start", 14, theme.soft, "left", bold=False)
        pen.text(ends, "End", 14, theme.soft, "right", bold=False)
        for share in (0, 0.5, 1):
            y = plot.y + plot.h * (1 - share)
            pen.box(Rect(plot.x, y, plot.w, 1), theme.line, 0)
            pen.text(Rect(axis.x, y - 9, axis.w, 18), f"{share:.0%}", 14, theme.soft, "right", bold=False)
        step, labels = plot.w / (len(review.swings) - 1), [0, 0]
        for number, player in enumerate(players):
            points = [
                (plot.x + turn * step, plot.y + plot.h * (1 - chances[player]))
                for turn, chances in enumerate(review.swings)
            ]
            pen.line(points, LINES[number], 3)
            won = review.swings[-1][player] == 1
            y = points[-1][1] + labels[won] * (18 if won else -18)
            labels[won] += 1
            pen.text(
                Rect(names.x, y - 9, names.w, 18),
                self.situation.game.names[player],
                15,
                LINES[number],
                "left",
            )
