"""Hands frames to whoever watches them: a camera's as they come, and a recording's as if they did."""

import threading
import time
from collections.abc import Callable, Iterator
from math import inf

from vision.errors import InputError
from vision.sources.base import Frame
from vision.sources.frame_queue import FrameQueue


class Capture:
    """Takes a camera's frames on a thread of its own, so that it never waits for a reading."""

    def __init__(
        self, frames: Iterator[Frame], on_frame: Callable[[Frame], None] = lambda frame: None
    ) -> None:
        """`on_frame` is called on that thread with every frame, even one that is then lost."""
        self._queue, self._news = FrameQueue(), threading.Condition()
        self._end: BaseException | None = None
        self._is_stopped = False
        self._thread = threading.Thread(target=self._capture, args=(frames, on_frame), daemon=True)
        self._thread.start()

    def _capture(self, frames: Iterator[Frame], on_frame: Callable[[Frame], None]) -> None:
        try:
            while not self._is_stopped:
                frame = next(frames)
                with self._news:
                    self._queue.put(frame)
                    self._news.notify()
                on_frame(frame)
            raise StopIteration
        except BaseException as end:  # it is raised again for the one who watches
            with self._news:
                self._end = end
                self._news.notify()

    def __iter__(self) -> "Capture":
        return self

    def __next__(self) -> Frame:
        with self._news:
            self._news.wait_for(lambda: self._queue or self._end)
            if self._end and not self._queue:
                raise self._end
            return self._queue.take()

    def close(self) -> None:
        """Wait for the frame that is being taken, so that the camera is free for something else."""
        self._is_stopped = True
        self._thread.join()


class Paced:
    """A recording, as a machine `slowdown` times slower would get it from a camera. 0 takes no time at all.

    All CPU time between one frame and the next counts as work, on any thread. Decoding does not, as it
    stands for the camera.
    """

    def __init__(
        self, frames: Iterator[Frame], slowdown: float, cpu_clock: Callable[[], float] = time.process_time
    ) -> None:
        self._frames, self._slowdown, self._cpu_clock = frames, slowdown, cpu_clock
        self._began_s, self._began_cpu_s = -inf, cpu_clock()

    @property
    def now_s(self) -> float:
        """The time on the recording's clock, with the work done so far on the frame in hand."""
        return self._began_s + (self._cpu_clock() - self._began_cpu_s) * self._slowdown

    def __iter__(self) -> Iterator[Frame]:
        queue, now_s, damage = FrameQueue(), -inf, None
        while True:
            try:
                coming = next(self._frames, None)
            except InputError as error:  # the frames before the damage are watched first
                coming, damage = None, error
            while queue and (coming is None or now_s < coming.at_s or not self._slowdown):
                self._began_s, self._began_cpu_s = now_s, self._cpu_clock()
                yield queue.take()
                now_s = self.now_s
            if coming is None:
                break
            queue.put(coming)
            now_s = max(now_s, coming.at_s)
        if damage:
            raise damage
