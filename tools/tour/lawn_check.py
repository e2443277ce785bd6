"""The tour's way through recording and the lawn check, from the host's menu and back to it."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from kiosk.admin.commands import HostTap
from kiosk.admin.configuration import RecordingMode
from kiosk.system import usb_sticks
from kiosk.ui import automation
from tools.tour.steps import Script, Steps


class LawnCheckRoute(Steps):
    """It leaves dice in the basket."""

    def _until_asked(self) -> Script:
        yield from self._until(lambda: "right" in automation.targets(self._ui))

    def _switch_recording(self, mode: RecordingMode) -> Script:
        self._tap("setting:record")
        yield from self._until(lambda: self._config.recording is mode)

    def _lawn_check(self) -> Script:
        with tempfile.TemporaryDirectory() as media, patch.object(usb_sticks, "ROOTS", [Path(media)]):
            yield from self._visit("record-no-stick", "settings", "setting:record")
            self._tap("way:0")
            (Path(media) / "STICK").mkdir()
            yield from self._switch_recording(RecordingMode.FOOTAGE)
            yield from self._visit("record-on", back=1)
            yield from self._checking()
            self._tap("settings")
            yield from self._switch_recording(RecordingMode.NOTHING)
            yield from self._visit("record-off")
            self._tap("way:0", "back")

    def _checking(self) -> Script:
        yield from self._visit("check-corners", "lawn-check", "corner:0")
        yield from self._visit("check-sound", "corner:1", "corner:3", "dead")
        yield from self._visit("check-throw", "silent")
        yield from self._throw()
        yield from self._until_asked()
        yield from self._look("check-confirm")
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
        yield from self._visit("check-pair", "to-phone", "key:1", "key:2", "key:3", "key:4", "key:OK")
        self._ui.do(HostTap.WITHDRAW_PAIRING)  # as a phone that pairs does
        yield from self._visit("check-phone", back=1)
        self._tap("done")
