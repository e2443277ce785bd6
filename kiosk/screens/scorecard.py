"""The full scorecard as on paper, and amending a box on it."""

from functools import partial

from kiosk.control import commands
from kiosk.game import moves
from kiosk.game.boxes import DICE, Box
from kiosk.screens.corrections import draw_faces
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import Act, Navigator, To
from kiosk.screens.page import Page, Pager
from kiosk.screens.pen import Pen
from kiosk.views.sheet import Row, lower_rows, upper_rows

_A_PAGE = 4


class Scorecard(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        game = self.situation.game
        self._pager: Pager[int] = Pager(
            game.active.index(game.current) // _A_PAGE if game.current in game.active else 0
        )

    def draw(self, pen: Pen) -> None:
        game = self.situation.game
        bar, body = self.frame(pen, "Scorecard")
        players = list(self._pager.show(pen, bar, game.active + sorted(game.dropped), _A_PAGE))
        upper = [*upper_rows(game.bonus_from)]
        lower = [*lower_rows(), Row("Total", lambda card: str(card.total))]
        pen.text(
            body.bottom(20, 4),
            "Tap a player's column to amend one of their boxes.",
            15,
            pen.theme.soft,
            bold=False,
        )
        if pen.is_wide:
            left, right = body.grid(2, gap=10)
            self._table(
                pen,
                left,
                [*upper, Row("Upper section", lambda card: str(card.upper + card.upper_bonus))],
                players,
                "upper",
            )
            self._table(pen, right, lower, players, "lower")
        else:
            self._table(pen, body, upper + lower, players, "lower")

    def _table(self, pen: Pen, rect: Rect, rows: list[Row], players: list[int], key: str) -> None:
        game, theme = self.situation.game, pen.theme
        pen.raised(rect, theme.card)
        rect = rect.inset(4)
        lines = rect.grid(1, len(rows) + 1, 0)
        for line, row in zip(lines[1:], rows, strict=True):
            is_total = row.label == "Total"
            if row.box is None:
                pen.box(line.inset(0, 1), theme.gold if is_total else theme.band, 6)
            else:
                pen.box(line.inset(0).top(1), theme.band, 0)
            pen.text(
                line.inset(6, 0).left(126),
                row.label,
                17,
                theme.on_gold if is_total else None,
                "left",
                bold=row.box is None,
            )
        rect.left(132, 0)
        for column, player in zip(rect.grid(len(players), gap=0), players, strict=True):
            pen.box(column.inset(0, 4).left(1), theme.line, 0)
            head, *cells = column.inset(3, 0).grid(1, len(rows) + 1, 0)
            name = game.names[player] + (" (left)" if player in game.dropped else "")
            if player == game.current:
                pen.box(head.inset(0, 2), theme.bar, 6)
            pen.text(head.inset(2, 0), name, 17, theme.on_bar if player == game.current else None)
            for cell, row in zip(cells, rows, strict=True):
                pen.text(
                    cell,
                    row.cell(game.cards[player]),
                    21,
                    theme.on_gold if row.label == "Total" else None,
                    bold=row.box is None,
                )
            pen.target(f"{key}:{player}", column, self.ui.opener(To.PICK_BOX, player))


def _draw_boxes(
    pen: Pen, rect: Rect, choices: list[tuple[str, Box, Act, int]], marked: Box | None = None
) -> None:
    columns = 5 if pen.is_wide else 3
    for cell, (key, box, act, points) in zip(
        rect.grid(columns, -(-13 // columns), tallest=100), choices, strict=False
    ):
        pen.button(
            key,
            cell,
            box.label,
            act,
            "gold" if key == f"to:{marked}" else "plain",
            note=f"{points} points",
        )


class PickBox(Page):
    def __init__(self, ui: Navigator, player: int) -> None:
        super().__init__(ui)
        self._player = player

    def draw(self, pen: Pen) -> None:
        game = self.situation.game
        _, body = self.frame(pen, f"Amend {game.names[self._player]}'s card")
        fills = sorted(game.fills(self._player), key=lambda fill: list(Box).index(fill.box))
        pen.text(body.top(36), "Which box is wrong?" if fills else "No box is filled yet.", 21)
        _draw_boxes(
            pen,
            body,
            [
                (f"amend:{f.box}", f.box, self.ui.opener(To.AMEND, self._player, f.box), f.points)
                for f in fills
            ],
        )


class Amend(Page):
    """Change the dice of an earlier turn, its box, or both. Later turns stay."""

    def __init__(self, ui: Navigator, player: int, box: Box) -> None:
        super().__init__(ui)
        self._player, self._box, self._slot = player, box, 0
        self._dice = list(next(fill.dice for fill in self.situation.game.fills(player) if fill.box is box))

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, f"Amend {self._box.label}")
        dice = body.top(108 if pen.is_wide else 210)
        hand, faces = dice.grid(2, gap=24) if pen.is_wide else dice.grid(1, 2)
        pen.text(hand.top(26), "The dice were", 18, align="left")
        for slot, cell in enumerate(hand.grid(DICE)):
            pen.die(cell.inset(2), self._dice[slot], ring=pen.theme.go if slot == self._slot else None)
            pen.target(f"die:{slot}", cell, partial(setattr, self, "_slot", slot))
        pen.text(faces.top(26), f"Change die {self._slot + 1} to", 18, align="left")
        draw_faces(pen, faces.top(FINGER + 14), "face", self._set)
        pen.text(body.top(30), "Tap the box to save them in", 18, align="left")
        places = moves.amendments(self.situation.game, self._player, self._box, tuple(self._dice))
        _draw_boxes(
            pen,
            body,
            [(f"to:{box}", box, partial(self._save, box), points) for box, points in places.items()],
            self._box,
        )

    def _set(self, value: int) -> None:
        self._dice[self._slot] = value

    def _save(self, box: Box) -> None:
        self.controller.send(commands.Amend(self._player, self._box, box, tuple(self._dice)))
        self.ui.back()
        self.ui.back()
