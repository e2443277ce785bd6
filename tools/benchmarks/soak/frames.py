"""Times the screen's own work, without the software renderer's."""

import time
from collections.abc import Callable
from typing import Any

from kivy.graphics.opengl import glFinish


class FrameTimer:
    """Counts the thread's CPU time outside the window's drawing and flipping."""

    def __init__(self, screen: Any) -> None:
        self._since_s = time.thread_time()
        screen.on_draw, screen.on_flip = self._untimed(screen.on_draw), self._untimed(screen.on_flip)

    def _untimed(self, work: Callable[[], None]) -> Callable[[], None]:
        def untimed() -> None:
            started_s = time.thread_time()
            work()
            glFinish()  # a display would wait here; off screen, frames would pile up in the renderer
            self._since_s += time.thread_time() - started_s

        return untimed

    def lap_ms(self) -> float:
        """Since the last call."""
        last_s, self._since_s = self._since_s, time.thread_time()
        return (self._since_s - last_s) * 1000
