"""Decides when the camera process speaks, and with what picture."""

import threading
import time
from collections.abc import Callable
from math import inf

from kiosk.camera import previews
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import FootageStatus, FromCamera, Preview
from vision.events import Rest, Status
from vision.sources.base import Frame

LIVE_PREVIEW_EVERY_S = 0.1
STILL_PREVIEW_EVERY_S = 4.0  # each one redraws the screen, which warms a Pi
SIGN_OF_LIFE_EVERY_S = 0.5
MAX_READING_S = 3.0  # after this, capture stops vouching for a watcher that may have hung
_MAX_UNSHOWN = 10  # previews; word that they were shown is not heard during a reading


class StatusReporter:
    """The thread that captures calls `see`, and the one that watches calls the rest."""

    def __init__(
        self,
        send: Callable[[FromCamera | FootageStatus], None],
        processor: FrameProcessor,
        *,
        is_live: bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._send, self._processor, self._is_live, self._clock = send, processor, is_live, clock
        self._lock = threading.Lock()
        self._picture, self._is_fresh = processor.picture, True
        self._is_wide = False
        self._unshown = 0
        self._said: object = None
        self._attended_s = clock()
        self._said_s = self._previewed_s = -inf

    @property
    def is_lively(self) -> bool:
        return self._processor.watcher.status in (Status.MOVING, Status.HAND)

    def see(self, frame: Frame) -> None:
        """Take the newest frame, which may be ahead of the one being watched."""
        with self._lock:
            self._picture, self._is_fresh = frame.picture, True
            if self._clock() - self._attended_s < MAX_READING_S:
                self._speak_if_due()

    def report(self) -> None:
        """Say what has changed, or give a sign of life if one is due."""
        with self._lock:
            self._attended_s = self._clock()
            self._speak_if_due()

    def tell(self, rest: Rest) -> None:
        """Send a rest. If dice may have been thrown, the frame in which they were read goes just before."""
        watcher = self._processor.watcher
        picture = None if rest.is_quiet else watcher.picture_read
        with self._lock:
            self._speak(self._preview() if picture is None else previews.snapshot(picture, watcher.area))
            self._send(rest)

    def send(self, message: FromCamera | FootageStatus) -> None:
        with self._lock:
            self._send(message)

    def aim(self, *, wide: bool) -> None:
        with self._lock:
            self._is_wide, self._previewed_s, self._is_fresh = wide, -inf, True

    def note_shown(self) -> None:
        with self._lock:
            self._unshown -= 1

    def _news(self) -> object:
        watcher = self._processor.watcher
        return watcher.status, watcher.is_tumbling, watcher.area and watcher.area.outline

    def _speak_if_due(self) -> None:
        now_s, is_news = self._clock(), self._news() != self._said
        every_s = LIVE_PREVIEW_EVERY_S if self.is_lively or self._is_wide else STILL_PREVIEW_EVERY_S
        if self._is_fresh and now_s - self._previewed_s >= every_s:
            # Keeping to the beat gives ten a second, whatever the camera's own rate.
            self._previewed_s = max(self._previewed_s + every_s, now_s - LIVE_PREVIEW_EVERY_S / 2)
            self._speak(self._preview())
        elif is_news:
            self._speak(None if self.is_lively else self._preview())
        elif now_s - self._said_s >= SIGN_OF_LIFE_EVERY_S:
            self._speak(None)

    def _preview(self) -> Preview | None:
        if self._unshown >= _MAX_UNSHOWN:
            return None
        self._is_fresh, area = False, self._processor.watcher.area
        return previews.whole(self._picture, area) if self._is_wide else previews.live(self._picture, area)

    def _speak(self, preview: Preview | None) -> None:
        self._said, self._said_s = self._news(), self._clock()
        self._unshown += preview is not None
        self._send(self._processor.sighting(preview, is_live=self._is_live))
