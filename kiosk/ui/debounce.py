"""Keeps a touch that nobody meant from doing anything. It needs no window."""

from dataclasses import dataclass
from math import dist

from kiosk.session.controller import DOUBLE_TAP_S

_ECHO_S = 0.06  # no finger lands again so soon: the panel has delivered one touch twice
_SAME_TARGET_S = 0.45  # longer than a double tap, and short enough to tap Undo several times
_MAX_PRESS_S = 5.0  # longer is something resting on the screen
_NEAR = 40  # in units: how far a finger strays between two taps


@dataclass(frozen=True)
class Tap:
    """`page` and `key` say what is under the finger. With no place, it is the screen changing by itself."""

    at_s: float
    place: tuple[float, float] | None
    page: object
    key: str
    repeats: bool = False


def is_accident(tap: Tap, last: Tap | None) -> bool:
    """`last` is the last tap that did something, timed from when the finger lifted."""
    if last is None or (tap.place and last.place and dist(tap.place, last.place) > _NEAR):
        return False
    waited_s, is_same_page = tap.at_s - last.at_s, tap.page is last.page
    if is_same_page and tap.repeats and last.repeats:
        return waited_s < _ECHO_S
    return waited_s < (_SAME_TARGET_S if is_same_page and tap.key == last.key else DOUBLE_TAP_S)


@dataclass(frozen=True)
class Press:
    """`meaning` is all that decides what a target would do."""

    at_s: float
    meaning: object


def still_means(landed: Press, lifted: Press) -> bool:
    """Whether a finger that lifts would do what it landed to do."""
    return landed.meaning == lifted.meaning and lifted.at_s - landed.at_s < _MAX_PRESS_S
