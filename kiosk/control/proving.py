"""The steps of the lawn check: the screen's corners, a sound, and ten throws that the host confirms."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from calibration.file import Place
from kiosk.camera import messages
from kiosk.control import commands, events
from kiosk.control.controller import Controller, StoreError
from kiosk.control.desk import Desk
from kiosk.control.proof import CheckedThrow, Proof
from kiosk.control.proof_folder import save_throws
from kiosk.control.situation import CameraState
from kiosk.demo.stage import is_on_the_lawn
from kiosk.game.boxes import DICE, RuleError
from kiosk.system import health, sticks
from kiosk.system.errors import KioskError
from vision.events import Rest, Status
from vision.reading import Die

THROWS = 10
CORNERS = 4


class Task(Enum):
    """What the host is doing."""

    CORNERS = auto()
    LISTEN = auto()
    CLEAR = auto()
    THROW = auto()
    CONFIRM = auto()
    RESULT = auto()


def _likeliest_five(dice: tuple[Die, ...]) -> tuple[int, ...]:
    kept = sorted(dice, key=lambda die: -die.confidence)[:DICE]
    return (*(die.value for die in dice if die in kept), *[0] * (DICE - len(kept)))


class LawnCheck:
    """Has the camera from its start until `close`, and calls `changed` when there is news to show."""

    def __init__(
        self,
        controller: Controller,
        desk: Desk,
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._controller, self._desk, self._changed, self._clock = controller, desk, changed, clock
        self.task, self.proof = Task.CORNERS, Proof()
        self.corner = 0  # the one to tap
        self.throw: CheckedThrow | None = None  # the one to confirm
        self.is_saving = False
        self.saved: Path | KioskError | None = None
        self._heard_s = clock()
        # While the camera is only borrowed, holds still follow the dice that are picked up.
        self._must_resume = not controller.situation.is_paused
        controller.send(commands.Pause(True))
        controller.send(commands.Borrow(True))
        controller.tell_camera(messages.Sampling(True))
        self._unsubscribe = controller.subscribe(self._hear)

    @property
    def camera(self) -> CameraState:
        return self._controller.situation.camera

    @property
    def is_demo(self) -> bool:
        return self._desk.options.is_demo

    @property
    def needs_set_up(self) -> bool:
        return self._desk.options.is_camera and self._desk.calibration is None

    @property
    def place(self) -> Place:
        if self._desk.calibration:
            return self._desk.calibration.place
        return Place.LAWN if self.is_demo and is_on_the_lawn(self._desk.options.seed) else Place.BASKET

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Heard(Rest()):
                self._heard_s = self._clock()
            case events.Heard(messages.Checked(flaws, dice, _, sample)) if sample:
                # Dice that land a few at a time are one throw, so a later sample takes the place of this.
                if self.task in (Task.THROW, Task.CONFIRM):
                    delay_s = None if sample.stopped_s is None else self._heard_s - sample.stopped_s
                    self.throw = CheckedThrow(sample, dice, tuple(flaws), delay_s, _likeliest_five(dice))
                    self.task = Task.CONFIRM
                    self._changed()
            case events.Heard(messages.Fault(fault)):
                if self.task is not Task.RESULT and fault not in self.proof.camera_faults:
                    self.proof.camera_faults.append(fault)
            case events.Changed() if self.task is Task.CLEAR and self.camera.status is Status.EMPTY:
                self.task = Task.THROW
                self._changed()

    def tap_corner(self, corner: int | None) -> None:
        """None is the host's word that the lit corner does not answer."""
        self.proof.dead_corners += corner is None
        self.proof.wrong_corners += corner not in (None, self.corner)
        self.corner += 1
        if self.corner == CORNERS:
            self.task = Task.LISTEN
            self.play_sound()

    def play_sound(self) -> None:
        self._desk.try_sound()

    def answer_sound(self, was_heard: bool) -> None:
        self.proof.was_heard = was_heard
        is_clear = self.is_demo or self.camera.status is Status.EMPTY
        self.task = Task.THROW if is_clear else Task.CLEAR
        if not self.camera.exists:
            self.finish()

    def say_it_is_empty(self) -> None:
        self.proof.sees_ghosts, self.task = bool(self._controller.reading.dice), Task.THROW

    def demo_throw(self) -> None:
        self._controller.send(commands.DemoThrow(DICE))

    def say_it_was_missed(self) -> None:
        """The dice lie there, and the camera has said nothing."""
        self._controller.tell_camera(messages.SampleNow())

    def step_die(self, number: int) -> None:
        assert self.throw
        values = [value % 6 + 1 if n == number else value for n, value in enumerate(self.throw.values)]
        self.throw = replace(self.throw, values=tuple(values))

    def confirm(self, *, lies_flat: bool = True) -> None:
        assert self.throw
        if lies_flat and 0 in self.throw.values:
            raise RuleError("Tap each blank die first")
        self.proof.throws.append(replace(self.throw, lies_flat=lies_flat))
        self._feel_the_machine()
        self.discard()
        if len(self.proof.throws) == THROWS:
            self.finish()

    def reopen(self) -> None:
        """Go back to the last throw that was confirmed."""
        self.throw, self.task = self.proof.throws.pop(), Task.CONFIRM

    def discard(self) -> None:
        self.throw, self.task = None, Task.THROW

    def finish(self) -> None:
        if self.camera.fault and self.camera.fault not in self.proof.camera_faults:
            self.proof.camera_faults.append(self.camera.fault)
        self._feel_the_machine()
        self.task = Task.RESULT

    def _feel_the_machine(self) -> None:
        proof = self.proof
        proof.hottest_c = max(filter(None, (proof.hottest_c, health.celsius())), default=None)
        faults = health.power_faults(health.throttled())
        proof.machine_faults += [fault for fault in faults if fault not in proof.machine_faults]

    def save(self, report: str) -> None:
        """Begin to write the throws to a USB stick, which may be slow."""
        found = sticks.sticks()
        if not found:
            raise RuleError("Plug in a USB stick, then tap again")
        self.is_saving, self.saved = True, None
        threading.Thread(target=self._save, args=(found, report), daemon=True).start()

    def _save(self, found: list[Path], report: str) -> None:
        for stick in found:
            try:
                self.saved = save_throws(stick, self.proof.throws, report)
                break
            except KioskError as error:
                self.saved = error
        self.is_saving = False
        self._changed()

    def close(self) -> None:
        self._unsubscribe()
        self._controller.tell_camera(messages.Sampling(False))
        with suppress(StoreError):  # the screen says "Paused", and the menu resumes it
            self._controller.send(commands.Borrow(False))
            if self._must_resume:
                self._controller.send(commands.Pause(False))
