"""A data folder that has seen years of games."""

from contextlib import closing
from dataclasses import replace
from multiprocessing.connection import Connection

from kiosk.storage.folder import Folder
from kiosk.storage.mirror import MirroredDatabase
from kiosk.storage.records import new_id
from kiosk.storage.store import Store
from tools.benchmarks.stored import Players


def fill(pipe: Connection | None, folder: Folder, games: int) -> None:
    """Store one game of four players `games` times. Each of its turns has three rolls and two holds."""
    with closing(Store(folder.games)) as store:
        Players(store, rolls=3).play_games(1, ["Ana", "Ben", "Cy", "Di"], "Yardzee")
        first = store.archive.game(1)
    with closing(MirroredDatabase(folder.games)) as database:
        database.read()
        database.save(replace(first, id=new_id(), number=number) for number in range(2, games + 1))
