"""`replay`: plays a game from a recording and a list of taps, through the kiosk's own code."""

from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2

from calibration.file import Calibration, load_calibration
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import CameraFault
from kiosk.cli import arguments as flags
from kiosk.cli.replay_report import ReplayReport
from kiosk.game.actions import YARDZEE
from kiosk.game.kinds import GUIDES
from kiosk.recording.headless_kiosk import NAMES, HeadlessKiosk
from kiosk.recording.replay_recording import Playback
from kiosk.recording.run_folder import Run
from kiosk.recording.tap_file import Restart, Tap, command_for, load_taps
from kiosk.refusals import RuleError
from kiosk.session import commands
from vision.errors import InputError
from vision.events import Rest
from vision.source_names import is_camera, shown
from vision.sources import open_source
from vision.sources.base import Frame, Source, held
from vision.sources.pacing import Paced


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="a video, a photo, a folder of photos, or a folder from `play --record`",
    )
    parser.add_argument("--taps", type=Path, metavar="FILE", help="one JSON object a line")
    parser.add_argument("--game", type=str.lower, choices=list(GUIDES), help="that a video shows")
    flags.add_calibration(parser)
    flags.add_slowdown(parser)
    flags.add_json(parser)


class Replay:
    """Feeds frames and taps to a kiosk, and prints the turn whenever it changes."""

    def __init__(self, calibration: Calibration | None, kind: str, as_json: bool) -> None:
        self._calibration, self._lines = calibration, ReplayReport(as_json)
        self._kiosk, game = (
            HeadlessKiosk((), kit=calibration.kit if calibration else None),
            GUIDES[kind].rules,
        )
        hand_size = game.hand_size_for(self._kiosk.kit.size)
        self._kiosk.controller.send(
            commands.Start(NAMES, length=game.usual_length, kind=kind, hand_size=hand_size)
        )
        self._processor: FrameProcessor | None = None
        self._remembered: Rest | None = None
        self._tell()

    def see(self, frame: Frame, clock: Paced, taps: deque[Tap]) -> None:
        """Taps are taken off `taps` as their time comes, which may be while the frame is being read."""
        self._tap_until(clock.now_s, taps)
        processor = self._processor = self._processor or FrameProcessor(
            frame.picture, self._calibration, self._remembered
        )
        if (area := processor.watcher.area) and area.kit != self._kiosk.kit:
            processor.know(self._kiosk.kit)
        processor.expect(self._kiosk.state.dice_in_play)
        rest = processor.watch(frame)
        if processor.misfit:
            raise processor.misfit
        self._tap_until(now_s := clock.now_s, taps)
        if self._processor is processor:  # or a restart has cut the reading short
            self._remembered = rest or self._remembered
            self._kiosk.now_s = now_s
            self._kiosk.hear(processor.sighting(), rest)
            self._tell()

    def _tap_until(self, now_s: float, taps: deque[Tap]) -> None:
        while taps and taps[0].at_s < now_s:
            self.tap(taps.popleft())

    def tap(self, tap: Tap) -> None:
        kiosk = self._kiosk
        kiosk.now_s = tap.at_s
        try:
            if isinstance(tap, Restart):
                self._restart(tap)
            else:
                kiosk.controller.send(command_for(tap, kiosk.state))
        except RuleError as error:
            self._lines.refused(str(error), tap.at_s)
        self._tell()

    def _restart(self, tap: Restart) -> None:
        self._processor = None
        if tap.what == "camera":
            self._kiosk.hear(CameraFault("The camera has stopped."))
        else:
            self._kiosk.restart()
            self._remembered = self._kiosk.state.following.latest

    def _tell(self) -> None:
        self._lines.tell(self._kiosk.state, self._kiosk.now_s)


def _to_the_end(source: Source) -> Iterator[Frame]:
    frame = None
    for frame in source.frames():
        yield frame
    if frame:
        yield from held(frame)


def run(arguments: Namespace) -> int:
    cv2.setNumThreads(1)
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    if runs := Run.all_in(Path(arguments.source)):
        if arguments.taps or arguments.game:
            raise InputError(f"{arguments.source}: has taps of its own, so it takes no --taps or --game")
        Playback(ReplayReport(arguments.json), calibration, arguments.slowdown).play(runs)
        return 0
    taps = deque(load_taps(arguments.taps) if arguments.taps else ())
    if is_camera(arguments.source):
        raise InputError(f"{shown(arguments.source)}: is a camera, and replay needs a recording")
    with open_source(arguments.source) as source:
        replay, paced = None, Paced(_to_the_end(source), arguments.slowdown)
        for frame in paced:
            replay = replay or _begun(frame, calibration, arguments)
            replay.see(frame, paced, taps)
    while replay and taps:
        replay.tap(taps.popleft())
    return 0


def _begun(first: Frame, calibration: Calibration | None, arguments: Namespace) -> Replay:
    """Nothing is printed for a recording that the calibration does not fit."""
    try:
        if calibration:
            calibration.fitted(first.picture.shape[1], first.picture.shape[0])
    except InputError as error:
        raise InputError(f"{shown(arguments.source)}: {error}") from error
    return Replay(calibration, arguments.game or YARDZEE, arguments.json)
