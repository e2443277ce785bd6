"""The one writer of games. An action is on the disk before the call that saves it returns."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from kiosk.game.actions import Action, Started
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.storage.archive import Archive, StoreError, reading, version_of
from kiosk.storage.codec import encode
from kiosk.system.errors import KioskError
from kiosk.system.saving import set_aside

T = TypeVar("T")

_SCHEMA = """
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, event TEXT NOT NULL, started TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0);
CREATE TABLE actions (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, kind TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX actions_by_game ON actions (game);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games, player INTEGER NOT NULL, name TEXT NOT NULL, person TEXT NOT NULL,
    hints TEXT, removed INTEGER NOT NULL DEFAULT 0, total INTEGER, place INTEGER, yardzees INTEGER,
    PRIMARY KEY (game, player));
CREATE INDEX seats_by_person ON seats (person, game);
PRAGMA user_version = 1;
COMMIT;
"""
_TO_FORMAT_2 = """
BEGIN;
CREATE TABLE notes (game INTEGER PRIMARY KEY, text TEXT NOT NULL);
PRAGMA user_version = 2;
COMMIT;
"""
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the disk is read-only, full or not ours to write to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such" in str(error)


def _connect(path: Path | None) -> sqlite3.Connection:
    database = sqlite3.connect(path or ":memory:", timeout=1)
    try:
        is_new = not version_of(database, path or Path())
        if is_new and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("no such format: the file is some other database")
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # anything less loses commits in a power cut
        if is_new:
            database.executescript(_SCHEMA)
        if version_of(database, path or Path()) == 1:
            database.executescript(_TO_FORMAT_2)
    except (sqlite3.Error, StoreError):
        database.close()
        raise
    return database


class Store:
    """Holds the game in play. Faults that it worked round are left in `warnings`."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.warnings: list[str] = []
        self.game_id: int | None = None
        self.notes = ""
        self._event = ""
        self._actions: list[Action] = []
        self.archive = unopened = Archive(_connect(None))
        try:
            self._guarded(lambda archive: self._open() if archive is unopened else None)
        except KioskError as error:
            self.warnings.append(f"{error}. You can play, but nothing will be saved.")
            self.path = None
            if path:
                self._borrow_game(path)

    @property
    def is_saving(self) -> bool:
        """False while games are only in memory."""
        return self.path is not None

    def poll(self, now_s: float) -> None:
        """Call this every frame, with a monotonic time."""

    def _open(self) -> None:
        self.archive = Archive(_connect(self.path))

    def _borrow_game(self, path: Path) -> None:
        """Bring the game in play into memory, from a disk that cannot be written to."""
        with suppress(KioskError, OSError, ValueError), _reading_copy(path) as old:
            if old and (latest := _open_game(old)):
                self._write_game(latest[1], old.actions(latest[0]))

    def _guarded(self, work: Callable[[Archive], T]) -> T:
        """Run in one transaction. A damaged file is replaced, and the work tried once more."""
        for may_rescue in (True, False):
            try:
                with self.archive.database:
                    return work(self.archive)
            except sqlite3.Error as error:
                if not (may_rescue and self.path and _is_damage(error)):
                    raise StoreError(f"Games cannot be saved: {_CAUSES.get(_code(error), error)}") from error
            try:
                self._rescue(self.path)
            except (sqlite3.Error, KioskError) as error:
                self.go_on_unsaved()
                raise StoreError(f"The games file is damaged, and cannot be replaced ({error})") from error
        raise AssertionError("unreachable")

    def _rescue(self, path: Path) -> None:
        self.archive.database.close()
        aside = set_aside(path, "-wal", "-shm")
        self._open()
        rescued = 0
        with suppress(KioskError, OSError), _reading_copy(aside) as old, self.archive.database:
            for game in old.game_ids() if old else []:
                if old and game != self.game_id:
                    with suppress(sqlite3.Error, ValueError, LookupError, TypeError):
                        self._copy_game(old, game)
                        rescued += 1
        self._rewrite_current()
        self.warnings.append(
            f"The games file was damaged. It is kept as {aside.name}, "
            f"and {rescued} other games were rescued from it."
        )

    def _copy_game(self, old: Archive, game: int) -> None:
        event, closed = old.database.execute(
            "SELECT event, closed FROM games WHERE id = ?", (game,)
        ).fetchone()
        removed = old.database.execute(
            "SELECT player FROM seats WHERE game = ? AND removed", (game,)
        ).fetchall()
        new = self._write_game(event, old.actions(game))
        self.archive.database.execute("UPDATE games SET closed = ? WHERE id = ?", (closed, new))
        self.archive.database.executemany(
            f"UPDATE seats SET removed = 1 WHERE game = {new:d} AND player = ?", removed
        )

    def _rewrite_current(self) -> None:
        if self._actions:
            with self.archive.database:
                self.game_id = self._write_game(self._event, self._actions)
                self._write_notes(self.game_id, self.notes)

    def _write_notes(self, game_id: int, notes: str) -> None:
        self.archive.database.execute("DELETE FROM notes")
        self.archive.database.execute("INSERT INTO notes VALUES (?, ?)", (game_id, notes))

    def _write_game(self, event: str, actions: Sequence[Action]) -> int:
        game = History.from_actions(actions).game
        # The date is only a note. Order comes from ids, as a Pi's clock may be wrong.
        started = datetime.now(UTC).isoformat(timespec="seconds")
        query = "INSERT INTO games (event, started) VALUES (?, ?)"
        game_id = self.archive.database.execute(query, (event, started)).lastrowid
        assert game_id
        self._write(game_id, actions, game)
        return game_id

    def _write(self, game_id: int, actions: Sequence[Action], game: Game) -> None:
        database = self.archive.database
        rows = [(game_id, *encode(action)) for action in actions]
        database.executemany("INSERT INTO actions (game, kind, body) VALUES (?, ?, ?)", rows)
        places = game.places if game.finished else {}
        database.execute("DELETE FROM seats WHERE game = ? AND player >= ?", (game_id, len(game.players)))
        for player, name in game.names.items():
            yardzees = sum(len(set(fill.dice)) == 1 for fill in game.fills(player))
            result = (game.cards[player].total, places[player], yardzees) if player in places else (None,) * 3
            database.execute(
                """INSERT INTO seats (game, player, name, person, total, place, yardzees, hints)
                VALUES (:game, :player, :name, :person, :total, :place, :yardzees,
                    (SELECT hints FROM seats WHERE person = :person ORDER BY game DESC LIMIT 1))
                ON CONFLICT DO UPDATE SET total = :total, place = :place, yardzees = :yardzees
                WHERE total IS NOT :total OR place IS NOT :place OR yardzees IS NOT :yardzees""",
                {"game": game_id, "player": player, "name": name, "person": name.casefold()}
                | dict(zip(("total", "place", "yardzees"), result, strict=True)),
            )

    def ask(self, question: Callable[[Archive], list[T]]) -> list[T]:
        """A read that must not stop the game, and so finds nothing if it fails."""
        try:
            return self._guarded(question)
        except KioskError:
            return []

    def resume(self) -> History | None:
        def load(archive: Archive) -> History | None:
            latest = _open_game(archive)
            if latest is None:
                return None
            history = archive.history(latest[0])
            (self.game_id, self._event), self._actions = latest, archive.actions(latest[0])
            row = archive.database.execute("SELECT text FROM notes WHERE game = ?", latest[:1]).fetchone()
            self.notes = row[0] if row else ""
            return history

        try:
            return self._guarded(load)
        except KioskError as error:
            self.warnings.append(f"The last game cannot go on: {error}. It is kept as it is.")
            return None

    def start(self, started: Started, event: str, notes: str = "") -> None:
        def write(_: Archive) -> int:
            game_id = self._write_game(event, [started])
            self._write_notes(game_id, notes)
            return game_id

        self.game_id = self._guarded(write)
        self._event, self._actions, self.notes = event, [started], notes

    def append(self, actions: Sequence[Action], game: Game, notes: str | None = None) -> None:
        """Save actions and notes together. `game` is the state that the actions lead to."""

        def write(_: Archive) -> None:
            if actions:
                self._write(self.game_id or 0, actions, game)
            if notes is not None:
                self._write_notes(self.game_id or 0, notes)

        self._guarded(write)
        self._actions += actions
        self.notes = self.notes if notes is None else notes

    def _update(self, query: str, **values: object) -> None:
        self._guarded(lambda archive: archive.database.execute(query, {"current": self.game_id, **values}))

    def put_away(self) -> None:
        """The game has been seen to its end, and is not shown again at the next start."""
        self._update("UPDATE games SET closed = 1 WHERE id = :current")
        self.game_id, self._actions, self.notes = None, [], ""

    def hints(self) -> dict[int, str]:
        query = "SELECT player, hints FROM seats WHERE game = ? AND hints IS NOT NULL"
        return dict(self.ask(lambda archive: archive.database.execute(query, (self.game_id,)).fetchall()))

    def set_hints(self, player: int, hints: str) -> None:
        self._update(
            "UPDATE seats SET hints = :hints WHERE game = :current AND player = :player",
            hints=hints,
            player=player,
        )

    def remove_name(self, name: str) -> None:
        self._update("UPDATE seats SET removed = 1 WHERE person = :person", person=name.casefold())

    def remove_game(self, game: int) -> None:
        self._update("UPDATE games SET removed = 1 WHERE id = :game", game=game)

    def go_on_unsaved(self) -> None:
        self.close()
        self.path, self.archive = None, Archive(_connect(None))
        self._rewrite_current()

    def close(self) -> None:
        self.archive.database.close()


def _open_game(archive: Archive) -> tuple[int, str] | None:
    row = archive.database.execute(
        "SELECT id, event, closed OR removed FROM games ORDER BY id DESC LIMIT 1"
    ).fetchone()
    return (row[0], row[1]) if row and not row[2] else None


@contextmanager
def _reading_copy(path: Path) -> Iterator[Archive | None]:
    """Reading a database replays its log, so one that must not change is read from a copy."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "copy.sqlite"
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with copy.open("r+b") as file:  # SQLite refuses a file that is shorter than this field says
            file.seek(28)
            file.write(bytes(4))
        with reading(copy) as archive:
            yield archive
