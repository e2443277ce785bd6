"""`replay` of a folder that the kiosk has recorded."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Protocol

from calibration.file import Calibration
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.recording.recorded_game import RecordedGame, have_the_same_ids
from kiosk.recording.run_folder import Run
from kiosk.recording.segments import SegmentFrame, frames_of
from kiosk.recording.step_log import RecordedStep, steps_in
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.system.errors import KioskError
from vision.sources.pacing import Paced

LATE_S = 0.6  # how long a tap waits for dice that the replay reads a few frames later than the kiosk did
_NO_FOOTAGE_S = 1.0  # a step that comes this long after the last frame was not filmed


class ReplayListener(Protocol):
    """Is told how a replay goes."""

    def tell(self, state: SessionState, at_s: float, *, is_put_right: bool = False) -> None: ...
    def refused(self, reason: str, at_s: float) -> None: ...


class Playback:
    """Reads the footage afresh, and sends each tap between the same two frames as it came.

    A JPEG is not quite what the camera saw, and the reader may have changed since. So at each tap the
    replay is held against the game as it was played, and is put right if the two have parted.
    """

    def __init__(self, lines: ReplayListener, calibration: Calibration | None, slowdown: float) -> None:
        # The kit that was learnt comes with the frames, and the teacher's own taps with the others.
        self.kiosk = HeadlessKiosk(names=(), learns=False)
        self._lines, self._calibration, self._slowdown = lines, calibration, slowdown
        self._damage: list[KioskError] = []
        self._played = RecordedGame()
        self._steps: deque[RecordedStep] = deque()
        self._processor: FrameProcessor | None = None
        self._is_borrowed = False
        self._began_s = 0.0  # when this run did, on the whole recording's clock
        self._filmed_s = -inf  # when the last frame was watched, on the run's clock
        self._late_since_s: float | None = None

    def play(self, runs: list[Run]) -> None:
        """All that can be had is played, and then the first damage is raised."""
        for run, steps in [(run, steps_in(run.steps)) for run in runs]:
            self._steps = deque(self._sound_steps(run, steps))
            if self._steps:
                self._play_run(run)
        if self._damage:
            raise self._damage[0]

    def _sound_steps(self, run: Run, steps: Iterator[RecordedStep]) -> Iterator[RecordedStep]:
        played = RecordedGame()
        try:
            for number, step in enumerate(steps, 1):
                try:
                    played.take(step)
                except ValueError as error:
                    raise KioskError(f"{run.steps}: line {number} is damaged") from error
                yield step
        except KioskError as error:
            self._damage.append(error)

    def _play_run(self, run: Run) -> None:
        self._began_s, self._filmed_s, self._is_borrowed = self.kiosk.now_s, -inf, False
        self._played = RecordedGame()
        self._played.take(self._steps.popleft())
        self._resume()
        self._lines.tell(self.kiosk.state, self.kiosk.now_s)
        for segment in run.segments():
            self._processor, paced = None, Paced(self._sound_frames(frames_of(segment)), self._slowdown)
            for frame in paced:
                assert isinstance(frame, SegmentFrame)
                self._see(frame, paced)
        while self._steps:
            self._take(self._steps.popleft())
        self._put_right()

    def _sound_frames(self, frames: Iterator[SegmentFrame]) -> Iterator[SegmentFrame]:
        try:
            yield from frames
        except KioskError as error:
            self._damage.append(error)

    def _move_clock(self, run_s: float) -> None:
        self.kiosk.now_s = max(self.kiosk.now_s, self._began_s + run_s)

    def _see(self, frame: SegmentFrame, paced: Paced) -> None:
        def now_s() -> float:
            return frame.done_s + max(0.0, paced.now_s - frame.at_s)

        self._take_until(now_s(), frame)
        if self._processor is None:
            remembered = self.kiosk.state.following.latest
            self._processor = FrameProcessor(
                frame.picture, self._calibration or frame.calibration, remembered
            )
        processor, area = self._processor, self._processor.watcher.area
        if area and frame.kit and frame.kit != area.kit and not self._calibration:
            processor.know(frame.kit)
        processor.expect(self.kiosk.state.dice_in_play)
        rest = processor.watch(frame)
        if processor.misfit:
            raise processor.misfit
        self._filmed_s = frame.done_s
        self._move_clock(now_s())
        # Whether tumbling dice locked the boxes against a tap is in the recording.
        self.kiosk.hear(replace(processor.sighting(), is_tumbling=False), rest)
        self._lines.tell(self.kiosk.state, self.kiosk.now_s)

    def _take_until(self, now_s: float, frame: SegmentFrame) -> None:
        while self._steps and self._steps[0].at_s < now_s:
            is_late = self._steps[0].tap and not self._played.looks_like(self.kiosk.state)
            if is_late and self._processor:
                self._late_since_s = frame.at_s if self._late_since_s is None else self._late_since_s
                if frame.at_s - self._late_since_s < LATE_S:
                    return
            self._late_since_s = None
            self._take(self._steps.popleft())

    def _take(self, step: RecordedStep) -> None:
        self._move_clock(step.at_s)
        if step.tap:
            self._put_right()
        self._played.take(step)
        command = step.tap.as_command() if step.tap else None
        if step.refused:
            self._lines.refused(step.refused, self.kiosk.now_s)
        elif command:
            self._send(command)
        elif step.tap and step.actions:  # such as a game's start
            self._resume()
        self._lines.tell(self.kiosk.state, self.kiosk.now_s)
        if step.tap or step.at_s - self._filmed_s > _NO_FOOTAGE_S:
            self._put_right()

    def _send(self, command: commands.Command) -> None:
        if isinstance(command, commands.Borrow):
            self._is_borrowed = command.is_borrowed
        with suppress(RuleError):  # the kiosk took it, so the game is put right next
            self.kiosk.controller.send(command)

    def _put_right(self) -> None:
        if not self._played.is_just_like(self.kiosk.state):
            is_plain = not self._played.looks_like(self.kiosk.state)
            self._resume()
            self._lines.tell(self.kiosk.state, self.kiosk.now_s, is_put_right=is_plain)

    def _resume(self) -> None:
        watched = self.kiosk.state.following.latest
        self.kiosk.resume(self._played.actions, self._played.notes)
        self.kiosk.controller.send(commands.Borrow(self._is_borrowed))
        if not have_the_same_ids(watched, self.kiosk.state.following.latest):
            self._processor = None
