"""The tables of the games file in each format, and the migrations from one to the next."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache

from kiosk.storage.faults import DamageError, NewerFormatError
from kiosk.storage.rows import numbers_in, read_record, row_of_format_2

_LAST_BELIEVABLE_FORMAT = 255  # anything higher is a flipped bit, not a later release


def _to_format_1(database: sqlite3.Connection) -> None:
    for statement in (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY, event TEXT NOT NULL, started TEXT NOT NULL,
            closed INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE actions (
            id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games,
            kind TEXT NOT NULL, body TEXT NOT NULL)""",
        "CREATE INDEX actions_by_game ON actions (game)",
        """CREATE TABLE seats (
            game INTEGER NOT NULL REFERENCES games, player INTEGER NOT NULL, name TEXT NOT NULL,
            person TEXT NOT NULL, hints TEXT, removed INTEGER NOT NULL DEFAULT 0,
            total INTEGER, place INTEGER, yardzees INTEGER, PRIMARY KEY (game, player))""",
        "CREATE INDEX seats_by_person ON seats (person, game)",
    ):
        database.execute(statement)


def _to_format_2(database: sqlite3.Connection) -> None:
    """Adds checksums, revisions, removed names that outlive their seats, and notes."""
    database.execute("ALTER TABLE actions ADD COLUMN checksum INTEGER")
    summaries = []
    for number in numbers_in(database):
        record = read_record(database, number)
        summaries.append(record.summary)
        ids = database.execute("SELECT id FROM actions WHERE game = ? ORDER BY id", (number,)).fetchall()
        checksums = [(line.checksum, row) for line, (row,) in zip(record.lines, ids, strict=True)]
        database.executemany("UPDATE actions SET checksum = ? WHERE id = ?", checksums)
    for column in ("revision INTEGER", "steps INTEGER", "chain INTEGER", "hidden TEXT", "checksum INTEGER"):
        database.execute(f"ALTER TABLE games ADD COLUMN {column}")
    database.execute("CREATE TABLE notes (id INTEGER PRIMARY KEY, checksum INTEGER, text BLOB)")
    database.executemany(
        "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(row_of_format_2, summaries)
    )


def _to_format_3(database: sqlite3.Connection) -> None:
    """Adds short games and tournaments. A game with no terms is a full one, in none."""
    database.execute("ALTER TABLE games ADD COLUMN terms TEXT")


# A new file goes through them all, so that it is the same as a migrated one.
MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (_to_format_1, _to_format_2, _to_format_3)
VERSION = len(MIGRATIONS)


def version_of(database: sqlite3.Connection) -> int:
    """The file's format, which is 0 if it has none yet."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not 0 <= version <= _LAST_BELIEVABLE_FORMAT:
        raise DamageError("it is damaged")
    if version > VERSION:
        raise NewerFormatError(f"it was saved by a newer Yardzee (format {version}); upgrade to open it")
    return int(version)


def migrate(database: sqlite3.Connection, target: int = VERSION) -> None:
    """Bring a file up to date in one transaction, so that a power cut leaves it as it was."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for version in range(version_of(database), target):
            MIGRATIONS[version](database)
            database.execute(f"PRAGMA user_version = {version + 1}")


def _shape(database: sqlite3.Connection) -> set[tuple[object, ...]]:
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    columns = "SELECT :table, group_concat(name || ' ' || type || ' ' || pk) FROM pragma_table_info(:table)"
    indexes = "SELECT :table, name FROM pragma_index_list(:table)"
    return {
        row
        for (table,) in tables
        for query in (columns, indexes)
        for row in database.execute(query, {"table": table})
    }


@cache
def _shape_of_format(version: int) -> set[tuple[object, ...]]:
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, version)
        return _shape(model)


def check_tables(database: sqlite3.Connection) -> int:
    """The file's format. Once this has passed, a query that names no real column is our own mistake."""
    version = version_of(database)
    if not version or not _shape_of_format(version) <= _shape(database):
        raise DamageError("it is damaged")
    return version
