"""`play --record`: keeps the taps and the games, and has the camera keep its footage beside them."""

import json
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from kiosk.admin.configuration import RecordingMode
from kiosk.camera.client import CameraClient
from kiosk.camera.messages import FootageStatus, FrameSink, Limit
from kiosk.following.state import FollowerState
from kiosk.game.actions import Action
from kiosk.language.catalogue import _, later
from kiosk.language.sentence import Sentence, in_english
from kiosk.recording.run_folder import SPARE_BYTES, Run
from kiosk.recording.step_log import VERSION, RecordedStep, StoredValue
from kiosk.session import commands, events
from kiosk.session.controller import Controller
from kiosk.session.follower_json import as_notes
from kiosk.storage.store import Store
from kiosk.system.atomic_write import sync
from kiosk.system.errors import KioskError, cause_of

_MAX_WAITING = 5000  # steps, or several games: a disk that is so far behind has hung
_CLOSING_S = 2.0  # the longest that a stop waits for the disk


def check_folder(folder: Path) -> None:
    """Refuse only a file. A full disk or a missing stick is no reason not to play."""
    if folder.is_file():
        raise KioskError(f"{folder}: is a file, not a folder")


def _open_frame_writer(run: Run, send: Callable[[FootageStatus], None], is_live: bool) -> FrameSink:
    from kiosk.recording.frame_writer import FrameWriter  # only the camera process loads OpenCV

    return FrameWriter(run, send, is_live=is_live)


@dataclass
class _Draft:
    at_s: float
    command: commands.Command | None = None
    refused: str | None = None
    actions: list[Action] = field(default_factory=list)
    following: FollowerState | None = None

    def step(self, version: int | None) -> RecordedStep:
        return RecordedStep(
            version=version,
            at_s=self.at_s,
            tap=StoredValue.of_command(self.command) if self.command else None,
            refused=self.refused,
            actions=[StoredValue.of_action(action) for action in self.actions],
            notes=json.loads(as_notes(self.following)) if self.following else None,
        )


class Recorder:
    """Call `poll` every frame. No game waits for it, and when it has to stop it says why to `alert`."""

    def __init__(
        self,
        folder: Path,
        controller: Controller,
        store: Store,
        camera: CameraClient | None,
        alert: Callable[[str], None],
    ) -> None:
        self._controller, self._camera, self._alert = controller, camera, alert
        self._waiting: SimpleQueue[_Draft | None] = SimpleQueue()
        self._trouble: Limit | str | None = None  # the writing thread's
        self._following: FollowerState | None = None
        self._is_on = False
        try:
            self._run = Run.begin(folder)
        except OSError as error:
            words = later("Nothing is being recorded: {folder}: {cause}. Games are saved as usual.")
            alert(Sentence(words, folder=folder, cause=cause_of(error)))
            return
        so_far = store.game.actions() if store.game else []
        self._draft: _Draft | None = _Draft(0.0, actions=so_far)
        self._finish_step()
        self._is_on, self._unsubscribe = True, controller.subscribe(self._hear)
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()
        if camera:
            camera.record(partial(_open_frame_writer, self._run))

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Commanded(command):
                self._finish_step()
                self._draft = _Draft(self._run.now_s, command)
            case events.Refused(command, reason) if self._draft:
                # The reason for another may name a guest who is in no game.
                self._draft.refused = (
                    in_english(reason) if isinstance(command, commands.GameCommand) else None
                )
            case events.Committed(actions=actions) | events.TakenUp(actions):
                self._draft = self._draft or _Draft(self._run.now_s)
                self._draft.actions += actions
            case events.Heard() | events.Changed():
                self._finish_step()

    def _finish_step(self) -> None:
        draft, self._draft, following = self._draft, None, self._controller.state.following
        if following != self._following:
            draft = draft or _Draft(self._run.now_s)
            draft.following = self._following = following
        if draft:
            self._waiting.put(draft)

    def poll(self) -> RecordingMode:
        if not self._is_on:
            return RecordingMode.NOTHING
        self._finish_step()
        footage = self._camera.footage if self._camera else None
        trouble = self._trouble or (footage and (footage.limit or footage.fault))
        if self._waiting.qsize() > _MAX_WAITING:
            trouble = _("the disk does not answer")
        if trouble:
            self._stop()
            self._alert(
                _("Recording has stopped: {why}. Play goes on as usual.", why=self._in_words(trouble))
            )
            return RecordingMode.NOTHING
        return RecordingMode.FOOTAGE if footage and footage.is_rolling else RecordingMode.TAPS

    def _in_words(self, trouble: Limit | str) -> str:
        if trouble is Limit.CAP:
            return _(
                "{folder} has reached its limit of {size} GB",
                folder=self._run.folder,
                size=f"{self._run.max_bytes / 1e9:g}",
            )
        if trouble is Limit.DISK:
            return _(
                "its disk is down to the last {size} MB, which are left free", size=f"{SPARE_BYTES / 1e6:g}"
            )
        return f"{self._run.folder}: {trouble}"

    def _stop(self) -> None:
        self._finish_step()
        self._is_on = False
        self._unsubscribe()
        self._waiting.put(None)
        if self._camera:
            self._camera.record(None)

    def close(self) -> None:
        if self._is_on:
            self._stop()
            self._thread.join(_CLOSING_S)

    def _work(self) -> None:
        try:
            self._trouble = self._write_all()
        except OSError as error:
            self._trouble = cause_of(error)

    def _write_all(self) -> Limit | None:
        """Until it is stopped, or reaches a limit."""
        with self._run.steps.open("ab") as file:
            sync(self._run.folder)
            while draft := self._waiting.get():
                line = draft.step(None if file.tell() else VERSION).as_line()
                room, limit = self._run.room()
                if len(line) > room:
                    return limit
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        return None
