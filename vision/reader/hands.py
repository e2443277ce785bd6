"""Picks out hands from what the detector takes for skin."""

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader import background
from vision.reader.detector import DetectorPass
from vision.reading import Die

_LONE_HAND_DICE = 2.5  # the area, in top faces, of a hand with no arm in view


def find_hands(
    picture: Picture, area: Area | None, seen: DetectorPass, dice: list[Die], die_cells: float
) -> Array:
    """The cells of a pass that show a hand. `die_cells` is how many of them a top face covers.

    A hand comes in from outside, on an arm. Any other patch of skin colour must be large to count.
    """
    skin, clear = (seen.hands > 0.5).astype(np.uint8), np.ones(seen.hands.shape, np.uint8)
    for die in dice:  # wood is much like skin
        middle = (np.array([die.x, die.y]) - seen.box[:2]) / seen.cell_px - 0.5
        cv2.circle(
            clear, np.rint(middle).astype(int).tolist(), round(die.size / seen.cell_px), (0,), cv2.FILLED
        )
    count, labels = cv2.connectedComponents(skin, connectivity=4)
    hands = np.zeros(skin.shape, bool)
    for blob in (labels == label for label in range(1, count)):
        own, reaches_out = blob & (clear > 0), blob.sum() > blob[2:-2, 2:-2].sum()
        is_large = own.sum() > die_cells * (1 if reaches_out else _LONE_HAND_DICE)
        if is_large and not background.was_there(picture, area, seen.box, own):
            hands |= blob
    return hands & area.mask(seen.box, hands.shape) if area else hands
