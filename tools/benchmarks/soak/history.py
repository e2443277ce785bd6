"""A data folder that has seen years of games."""

from contextlib import closing
from multiprocessing.connection import Connection

from kiosk.storage.folder import Folder
from kiosk.storage.rows import read_record, write_record
from kiosk.storage.store import Store
from tools.benchmarks.stored import Players


def fill(pipe: Connection | None, folder: Folder, games: int) -> None:
    """Store one game of four players `games` times, in the games file and its copy."""
    with closing(Store(folder.games)) as store:
        Players(store).play_games(1, ["Ana", "Ben", "Cy", "Di"], "Yardzee")
        store.settle()
        with store.archive.database as database:
            first = read_record(database, 1)
            for number in range(2, games + 1):
                write_record(database, first.renumbered(number))
