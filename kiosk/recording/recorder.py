"""One run of a recording: keeps the taps and the games, and has the camera keep its footage beside them."""

import json
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from kiosk.admin.configuration import RecordingMode
from kiosk.camera.client import CameraClient
from kiosk.camera.messages import FootageStatus, FrameSink, Limit
from kiosk.following.state import FollowerState
from kiosk.game.actions import Action
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence, in_english
from kiosk.recording.ending_words import ending_in_words
from kiosk.recording.run_folder import Run
from kiosk.recording.step_log import VERSION, RecordedStep, StoredValue
from kiosk.session import commands, events
from kiosk.session.controller import Controller
from kiosk.session.follower_json import as_notes
from kiosk.storage.store import Store
from kiosk.system import usb_sticks
from kiosk.system.atomic_write import sync
from kiosk.system.errors import KioskError, cause_of

_MAX_WAITING = 5000  # steps, or several games: a disk that is so far behind has hung
_CLOSING_S = 2.0  # the longest that the kiosk's own stop waits for the disk
_FINISHING_S = 30.0  # a slow stick takes the last frames in a few seconds
_LOOK_EVERY_S = 2.0  # at the disk while nobody taps, so that a stick that is pulled is missed
_NO_ANSWER = later("the disk does not answer")


class _Phase(Enum):
    ON = auto()
    FINISHING = auto()  # what was kept is on its way to the disk
    OVER = auto()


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
    """Call `poll` every frame. No game waits for it, and it tells `alert` how it has ended."""

    def __init__(
        self,
        folder: Path,
        controller: Controller,
        store: Store,
        camera: CameraClient | None,
        alert: Callable[[str], None],
        *,
        is_on_a_stick: bool = False,
    ) -> None:
        self._controller, self._camera, self._alert = controller, camera, alert
        self._waiting: SimpleQueue[_Draft | None] = SimpleQueue()
        self._trouble: Limit | str | None = None  # the writing thread's
        self._following: FollowerState | None = None
        self._is_on_a_stick, self._phase = is_on_a_stick, _Phase.OVER
        self._flusher: threading.Thread | None = None
        try:
            self._run = Run.begin(folder)
        except OSError as error:
            words = later("Nothing is being recorded: {folder}: {cause}. Games are saved as usual.")
            alert(Sentence(words, folder=folder, cause=cause_of(error)))
            return
        so_far = store.game.actions() if store.game else []
        self._draft: _Draft | None = _Draft(0.0, actions=so_far)
        self._finish_step()
        self._phase, self._unsubscribe = _Phase.ON, controller.subscribe(self._hear)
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

    @property
    def is_over(self) -> bool:
        """Whether it has stopped, and has told the host how it went."""
        return self._phase is _Phase.OVER

    def poll(self) -> RecordingMode:
        """What the sign must say. It stays up until nothing more is written."""
        if self._phase is _Phase.ON:
            self._finish_step()
            if self._waiting.qsize() > _MAX_WAITING:
                self._trouble = Sentence(_NO_ANSWER)
            if self._trouble or (self._camera and self._camera.footage.has_ended):
                self.stop()
        if self._phase is _Phase.FINISHING:
            self._finish()
        if self.is_over:
            return RecordingMode.NOTHING
        is_rolling = self._camera and self._camera.footage.is_rolling
        return RecordingMode.FOOTAGE if is_rolling else RecordingMode.TAPS

    def stop(self) -> None:
        """Keep nothing more. `poll` tells the host once all that was kept is on the disk."""
        if self._phase is not _Phase.ON:
            return
        self._finish_step()
        self._phase, self._give_up_s = _Phase.FINISHING, time.monotonic() + _FINISHING_S
        self._unsubscribe()
        self._waiting.put(None)
        if self._camera:
            self._camera.record(None)

    def close(self) -> None:
        """The kiosk is stopping."""
        self.stop()
        if not self.is_over:
            self._thread.join(_CLOSING_S)

    def _finish(self) -> None:
        """Wait for both writers, then for the disk, a little in each frame."""
        is_writing = self._thread.is_alive() or (self._camera and self._camera.is_writing_footage)
        if self._flusher is None and not is_writing:
            self._flusher = threading.Thread(target=self._flush, daemon=True)
            self._flusher.start()
        if self._flusher is None or self._flusher.is_alive():
            if time.monotonic() < self._give_up_s:
                return
            self._trouble = self._trouble or Sentence(_NO_ANSWER)
        footage = self._camera.footage if self._camera else None
        trouble = (footage and (footage.limit or footage.fault)) or self._trouble
        self._phase = _Phase.OVER
        self._alert(ending_in_words(self._run, trouble, is_on_a_stick=self._is_on_a_stick))

    def _flush(self) -> None:
        try:
            usb_sticks.flush(self._run.folder)
        except KioskError as error:
            assert isinstance(error.__cause__, OSError)
            self._trouble = self._trouble or cause_of(error.__cause__)

    def _work(self) -> None:
        try:
            self._trouble = self._write_all() or self._trouble
        except OSError as error:
            self._trouble = cause_of(error)

    def _next_draft(self) -> _Draft | None:
        while True:
            try:
                return self._waiting.get(timeout=_LOOK_EVERY_S)
            except Empty:
                self._run.steps.stat()  # it raises if the stick has gone

    def _write_all(self) -> Limit | None:
        """Until it is stopped, or reaches a limit."""
        with self._run.steps.open("ab") as file:
            sync(self._run.folder)
            while draft := self._next_draft():
                line = draft.step(None if file.tell() else VERSION).as_line()
                room, limit = self._run.room()
                if len(line) > room:
                    return limit
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        return None
