"""Reads stored games. Safe to use while a kiosk is writing them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kiosk.game.actions import Action, Joined, Player, Started
from kiosk.game.history import History
from kiosk.storage.codec import decode
from kiosk.system.errors import KioskError

VERSION = 2


class StoreError(KioskError):
    """Games cannot be read or saved."""


@dataclass(frozen=True)
class Standing:
    name: str
    best: int
    wins: int
    games: int
    mean: float
    yardzees: int


@dataclass(frozen=True)
class Result:
    game: int
    name: str
    total: int
    place: int
    yardzees: int


def version_of(database: sqlite3.Connection, path: Path) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StoreError(f"{path}: was saved by a newer Yardzee (format {version}); upgrade to open it")
    return int(version)


class Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def game_ids(self, event: str | None = None) -> list[int]:
        query = "SELECT id FROM games WHERE NOT removed AND (:event IS NULL OR event = :event) ORDER BY id"
        return [game for (game,) in self.database.execute(query, {"event": event})]

    def actions(self, game: int) -> list[Action]:
        rows = self.database.execute("SELECT kind, body FROM actions WHERE game = ? ORDER BY id", (game,))
        return [decode(*row) for row in rows.fetchall()]

    def history(self, game: int) -> History:
        """The game, with a stand-in for each name that the host has removed."""
        rows = self.database.execute("SELECT player FROM seats WHERE game = ? AND removed", (game,))
        removed = {player for (player,) in rows}

        def masked(player: Player) -> Player:
            return replace(player, name=f"Player {player.id + 1}") if player.id in removed else player

        def shown(action: Action) -> Action:
            if isinstance(action, Started):
                return replace(action, players=tuple(map(masked, action.players)))
            return replace(action, player=masked(action.player)) if isinstance(action, Joined) else action

        try:
            return History.from_actions([shown(action) for action in self.actions(game)])
        except (ValueError, LookupError, TypeError, RuntimeError) as error:
            raise StoreError(f"game {game} is damaged and cannot be read") from error

    def recent_names(self, most: int) -> list[str]:
        query = "SELECT name FROM seats WHERE NOT removed ORDER BY game DESC, player LIMIT 200"
        return list(dict.fromkeys(name for (name,) in self.database.execute(query)))[:most]

    def results(self, event: str, name: str | None = None, most: int = 1000) -> list[Result]:
        """Newest first. Only finished games count, and only the cards that were finished."""
        query = """SELECT game, name, total, place, yardzees FROM seats JOIN games ON games.id = game
            WHERE event = :event AND place AND NOT seats.removed AND NOT games.removed
            AND (:person IS NULL OR person = :person) ORDER BY game DESC, place LIMIT :most"""
        asked = {"event": event, "person": name and name.casefold(), "most": most}
        return [Result(*row) for row in self.database.execute(query, asked)]

    def leaderboard(self, event: str, most: int = 100) -> list[Standing]:
        query = """
            SELECT name, max(total) AS best, sum(place = 1) AS wins, count(*), avg(total), sum(yardzees)
            FROM seats JOIN games ON games.id = game
            WHERE event = ? AND place AND NOT seats.removed AND NOT games.removed
            GROUP BY person ORDER BY best DESC, wins DESC, name LIMIT ?"""
        return [Standing(*row) for row in self.database.execute(query, (event, most))]


@contextmanager
def reading(path: Path) -> Iterator[Archive | None]:
    """Open a database without changing it. Yields None if no game was ever stored."""
    try:
        if not path.exists():
            yield None
            return
        # With no log to replay, a folder that cannot be written to can still be read.
        frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
        address = f"{path.resolve().as_uri()}?{'immutable=1' if frozen else 'mode=ro'}"
        database = sqlite3.connect(address, uri=True)
    except (sqlite3.Error, PermissionError) as error:
        raise StoreError(f"{path}: cannot be opened: {error}") from error
    try:
        yield Archive(database) if version_of(database, path) else None
    except sqlite3.Error as error:
        raise StoreError(f"{path}: cannot be read: {error}") from error
    finally:
        database.close()
