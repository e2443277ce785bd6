"""What watching a basket reports. Plain values, safe to use without OpenCV."""

from dataclasses import dataclass, field
from enum import StrEnum

from vision.reading import Die, Doubt


class Status(StrEnum):
    EMPTY = "empty"
    MOVING = "moving"
    HAND = "hand"
    SETTLED = "settled"
    UNSURE = "unsure"
    NO_BASKET = "no_basket"
    NO_CAMERA = "no_camera"


@dataclass(frozen=True)
class Rest:
    """The dice have stopped, and something differs from the last time that they did.

    Each die has an id, which it keeps until it is picked up.
    """

    at_s: float
    basket: dict[int, Die]
    beside: dict[int, Die]
    landed: frozenset[int] = frozenset()
    moved: frozenset[int] = frozenset()  # stayed, but lie somewhere else
    turned: frozenset[int] = frozenset()  # stayed, but show another face
    knocked_out: frozenset[int] = frozenset()  # left the basket with no hand near
    bounced: frozenset[int] = frozenset()  # came to lie beside it during this throw
    # Landed dice that may really be a held one that was struck, each with the face thrown if so.
    suspects: dict[int, int] = field(default_factory=dict)
    maybe_thrown: bool = False  # a hand moved dice, and may or may not have thrown them
    found_lying: bool = False  # they were there when the camera started
    doubt: Doubt | None = None  # about the picture as a whole
