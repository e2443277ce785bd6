"""A data folder that has seen years of games."""

import random
from multiprocessing.connection import Connection

from kiosk.control.controller import Controller
from kiosk.game.boxes import Rules
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store


def fill(pipe: Connection, folder: Folder, games: int) -> None:
    from tools.tour import play_turns

    store = Store(folder.games)
    controller = Controller(store)
    controller.start(["Ana", "Ben", "Cy", "Di"], Rules.BACKYARD, 0, "Yardzee")
    play_turns(controller, 99, random.Random(0))
    with store.archive.database as database:
        for game in range(2, games + 1):
            database.execute(
                "INSERT INTO games SELECT ?, event, started, 1, 0 FROM games WHERE id = 1", (game,)
            )
            database.execute(
                "INSERT INTO actions SELECT NULL, ?, kind, body FROM actions WHERE game = 1", (game,)
            )
            database.execute(
                "INSERT INTO seats SELECT ?, player, name, person, hints, 0, total, place, yardzees FROM "
                "seats WHERE game = 1",
                (game,),
            )
    store.close()
