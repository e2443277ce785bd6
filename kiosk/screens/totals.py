"""Everyone's total and chance to win, in a strip."""

from kiosk.advice.percent import percent
from kiosk.game.state import Game
from kiosk.screens.layout import Rect
from kiosk.screens.pen import Pen


def draw_totals(pen: Pen, rect: Rect, game: Game, chances: dict[int, float]) -> None:
    theme, players = pen.theme, game.active
    rows = 2 if rect.h > 80 else 1
    for cell, player in zip(rect.grid(-(-len(players) // rows), rows, 4), players, strict=False):
        is_up, total = player == game.current, game.cards[player].total
        ink = theme.on_bar if is_up else theme.ink
        pen.box(
            cell,
            theme.bar if is_up else theme.card,
            8,
            theme.gold if is_up else theme.line,
            2 if is_up else 1,
        )
        roomy = cell.w > 200
        inside = cell.inset(10 if roomy else 4, 2)
        name = inside.left(inside.w - 106, 0) if roomy else inside.top(inside.h * 0.44, 0)
        if total and game.places[player] == 1 and len(players) > 1:
            pen.text(
                name.left(22 if roomy else 13, 1),
                "\u265b",
                20 if roomy else 13,
                theme.gold if is_up else theme.good,
            )
        pen.text(
            name.centred(name.w, min(name.h, 28)),
            game.names[player],
            22 if roomy else 15,
            ink,
            "left" if roomy else "centre",
        )
        if player in chances and roomy:
            room = inside.left(inside.w - 56, 0).centred(48, 38)
            pen.text(room.top(22, 0), percent(chances[player]), 18, ink)
            pen.text(room, "to win", 13, ink, bold=False)
        elif player in chances:
            words = percent(chances[player]) + (" to win" if cell.w > 140 else "")
            pen.text(inside.right(inside.w * 0.46, 3), words, 14, ink, bold=False)
        pen.text(inside, str(total), 30 if roomy else 22, ink)
