"""`watch`: prints each throw."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from calibration.file import load_calibration
from calibration.setup import watcher_for
from kiosk.commands import flags
from kiosk.commands.output import complain, faces, tell
from vision.errors import InputError
from vision.events import Status
from vision.sources import open_source
from vision.sources.base import Frame
from vision.sources.pi import PiOptions
from vision.tracking.throws import Throws


def declare(parser: ArgumentParser) -> None:
    flags.add_calibration(parser)
    flags.add_json(parser)
    parser.add_argument("source", metavar="SOURCE", help=flags.SOURCES)


def run(arguments: Namespace) -> int:
    calibration = arguments.calibration and load_calibration(arguments.calibration)
    throws, shape, started_s = Throws(), None, None
    with open_source(
        arguments.source, PiOptions(calibration.lens_position if calibration else None)
    ) as source:
        for frame in source.frames():
            started_s = (frame.at_s if source.is_live else 0) if started_s is None else started_s
            if frame.picture.shape != shape:
                try:
                    shape, watcher = frame.picture.shape, watcher_for(frame.picture, calibration)
                except InputError as error:
                    raise InputError(f"{arguments.source}: {error}") from error
                throws = Throws()
            before, at_s = watcher.status, frame.at_s - started_s
            rest = watcher.watch(Frame(frame.picture, at_s, frame.cut))
            if watcher.status is Status.NO_BASKET and before is not Status.NO_BASKET:
                complain(f"{arguments.source}: the basket is out of sight at {at_s:.1f} s")
            if throw := rest and throws.take(rest):
                notes = [f"in the basket: {faces(throw.basket)}", *["amends the last"] * throw.amends]
                notes += [f"unsure: {throw.problem}"] * (not throw.sure)
                tell(
                    arguments.json,
                    asdict(throw),
                    f"{throw.at_s:6.1f} s  {faces(throw.thrown)}  ({'; '.join(notes)})",
                )
    return 0
