"""The queue of frames that wait to be watched, and its rule for dropping some when it is full."""

from dataclasses import replace

from vision.sources.base import Frame

MAX_FRAMES = 10  # 37 MB of a Pi camera's pictures, and more than it takes during any one reading
MAX_AGE_S = 3.0  # news that is older is no use to the players


class FrameQueue:
    """Frames in order. When it is full it thins out evenly, so that a short rest is still in it."""

    def __init__(self) -> None:
        self._frames: list[Frame] = []

    def __bool__(self) -> bool:
        return bool(self._frames)

    def put(self, frame: Frame) -> None:
        frames = self._frames
        frames.append(frame)
        while frame.at_s - frames[0].at_s > MAX_AGE_S:
            self._lose(0)
        if len(frames) > MAX_FRAMES:
            self._lose(min(range(1, MAX_FRAMES), key=lambda at: frames[at + 1].at_s - frames[at - 1].at_s))

    def _lose(self, at: int) -> None:
        if self._frames.pop(at).cut:
            self._frames[at] = replace(self._frames[at], cut=True)

    def take(self) -> Frame:
        """The oldest frame."""
        return self._frames.pop(0)
