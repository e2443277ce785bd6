"""Reads stored games. Safe to use while a kiosk is writing them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from kiosk.game.actions import COMPUTER, Action, Stage
from kiosk.game.boxes import FULL_GAME
from kiosk.game.history import History
from kiosk.party.results import Outcome, PlayerResult, Result, Standing, leaderboard, results
from kiosk.party.state import Party
from kiosk.storage.database import untouched
from kiosk.storage.export import Entry, entry_of
from kiosk.storage.faults import DamageError, StoreError, explained
from kiosk.storage.parties import Parties, tidy
from kiosk.storage.records import Terms
from kiosk.storage.rows import read_record
from kiosk.storage.schema import check_tables, version_of

__all__ = ["Archive", "Result", "Standing", "StoreError", "reading"]


class Archive:
    """Questions about the stored games, in any format."""

    def __init__(self, database: sqlite3.Connection, parties: Parties | None = None) -> None:
        self.database, self._parties = database, parties or Parties()
        self._outcomes: dict[str, tuple[int, dict[int, Outcome]]] = {}  # by event, as of a revision
        database.create_function("tidy", 1, tidy, deterministic=True)

    def game_ids(self, event: str | None = None) -> list[int]:
        query = """SELECT id FROM games WHERE NOT removed
            AND (:event IS NULL OR tidy(event) = tidy(:event)) ORDER BY id"""
        return [game for (game,) in self.database.execute(query, {"event": event})]

    def actions(self, game: int) -> list[Action]:
        """As they were stored, removed names included."""
        with explained():
            return read_record(self.database, game).actions()

    def history(self, game: int) -> History:
        """The game under today's names, with a stand-in for each that the host has removed."""
        with explained():
            record = read_record(self.database, game)
        return record.history(self._parties.party(record.summary.event))

    def entry(self, game: int) -> Entry:
        """The game with its event and date, for `as_json(*entry)` and `as_csv(entries)`."""
        with explained():
            record = read_record(self.database, game)
        return entry_of(record, self._parties.party(record.summary.event))

    def hints_of(self, person: str) -> str | None:
        """The level of hints with which someone last played."""
        query = "SELECT hints FROM seats WHERE person = ? ORDER BY game DESC LIMIT 1"
        (hints,) = self.database.execute(query, (person,)).fetchone() or (None,)
        return hints if isinstance(hints, str) else None

    def events(self) -> dict[str, int]:
        """Each event with how many games it has, the one last played first."""
        query = "SELECT event, NOT removed FROM games WHERE event != '' ORDER BY id DESC"
        names, counts = dict[str, str](), Counter[str]()
        for event, count in (
            *self.database.execute(query),
            *((event, 0) for event in self._parties.events[::-1]),
        ):
            counts[names.setdefault(tidy(event), event)] += count
        return dict(counts)

    def outcomes(self, event: str) -> list[Outcome]:
        """The event's games, oldest first, under the names with which they were played.

        Only those that have changed are read again, as an event may go on for years.
        """
        if version_of(self.database) < 3:
            return self._read_outcomes(event, "NULL", "1")
        revision, known = self._outcomes.get(event, (-1, {}))
        changed = dict(
            self.database.execute("SELECT id, revision FROM games WHERE revision > ?", (revision,))
        )
        known = {number: game for number, game in known.items() if number not in changed}
        known |= {
            game.number: game for game in self._read_outcomes(event, "terms", f"revision > {int(revision)}")
        }
        self._outcomes = {event: (max(changed.values(), default=revision), known)}
        return [known[number] for number in sorted(known)]

    def _read_outcomes(self, event: str, terms: str, which: str) -> list[Outcome]:
        query = f"""SELECT game, {terms}, seats.removed, person, name, total, place, yardzees
            FROM games CROSS JOIN seats ON games.id = game
            WHERE {which} AND tidy(event) = tidy(?) AND NOT games.removed ORDER BY games.id, player"""
        outcomes = []
        for (number, stored), rows in groupby(self.database.execute(query, (event,)), lambda row: row[:2]):
            turns, is_cut, stage, tournament = _terms(stored)
            seats = [
                (removed, PlayerResult(person, name, total or 0, place, yardzees or 0))
                for _, _, removed, person, name, total, place, yardzees in rows
                if not str(person).startswith(COMPUTER)
            ]
            parts = tuple(part for removed, part in seats if not removed)
            people = sum(bool(part.place) for _, part in seats)
            outcomes.append(
                Outcome(number, parts, turns, is_cut, Stage(stage) if stage else None, tournament, people)
            )
        return outcomes

    def party(self, event: str) -> Party:
        """The event's guests, with their games."""
        return self._parties.party(event).with_games(self.outcomes(event))

    def results(self, event: str, name: str | None = None, most: int = 1000) -> list[Result]:
        """Newest first. Only finished games count, and only the cards that were finished."""
        return results(self.party(event).games, name)[:most]

    def leaderboard(self, event: str, turns: int = FULL_GAME) -> list[Standing]:
        return leaderboard(self.party(event).games, turns)


@lru_cache(64)
def _terms(stored: str | None) -> Terms:
    try:
        terms = Terms(*json.loads(stored or "[]"))
        return terms._replace(stage=terms.stage and Stage(terms.stage))
    except (ValueError, TypeError) as error:
        raise DamageError("it is damaged") from error


@contextmanager
def reading(path: Path) -> Iterator[Archive | None]:
    """Open a database without changing it. Yields None if no game was ever stored."""
    with ExitStack() as stack:
        try:
            with explained():
                archive = (
                    Archive(stack.enter_context(untouched(path)), Parties(path)) if path.exists() else None
                )
                if archive:
                    check_tables(archive.database)
        except StoreError as error:
            raise StoreError(f"{path}: cannot be read: {error}") from error
        try:
            yield archive
        except sqlite3.Error as error:
            raise StoreError(f"{path}: cannot be read: {error}") from error
