"""`export`: prints the stored games."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from kiosk.commands import flags
from kiosk.commands.output import complain
from kiosk.game.state import Game
from kiosk.storage.archive import Archive, StoreError, reading
from kiosk.storage.export import as_csv, as_json
from kiosk.storage.folder import Folder
from kiosk.system.errors import KioskError


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    parser.add_argument("--format", required=True, choices=["json", "csv"])


def run(arguments: Namespace) -> int:
    folder, damaged = Folder.chosen(arguments.data), []
    if arguments.data and not folder.path.is_dir():
        raise KioskError(f"{folder.path}: there is no such folder")

    def games(archive: Archive | None) -> Iterator[tuple[int, Game]]:
        for number in archive.game_ids() if archive else ():
            assert archive
            try:
                yield number, archive.history(number).game
            except StoreError as error:
                damaged.append(number)
                complain(f"{folder.games}: {error}")

    with reading(folder.games) as archive:
        if arguments.format == "csv":
            sys.stdout.writelines(as_csv(games(archive)))
        else:
            sys.stdout.writelines(json.dumps(as_json(*game)) + "\n" for game in games(archive))
    return int(bool(damaged))
