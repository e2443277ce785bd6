"""Keeps every game when a package is replaced by one that has another format of games file.

An upgrade first keeps a copy in the old format. A roll back goes on from that copy, and keeps the newer file
beside it. The next upgrade takes the newer file up again, and adds the games that were played meanwhile.
"""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from kiosk.storage import rows, schema
from kiosk.storage.database import connect, draft_of, finish
from kiosk.storage.faults import DamageError, explained
from kiosk.storage.folder import Folder, copy_path, mark_path
from kiosk.storage.records import Record
from kiosk.storage.recovery import make_ready
from kiosk.system.atomic_write import set_aside, sync

_OLDER, _NEWER = "before-upgrade", "before-roll-back"


def _format_of(games: Path) -> int:
    with closing(connect(games, "mode=rw")) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])


def _readable(folder: Folder, kind: str) -> list[Path]:
    """The kept files of one kind that this version can read. The last has the latest format."""
    found = []
    for file in (folder.path / "kept").glob(f"{kind}-*.sqlite"):
        name = re.fullmatch(rf"{kind}-(\d+)(?:\.(\d+))?", file.stem)
        if name and int(name[1]) <= schema.VERSION:
            found.append((int(name[1]), int(name[2] or 1), file))
    return [file for *_, file in sorted(found)]


def _keep(folder: Folder, kind: str, version: int) -> Path:
    """Copy the games, those that are still in the log too, to one whole file."""
    kept, repeats = folder.path / "kept" / f"{kind}-{version}.sqlite", count(2)
    while kind == _NEWER and kept.exists():  # one that is still there has games that no other file has
        kept = kept.with_name(f"{kind}-{version}.{next(repeats)}.sqlite")
    kept.parent.mkdir(exist_ok=True)
    with draft_of(kept) as (draft, copy), closing(connect(folder.games, "mode=rw")) as games:
        games.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.close()
        finish(draft, kept)
    return kept


def _clear_for_other_games(games: Path) -> None:
    """The second copy and the mark would vouch for the games that were here, and undo the change."""
    with closing(connect(games, "mode=rw")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for companion in (mark_path(games), *games.parent.glob(f"{copy_path(games).name}*")):
        if ".damaged" not in companion.name:
            companion.unlink(missing_ok=True)
    sync(games.parent)


def _roll_back(folder: Folder, version: int) -> str:
    newer = _keep(folder, _NEWER, version)
    older = _readable(folder, _OLDER)
    _clear_for_other_games(folder.games)
    if older:
        draft = Path(shutil.copyfile(older[-1], folder.path / ".games.older"))
        finish(draft, folder.games)
    else:
        folder.games.unlink()
    goes_on = "with the games from before the upgrade" if older else "with no games"
    return (
        f"This version cannot read the newer games file, so it goes on {goes_on}. "
        f"The others are safe in {newer}, and come back at the next upgrade."
    )


def _whole_games(database: sqlite3.Connection) -> list[Record]:
    games = []
    for number in rows.numbers_in(database):
        with suppress(DamageError):
            games.append(rows.read_record(database, number))
    return games


def _add(database: sqlite3.Connection, record: Record, twins: list[Record]) -> None:
    """`twins` are the games here that began at the same time. Of one game, the longer telling is kept."""
    summary, number = record.summary, rows.last_number(database) + 1
    for twin in twins:
        same = record.renumbered(twin.summary.number)
        if twin.continues(same):
            return
        if same.continues(twin):
            number, summary = twin.summary.number, replace(summary, removed=twin.summary.removed)
            for _, person in twin.summary.hidden:
                summary = summary.hiding(person)
    summary = replace(summary, revision=rows.last_revision(database) + 1)
    database.execute("DELETE FROM actions WHERE game = ?", (number,))
    rows.write_record(database, Record(summary, record.lines).renumbered(number))


def _add_missing(database: sqlite3.Connection, source: Path) -> bool:
    """False if any game of `source` is damaged."""
    known: dict[str, list[Record]] = {}
    for record in _whole_games(database):
        known.setdefault(record.summary.started, []).append(record)
    with database, closing(connect(source, "mode=rw")) as other:
        games = _whole_games(other)
        for record in games:
            _add(database, record, known.get(record.summary.started, []))
        return len(games) == len(rows.numbers_in(other))


def _take_up(folder: Folder, newer: list[Path]) -> str:
    with draft_of(folder.games) as (draft, database):
        with closing(connect(newer[-1], "mode=rw")) as newest:
            newest.backup(database)
        schema.migrate(database)
        damaged = [source for source in (*newer[:-1], folder.games) if not _add_missing(database, source)]
        database.close()
        _clear_for_other_games(folder.games)
        finish(draft, folder.games)
    for file in newer:
        if file in damaged:
            set_aside(file)
        else:
            file.unlink()
    return "The games from before the roll back are here again, with those that were played since."


def fit_games(folder: Folder) -> list[str]:
    """Give this version a games file that it can use, and say what was done. It is safe to do again."""
    told: list[str] = []
    with folder.locked(), explained():
        version = 0
        with suppress(DamageError), explained():  # it is mended below, or by the kiosk, from its second copy
            version = _format_of(folder.games) if folder.games.exists() else 0
            if 0 < version < schema.VERSION:
                _keep(folder, _OLDER, version)
        if version > schema.VERSION:
            told.append(_roll_back(folder, version))
        if newer := _readable(folder, _NEWER):
            told += make_ready(folder.games, thorough=True).warnings
            told.append(_take_up(folder, newer))
        if told:
            told += make_ready(folder.games, thorough=True).warnings
    return told
