"""What watching a basket reports. Plain values, safe to use without OpenCV."""

from dataclasses import dataclass, field
from enum import StrEnum

from vision.reading import Die, Doubt


class Status(StrEnum):
    """What the camera sees at this moment."""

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

    Each die has an id, which it keeps until it is picked up, and which no other die ever gets.
    A camera that starts again goes on from its last rest, so ids outlive a restart.
    """

    at_s: float = 0.0
    basket: dict[int, Die] = field(default_factory=dict)
    beside: dict[int, Die] = field(default_factory=dict)
    landed: frozenset[int] = frozenset()
    moved: frozenset[int] = frozenset()  # stayed, but lie somewhere else
    turned: frozenset[int] = frozenset()  # stayed, but show another face
    maybe_thrown: frozenset[int] = frozenset()  # moved by a hand, which may have thrown them
    knocked_out: frozenset[int] = frozenset()  # left the basket with no hand near
    bounced: frozenset[int] = frozenset()  # came to lie beside it during this throw
    # A landed die that may really be an earlier one that was struck, and that one's id.
    suspects: dict[int, int] = field(default_factory=dict)
    after_gap: bool = False  # nobody was watching for some of the time since the last rest
    doubt: Doubt | None = None  # about the picture as a whole
    vacated: dict[int, Die] = field(default_factory=dict)  # as each lay, in case it is only hidden
    next_id: int = 1
    # For a die that a hand put beside the basket, the faces that it can have had. It may have turned over.
    faces_before: dict[int, frozenset[int]] = field(default_factory=dict)

    @property
    def upright_beside(self) -> dict[int, Die]:
        """The dice beside the basket, less any that must have turned over on the way there."""
        return {
            key: die
            for key, die in self.beside.items()
            if die.value in self.faces_before.get(key, [die.value])
        }

    @property
    def is_quiet(self) -> bool:
        """Whether nothing in it can have been a throw."""
        return not (self.landed or self.maybe_thrown)
