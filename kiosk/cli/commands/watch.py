"""`watch`: prints each throw."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, replace

import cv2

from calibration.file import Calibration, Place, load_calibration
from calibration.setup import watcher_for
from kiosk.cli import arguments as flags
from kiosk.cli.output import complain, faces, tell
from vision.errors import InputError
from vision.events import Status
from vision.source_names import shown
from vision.sources import open_source
from vision.sources.base import Frame, Source
from vision.sources.pacing import Capture, Paced
from vision.sources.pi import PiOptions
from vision.tracking.watch_report import ThrowReport, ThrowReporter


def declare(parser: ArgumentParser) -> None:
    flags.add_calibration(parser)
    flags.add_slowdown(parser)
    flags.add_json(parser)
    parser.add_argument("source", metavar="SOURCE", help=flags.SOURCES)


def _tell(throw: ThrowReport, place: Place, as_json: bool) -> None:
    where = "on the lawn" if place is Place.LAWN else "in the basket"
    notes = [f"{where}: {faces(throw.basket)}"]
    if throw.amends:
        notes.append("amends the last")
    if not throw.sure:
        notes.append(f"unsure: {throw.problem}")
    tell(as_json, asdict(throw), f"{throw.at_s:6.1f} s  {faces(throw.thrown)}  ({'; '.join(notes)})")


def _follow(
    source: Source, frames: Iterable[Frame], calibration: Calibration | None, arguments: Namespace
) -> None:
    throws, shape, started_s = ThrowReporter(), None, None
    for frame in frames:
        started_s = frame.at_s if started_s is None else started_s
        if frame.picture.shape != shape:
            try:
                shape, watcher = frame.picture.shape, watcher_for(frame.picture, calibration)
            except InputError as error:
                raise InputError(f"{shown(arguments.source)}: {error}") from error
            throws = ThrowReporter()
        before, rest = watcher.status, watcher.watch(frame)
        source.meter(frame, watcher.still_dice, watcher.area)
        at_s = frames.now_s if isinstance(frames, Paced) else frame.at_s - started_s
        if watcher.status is Status.NO_BASKET and before is not Status.NO_BASKET:
            complain(f"{shown(arguments.source)}: the basket is out of sight at {at_s:.1f} s")
        if throw := rest and throws.take(replace(rest, at_s=at_s)):
            _tell(throw, calibration.place if calibration else Place.BASKET, arguments.json)


def run(arguments: Namespace) -> int:
    cv2.setNumThreads(1)  # as in the kiosk
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    lens = calibration.lens_position if calibration else None
    with open_source(arguments.source, PiOptions(lens)) as source:
        if not source.is_live:
            _follow(source, Paced(source.frames(), arguments.slowdown), calibration, arguments)
        elif arguments.slowdown:
            raise InputError(f"{shown(arguments.source)}: is a camera, and --slowdown needs a recording")
        else:
            with closing(Capture(source.frames())) as frames:
                _follow(source, frames, calibration, arguments)
    return 0
