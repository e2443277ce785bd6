"""The host's side of the kiosk: settings, calibration, and what is wrong with the machine."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from pathlib import Path

from calibration.file import Calibration, load_calibration
from kiosk.admin.hotspot_and_speakers import Machine
from kiosk.admin.settings import LOST_PIN, STORED, Settings, load_settings, save_settings
from kiosk.camera.messages import DEMO
from kiosk.language.catalogue import _, later, speaking
from kiosk.language.sentence import Sentence, in_english, reworded
from kiosk.storage.calibrations import save_calibration
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.system import health
from kiosk.system.atomic_write import set_aside
from kiosk.system.errors import KioskError
from vision.errors import InputError
from vision.kit import Kit
from vision.source_names import is_camera

_CHECKUP_S = 20
_NOT_SAVING = later("Games are not being saved. Leave the kiosk on: it saves them once the disk is fixed.")
_log = logging.getLogger(__name__)


class RecordingMode(Enum):
    """What a recording is keeping."""

    NOTHING = auto()
    TAPS = auto()  # there is no camera, or it does not know what to blank
    FOOTAGE = auto()


@dataclass(frozen=True)
class LaunchOptions:
    """What the kiosk was started with."""

    folder: Folder
    source: str | None  # None is entry by touch
    port: int
    calibration: Calibration | None = None
    seed: int = 0
    hurry: bool = False
    record: Path | None = None  # the folder to record in from the start, in place of a USB stick

    @property
    def is_demo(self) -> bool:
        return self.source == DEMO

    @property
    def is_camera(self) -> bool:
        return self.source is not None and is_camera(self.source)


class Configuration:
    """Keeps what outlasts a game. `alerts` are sentences that the host has yet to read."""

    def __init__(self, options: LaunchOptions, store: Store) -> None:
        self.options, self._store = options, store
        path, is_in_use = options.folder.settings, store.has_been_used
        # The kiosk does not speak its language yet, and the alerts of its start must.
        language = load_settings(path)[0].language
        with speaking(language):
            self.settings, self.alerts = load_settings(path, is_in_use=is_in_use)
        self.on_settings: Callable[[Settings], None] = lambda before: None
        self.try_sound: Callable[[], None] = lambda: None  # plays the fanfare, and says a line
        self.is_first_start = not (path.exists() or is_in_use or options.is_demo)
        would_lock_later = not is_in_use and load_settings(path, is_in_use=True)[0].pin == LOST_PIN
        if would_lock_later or not path.exists():
            with suppress(KioskError):
                save_settings(path, self.settings)
        with speaking(language):
            self.calibration = options.calibration or self._saved_calibration()
        self._kit = Kit()  # what is learnt with no calibration to keep it in
        self.faults: list[str] = []  # of power, heat, disk and clock
        self.machine = Machine()
        self.helper_faults: list[str] = []
        self.recording = RecordingMode.NOTHING
        self.address: str | None = None  # of the scoreboard, while it is served
        self.address_fault: str | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._check_up, daemon=True).start()

    @property
    def is_saving(self) -> bool:
        return self._store.is_saving

    @property
    def warnings(self) -> list[str]:
        """Everything that the host should know."""
        unsaved = [] if self.is_saving else [Sentence(_NOT_SAVING)]
        lasting = map(reworded, (*self.faults, *unsaved, *self.helper_faults))
        return [*lasting, *self.machine.status.warnings]

    @property
    def shown(self) -> object:
        """Equal to its earlier value for as long as there is nothing new to show."""
        return self.settings, self.calibration, self.warnings, self.address, self.machine.status

    def change(self, name: str, value: object) -> bool:
        """Returns whether the setting was saved. It takes effect even if it was not."""
        before = self.settings
        self.settings = Settings.model_validate(before.model_dump() | {name: value})
        self.on_settings(before)
        try:
            if name in STORED:
                save_settings(self.options.folder.settings, self.settings, name)
        except KioskError as error:
            self.alerts.append(_("{error}. The setting lasts until the kiosk stops.", error=error))
            return False
        return True

    def calibrate(self, calibration: Calibration) -> None:
        """Use a new calibration, and save it. If saving raises KioskError, it is in use all the same."""
        self.calibration = calibration
        if path := self._calibration_path:
            save_calibration(path, calibration)

    @property
    def kit(self) -> Kit:
        return self.calibration.kit if self.calibration else self._kit

    def keep_kit(self, kit: Kit) -> None:
        """Use what has been learnt about the dice, and save it with the calibration if there is one."""
        self._kit = kit
        try:
            if self.calibration:
                self.calibrate(self.calibration.model_copy(update={"kit": kit}))
        except KioskError as error:
            self.alerts.append(
                _("{error}. What was learnt about the dice lasts until the kiosk stops.", error=error)
            )

    def close(self) -> None:
        self._closed.set()

    @property
    def _calibration_path(self) -> Path | None:
        """A recording or the demo neither uses nor replaces the real camera's calibration."""
        return self.options.folder.calibration if self.options.is_camera else None

    def _saved_calibration(self) -> Calibration | None:
        path = self._calibration_path
        if path is None or not path.exists():
            return None
        try:
            return load_calibration(path)
        except InputError as error:
            _log.warning("%s", error)
        self.alerts.append(
            _("{file} is damaged, or a newer Yardzee made it. Set the camera up again.", file=path)
        )
        try:
            self.alerts[-1] += " " + _("The file is kept as {file}.", file=set_aside(path).name)
        except KioskError as error:
            _log.warning("%s", in_english(str(error)))
        return None

    def _check_up(self) -> None:
        while True:
            faults = health.power_faults(health.throttled()) + health.disk_faults(self.options.folder.path)
            self.faults = faults + health.clock_faults(date.today())
            if self._closed.wait(_CHECKUP_S):
                return
