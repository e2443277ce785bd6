"""The interface of every source of frames."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from vision.arrays import Picture


@dataclass(frozen=True)
class Frame:
    picture: Picture
    at_s: float  # on the source's own clock
    cut: bool = False  # anything may have happened since the frame before


def held(last: Frame) -> Iterator[Frame]:
    """A recording's last picture for half a second more, so that its dice have time to settle."""
    return (Frame(last.picture, last.at_s + tenth / 10) for tenth in range(1, 6))


class Source(ABC):
    """A camera or a recording. Use it in a `with` block, so that the device is let go."""

    is_live = True  # frames come in their own time, and are gone if nobody takes them

    @abstractmethod
    def frames(self) -> Iterator[Frame]: ...

    def focus(self) -> float | None:
        """Find the focus and hold it. Returns the lens position, if the lens has a motor."""
        return None

    def close(self) -> None:
        """Let go of the device. Safe to repeat."""
        return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
