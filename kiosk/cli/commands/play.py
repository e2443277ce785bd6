"""`play`: runs the kiosk."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from calibration.file import load_calibration
from kiosk.admin.configuration import LaunchOptions
from kiosk.cli import arguments as flags
from kiosk.cli.start_kiosk import open_kiosk
from kiosk.recording.recorder import check_folder
from kiosk.storage.folder import Folder
from kiosk.ui import window


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_window(parser)
    flags.add_calibration(parser)
    flags.add_guests(parser)
    flags.add_join(parser)
    parser.add_argument(
        "--source",
        default="auto",
        metavar="S",
        help=f"{flags.SOURCES}, or none; by default it finds the camera",
    )
    parser.add_argument(
        "--record", type=Path, metavar="DIR", help="keep the footage and the taps, for `replay`"
    )


def run(arguments: Namespace) -> int:
    options = LaunchOptions(
        Folder.chosen(arguments.data),
        None if arguments.source == "none" else arguments.source,
        arguments.port,
        record=arguments.record,
    )
    if options.source is not None and not options.is_camera:
        from vision.sources import open_source  # a bad file is refused before any window opens

        with open_source(options.source) as source:
            next(source.frames())
    if arguments.calibration:
        options = replace(options, calibration=load_calibration(arguments.calibration))
    if options.record:
        check_folder(options.record)
    with ExitStack() as stack:
        window.run(*open_kiosk(stack, arguments, options))
    return 0
