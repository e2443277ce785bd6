"""Frames to the camera's news. The camera process and `replay` both watch through this."""

import logging
from dataclasses import replace

from calibration.file import Calibration
from calibration.setup import watcher_for
from kiosk.camera.messages import CameraUpdate, Preview
from vision.arrays import Picture
from vision.errors import InputError
from vision.events import Rest, Status
from vision.kit import Kit
from vision.sources.base import Frame
from vision.tracking.watcher import Watcher

_log = logging.getLogger(__name__)


class FrameProcessor:
    """Keeps a watcher fitted to the picture, and the dice's ids going on from `remembered`."""

    def __init__(self, picture: Picture, calibration: Calibration | None, remembered: Rest | None) -> None:
        self.picture, self._remembered = picture, remembered
        self._expected: int | None = None
        self.use(calibration)

    def use(self, calibration: Calibration | None) -> None:
        """Watch the area of this calibration from now on."""
        self.calibration, self.misfit = calibration, None
        try:
            self.watcher = self._new_watcher(calibration)
        except InputError as error:
            _log.info("%s", error)
            self.watcher, self.misfit = Watcher(), error
            self.watcher.status = Status.NO_BASKET
        self._may_look_again = calibration is None and self.watcher.area is None

    def _new_watcher(self, calibration: Calibration | None) -> Watcher:
        watcher = watcher_for(self.picture, calibration, self._remembered)
        if self._expected is not None:
            watcher.expect(self._expected)
        return watcher

    def expect(self, count: int) -> None:
        """So many dice are in play from now on, whatever the calibration and the kit are or become."""
        self._expected = count
        self.watcher.expect(count)

    def know(self, kit: Kit) -> None:
        """Read with this kit from now on. The dice that lie there keep their ids."""
        self.calibration = self.calibration and self.calibration.model_copy(update={"kit": kit})
        self.watcher.area = self.watcher.area and replace(self.watcher.area, kit=kit)

    def watch(self, frame: Frame) -> Rest | None:
        """Take the next frame, and return a rest if the dice have just settled anew."""
        is_resized, self.picture = frame.picture.shape != self.picture.shape, frame.picture
        if is_resized:
            self.use(self.calibration)
        if self.misfit or (rest := self.watcher.watch(frame)) is None:
            return None
        if self._may_look_again:  # a hand may have hidden the basket in the first frame
            self._may_look_again, again = False, self._new_watcher(None)
            if again.area:
                self.watcher = again
                return None
        self._remembered = rest
        return rest

    def sighting(self, preview: Preview | None = None, *, is_live: bool = True) -> CameraUpdate:
        watcher = self.watcher
        return CameraUpdate(watcher.status, watcher.reading, preview, is_live, watcher.is_tumbling)
