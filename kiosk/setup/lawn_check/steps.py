"""The steps of the lawn check: the screen's corners, a sound, and ten throws that the host confirms."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from calibration.file import Place
from kiosk.admin.configuration import Configuration
from kiosk.camera import messages
from kiosk.demo.simulation_factory import is_on_the_lawn
from kiosk.errors import Refusal, RuleError
from kiosk.game.boxes import DICE
from kiosk.session import commands, events
from kiosk.session.controller import Controller, StoreError
from kiosk.session.state import CameraState
from kiosk.setup.lawn_check.results import CheckedThrow, LawnCheckResults
from kiosk.setup.lawn_check.save_to_usb import save_throws
from kiosk.system import health, usb_sticks
from kiosk.system.errors import KioskError
from vision.events import Rest, Status
from vision.reading import Die

THROWS = 10
CORNERS = 4


class LawnCheckStep(Enum):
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
        config: Configuration,
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._controller, self._config, self._changed, self._clock = controller, config, changed, clock
        self.task, self.results = LawnCheckStep.CORNERS, LawnCheckResults()
        self.corner = 0  # the one to tap
        self.throw: CheckedThrow | None = None  # the one to confirm
        self.is_saving = False
        self.saved: Path | KioskError | None = None
        self._heard_s = clock()
        # While the camera is only borrowed, holds still follow the dice that are picked up.
        self._must_resume = not controller.state.is_paused
        controller.send(commands.Pause(True))
        controller.send(commands.Borrow(True))
        controller.tell_camera(messages.Sampling(True))
        self._unsubscribe = controller.subscribe(self._hear)

    @property
    def camera(self) -> CameraState:
        return self._controller.state.camera

    @property
    def is_demo(self) -> bool:
        return self._config.options.is_demo

    @property
    def needs_set_up(self) -> bool:
        return self._config.options.is_camera and self._config.calibration is None

    @property
    def place(self) -> Place:
        if self._config.calibration:
            return self._config.calibration.place
        return Place.LAWN if self.is_demo and is_on_the_lawn(self._config.options.seed) else Place.BASKET

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Heard(Rest()):
                self._heard_s = self._clock()
            case events.Heard(messages.ThrowChecked(flaws, dice, _, sample)) if sample:
                # Dice that land a few at a time are one throw, so a later sample takes the place of this.
                if self.task in (LawnCheckStep.THROW, LawnCheckStep.CONFIRM):
                    delay_s = None if sample.stopped_s is None else self._heard_s - sample.stopped_s
                    self.throw = CheckedThrow(sample, dice, tuple(flaws), delay_s, _likeliest_five(dice))
                    self.task = LawnCheckStep.CONFIRM
                    self._changed()
            case events.Heard(messages.CameraFault(fault)):
                if self.task is not LawnCheckStep.RESULT and fault not in self.results.camera_faults:
                    self.results.camera_faults.append(fault)
            case events.Changed() if self.task is LawnCheckStep.CLEAR and self.camera.status is Status.EMPTY:
                self.task = LawnCheckStep.THROW
                self._changed()

    def tap_corner(self, corner: int | None) -> None:
        """None is the host's word that the lit corner does not answer."""
        self.results.dead_corners += corner is None
        self.results.wrong_corners += corner not in (None, self.corner)
        self.corner += 1
        if self.corner == CORNERS:
            self.task = LawnCheckStep.LISTEN
            self.play_sound()

    def play_sound(self) -> None:
        self._config.try_sound()

    def answer_sound(self, was_heard: bool) -> None:
        self.results.was_heard = was_heard
        is_clear = self.is_demo or self.camera.status is Status.EMPTY
        self.task = LawnCheckStep.THROW if is_clear else LawnCheckStep.CLEAR
        if not self.camera.exists:
            self.finish()

    def say_it_is_empty(self) -> None:
        self.results.sees_ghosts, self.task = bool(self._controller.reading.dice), LawnCheckStep.THROW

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
            raise RuleError(Refusal.BLANK_DIE)
        self.results.throws.append(replace(self.throw, lies_flat=lies_flat))
        self._feel_the_machine()
        self.discard()
        if len(self.results.throws) == THROWS:
            self.finish()

    def reopen(self) -> None:
        """Go back to the last throw that was confirmed."""
        self.throw, self.task = self.results.throws.pop(), LawnCheckStep.CONFIRM

    def discard(self) -> None:
        self.throw, self.task = None, LawnCheckStep.THROW

    def finish(self) -> None:
        if self.camera.fault and self.camera.fault not in self.results.camera_faults:
            self.results.camera_faults.append(self.camera.fault)
        self._feel_the_machine()
        self.task = LawnCheckStep.RESULT

    def _feel_the_machine(self) -> None:
        results = self.results
        results.hottest_c = max(filter(None, (results.hottest_c, health.celsius())), default=None)
        faults = health.power_faults(health.throttled())
        results.machine_faults += [fault for fault in faults if fault not in results.machine_faults]

    def save(self, report: str) -> None:
        """Begin to write the throws to a USB stick, which may be slow."""
        found = usb_sticks.sticks()
        if not found:
            raise RuleError(Refusal.NO_USB_STICK)
        self.is_saving, self.saved = True, None
        threading.Thread(target=self._save, args=(found, report), daemon=True).start()

    def _save(self, found: list[Path], report: str) -> None:
        for stick in found:
            try:
                self.saved = save_throws(stick, self.results.throws, report)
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
