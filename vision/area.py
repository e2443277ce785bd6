"""The part of the picture in which dice count."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.ground_view import GroundView
from vision.kit import USUAL_KIT_SIZE, Kit
from vision.reading import Die

BESIDE_RADII = 1.0  # how far from an area keepers are looked for
ONE_SIDE_DEGREES = 30


@dataclass(frozen=True, eq=False)
class EmptyView:
    """The whole view with no dice in it, small."""

    picture: Picture
    zoom: float  # its pixels for each of the camera's
    shift: Point = (0.0, 0.0)  # how far the area has moved since, in the camera's pixels

    @property
    def shifts(self) -> set[Point]:
        """When a basket is moved, the ground round it stays."""
        return {self.shift, (0.0, 0.0)}


@dataclass(frozen=True)
class Area:
    """An outline, and what a fixed camera knows about what lies in it."""

    outline: tuple[Point, ...]
    die_px: float | None = None
    flat_dice: tuple[Die, ...] = ()  # seen here earlier: a lone die has no others to be compared with
    has_rim: bool = False  # the outline follows a basket or tray that was found
    is_lawn: bool = False  # there is no rim, and people walk in
    counts_stacked: bool = False  # any die whose top face is plain to see counts
    kit: Kit = field(default_factory=Kit)
    empty: EmptyView | None = None
    view: GroundView | None = None  # until a set-up throw has shown it, each throw is its own evidence

    @cached_property
    def polygon(self) -> Array:
        return np.array(self.outline, np.float32)

    @cached_property
    def radius(self) -> float:
        """Of a circle as large."""
        return float(np.sqrt(cv2.contourArea(self.polygon) / np.pi))

    @property
    def centre(self) -> Array:
        return (self.polygon.min(0) + self.polygon.max(0)) / 2

    @property
    def is_seen_from_one_side(self) -> bool:
        return self.view is not None and self.view.tilt_degrees > ONE_SIDE_DEGREES

    def depth(self, x: float, y: float) -> float:
        """Pixels inside the edge; negative outside."""
        return cv2.pointPolygonTest(self.polygon, (float(x), float(y)), True)

    def holds(self, die: Die) -> bool:
        """A lawn's outline lies on the ground, where a die stands. A rim is above it, as a top face is."""
        return self.depth(*(die.foot if self.is_lawn else (die.x, die.y))) > 0

    def box(self, width: int, height: int, margin: float = 0) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, kept inside the picture and never empty."""
        left, top = np.clip(self.polygon.min(0) - margin, 0, (max(0, width - 8), max(0, height - 8)))
        right, bottom = np.clip(self.polygon.max(0) + margin, (left + 8, top + 8), (width, height))
        return int(left), int(top), int(right), int(bottom)

    def mask(self, box: tuple[int, int, int, int], shape: tuple[int, ...]) -> Array:
        """The area, on a grid of the given shape that spans `box`."""
        zoom = np.array([shape[1] / (box[2] - box[0]), shape[0] / (box[3] - box[1])])
        corners = np.rint((self.polygon - box[:2]) * zoom - 0.5).astype(np.int32)
        return cv2.fillPoly(np.zeros(shape[:2], np.uint8), [corners], (1,)) > 0

    def moved(self, by: Array | Point) -> "Area":
        across, down = float(by[0]), float(by[1])
        empty = self.empty and replace(
            self.empty, shift=(self.empty.shift[0] + across, self.empty.shift[1] + down)
        )
        return replace(self, outline=tuple((x + across, y + down) for x, y in self.outline), empty=empty)


def kit_size_in(area: Area | None) -> int:
    """How many dice to expect, until a game says how many it uses."""
    return area.kit.size if area else USUAL_KIT_SIZE
