"""Begins and ends recordings, as the host's switch says."""

import shutil
from itertools import count
from pathlib import Path

from kiosk.admin.configuration import Configuration, RecordingMode
from kiosk.camera.client import CameraClient
from kiosk.language.catalogue import _
from kiosk.recording.recorder import Recorder
from kiosk.recording.run_folder import SPARE_BYTES
from kiosk.session.controller import Controller
from kiosk.storage.store import Store
from kiosk.system import usb_sticks
from kiosk.system.errors import KioskError, cannot_write


def _new_folder_on_a_stick() -> Path:
    """On the first stick that has room. Raises KioskError if none has."""
    refusal = KioskError(_("Plug in a USB stick to record on. Footage would wear out the SD card."))
    for stick in usb_sticks.sticks():
        try:
            if shutil.disk_usage(stick).free > SPARE_BYTES:
                folders = (stick / f"yardzee-recording-{number}" for number in count(1))
                folder = next(folder for folder in folders if not folder.exists())
                folder.mkdir()
                return folder
            size = f"{SPARE_BYTES / 1e6:g}"
            refusal = KioskError(_("The USB stick is full. Recording needs over {size} MB free.", size=size))
        except OSError as error:
            refusal = cannot_write(stick.name, error)
    raise refusal


class RecordingSwitch:
    """Keeps the recording and the setting `record` in step: each ends when the other does.

    `--record` turns the switch on at the start, and gives the folder in place of a USB stick.
    """

    def __init__(
        self, config: Configuration, controller: Controller, store: Store, camera: CameraClient | None
    ) -> None:
        self._config, self._controller, self._store, self._camera = config, controller, store, camera
        self._recorder: Recorder | None = None
        self._is_switched_off = False  # the recorder was stopped by the switch, and not by trouble
        self._event = store.kiosk.event
        if config.options.record:
            config.change("record", True)

    def poll(self) -> RecordingMode:
        """Call it every frame, and show the sign that it gives."""
        config = self._config
        if self._recorder and self._event != self._store.kiosk.event and not config.options.record:
            self._event = self._store.kiosk.event
            config.change("record", False)  # the next event has other guests, who have not been told
        if self._recorder is None and config.settings.record:
            self._begin()
        if self._recorder is None:
            return RecordingMode.NOTHING
        if not config.settings.record:
            self._recorder.stop()
            self._is_switched_off = True
        mode = self._recorder.poll()
        if self._recorder.is_over:
            self._recorder = None
            if not self._is_switched_off:  # or else the host may have switched it on again meanwhile
                config.change("record", False)
        return mode

    def _begin(self) -> None:
        config, given = self._config, self._config.options.record
        try:
            folder = given or _new_folder_on_a_stick()
        except KioskError as error:
            config.alerts.append(str(error))
            config.change("record", False)
            return
        self._is_switched_off, self._event = False, self._store.kiosk.event
        self._recorder = Recorder(
            folder, self._controller, self._store, self._camera, config.alerts.append, is_on_a_stick=not given
        )

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
