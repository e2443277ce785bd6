"""A finished game as a picture to send on. Each part is drawn from a height, and gives the next one."""

import io
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageOps

from kiosk.presentation import art
from kiosk.web.keepsakes.canvas import INK, Canvas, Point
from kiosk.web.keepsakes.contents import CardPlayer, Keepsake

# All in pixels. The width is what messaging apps send without shrinking.
_WIDTH, _MARGIN, _GAP = 1080, 48, 24
_MIDDLE, _ROOM = _WIDTH // 2, _WIDTH - 2 * _MARGIN
_TALLEST = 3800  # twelve teams with a trophy
_LOGO, _TROPHY = (280, 170), 300
_PLAYER, _ROW, _LABELS = 132, 44, 280
_SOFT, _BAND, _KEPT, _LOST = "#55625a", "#f3ecd8", "#d92d20", "#e2dccb"
_MOST_ICONS = 5  # a greater total is written as a number


def _heading(canvas: Canvas, card: Keepsake, logo: bytes) -> int:
    room, mark = _ROOM, art.wordmark(96)
    canvas.picture(mark, (_MARGIN + mark.width // 2, 92))
    with suppress(OSError):  # a card without its logo is better than none
        picture = ImageOps.contain(Image.open(io.BytesIO(logo)).convert("RGBA"), _LOGO)
        canvas.picture(picture, (_WIDTH - _MARGIN - picture.width // 2, _MARGIN + picture.height // 2))
        room -= picture.width + _GAP
    canvas.write(card.event, (_MARGIN, 186), room, 56, "white", align="left", display=True)
    y = 246 if card.event else 186
    canvas.write(card.date, (_MARGIN, y), room, 34, art.CREAM, align="left")
    return max(y + 50, _MARGIN + _LOGO[1] + _GAP)


def _result(canvas: Canvas, card: Keepsake, y: int) -> int:
    if card.has_trophy:
        canvas.picture(art.trophy(_TROPHY), (_MIDDLE, y + _TROPHY // 2))
        y += _TROPHY + _GAP
    colour = art.GOLD if card.has_trophy or any(player.is_gold for player in card.players) else "white"
    canvas.write(card.about, (_MIDDLE, y + 24), _ROOM, 38, art.CREAM)
    canvas.write(card.headline, (_MIDDLE, y + 100), _ROOM, 88, colour, display=True)
    canvas.write(card.words, (_MIDDLE, y + 190), _ROOM, 38, "white")
    return y + (246 if card.words else 186)


def _place(canvas: Canvas, player: CardPlayer, middle: tuple[int, int], side: int) -> None:
    if player.place:
        canvas.panel(middle, (side, side), side // 2, art.GOLD if player.is_gold else _BAND)
        canvas.write(player.place, middle, side * 4 // 5, side * 2 // 5, display=True)


def _total(canvas: Canvas, card: Keepsake, player: CardPlayer, middle: Point, room: int, size: int) -> None:
    """Lives are icons, and those that were lost are pale."""
    colours = [_KEPT] * player.total + [_LOST] * player.lost if card.total_icon else []
    if 0 < len(colours) <= _MOST_ICONS:
        side = min(size * 7 // 10, round(room / 1.14 / len(colours)))
        canvas.icons(card.total_icon, colours, (middle[0], middle[1] + size // 20), side)
    else:
        canvas.write(str(player.total), middle, room, size, display=True)


def _one_player(canvas: Canvas, card: Keepsake, y: int) -> int:
    (player,) = card.players
    height, room = 420 + 240 * bool(player.best_dice) + 44 * bool(player.members), _ROOM - 2 * _MARGIN
    canvas.panel((_MIDDLE, y + height // 2), (_ROOM, height), 40, "white")
    is_out = bool(card.total_icon and player.place and not player.total)  # their place says enough
    aside = 100 if is_out else 300 if player.place else 0
    canvas.write(player.name, (_MIDDLE, y + 84), room, 84, player.badge.colour, display=True)
    canvas.write(player.members, (_MIDDLE, y + 160), room, 32, _SOFT)
    top = y + 44 * bool(player.members)
    canvas.badge(player.badge, (_MIDDLE - (aside or 210), top + 270), 150)
    if not is_out:
        _total(canvas, card, player, (_MIDDLE + (0 if aside else 100), top + 262), 400, 210)
    _place(canvas, player, (_MIDDLE + aside, top + 270), 150)
    canvas.dice(player.best_dice, (_MIDDLE, top + 480), 130)
    canvas.write(player.best_words, (_MIDDLE, top + 598), room, 38)
    return y + height + _GAP


def _player_in_a_row(canvas: Canvas, card: Keepsake, player: CardPlayer, y: int) -> int:
    height = _PLAYER + 30 * bool(player.members)
    middle, left = y + height // 2, _MARGIN + 216
    canvas.panel((_MIDDLE, middle), (_ROOM, height), 28, "white")
    _place(canvas, player, (_MARGIN + 60, middle), 80)
    canvas.badge(player.badge, (_MARGIN + 154, middle), 80)
    digits = max(3, *(len(str(each.total)) for each in card.players))
    for_total = 170 if card.total_icon else 44 * digits
    room, for_dice = _ROOM - 216 - 48 - for_total, 43 * len(player.best_dice)
    name_y = y + 40 if player.best_dice else middle - 4 - 18 * bool(player.members)
    canvas.write(player.name, (left, name_y), room, 48, align="left", display=True)
    canvas.write(player.members, (left, name_y + 44), room, 24, _SOFT, align="left")
    canvas.dice(player.best_dice, (left + for_dice // 2, y + height - 36), 38)
    words_at = left + for_dice + 12, y + height - 36
    canvas.write(player.best_words, words_at, room - for_dice, 24, _SOFT, align="left")
    right = _WIDTH - _MARGIN - 28
    if card.total_icon:
        _total(canvas, card, player, (right - for_total // 2, middle - 4), for_total, 72)
    else:
        canvas.write(str(player.total), (right, middle - 4), for_total, 72, align="right", display=True)
    return y + height + _GAP // 2


def _own_boxes(canvas: Canvas, card: Keepsake, y: int) -> int:
    """In two columns."""
    lines, column = (len(card.rows) + 1) // 2, _ROOM // 2
    height = _ROW * lines + 2 * _GAP
    canvas.panel((_MIDDLE, y + height // 2), (_ROOM, height), 28, "white")
    for number, (label, cell) in enumerate(zip(card.rows, card.players[0].cells, strict=True)):
        left, middle = _MARGIN + column * (number // lines), y + _GAP + _ROW * (number % lines) + _ROW // 2
        canvas.write(label, (left + _MARGIN, middle), _LABELS, 28, _SOFT, align="left")
        canvas.write(cell, (left + column - _MARGIN, middle), 100, 30, align="right", display=True)
    return y + height + _GAP


def _all_boxes(canvas: Canvas, card: Keepsake, y: int) -> int:
    """A column for each player, under their badge."""
    head, first = 88, _MARGIN + _LABELS
    height, column = head + _ROW * len(card.rows) + _GAP, (_ROOM - _LABELS - _GAP) // len(card.players)
    canvas.panel((_MIDDLE, y + height // 2), (_ROOM, height), 28, "white")
    middles = [first + column * number + column // 2 for number in range(len(card.players))]
    longest = max(len(cell) for player in card.players for cell in player.cells)
    size = min(26, round(1.45 * (column - 6) / longest))  # the same for every cell
    for x, player in zip(middles, card.players, strict=True):
        canvas.badge(player.badge, (x, y + head // 2), 50)
    for number, label in enumerate(card.rows):
        middle = y + head + _ROW * number + _ROW // 2
        if number % 2 == 0:
            canvas.panel((_MIDDLE, middle), (_ROOM - _GAP, _ROW), 10, _BAND)
        canvas.write(label, (_MARGIN + 28, middle), _LABELS - 36, 26, INK, align="left")
        for x, player in zip(middles, card.players, strict=True):
            canvas.write(player.cells[number], (x, middle), column - 6, size, display=True)
    return y + height + _GAP


@lru_cache(maxsize=8)  # a whole party saves the same one at once
def draw_card(card: Keepsake, logo: bytes = b"") -> bytes:
    """As a PNG. `logo` is the event's."""
    deep, bright = card.colours
    canvas = Canvas((_WIDTH, _TALLEST), deep)
    canvas.rays((_MIDDLE, 420), bright)
    y = _result(canvas, card, _heading(canvas, card, logo))
    if card.players[1:]:
        for player in card.players:
            y = _player_in_a_row(canvas, card, player, y)
        y += _GAP // 2
    else:
        y = _one_player(canvas, card, y)
    if card.rows:
        y = (_all_boxes if card.players[1:] else _own_boxes)(canvas, card, y)
    canvas.write(card.legend, (_MIDDLE, y + 10), _ROOM, 26, art.CREAM)
    return canvas.as_png(y + _GAP + 30 * bool(card.legend))
