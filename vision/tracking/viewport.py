"""The part of the picture in which motion is looked for: the area and its surroundings, scaled down."""

from collections.abc import Iterable
from math import inf
from statistics import median

import cv2
import numpy as np

from vision.area import BESIDE_RADII, Area
from vision.arrays import Array, Picture
from vision.reader.detector import Bounds
from vision.reading import Die
from vision.tracking.differencing import Thumbnail

_DIE_PX = 10  # pips can just be made out
_AREA_RADIUS_PX = 44  # gives about that, in a basket whose dice are not known yet
_MAX_SIDE_PX = 220
_ARM_DICE = 2.0  # anything that comes in from outside and is smaller than this many dice is a leaf or a die
_PERSON_DICE = 18.0  # from a tripod, each die in a heap covers about 2.4, and a kit under 15
_DIE_HEIGHT = 1.0  # in the picture, from where it stands to the middle of its top, at most
_ROOM_DICE = 1.5
_GAP = np.ones((7, 7), np.uint8)  # most of a die: parts of a body that are this close belong together


class Viewport:
    """Makes thumbnails, about ten pixels to a die, and converts places between them and the picture.

    A mask is a boolean array with the shape of a thumbnail.
    """

    def __init__(self, picture: Picture, area: Area | None) -> None:
        height, width = picture.shape[:2]
        self.box = area.box(width, height, area.radius * BESIDE_RADII) if area else (0, 0, width, height)
        self.zoom = _MAX_SIDE_PX / max(self.box[2] - self.box[0], self.box[3] - self.box[1])
        if area:
            self.zoom = min(self.zoom, max(_AREA_RADIUS_PX / area.radius, _DIE_PX / (area.die_px or np.inf)))
        self.is_fixed = area is not None  # any other camera may be held in a hand
        self._is_lawn = area is not None and area.is_lawn
        self.shape = self.thumbnail(picture).edges.shape
        self.inside = area.mask(self.box, self.shape) if area else np.ones(self.shape, bool)
        self.die_px = area.die_px * self.zoom if area and area.die_px else _DIE_PX
        if self._is_lawn:  # from a tripod, a die that stands on the far edge shows above it
            column = np.ones((round(_DIE_HEIGHT * self.die_px) + 1, 1), np.uint8)
            self.inside = cv2.dilate(self.inside.view(np.uint8), column, anchor=(0, 0)).view(bool)

    def fit_to(self, dice: Iterable[Die]) -> None:
        """Take the size of a die from those that were read for sure."""
        if sizes := [die.size for die in dice if not die.doubt]:
            self.die_px = median(sizes) * self.zoom

    def thumbnail(self, picture: Picture) -> Thumbnail:
        return Thumbnail(picture, self.box, self.zoom)

    def nothing(self) -> Array:
        """An empty mask."""
        return np.zeros(self.shape, bool)

    def dice_in(self, mask: Array) -> float:
        """A mask's area, counted in top faces of dice."""
        return float(np.count_nonzero(mask) / self.die_px**2)

    def _middle(self, die: Die) -> tuple[int, int]:
        return round((die.x - self.box[0]) * self.zoom - 0.5), round((die.y - self.box[1]) * self.zoom - 0.5)

    def around(self, dice: Iterable[Die], sides: float) -> Array:
        """All that lies within so many die sides of the middle of any of these dice."""
        mask = np.zeros(self.shape, np.uint8)
        for die in dice:
            cv2.circle(mask, self._middle(die), round(die.size * self.zoom * sides), (1,), cv2.FILLED)
        return mask.view(bool)

    def bounds(self, mask: Array) -> Bounds | None:
        """The part of the picture that a mask lies in, with room for a die and a hand, if any."""
        left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
        margin = _ROOM_DICE * max(self.die_px, _DIE_PX)
        corners = np.array([[left - margin, top - margin], [left + width + margin, top + height + margin]])
        x0, y0, x1, y1 = (
            (corners / self.zoom + self.box[:2]).clip(self.box[:2], self.box[2:]).astype(int).flat
        )
        return (int(x0), int(y0), int(x1), int(y1)) if width else None

    def placed(self, mask: Array, box: Bounds) -> Array:
        """A mask that spans another box of the picture, as it lies in this view."""
        across, down = (box[2] - box[0]) / mask.shape[1], (box[3] - box[1]) / mask.shape[0]
        move = np.array(
            [[across, 0, box[0] - self.box[0] + across / 2], [0, down, box[1] - self.box[1] + down / 2]]
        )
        size = self.shape[::-1]
        return cv2.warpAffine(mask.astype(np.uint8), move * self.zoom, size, flags=cv2.INTER_NEAREST) > 0

    def from_outside(self, mask: Array, body: Array | None = None) -> Array:
        """The large parts of a mask that reach the view's edge, as an arm does and dice do not.

        Parts that overlap a known `body` count too.
        """
        return self._parts(mask, body, inf)

    def bodies(self, foreground: Array) -> Array:
        """The parts that come from outside and, where people walk in, those too large to be dice."""
        return self._parts(foreground, None, _PERSON_DICE if self._is_lawn else inf)

    def _parts(self, mask: Array, body: Array | None, large_dice: float) -> Array:
        if self.dice_in(mask) < _ARM_DICE / 2:
            return self.nothing()
        joined = cv2.dilate(mask.view(np.uint8), _GAP)
        found = np.zeros(self.shape, np.uint8)
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) <= _ARM_DICE * self.die_px**2:
                continue
            part = np.zeros_like(found)
            cv2.drawContours(part, [outline], 0, (1,), cv2.FILLED)
            own = part.view(bool) & mask
            is_at_edge = np.count_nonzero(own) > np.count_nonzero(own[1:-1, 1:-1])
            if is_at_edge or self.dice_in(own) > large_dice or (body is not None and (own & body).any()):
                found |= part
        return found.view(bool)
