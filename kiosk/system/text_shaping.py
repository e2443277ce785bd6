"""One line of text in any mix of scripts, which Kivy cannot draw: it has one font a label, and no shaping."""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from kiosk.system import fonts

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Hindi
_BEYOND_ROBOTO = re.compile(
    "[^\n -~\u00a0-\u017f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9"  # Latin
    "\u0384-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u0482\u048a-\u0513"  # Greek and Cyrillic
    "\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026\u2039\u203a\u20ac\u2212]"
)
_SAMPLES = {
    "Chinese": "李",
    "Japanese": "さ",
    "Korean": "민",
    "Arabic": "م",
    "Hebrew": "ש",
    "Hindi": "क",
    "Thai": "ส",
}
_IN_NO_FONT = "\U0010fffd"
_DOUBLE_STRIKE = 1 / 30  # of the size: a bold for a font that has none, within the gap between letters
_PROBE_PX = 24  # large enough that no letter looks like the box for a missing one


@dataclass(frozen=True)
class _Run:
    """Letters that share a font and a direction."""

    text: str
    font: FreeTypeFont
    direction: Literal["ltr", "rtl"] | None
    left: float


@dataclass(frozen=True)
class _Line:
    runs: tuple[_Run, ...]
    size: tuple[int, int]
    origin: tuple[int, int]  # where the baseline starts


def needs_system_fonts(text: str) -> bool:
    """Whether Kivy's own Roboto would show this wrongly. It loads nothing."""
    return _BEYOND_ROBOTO.search(text) is not None


def measure(text: str, size_px: float, *, bold: bool, display: bool = False) -> tuple[int, int]:
    """The width and height of what `draw` gives."""
    return _lay_out(text, max(1, round(size_px)), bold, display).size


def draw(text: str, size_px: float, *, bold: bool, display: bool = False) -> Image:
    """The line, white on black, in mode L. Centred, it has the same baseline as a line of Roboto."""
    from PIL import Image, ImageDraw

    line = _lay_out(text, max(1, round(size_px)), bold, display)
    picture = Image.new("L", line.size)
    pen, (x, y) = ImageDraw.Draw(picture), line.origin
    for run in line.runs:
        is_too_thin = bold and not re.search("Bold|typefaces", str(run.font.path))
        for shift in (0, size_px * _DOUBLE_STRIKE) if is_too_thin else (0,):
            pen.text((x + run.left + shift, y), run.text, 255, run.font, "ls", direction=run.direction)
    return picture


def unshown_scripts() -> list[str]:
    """The scripts that this machine has no font for, or cannot shape."""
    shaped = () if _can_shape() else ("Arabic", "Hindi", "Thai")
    return [name for name, letter in _SAMPLES.items() if name in shaped or not _file_with(letter, False)]


@lru_cache
def _can_shape() -> bool:
    from PIL import features

    return bool(features.check("raqm"))  # which Pillow has only if the system has libfribidi


@lru_cache(maxsize=24)
def _font(file: str, size_px: int) -> FreeTypeFont:
    from PIL import ImageFont

    engine = ImageFont.Layout.RAQM if _can_shape() else ImageFont.Layout.BASIC
    return ImageFont.truetype(file, size_px, layout_engine=engine)


@lru_cache(maxsize=4096)
def _has(file: str, letter: str) -> bool:
    from PIL import ImageFont

    try:
        font = ImageFont.truetype(file, _PROBE_PX, layout_engine=ImageFont.Layout.BASIC)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT))
    except OSError:  # a damaged font is as good as none
        return False


def _file_with(cluster: str, bold: bool, display: bool = False) -> str | None:
    letters = [letter for letter in cluster if letter not in JOINERS]
    files = fonts.in_order_of_choice(bold, display)
    return next((file for file in files if all(_has(file, letter) for letter in letters)), None)


def _clusters(text: str) -> list[str]:
    """Each letter, with the marks and joiners that follow it."""
    clusters: list[str] = []
    for letter in " ".join(text.splitlines()):
        if clusters and (letter in JOINERS or unicodedata.category(letter)[0] == "M"):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters


def _stretches(clusters: list[str]) -> list[tuple[list[str], bool]]:
    """The line in parts, each with whether it reads from the right.

    Our sentences read from the left, so such a part ends at its last letter: a score stays after it.
    """
    kinds = "".join(
        {"R": "R", "AL": "R", "AN": "R", "L": "L"}.get(unicodedata.bidirectional(cluster[0]), "-")
        for cluster in clusters
    )
    return [
        (clusters[part.start() : part.end()], part[0][0] == "R")
        for part in re.finditer("R(?:-*R)*|[^R]+", kinds)
    ]


def _pieces(text: str, bold: bool, display: bool) -> list[tuple[str, str, bool]]:
    """From left to right: each run's text, its font's file, and whether it reads from the right."""
    pieces, roboto = [], fonts.in_order_of_choice(bold)[0]
    for clusters, from_right in _stretches(_clusters(text)):
        if from_right and not _can_shape():
            clusters, from_right = clusters[::-1], False
        by_font = groupby(
            clusters,
            lambda one: _file_with(one, bold, display) or _file_with(one[0], bold, display) or roboto,
        )
        runs = [("".join(run), file, from_right) for file, run in by_font]
        pieces += runs[::-1] if from_right else runs
    return pieces


@lru_cache(maxsize=256)
def _lay_out(text: str, size_px: int, bold: bool, display: bool) -> _Line:
    ascent, descent = _font(fonts.in_order_of_choice(bold)[0], size_px).getmetrics()
    runs, x, left, right, overhang = [], 0.0, 0.0, 1.0, 0.0
    for piece, file, from_right in _pieces(text, bold, display):
        run = _Run(piece, _font(file, size_px), "rtl" if from_right else None, x)
        ink_left, top, ink_right, bottom = run.font.getbbox(piece, direction=run.direction, anchor="ls")
        left, right = min(left, x + ink_left), max(right, x + ink_right)
        overhang = max(overhang, -top - ascent, bottom - descent)
        x += run.font.getlength(piece, direction=run.direction)
        runs.append(run)
    margin, pad = math.ceil(-left), math.ceil(overhang)
    size = (margin + math.ceil(max(right, x)), ascent + descent + 2 * pad)
    return _Line(tuple(runs), size, (margin, pad + ascent))
