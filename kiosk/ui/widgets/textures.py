"""The artwork, drawn here and cached as textures. Making one is slow, and showing one is not."""

from functools import lru_cache
from typing import Any

import segno
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw

from kiosk.game.dice import Dice
from kiosk.presentation import art
from kiosk.presentation.badges import Badge
from vision.pip_layouts import PIP_PLACES

_FINE = 4  # shapes are drawn this much too large and shrunk, as a Pi's display cannot smooth edges
_WOOD, _WOOD_LIGHT, _WOOD_EDGE, _PIP = "#f8e6bd", "#fff8e6", "#9a7440", "#23180f"
_DICE_GAP = 0.08  # of a side
_TICK = (((0.3, 0.52), (0.45, 0.66), (0.7, 0.36)),)
_CROSS = (((0.35, 0.35), (0.65, 0.65)), ((0.35, 0.65), (0.65, 0.35)))


def texture_of(image: Image.Image) -> Any:
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.blit_buffer(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes(), colorfmt="rgba")
    return texture


def white(mask: Image.Image) -> Any:
    """A white shape, to be tinted."""
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return texture_of(image)


def _sheet(width: int, height: int, colour: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Clear, but of the shape's colour, so that its edge does not darken when it is shrunk."""
    image = Image.new("RGBA", (width * _FINE, height * _FINE), colour[:7] + "00")
    return image, ImageDraw.Draw(image)


@lru_cache(maxsize=128)
def slab(fill: str, edge: str, corner: int, rim: int, lip: int) -> Any:
    """A rounded box to be stretched, with a rim all round and a deeper lip below. Lengths are in pixels."""
    side = 2 * (corner + lip) + 2
    image, pen = _sheet(side, side, edge or fill)
    last = side * _FINE - 1
    if edge:
        pen.rounded_rectangle((0, 0, last, last), corner * _FINE, edge)
    inset = rim * _FINE
    pen.rounded_rectangle(
        (inset, inset, last - inset, last - inset - lip * _FINE), max(0, corner - rim) * _FINE, fill
    )
    return texture_of(image.reduce(_FINE))


@lru_cache(maxsize=96)
def _die(value: int, side: int) -> Image.Image:
    """A face, or for 0 the place where one will be."""
    image, pen = _sheet(side, side, _WOOD_EDGE)
    whole = side * _FINE - 1
    corner, rim = whole * 0.2, max(_FINE, whole * 0.022)
    if not value:
        pen.rounded_rectangle((0, 0, whole, whole), corner, "#80808030", "#909090b0", round(rim * 1.3))
        return image.reduce(_FINE)
    bottom = whole - rim - whole * 0.05 * (side > 24)
    pen.rounded_rectangle((0, 0, whole, whole), corner, _WOOD_EDGE)
    pen.rounded_rectangle((rim, rim, whole - rim, bottom), corner - rim, _WOOD_LIGHT)
    if side > 24:
        pen.rounded_rectangle((rim, rim + whole * 0.035, whole - rim, bottom), corner - rim, _WOOD)
    radius = whole * (0.095 if side > 24 else 0.115)
    for across, down in PIP_PLACES[value]:
        x, y = whole / 2 - across * whole * 0.245, (rim + bottom) / 2 + down * whole * 0.24
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), _PIP)
    return image.reduce(_FINE)


def row_width(count: int, side: int) -> int:
    return count * side + (count - 1) * max(1, round(side * _DICE_GAP))


@lru_cache(maxsize=96)
def dice(values: Dice, side: int) -> Any:
    """A row of dice, each `side` pixels wide."""
    row = Image.new("RGBA", (row_width(len(values), side), side), _WOOD_EDGE + "00")
    for place, value in enumerate(values):
        row.paste(_die(value, side), (row_width(place + 1, side) - side, 0))
    return texture_of(row)


@lru_cache(maxsize=64)
def badge(mark: Badge, side: int) -> Any:
    """A player's symbol on their colour, in a white ring that parts it from any ground."""
    image, pen = _sheet(side, side, "#ffffff")
    whole = side * _FINE - 1
    pen.ellipse((0, 0, whole, whole), mark.colour, "#ffffff", round(max(_FINE, whole * 0.06)))
    ink = art.symbol(mark.symbol, round(whole * 0.58))
    image.paste("#ffffff", ((whole - ink.width) // 2,) * 2, ink)
    return texture_of(image.reduce(_FINE))


@lru_cache(maxsize=96)
def icon(name: str, side: int) -> Any:
    return white(art.icon(name, side))


@lru_cache(maxsize=3)
def wordmark(width: int, height: int) -> Any:
    """As large as fits."""
    mark = art.wordmark(height)
    return texture_of(mark if mark.width <= width else art.wordmark(max(4, height * width // mark.width)))


@lru_cache(maxsize=3)
def trophy(side: int) -> Any:
    return texture_of(art.trophy(side))


@lru_cache(maxsize=8)
def switch(is_on: bool, height: int, colour: str) -> Any:
    """The knob has a tick or a cross, so that colour does not tell its state alone."""
    width = round(height * 1.8)
    image, pen = _sheet(width, height, colour)
    side, end = height * _FINE - 1, width * _FINE - 1
    left, inset = end - side if is_on else 0, side * 0.11
    pen.rounded_rectangle((0, 0, end, side), side / 2, colour)
    pen.ellipse((left + inset, inset, left + side - inset, side - inset), "#ffffff")
    for stroke in _TICK if is_on else _CROSS:
        pen.line([(left + x * side, y * side) for x, y in stroke], colour, round(side * 0.1), "curve")
    return texture_of(image.reduce(_FINE))


@lru_cache(maxsize=2)
def awning(colours: tuple[str, str], stripe: int, height: int) -> Any:
    """Two scalloped stripes, to be repeated along the edge of a bar."""
    image, pen = _sheet(2 * stripe, height, colours[0])
    wide, tall = stripe * _FINE, height * _FINE
    for number, colour in enumerate(colours):
        box = number * wide, -tall, (number + 1) * wide - 1, tall - 1
        pen.rounded_rectangle(box, min(wide / 2, tall * 0.9), colour, colours[0], _FINE)
    return texture_of(image.reduce(_FINE))


@lru_cache(maxsize=4)
def qr_code(content: str) -> Any:
    code = segno.make_qr(content, error="l", mask=2)  # trying all eight masks would cost a frame
    rows = [bytes(255 * (not dark) for dark in row) for row in code.matrix]
    texture = texture_of(Image.frombytes("L", (len(rows),) * 2, b"".join(rows)).convert("RGBA"))
    texture.mag_filter = texture.min_filter = "nearest"
    return texture
