"""A picture with ways to draw words, dice and badges on it. Everything is placed by its middle."""

import io
import math
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from kiosk.presentation import art
from kiosk.presentation.badges import Badge
from kiosk.system import text_shaping

Point = tuple[int, int]
INK = "#17211b"
_FINE = 3  # times as large as it is shown, for smooth edges
_LEAST_PX = 8
_RAYS = 20
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@lru_cache(maxsize=12)
def _die(face: int, side: int) -> Image.Image:
    size = side * _FINE
    die = Image.new("RGBA", (size, size), "#c9b38000")
    pen, pip = ImageDraw.Draw(die), size * 0.09
    pen.rounded_rectangle((0, 0, size - 1, size - 1), size * 0.2, art.CREAM, "#c9b380", round(size * 0.04))
    for spot in _PIPS[face]:
        x, y = size * (0.26 + 0.24 * (spot % 3)), size * (0.26 + 0.24 * (spot // 3))
        pen.ellipse((x - pip, y - pip, x + pip, y + pip), INK)
    return die.resize((side, side), Image.Resampling.LANCZOS)


class Canvas:
    def __init__(self, size: Point, colour: str) -> None:
        self.image = Image.new("RGB", size, colour)

    def rays(self, middle: Point, colour: str) -> None:
        """A sunburst that fades outwards."""
        (x, y), far, step = middle, 2 * self.image.height, math.pi / _RAYS
        reach = round(1.3 * self.image.width)
        beams = Image.new("L", (self.image.width, y + reach), 110)
        for ray in range(0, 2 * _RAYS, 2):
            ends = [(x + far * math.cos(n * step), y + far * math.sin(n * step)) for n in (ray, ray + 1)]
            ImageDraw.Draw(beams).polygon([middle, *ends], 255)
        glow = (
            Image.radial_gradient("L").point(lambda shade: max(0, 255 - 2 * shade)).resize((2 * reach,) * 2)
        )
        mask = Image.new("L", beams.size)
        mask.paste(glow, (x - reach, y - reach))
        self.image.paste(colour, (0, 0), Image.composite(beams, Image.new("L", mask.size), mask))

    def panel(self, middle: Point, size: Point, radius: int, colour: str) -> None:
        mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _FINE, 255)
        self._ink(mask.reduce(_FINE), middle, colour)

    def picture(self, picture: Image.Image, middle: Point) -> None:
        self.image.paste(picture, (middle[0] - picture.width // 2, middle[1] - picture.height // 2), picture)

    def badge(self, badge: Badge, middle: Point, side: int) -> None:
        self.panel(middle, (side, side), side // 2, badge.colour)
        self._ink(art.symbol(badge.symbol, round(side * 0.6)), middle, "white")

    def icons(self, name: str, colours: list[str], middle: Point, side: int) -> None:
        for number, colour in enumerate(colours):
            across = round((number - (len(colours) - 1) / 2) * side * 1.14)
            self._ink(art.symbol(name, side), (middle[0] + across, middle[1]), colour)

    def dice(self, faces: tuple[int, ...], middle: Point, side: int) -> None:
        for number, face in enumerate(faces):
            across = round((number - (len(faces) - 1) / 2) * side * 1.14)
            self.picture(_die(face, side), (middle[0] + across, middle[1]))

    def write(
        self,
        text: str,
        at: Point,
        room: int,
        size: int,
        colour: str = INK,
        *,
        align: Literal["left", "centre", "right"] = "centre",
        display: bool = False,
    ) -> None:
        """Shrunk, if need be, to the width of `room`. `at` is the middle of the edge it is aligned by."""
        if not text:
            return
        while (
            size > _LEAST_PX
            and (width := text_shaping.measure(text, size, bold=display, display=display)[0]) > room
        ):
            size = min(size - 1, size * room // width)
        ink = text_shaping.draw(text, size, bold=display, display=display)
        shift = {"left": ink.width // 2, "centre": 0, "right": -ink.width // 2}[align]
        self._ink(ink, (at[0] + shift, at[1]), colour)

    def _ink(self, mask: Image.Image, middle: Point, colour: str) -> None:
        self.image.paste(colour, (middle[0] - mask.width // 2, middle[1] - mask.height // 2), mask)

    def as_png(self, height: int) -> bytes:
        """Of its top `height` pixels."""
        saved = io.BytesIO()
        self.image.crop((0, 0, self.image.width, height)).save(saved, "PNG", compress_level=3)
        return saved.getvalue()
