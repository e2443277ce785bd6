"""The tour's way through the lawn check, from the host's menu and back to it."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from kiosk.admin.configuration import RecordingMode
from kiosk.system import usb_sticks
from kiosk.ui import automation
from tools.tour.steps import Script, Steps


class LawnCheckRoute(Steps):
    """It leaves dice in the basket."""

    def _until_asked(self) -> Script:
        yield from self._until(lambda: "right" in automation.targets(self._ui))

    def _lawn_check(self) -> Script:
        yield from self._visit("check-corners", "lawn-check", "corner:0")
        yield from self._visit("check-sound", "corner:1", "corner:3", "dead")
        self._config.recording = RecordingMode.FOOTAGE
        yield from self._visit("check-throw", "silent")
        yield from self._throw()
        yield from self._until_asked()
        yield from self._look("check-confirm")
        self._config.recording = RecordingMode.NOTHING
        self._tap("die:0", "right", "missed")
        yield from self._until_asked()
        yield from self._look("check-missed")
        yield from self._visit("check-result", "again", "finish")
        with tempfile.TemporaryDirectory() as media, patch.object(usb_sticks, "ROOTS", [Path(media)]):
            yield from self._visit("check-no-stick", "save")
            (Path(media) / "STICK").mkdir()
            self._tap("save")
            yield from self._until(
                lambda: any("yardzee-check" in words for words in automation.written(self._ui))
            )
        yield from self._look("check-saved")
        self._tap("done")
