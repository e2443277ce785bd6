"""A finished scorecard as a picture to save."""

import io

from PIL import Image, ImageDraw, ImageFont

from kiosk.game.state import Game
from kiosk.system.fonts import font_path
from kiosk.views.sheet import TICK, Row, lower_rows, upper_rows

_PAPER, _INK, _GREEN, _GOLD, _BAND = "#fbf6ea", "#1d2620", "#14532d", "#f6c445", "#efe6d0"
_MARGIN, _LABELS, _ROW, _HEAD = 40, 260, 52, 170


def draw_scorecard(event: str, game: Game) -> bytes:
    players = game.active
    column = max(150, 560 // len(players))
    rows = [*upper_rows(game.bonus_from), *lower_rows(), Row("Total", lambda card: str(card.total))]
    width = 2 * _MARGIN + _LABELS + column * len(players)
    image = Image.new("RGB", (width, _HEAD + _ROW * (len(rows) + 1) + _MARGIN + 20), _PAPER)
    pen = ImageDraw.Draw(image)

    def write(
        text: str,
        x: float,
        y: float,
        room: float,
        size: int,
        colour: str = _INK,
        anchor: str = "mm",
        bold: bool = True,
    ) -> None:
        face = "DejaVuSans" if TICK in text else "Roboto-Bold" if bold else "Roboto-Regular"
        font = ImageFont.truetype(font_path(face), size)
        font = font.font_variant(size=max(8, min(size, int(size * room / max(1, font.getlength(text))))))
        pen.text((x, y), text, colour, font, anchor)

    pen.rectangle((0, 0, width, _HEAD - 20), _GREEN)
    write(event, _MARGIN, 55, width - 2 * _MARGIN, 52, "white", "lm")
    winners = " and ".join(game.names[player] for player in game.winners)
    write(
        f"Won by {winners} with {game.cards[game.winners[0]].total}",
        _MARGIN,
        112,
        width - 2 * _MARGIN,
        30,
        _GOLD,
        "lm",
    )
    for number, row in enumerate([None, *rows]):
        top = _HEAD + number * _ROW
        if row and row.box is None:
            pen.rounded_rectangle(
                (_MARGIN, top + 2, width - _MARGIN, top + _ROW - 2), 8, _GOLD if row is rows[-1] else _BAND
            )
        else:
            pen.line((_MARGIN, top + _ROW, width - _MARGIN, top + _ROW), _BAND, 2)
        write(
            row.label if row else "",
            _MARGIN + 14,
            top + _ROW / 2,
            _LABELS,
            26,
            anchor="lm",
            bold=not (row and row.box),
        )
        for seat, player in enumerate(players):
            text = row.cell(game.cards[player]) if row else game.names[player]
            write(text, _MARGIN + _LABELS + (seat + 0.5) * column, top + _ROW / 2, column - 12, 28)
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return saved.getvalue()
