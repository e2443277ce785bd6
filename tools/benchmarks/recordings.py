"""python -m tools.benchmarks.recordings [TURNS] [SEED...]: records the demo's games, and replays them.

It prints what a recording takes, and how often a replay's own reading had to be put right.
"""

import io
import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import cv2

from kiosk.admin.configuration import RecordingMode
from kiosk.camera.client import CameraClient
from kiosk.camera.messages import DEMO, CameraConfig
from kiosk.cli.replay_report import ReplayReport
from kiosk.demo.simulation_factory import simulation_factory
from kiosk.following.state import Answer
from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.recording.recorder import Recorder
from kiosk.recording.replay_recording import Playback
from kiosk.recording.run_folder import Run, lines_of
from kiosk.recording.segments import FrameLine
from kiosk.session import commands
from kiosk.session.controller import DOUBLE_TAP_S, Controller
from kiosk.session.state import SessionState
from kiosk.storage.store import Store
from vision.events import Status

_PATIENCE_S = 90
_AT_REST = (Status.EMPTY, Status.SETTLED, Status.UNSURE)


class RecordedKiosk:
    """The controller, the camera process and the recorder, joined as the kiosk joins them."""

    def __init__(self, folder: Path, store: Store, plan: CameraConfig | None) -> None:
        self.link = CameraClient(plan) if plan else None
        self.controller = Controller(store, self.link)
        self.alerts: list[str] = []
        self.recording = RecordingMode.NOTHING
        self._recorder = Recorder(folder, self.controller, store, self.link, self.alerts.append)
        if self.link:
            self.link.restart(self.link.plan)

    @property
    def state(self) -> SessionState:
        return self.controller.state

    def wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            self.controller.poll()
            self.recording = self._recorder.poll()
            if condition():
                return
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    def linger(self, seconds: float) -> None:
        end_s = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > end_s)

    def throw(self) -> None:
        """Have the demo's guest throw, and answer whatever the kiosk then asks."""
        self.wait(lambda: self.state.camera.status in _AT_REST)
        self.controller.send(commands.DemoThrow())
        self.wait(lambda: not self.state.camera.is_performing)
        while self.state.is_asking:
            self.controller.send(self._answer())

    def _answer(self) -> commands.Command:
        roll = self.state.game.turn.roll
        if self.state.following.question:
            return commands.Reply(Answer.NEW_ROLL)
        if self.state.is_mid_roll or roll is None:
            return commands.NoRoll()
        if roll.unsure:
            return commands.Fix(roll.unsure[0].slot, roll.unsure[0].likeliest[0])
        return commands.Kept(roll.maybe_kept[0]) if roll.maybe_kept else commands.AcceptThrow()

    def play_turn(self, rolls: int) -> None:
        while len(self.state.game.turn.rolls) < rolls:
            if roll := self.state.game.turn.roll:
                self.controller.send(
                    commands.Hold(tuple(n for n, die in enumerate(roll.dice) if die > 4)[:4])
                )
            self.throw()
        game = self.state.game
        assert game.current is not None and game.turn.roll
        self.controller.send(
            commands.Score(rough_boxes(as_yardzee(game).cards[game.current], game.turn.roll.dice)[0])
        )

    def close(self) -> None:
        self._recorder.close()
        if self.link:
            self.link.stop()


def replayed(folder: Path) -> tuple[SessionState, list[dict[str, Any]]]:
    """How a recording's replay ends, and the lines that it prints."""
    with redirect_stdout(io.StringIO()) as printed:
        playback = Playback(ReplayReport(as_json=True), None, 0)
        playback.play(Run.all_in(folder))
    return playback.kiosk.state, [json.loads(line) for line in printed.getvalue().splitlines()]


def _measure(folder: Path, turns: int, seed: int) -> str:
    kiosk = RecordedKiosk(
        folder, Store(None), CameraConfig(DEMO, open_simulation=simulation_factory(seed), hurry=True)
    )
    try:
        kiosk.controller.send(commands.Start(("Ana", "Ben")))
        for turn in range(turns):
            kiosk.play_turn(rolls=1 + turn % 3)
        kiosk.linger(DOUBLE_TAP_S)
    finally:
        kiosk.close()
    state, lines = replayed(folder)
    frames = [line for segment in Run.all_in(folder)[0].segments() for line in lines_of(segment, FrameLine)]
    rolls = sum(len(turn.rolls) for turn in kiosk.state.game.played)
    megabytes = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    return (
        f"seed {seed}: {rolls} rolls, {megabytes:.0f} MB, {sum(bool(line.picture) for line in frames)} of "
        f"{len(frames)} frames stored; put right {sum('put_right' in line for line in lines)} times; "
        f"{'the same' if state.game == kiosk.state.game else 'ANOTHER'} game"
    )


def main() -> None:
    cv2.setNumThreads(1)
    turns, *seeds = map(int, sys.argv[1:] or ["26"])
    for seed in seeds or (0, 6):
        with tempfile.TemporaryDirectory() as folder:
            print(_measure(Path(folder), turns, seed), flush=True)


if __name__ == "__main__":
    main()
