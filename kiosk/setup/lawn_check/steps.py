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
from kiosk.language.catalogue import speaking
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands, events
from kiosk.session.controller import Controller, StoreError
from kiosk.session.state import CameraState
from kiosk.setup.commands import LawnCheckCommand, LawnCheckTap, StepCheckedDie, TapCorner
from kiosk.setup.lawn_check.labelled_files import labelled_files
from kiosk.setup.lawn_check.report import Finding, Readiness, findings, report, verdict_on
from kiosk.setup.lawn_check.results import THROWS, CheckedThrow, LawnCheckResults
from kiosk.setup.lawn_check.save_to_usb import save_throws
from kiosk.system import health, usb_sticks
from kiosk.system.errors import KioskError
from vision.events import Rest, Status
from vision.reading import Die

CORNERS = 4


class LawnCheckStep(Enum):
    """What the host is doing."""

    CORNERS = auto()
    LISTEN = auto()
    CLEAR = auto()
    THROW = auto()
    CONFIRM = auto()
    RESULT = auto()


def _likeliest_values(dice: tuple[Die, ...], count: int) -> tuple[int, ...]:
    kept = sorted(dice, key=lambda die: -die.confidence)[:count]
    return (*(die.value for die in dice if die in kept), *[0] * (count - len(kept)))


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
        self.step, self.results = LawnCheckStep.CORNERS, LawnCheckResults()
        self.corner = 0  # the one to tap
        self.throw: CheckedThrow | None = None  # the one to confirm
        self.files: dict[str, bytes] = {}  # to take away, once it has ended with pictures
        self.is_saving = False
        self.saved: Path | KioskError | None = None
        self._heard_s = clock()
        # While the camera is only borrowed, holds still follow the dice that are picked up.
        self._must_resume = not controller.state.is_paused
        controller.send(commands.Pause(True))
        controller.send(commands.Borrow(True))
        controller.tell_camera(messages.DiceInPlay(self.kit_size))  # the game may use fewer, or more
        controller.tell_camera(messages.Sampling(True))
        self._unsubscribe = controller.subscribe(self._hear)

    @property
    def camera(self) -> CameraState:
        return self._controller.state.camera

    @property
    def kit_size(self) -> int:
        return self._config.kit.size

    @property
    def is_demo(self) -> bool:
        return self._config.options.is_demo

    @property
    def needs_set_up(self) -> bool:
        """Also when there is a calibration that does not fit the camera, which then gives no pictures."""
        has_none = self._config.options.is_camera and self._config.calibration is None
        return has_none or any(throw.sample.picture is None for throw in self.results.throws)

    @property
    def findings(self) -> list[Finding]:
        has_camera = self.camera.exists
        return findings(self.results, self.place, has_camera=has_camera, needs_set_up=self.needs_set_up)

    @property
    def verdict(self) -> Readiness:
        return verdict_on(self.results, self.findings, has_camera=self.camera.exists)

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
                if self.step in (LawnCheckStep.THROW, LawnCheckStep.CONFIRM):
                    delay_s = None if sample.stopped_s is None else self._heard_s - sample.stopped_s
                    values = _likeliest_values(dice, self.kit_size)
                    self.throw = CheckedThrow(sample, dice, tuple(flaws), delay_s, values)
                    self.step = LawnCheckStep.CONFIRM
                    self._changed()
            case events.Heard(messages.CameraFault(fault)):
                if self.step is not LawnCheckStep.RESULT and fault not in self.results.camera_faults:
                    self.results.camera_faults.append(fault)
            case events.Changed() if self.step is LawnCheckStep.CLEAR and self.camera.status is Status.EMPTY:
                self.step = LawnCheckStep.THROW
                self._changed()

    def handle(self, command: LawnCheckCommand) -> None:
        match command:
            case TapCorner(corner):
                self._tap_corner(corner)
            case LawnCheckTap.PLAY_SOUND:
                self._config.try_sound()
            case LawnCheckTap.HEARD | LawnCheckTap.NOT_HEARD:
                self._answer_sound(was_heard=command is LawnCheckTap.HEARD)
            case LawnCheckTap.AREA_IS_EMPTY:
                self.results.sees_ghosts, self.step = bool(self._controller.reading.dice), LawnCheckStep.THROW
            case LawnCheckTap.THROW_WAS_MISSED:
                self._controller.tell_camera(messages.SampleNow())
            case StepCheckedDie(number) if self.throw:
                values = (
                    value % 6 + 1 if n == number else value for n, value in enumerate(self.throw.values)
                )
                self.throw = replace(self.throw, values=tuple(values))
            case LawnCheckTap.CONFIRM | LawnCheckTap.CONFIRM_LEANING if self.throw:
                self._confirm(replace(self.throw, lies_flat=command is LawnCheckTap.CONFIRM))
            case LawnCheckTap.DISCARD_THROW:
                self.throw, self.step = None, LawnCheckStep.THROW
            case LawnCheckTap.REOPEN_LAST_THROW:
                self.throw, self.step = self.results.throws.pop(), LawnCheckStep.CONFIRM
            case LawnCheckTap.FINISH:
                self._finish()
            case LawnCheckTap.SAVE:
                self._begin_saving()

    def _tap_corner(self, corner: int | None) -> None:
        if corner is None:
            self.results.dead_corners += 1
        elif corner != self.corner:
            self.results.wrong_corners += 1
        self.corner += 1
        if self.corner == CORNERS:
            self.step = LawnCheckStep.LISTEN
            self._config.try_sound()

    def _answer_sound(self, *, was_heard: bool) -> None:
        self.results.was_heard = was_heard
        is_clear = self.is_demo or self.camera.status is Status.EMPTY
        self.step = LawnCheckStep.THROW if is_clear else LawnCheckStep.CLEAR
        if not self.camera.exists:
            self._finish()

    def _confirm(self, throw: CheckedThrow) -> None:
        if throw.lies_flat and 0 in throw.values:
            raise RuleError(Refusal.BLANK_DIE)
        self.results.throws.append(throw)
        self._check_heat_and_power()
        self.throw, self.step = None, LawnCheckStep.THROW
        if len(self.results.throws) == THROWS:
            self._finish()

    def _finish(self) -> None:
        if self.camera.fault and self.camera.fault not in self.results.camera_faults:
            self.results.camera_faults.append(self.camera.fault)
        self._check_heat_and_power()
        self.step = LawnCheckStep.RESULT
        with speaking("en"):  # it is for whoever is asked to help
            text = report(self.results, self.findings, self.verdict)
        self.files = labelled_files(self.results.throws, text)

    def _check_heat_and_power(self) -> None:
        results = self.results
        results.hottest_c = max(filter(None, (results.hottest_c, health.celsius())), default=None)
        faults = health.power_faults(health.throttled())
        results.machine_faults += [fault for fault in faults if fault not in results.machine_faults]

    def _begin_saving(self) -> None:
        """Begin to write the throws to a USB stick, which may be slow."""
        found = usb_sticks.sticks()
        if not found:
            raise RuleError(Refusal.NO_USB_STICK)
        self.is_saving, self.saved = True, None
        threading.Thread(target=self._save, args=(found,), daemon=True).start()

    def _save(self, found: list[Path]) -> None:
        for stick in found:
            try:
                self.saved = save_throws(stick, self.files)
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
