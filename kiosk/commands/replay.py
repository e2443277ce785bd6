"""`replay`: plays a game from a recording and a list of taps, through the kiosk's own code."""

from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2

from calibration.file import Calibration, load_calibration
from kiosk.camera.lookout import Lookout
from kiosk.camera.messages import Fault
from kiosk.commands import flags
from kiosk.commands.output import faces, tell
from kiosk.control.rehearsal import Rehearsal
from kiosk.control.taps import Restart, Tap, command_for, load_taps
from kiosk.game.boxes import RuleError
from kiosk.views.prompts import prompt_for
from vision.errors import InputError
from vision.events import Rest
from vision.sources import open_source
from vision.sources.base import Frame, Source, held
from vision.sources.pacing import Paced


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video, a photo or a folder of photos")
    parser.add_argument("--taps", type=Path, metavar="FILE", help="one JSON object a line")
    flags.add_calibration(parser)
    flags.add_slowdown(parser)
    flags.add_json(parser)


class Replay:
    """Feeds frames and taps to a kiosk, and prints the turn whenever it changes."""

    def __init__(self, calibration: Calibration | None, as_json: bool) -> None:
        self._calibration, self._as_json = calibration, as_json
        self._kiosk = Rehearsal(kit=calibration.kit if calibration else None)
        self._lookout: Lookout | None = None
        self._remembered: Rest | None = None
        self._told: dict[str, Any] | None = None
        self._tell()

    def see(self, frame: Frame, clock: Paced, taps: deque[Tap]) -> None:
        """Taps are taken off `taps` as their time comes, which may be while the frame is being read."""
        self._tap_until(clock.now_s, taps)
        lookout = self._lookout = self._lookout or Lookout(frame.picture, self._calibration, self._remembered)
        if (area := lookout.watcher.area) and area.kit != self._kiosk.kit:
            lookout.know(self._kiosk.kit)
        rest = lookout.watch(frame)
        if lookout.misfit:
            raise lookout.misfit
        self._tap_until(now_s := clock.now_s, taps)
        if self._lookout is lookout:  # or a restart has cut the reading short
            self._remembered = rest or self._remembered
            self._kiosk.now_s = now_s
            self._kiosk.hear(lookout.sighting(), rest)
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
                kiosk.controller.send(command_for(tap, kiosk.situation))
        except RuleError as error:
            tell(
                self._as_json,
                {"at_s": tap.at_s, "refused": str(error)},
                f"{tap.at_s:6.1f} s  Refused: {error}",
            )
        self._tell(tap.at_s)

    def _restart(self, tap: Restart) -> None:
        self._lookout = None
        if tap.what == "camera":
            self._kiosk.hear(Fault("The camera has stopped."))
        else:
            self._kiosk.restart()
            self._remembered = self._kiosk.situation.following.latest

    def _tell(self, at_s: float | None = None) -> None:
        situation = self._kiosk.situation
        game, roll = situation.game, situation.game.turn.roll
        turn: dict[str, Any] = {
            "player": None if game.current is None else game.names[game.current],
            "roll": len(game.turn.rolls),
            "hand": sorted(roll.dice) if roll else [],
            "held": roll.values(game.turn.held) if roll else [],
            "asking": situation.is_asking,
        }
        if turn == self._told:
            return
        self._told, at_s = turn, round(self._kiosk.now_s, 3) if at_s is None else at_s
        words = f"{turn['player']}, roll {turn['roll']}: {faces(turn['hand'])}"
        words += f", holding {faces(turn['held'])}" if turn["held"] else ""
        words += f"  ({prompt_for(situation).text})" if situation.is_asking else ""
        tell(
            self._as_json,
            {"at_s": at_s} | turn,
            f"{at_s:6.1f} s  {'The game is over' if game.over else words}",
        )


def _to_the_end(source: Source) -> Iterator[Frame]:
    frame = None
    for frame in source.frames():
        yield frame
    if frame:
        yield from held(frame)


def run(arguments: Namespace) -> int:
    cv2.setNumThreads(1)
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    taps = deque(load_taps(arguments.taps) if arguments.taps else ())
    if arguments.source in ("auto", "pi") or arguments.source.isdigit():
        raise InputError(f"{arguments.source}: is a camera, and replay needs a recording")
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
        raise InputError(f"{arguments.source}: {error}") from error
    return Replay(calibration, arguments.json)
