"""The whole kiosk but its window: game, camera, advice, voice, phones and settings."""

import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from calibration.file import Calibration, load_calibration
from kiosk.camera.link import CameraLink
from kiosk.camera.messages import DEMO, Rig
from kiosk.control.adviser import Adviser, Outlook
from kiosk.control.controller import Controller
from kiosk.control.records import Records
from kiosk.game.actions import Action
from kiosk.game.state import Game
from kiosk.storage.archive import Standing
from kiosk.storage.folder import Folder
from kiosk.storage.settings import Settings, load_settings, save_settings
from kiosk.storage.store import Store
from kiosk.system import health
from kiosk.system.errors import KioskError
from kiosk.system.saving import set_aside
from kiosk.views.board import board_for
from kiosk.voice.caller import call_for
from kiosk.voice.engines import best_engine, player_command
from kiosk.voice.speaker import Speaker
from kiosk.web.link import WebLink
from vision.errors import InputError

_CHECKUP_S = 20
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    folder: Folder
    source: str | None  # None is entry by touch
    port: int
    calibration: Calibration | None = None
    seed: int = 0
    hurry: bool = False

    @property
    def is_demo(self) -> bool:
        return self.source == DEMO

    @property
    def is_camera(self) -> bool:
        return self.source is not None and (self.source in ("auto", "pi") or self.source.isdigit())


class Appliance:
    def __init__(self, options: Options) -> None:
        self.options, folder = options, options.folder
        self.settings, self.alerts = load_settings(folder.settings)
        if not folder.settings.exists():
            self._save_settings(quietly=True)
        self.store = Store(folder.games)
        self.calibration = options.calibration or self._saved_calibration()
        self.link = None if options.source is None else CameraLink(Rig(options.source))
        self.controller = Controller(self.store, self.link)
        self.controller.listeners.append(self._after_action)
        self.adviser = Adviser()
        self.web = WebLink(options.port, Records(folder.games))
        engine, player = best_engine(folder.voices), player_command()
        self.speaker = Speaker(engine, player) if engine and player and not options.hurry else None
        self.faults: list[str] = []
        self.leaderboard: list[Standing] = []
        self._revision = 0
        self._published = -1
        self._closed = threading.Event()
        self._apply(None)
        threading.Thread(target=self._check_up, daemon=True).start()

    @property
    def calibration_path(self) -> Path | None:
        """A recording or the demo neither uses nor replaces the real camera's calibration."""
        return self.options.folder.calibration if self.options.is_camera else None

    def _saved_calibration(self) -> Calibration | None:
        path = self.calibration_path
        try:
            return load_calibration(path) if path and path.exists() else None
        except InputError as error:
            self.alerts.append(str(error))
            try:
                self.alerts[-1] += f". The file is kept as {set_aside(self.options.folder.calibration).name}."
            except KioskError as second:
                _log.warning("%s", second)
            return None

    @property
    def revision(self) -> int:
        return self._revision + self.controller.revision

    @property
    def outlook(self) -> Outlook:
        return self.adviser.outlook(self.controller.game) if self.controller.history else Outlook()

    def tick(self) -> None:
        self.alerts += self.store.warnings
        self.store.warnings.clear()
        for helper in (self.web, self.adviser, self.speaker):
            if helper and helper.poll(time.monotonic()):
                self._revision += 1
        self.controller.poll()
        if self.settings.scoreboard and self._published != self.revision:
            self._published = self.revision
            game = self.controller.game if self.controller.history else None
            self.web.publish(
                board_for(
                    self.settings.event, self.store.game_id, game, self.outlook.chances, self.leaderboard
                )
            )

    def _after_action(self, before: Game | None, actions: Sequence[Action], after: Game) -> None:
        if after.finished or (before and before.finished):
            self.rank()
        if self.speaker and self.settings.sound:
            self.speaker.say(call_for(before, actions, after))

    def rank(self) -> None:
        self.leaderboard = self.store.ask(lambda archive: archive.leaderboard(self.settings.event))
        self._revision += 1

    def remove_name(self, name: str) -> None:
        self.store.remove_name(name)
        self.controller.history = self.store.resume()
        self.rank()

    def remove_game(self, game: int) -> None:
        if game == self.store.game_id:
            self.controller.put_away()
        self.store.remove_game(game)
        self.rank()

    def change(self, name: str, value: object) -> None:
        """A setting takes effect even if it cannot be saved."""
        before, self.settings = (
            self.settings,
            Settings.model_validate(self.settings.model_dump() | {name: value}),
        )
        self._apply(before)
        self._save_settings(name)

    def _save_settings(self, *changed: str, quietly: bool = False) -> None:
        try:
            save_settings(self.options.folder.settings, self.settings, *changed)
        except KioskError as error:
            if not quietly:
                self.alerts.append(f"{error}. The setting lasts until the kiosk stops.")

    def _apply(self, before: Settings | None) -> None:
        settings, options = self.settings, self.options
        self.controller.corrections = options.folder.corrections if settings.save_corrections else None
        self.web.switch(settings.scoreboard)
        if self.speaker and not settings.sound:
            self.speaker.hush()
        if self.link and (before is None or (options.is_camera and before.mains_hz != settings.mains_hz)):
            # A demo that goes on after a restart must not throw its first dice again.
            seed = options.seed + 1000 * len(self.controller.history.done if self.controller.history else ())
            rig = replace(self.link.rig, calibration=self.calibration, mains_hz=settings.mains_hz)
            self.link.restart(replace(rig, seed=seed, hurry=options.hurry))
        self.rank()

    def _check_up(self) -> None:
        while True:
            faults = health.power_faults(health.throttled()) + health.disk_faults(self.options.folder.path)
            faults += health.clock_faults(date.today())
            if faults != self.faults:
                self.faults = faults
                self._revision += 1
            if self._closed.wait(_CHECKUP_S):
                return

    @property
    def warnings(self) -> list[str]:
        """Everything that the host should know."""
        unsaved = (
            "Games are not being saved. Mend the disk, then restart." if self.store.path is None else None
        )
        voice = self.speaker.fault if self.speaker else None
        others = (unsaved, self.web.fault, self.adviser.fault, voice, self.controller.camera_fault)
        return self.faults + [fault for fault in others if fault]

    def close(self) -> None:
        self._closed.set()
        self.adviser.stop()
        self.web.switch(False)
        if self.link:
            self.link.stop()
        if self.speaker:
            self.speaker.stop()
        self.store.close()
