"""The interface of every source of frames."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reading import Die

FROZEN_S = 10.0
_PITCH_DARK = 16  # of 255


@dataclass(frozen=True)
class Frame:
    picture: Picture
    at_s: float  # on the source's own clock
    cut: bool = False  # anything may have happened since the frame before


def held(last: Frame) -> Iterator[Frame]:
    """A recording's last picture for half a second more, so that its dice have time to settle."""
    return (Frame(last.picture, last.at_s + tenth / 10) for tenth in range(1, 6))


class FreezeDetector:
    """Notices a camera that repeats one picture. A live sensor's noise never repeats, except in the dark."""

    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._changed_s = 0.0

    def is_frozen(self, picture: Picture, now_s: float) -> bool:
        last, self._picture = self._picture, picture
        if last is None or not np.array_equal(picture, last) or picture.max() < _PITCH_DARK:
            self._changed_s = now_s
        return now_s - self._changed_s > FROZEN_S


class Source(ABC):
    """A camera or a recording. Use it in a `with` block, so that the device is let go."""

    is_live = True  # frames come in their own time, and are gone if nobody takes them

    @abstractmethod
    def frames(self) -> Iterator[Frame]: ...

    def focus(self) -> float | None:
        """Find the focus and hold it. Returns the lens position, if the lens has a motor."""
        return None

    def meter(self, frame: Frame, dice: Sequence[Die] | None, area: Area | None) -> None:
        """Expose later frames for these dice, if the camera can. `dice` is None while they are not still."""
        return

    def close(self) -> None:
        """Let go of the device. Safe to repeat."""
        return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
