"""A finished scorecard as a picture to save, and the badges' symbols."""

import io
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from kiosk.game.state import Game
from kiosk.system import lettering
from kiosk.views.badges import badge_of
from kiosk.views.board import who_won
from kiosk.views.sheet import Row, lower_rows, upper_rows

_PAPER, _INK, _GREEN, _GOLD, _BAND = "#f7f1e1", "#1d2620", "#0f3d27", "#ffc933", "#ece3cb"
_MARGIN, _LABELS, _ROW, _TITLE, _NAMES = 40, 260, 52, 160, 116  # px
_NARROWEST, _WIDEST = 130, 340  # px, for a player's column
_ALL_COLUMNS = 560  # px at least, so that the title has room
_NAME_PX, _LEAST_PX = 28, 8
_SYMBOL_PX = 160  # as large as the TV shows one


def _as_png(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return saved.getvalue()


def _symbol(symbol: str, side: int) -> Image.Image:
    """Its ink alone, as large as fits in a square."""
    line = lettering.draw(symbol, 2 * side, bold=True)
    ink, square = line.crop(line.getbbox()), Image.new("L", (side, side))
    ink.thumbnail(square.size)
    square.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2))
    return square


@lru_cache
def draw_symbol(symbol: str) -> bytes:
    """White on nothing. As a letter it would be an emoji on some phones, and missing on some TVs."""
    ink = _symbol(symbol, _SYMBOL_PX)
    return _as_png(Image.merge("LA", (Image.new("L", ink.size, 255), ink)))


class _Paper:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), _PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self,
        text: str,
        at: tuple[int, int],
        room: int,
        size: int,
        colour: str = _INK,
        *,
        align: Literal["left", "centre"] = "centre",
        bold: bool = True,
    ) -> None:
        """Shrunk, if need be, to the width of `room`."""
        while size > _LEAST_PX and lettering.measure(text, size, bold=bold)[0] > room:
            size -= 1
        ink = lettering.draw(text, size, bold=bold)
        left = at[0] if align == "left" else at[0] - ink.width // 2
        self.image.paste(colour, (left, at[1] - ink.height // 2), ink)


@lru_cache(maxsize=8)  # a whole party saves the same one at once
def draw_scorecard(event: str, game: Game) -> bytes:
    """The cards of a finished game side by side, as a PNG."""
    least = max(_NARROWEST, _ALL_COLUMNS // len(game.active))
    columns, middles, right = {}, {}, _MARGIN + _LABELS
    for player in game.active:
        wanted = lettering.measure(game.names[player], _NAME_PX, bold=True)[0] + 32
        columns[player] = max(least, min(wanted, _WIDEST))
        middles[player], right = right + columns[player] // 2, right + columns[player]
    rows = [*upper_rows(game.bonus_from), *lower_rows(), Row("Total", lambda card: str(card.total))]
    width, first = right + _MARGIN, _TITLE + 24 + _NAMES
    paper, room = _Paper(width, first + _ROW * len(rows) + _MARGIN), width - 2 * _MARGIN

    paper.pen.rectangle((0, 0, width, _TITLE), _GREEN)
    paper.write(event, (_MARGIN, 56), room, 52, "white", align="left")
    result = f"{who_won(game)}  {game.cards[game.winners[0]].total} points"
    paper.write(result, (_MARGIN, 116), room, 32, _GOLD, align="left")
    for player, x in middles.items():
        badge, half = badge_of(player), columns[player] // 2 - 4
        paper.pen.rounded_rectangle((x - half, first - _NAMES, x + half, first - 6), 14, badge.colour)
        paper.image.paste("white", (x - 20, first - _NAMES + 14), _symbol(badge.symbol, 40))
        paper.write(game.names[player], (x, first - 34), columns[player] - 24, _NAME_PX, "white")
    for number, row in enumerate(rows):
        top, is_total = first + number * _ROW, row is rows[-1]
        band, y = (_MARGIN, top + 2, width - _MARGIN, top + _ROW - 2), top + _ROW // 2
        paper.pen.rounded_rectangle(band, 8, _GOLD if is_total else "white" if row.box else _BAND)
        paper.write(row.label, (_MARGIN + 14, y), _LABELS, 26, align="left", bold=not row.box)
        for player, x in middles.items():
            paper.write(row.cell(game.cards[player]), (x, y), columns[player] - 12, 34 if is_total else 28)
    return _as_png(paper.image)
