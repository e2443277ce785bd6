"""Where in the picture dice can be read, by the camera's view. It is safe to use without OpenCV."""

from functools import lru_cache

from vision.arrays import Point
from vision.ground_view import GroundView

# `python -m tools.benchmarks.reach` shows how reading falls off towards these.
MIN_DIE_PX = 28
MAX_DEGREES = 62  # from straight above
_STEPS = 40


def can_read(view: GroundView, at: Point, width: int, height: int) -> bool:
    is_near = view.die_px_at(*at, width, height) >= MIN_DIE_PX
    return is_near and view.degrees_at(*at, width, height) <= MAX_DEGREES


@lru_cache(maxsize=1)
def readable_outline(view: GroundView, width: int, height: int) -> list[Point]:
    """Round the part of the picture in which dice can be read. It is empty if there is none."""
    left: list[Point] = []
    right: list[Point] = []
    for row in range(_STEPS + 1):
        places = [(width * column / _STEPS, height * row / _STEPS) for column in range(_STEPS + 1)]
        readable = [at for at in places if can_read(view, at, width, height)]
        left += readable[:1]
        right += readable[-1:]
    return left + right[::-1]
