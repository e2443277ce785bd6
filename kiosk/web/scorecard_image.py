"""A finished scorecard as a picture to save, and the badges' symbols."""

import io
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from kiosk.game.boxes import FULL_GAME
from kiosk.game.state import Game
from kiosk.presentation import art
from kiosk.presentation.badges import badge_of
from kiosk.presentation.phrases import listed
from kiosk.presentation.scorecard import cells_of, headline, legend_of, rows_of
from kiosk.system import text_shaping

_PAPER, _INK, _GREEN, _GOLD, _BAND = "#f7f1e1", "#1d2620", "#0f3d27", "#ffc933", "#ece3cb"
_MARGIN, _LABELS, _ROW, _TITLE, _NAMES = 40, 260, 52, 160, 116  # px
_NARROWEST, _WIDEST = 130, 340  # px, for a player's column
_ALL_COLUMNS = 560  # px at least, so that the title has room
_NAME_PX, _MIN_PX = 28, 8
_NOTE, _EVENT_IMAGE = 40, (240, 136)  # px: a line under the card, and the room for the event's picture
_SYMBOL_PX = 160  # as large as the TV shows one


def _as_png(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return saved.getvalue()


@lru_cache
def draw_symbol(symbol: str) -> bytes:
    """White on nothing. As a letter it would be an emoji on some phones, and missing on some TVs."""
    ink = art.symbol(symbol, _SYMBOL_PX)
    return _as_png(Image.merge("LA", (Image.new("L", ink.size, 255), ink)))


class _Canvas:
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
        while size > _MIN_PX and text_shaping.measure(text, size, bold=bold)[0] > room:
            size -= 1
        ink = text_shaping.draw(text, size, bold=bold)
        left = at[0] if align == "left" else at[0] - ink.width // 2
        self.image.paste(colour, (left, at[1] - ink.height // 2), ink)

    def stamp(self, picture: bytes) -> int:
        """Put the event's picture at the title's right, and give the width that it takes."""
        with suppress(OSError):  # a card without its picture is better than none
            image = ImageOps.contain(Image.open(io.BytesIO(picture)).convert("RGBA"), _EVENT_IMAGE)
            corner = self.image.width - _MARGIN - image.width, (_TITLE - image.height) // 2
            self.image.paste(image, corner, image)
            return image.width + _MARGIN // 2
        return 0


def _notes(game: Game) -> list[str]:
    """What kind of game it was, if not the printed one, and who was in each team."""
    kind = [game.stage.capitalize()] if game.stage else []
    kind += [] if game.turns == FULL_GAME else ["One turn" if game.turns == 1 else f"{game.turns} turns"]
    kind += [f"Ended after round {game.last_round}"] if game.last_round else []
    teams = [
        f"{game.names[p]}: {listed([*members])}" for p in game.active if (members := game.player(p).members)
    ]
    return list(filter(None, (" · ".join(kind), *teams, legend_of(game))))


@lru_cache(maxsize=8)  # a whole party saves the same one at once
def draw_scorecard(event: str, game: Game, picture: bytes = b"") -> bytes:
    """The cards of a finished game side by side, as a PNG. `picture` is the event's."""
    least = max(_NARROWEST, _ALL_COLUMNS // len(game.active))
    columns, middles, right = {}, {}, _MARGIN + _LABELS
    for player in game.active:
        wanted = text_shaping.measure(game.names[player], _NAME_PX, bold=True)[0] + 32
        columns[player] = max(least, min(wanted, _WIDEST))
        middles[player], right = right + columns[player] // 2, right + columns[player]
    rows, notes = rows_of(game), _notes(game)
    width, first = right + _MARGIN, _TITLE + 24 + _NAMES
    foot = first + _ROW * len(rows)
    paper, room = _Canvas(width, foot + _NOTE * len(notes) + _MARGIN), width - 2 * _MARGIN

    paper.pen.rectangle((0, 0, width, _TITLE), _GREEN)
    beside = room - paper.stamp(picture)
    paper.write(event, (_MARGIN, 56), beside, 52, "white", align="left")
    result = f"{headline(game)}  {game.cards[game.winners[0]].total} points"
    paper.write(result, (_MARGIN, 116), beside, 32, _GOLD, align="left")
    for number, note in enumerate(notes, 1):
        paper.write(note, (_MARGIN, foot + _NOTE * number - 8), room, 26, align="left", bold=False)
    for player, x in middles.items():
        badge, half = badge_of(game.player(player)), columns[player] // 2 - 4
        paper.pen.rounded_rectangle((x - half, first - _NAMES, x + half, first - 6), 14, badge.colour)
        paper.image.paste("white", (x - 20, first - _NAMES + 14), art.symbol(badge.symbol, 40))
        paper.write(game.names[player], (x, first - 34), columns[player] - 24, _NAME_PX, "white")
    cells = {player: cells_of(game, player, rows) for player in game.active}
    for number, row in enumerate(rows):
        top, is_total = first + number * _ROW, row is rows[-1]
        band, y = (_MARGIN, top + 2, width - _MARGIN, top + _ROW - 2), top + _ROW // 2
        paper.pen.rounded_rectangle(band, 8, _GOLD if is_total else "white" if row.box else _BAND)
        paper.write(row.label, (_MARGIN + 14, y), _LABELS, 26, align="left", bold=not row.box)
        for player, x in middles.items():
            paper.write(cells[player][number], (x, y), columns[player] - 12, 34 if is_total else 28)
    return _as_png(paper.image)
