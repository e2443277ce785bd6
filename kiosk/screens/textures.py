"""Cached textures for text and round corners. Making one is slow, and drawing one is not."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import segno
from kivy.core.text import Label
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw

from kiosk.system.fonts import font_path

SMALLEST_SHARE = 0.62  # text shrinks this far to fit before it is cut short


@dataclass(frozen=True)
class Fit:
    lines: tuple[str, ...]
    size_px: int
    is_cut: bool


@lru_cache(maxsize=64)
def _ruler(face: str, size_px: int) -> Any:
    return Label(font_name=font_path(face), font_size=size_px)


def _wrap(text: str, ruler: Any, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and ruler.get_extents(joined)[0] > width:
            lines.append(word)
        else:
            lines[-1] = joined
    return lines


@lru_cache(maxsize=1024)
def fit(text: str, face: str, size_px: int, width: int, height: int) -> Fit:
    """Wrap text into a box, shrinking it if need be."""
    for share in (1, 0.9, 0.8, 0.7, SMALLEST_SHARE):
        size = max(6, round(size_px * share))
        ruler, most = _ruler(face, size), max(1, int(height / (size * 1.18)))
        lines = _wrap(text, ruler, width)
        if len(lines) <= most and all(ruler.get_extents(line)[0] <= width for line in lines):
            return Fit(tuple(lines), size, is_cut=False)
    lines = [*lines[: most - 1], " ".join(lines[most - 1 :])]

    def shortened(line: str) -> str:
        if ruler.get_extents(line)[0] <= width:
            return line
        # The end is kept, as it may be all that tells two names apart.
        start, end = (line[:-3].rstrip(), line[-3:]) if line.endswith(")") else (line, "")
        while start and ruler.get_extents(f"{start}…{end}")[0] > width:
            start = start[:-1]
        return f"{start}…{end}"

    return Fit(tuple(shortened(line) for line in lines if line), size, is_cut=True)


@lru_cache(maxsize=256)
def lettering(line: str, face: str, size_px: int) -> Any:
    """White text, to be tinted. This kind of label has no markup, so a name is only ever text."""
    label = Label(text=line, font_name=font_path(face), font_size=size_px)
    label.refresh()
    label.texture.bind()  # it is filled on first use, which must happen while the label lives
    return label.texture


def _white(alpha: Image.Image) -> Any:
    image = Image.new("RGBA", alpha.size, "white")
    image.putalpha(alpha)
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.blit_buffer(image.tobytes(), colorfmt="rgba")
    return texture


@lru_cache(maxsize=128)
def disc(diameter_px: int) -> Any:
    """Smooth-edged without multisampling, which a Pi's display cannot do."""
    alpha = Image.new("L", (diameter_px * 4,) * 2)
    ImageDraw.Draw(alpha).ellipse((0, 0, diameter_px * 4 - 1, diameter_px * 4 - 1), 255)
    return _white(alpha.reduce(4))


@lru_cache(maxsize=4)
def qr_code(content: str) -> Any:
    rows = [bytes(255 * dark for dark in row) for row in segno.make_qr(content, error="l").matrix]
    texture = _white(Image.frombytes("L", (len(rows),) * 2, b"".join(reversed(rows))))
    texture.mag_filter = texture.min_filter = "nearest"
    return texture


@lru_cache(maxsize=2)
def live_texture(size: tuple[int, int]) -> Any:
    """One texture for all frames: a new one for each would leak."""
    texture = Texture.create(size=size, colorfmt="bgr")
    texture.flip_vertical()
    return texture
