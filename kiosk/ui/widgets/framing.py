"""Which part of the camera's picture to show, and where a mark covers no die. It needs no window."""

from collections.abc import Sequence
from math import cos, dist, sin, tau

from vision.arrays import Point
from vision.reading import Die

Part = tuple[float, float, float, float]  # left, top, right and bottom, in the camera's pixels
DIE_REACH = 0.8  # in its sides, from the middle of its top: to its corners, and the sides that show
_MARGIN = 1.15  # in die sides, from the middle of the outermost
_DIRECTIONS = 12


def _span(low: float, high: float, length: float, first: float, last: float) -> tuple[float, float]:
    """A stretch of this length round `low` to `high`, moved or cut to lie within `first` to `last`."""
    length = min(length, last - first)
    start = min(max((low + high - length) / 2, first), last - length)
    return start, start + length


def close_round(dice: Sequence[Die], whole: Part, aspect: float) -> Part:
    """The least part of `whole` that shows all these dice, and is `aspect` times as wide as high."""
    if not dice:
        return whole
    margin = _MARGIN * max(die.size for die in dice)
    left, right = min(die.x for die in dice) - margin, max(die.x for die in dice) + margin
    top, bottom = min(die.y for die in dice) - margin, max(die.y for die in dice) + margin
    width = max(right - left, (bottom - top) * aspect)
    left, right = _span(left, right, width, whole[0], whole[2])
    top, bottom = _span(top, bottom, width / aspect, whole[1], whole[3])
    return left, top, right, bottom


def place_of_mark(die: Die, dice: Sequence[Die], radius: float, taken: Sequence[Point]) -> Point | None:
    """Beside this die, and clear of every die and of the marks at `taken`. None if it is hemmed in."""
    reach = die.size * DIE_REACH + radius + 0.5
    for step in range(_DIRECTIONS):
        angle = tau * (step / _DIRECTIONS - 1 / 8)
        place = die.x + reach * cos(angle), die.y + reach * sin(angle)
        is_off_dice = all(dist(place, (each.x, each.y)) >= each.size * DIE_REACH + radius for each in dice)
        if is_off_dice and all(dist(place, other) >= 2 * radius for other in taken):
            return place
    return None
