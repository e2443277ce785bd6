"""Reads stored games. Safe to use while a kiosk is writing them."""

import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kiosk.game.actions import Action
from kiosk.game.history import History
from kiosk.storage.database import untouched
from kiosk.storage.export import Entry, entry_of
from kiosk.storage.faults import StoreError, explained
from kiosk.storage.rows import read_record
from kiosk.storage.schema import check_tables

__all__ = ["Archive", "Result", "Standing", "StoreError", "reading"]


@dataclass(frozen=True)
class Standing:
    """A line of the leaderboard."""

    name: str
    best: int
    wins: int
    games: int
    mean: float
    yardzees: int


@dataclass(frozen=True)
class Result:
    """A finished card."""

    game: int
    name: str
    total: int
    place: int
    yardzees: int


@lru_cache(256)
def _tidy(event: str) -> str:
    """Names that differ only in spacing or Unicode form are one event."""
    return " ".join(unicodedata.normalize("NFKC", str(event)).split())


class Archive:
    """Questions about the stored games, in any format."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        database.create_function("tidy", 1, _tidy, deterministic=True)

    def game_ids(self, event: str | None = None) -> list[int]:
        query = """SELECT id FROM games WHERE NOT removed
            AND (:event IS NULL OR tidy(event) = tidy(:event)) ORDER BY id"""
        return [game for (game,) in self.database.execute(query, {"event": event})]

    def actions(self, game: int) -> list[Action]:
        """As they were stored, removed names included."""
        with explained():
            return read_record(self.database, game).actions()

    def history(self, game: int) -> History:
        """The game, with a stand-in for each name that the host has removed."""
        with explained():
            return read_record(self.database, game).history()

    def entry(self, game: int) -> Entry:
        """The game with its event and date, for `as_json(*entry)` and `as_csv(entries)`."""
        with explained():
            return entry_of(read_record(self.database, game))

    def hints_of(self, person: str) -> str | None:
        """The level of hints with which someone last played."""
        query = "SELECT hints FROM seats WHERE person = ? ORDER BY game DESC LIMIT 1"
        (hints,) = self.database.execute(query, (person,)).fetchone() or (None,)
        return hints if isinstance(hints, str) else None

    def recent_names(self, most: int) -> list[str]:
        query = "SELECT name FROM seats WHERE NOT removed ORDER BY game DESC, player LIMIT 200"
        return list(dict.fromkeys(name for (name,) in self.database.execute(query)))[:most]

    def results(self, event: str, name: str | None = None, most: int = 1000) -> list[Result]:
        """Newest first. Only finished games count, and only the cards that were finished."""
        query = """SELECT game, name, total, place, yardzees FROM seats JOIN games ON games.id = game
            WHERE tidy(event) = tidy(:event) AND place AND NOT seats.removed AND NOT games.removed
            AND (:person IS NULL OR person = :person) ORDER BY game DESC, place LIMIT :most"""
        asked = {"event": event, "person": name and name.casefold(), "most": most}
        return [Result(*row) for row in self.database.execute(query, asked)]

    def leaderboard(self, event: str) -> list[Standing]:
        query = """
            SELECT name, max(total) AS best, sum(place = 1) AS wins, count(*), avg(total), sum(yardzees)
            FROM seats JOIN games ON games.id = game
            WHERE tidy(event) = tidy(?) AND place AND NOT seats.removed AND NOT games.removed
            GROUP BY person ORDER BY best DESC, wins DESC, name"""
        return [Standing(*row) for row in self.database.execute(query, (event,))]


@contextmanager
def reading(path: Path) -> Iterator[Archive | None]:
    """Open a database without changing it. Yields None if no game was ever stored."""
    with ExitStack() as stack:
        try:
            with explained():
                archive = Archive(stack.enter_context(untouched(path))) if path.exists() else None
                if archive:
                    check_tables(archive.database)
        except StoreError as error:
            raise StoreError(f"{path}: cannot be read: {error}") from error
        try:
            yield archive
        except sqlite3.Error as error:
            raise StoreError(f"{path}: cannot be read: {error}") from error
