"""Turns the files of earlier releases into records. They are only read, and are backed up before they go.

Formats 1 to 3 had a row for each action, in `games.sqlite`. From format 2 there were checksums and a second
copy, and with format 3 came two files of parties. docs/engineering/formats.md describes them.
"""

import hashlib
import json
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kiosk.game.actions import Stage
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.party.actions import Removed
from kiosk.party.state import Party
from kiosk.storage.codec import pack
from kiosk.storage.database import FORMAT, check_room, format_of, open_read_only
from kiosk.storage.errors import NoticeCode, StoreError, StoreNotice, as_store_error, skipping_damage
from kiosk.storage.folder import Folder, with_logs
from kiosk.storage.name_removal import NameRemover
from kiosk.storage.records import KioskState, Record, Seat, StoredEvent, StoredGame, Tombstone, event_key
from kiosk.storage.recovery import lost_games
from kiosk.system.atomic_write import sync

OldGame = dict[str, Any]  # as the second copy had it, but with its actions packed as `stream`

_COLUMNS = (
    "number",
    "event",
    "started",
    "closed",
    "removed",
    "revision",
    "steps",
    "chain",
    "hidden",
    "seats",
)
_GUEST_ID = re.compile("[0-9a-f]{16}")
_USUAL_TERMS = [FULL_GAME, False, None, ""]
_COPY, _PARTIES = "{}-copy.sqlite", ("{}.parties", "{}-copy.parties")


@dataclass
class Migrated:
    records: list[Record] = field(default_factory=list)
    notices: list[StoreNotice] = field(default_factory=list)


def _beside(games: Path, name: str) -> Path:
    return games.with_name(name.format(games.stem))


def companions(games: Path) -> list[Path]:
    """The files beside a games file that only earlier formats had."""
    paths = (_beside(games, name) for name in (_COPY, f"{_COPY}-journal", *_PARTIES, "{}.mark"))
    return [path for path in paths if path.exists()]


def back_up(games: Path) -> None:
    """Copy the old files to a folder of their own in `kept`, which is then a data folder like any other."""
    with as_store_error():
        folder = Folder(games.parent)
        draft = folder.kept / ".upgrade-backup.new"
        files = [file for file in (*with_logs(games), *companions(games)) if file.exists()]
        shutil.rmtree(draft, ignore_errors=True)
        check_room(folder.path, sum(file.stat().st_size for file in files))
        draft.mkdir(parents=True, exist_ok=True)
        for file in files:
            sync(Path(shutil.copy(file, draft)))
        sync(draft)
        draft.rename(folder.new_kept("upgrade-backup"))
        sync(folder.kept)


def migrate(games: Path) -> Migrated:
    """The newest sound copy of everything. Raises `StoreError` if the disk refuses a read."""
    with as_store_error():
        old_games, parties, damaged = _read_all(games)
        if damaged:  # SQLite may have taken a failed read for damage
            old_games, parties, damaged = _read_all(games)
    records = _as_records([old_games[number] for number in sorted(old_games)], parties)
    notices = [StoreNotice(NoticeCode.FILE_DAMAGED, path.name) for path in sorted(damaged)]
    if games in damaged and (_beside(games, _COPY) in damaged or not _beside(games, _COPY).exists()):
        notices.append(StoreNotice(NoticeCode.BOTH_DAMAGED))
    seats = (seat for game in old_games.values() for seat in game["seats"])
    had_guests = any(_GUEST_ID.fullmatch(seat[2]) for seat in seats)
    if not parties and (had_guests or any(path.suffix == ".parties" for path in damaged)):
        notices.append(StoreNotice(NoticeCode.GUEST_LISTS_LOST))
    return Migrated(records, notices + lost_games(records))


def _read_all(games: Path) -> tuple[dict[int, OldGame], dict[str, Any], set[Path]]:
    """The games by number, the parties, and the files that are damaged."""
    damaged: set[Path] = set()
    found = [_read_parties(_beside(games, name), damaged) for name in _PARTIES]
    old_games = _read_copy(_beside(games, _COPY), damaged)
    for game in _read_games(games, damaged):
        copied = old_games.get(game["number"], game)
        if copied["started"] != game["started"] or copied["revision"] <= game["revision"]:
            old_games[game["number"]] = game
    return old_games, _newest_parties([each for each in found if each]), damaged


def _checksum(*values: object) -> int:
    return zlib.crc32(json.dumps(values, default=repr).encode())


def _read_games(path: Path, damaged: set[Path]) -> Iterator[OldGame]:
    """Each game is read on its own, so that damage to one costs no other."""
    if not path.exists():
        return
    is_sound = False
    with skipping_damage(), open_read_only(path) as database:
        database.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut short
        version, unread = format_of(database), 0
        for row in database.execute("SELECT * FROM games ORDER BY id") if version < FORMAT else ():
            unread += 1
            with skipping_damage(), suppress(ValueError, TypeError):
                yield _read_game(database, row, version)
                unread -= 1
        is_sound = not unread and database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    if not is_sound:
        damaged.add(path)


def _read_game(database: sqlite3.Connection, row: Any, version: int) -> OldGame:
    """Raises ValueError unless it is as it was written, which format 1 can seldom tell."""
    number = row[0]
    seats = [
        seat[1:] for seat in database.execute("SELECT * FROM seats WHERE game = ? ORDER BY 2", (number,))
    ]
    lines = database.execute(
        "SELECT kind, body FROM actions WHERE game = ? ORDER BY id", (number,)
    ).fetchall()
    if version == 1:
        if not lines or not all(isinstance(text, str) for text in (*row[1:3], *(seat[2] for seat in seats))):
            raise ValueError("the game is not whole")
        hidden = [(seat[0], seat[2]) for seat in seats if seat[4]]
        game = dict(zip(_COLUMNS, (*row, 0, 0, 0, hidden, seats), strict=True))
        return game | {"stream": pack(lines)}
    chain = zlib.crc32("".join(f"{kind} {body}" for kind, body in lines).encode(), number) if lines else 0
    terms = json.loads(row[10]) if version == 3 and row[10] else _USUAL_TERMS
    values = (*row[:6], len(lines), chain, json.loads(row[8]), seats)
    if row[9] != _checksum(*values, *(() if terms == _USUAL_TERMS else terms)):
        raise ValueError("the game fails its checksum")
    game = dict(zip(_COLUMNS, values, strict=True)) | {"terms": terms, "stream": pack(lines)}
    with skipping_damage():
        for checksum, notes in database.execute("SELECT checksum, text FROM notes"):
            if isinstance(notes, bytes) and checksum == zlib.crc32(notes, chain):
                game["notes"] = notes.decode()
    return game


def _read_copy(path: Path, damaged: set[Path]) -> dict[int, OldGame]:
    games: dict[int, OldGame] = {}
    if not path.exists():
        return games
    is_sound = False
    with skipping_damage(), open_read_only(path) as database:
        database.execute("PRAGMA writable_schema = ON")
        rows = 0
        for *key, checksum, content in database.execute("SELECT * FROM copies"):
            rows += 1
            if isinstance(content, bytes) and checksum == _checksum(*key, zlib.crc32(content)):
                game = json.loads(zlib.decompress(content))
                game["stream"] = pack(game.pop("actions"))
                games[game["number"]] = game
        is_sound = rows == len(games)
    if not is_sound:
        damaged.add(path)
    return games


def _read_parties(path: Path, damaged: set[Path]) -> dict[str, Any]:
    if not path.exists():
        return {}
    checksum, _, text = path.read_bytes().rstrip(b"\r\n").partition(b" ")
    if not text or checksum != b"%08x" % zlib.crc32(text):
        damaged.add(path)
        return {}
    return dict(json.loads(text))


def _newest_parties(found: list[dict[str, Any]]) -> dict[str, Any]:
    """A second file with another lineage is left from before the first was copied here from another kiosk."""
    related = (each for each in found if each.get("lineage") == found[0].get("lineage"))
    return max(related, key=lambda each: each["revision"], default={})


def _id_from(*values: object) -> str:
    """As good as random, but the same each time: `export` and a migration that was cut short must agree."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _as_records(old_games: list[OldGame], parties: dict[str, Any]) -> list[Record]:
    first_start = next((game["started"] for game in old_games if game["started"]), "")
    kiosk = KioskState(basket=_id_from(first_start, parties.get("lineage")))
    events: dict[str, StoredEvent] = {}

    def event_named(name: str) -> StoredEvent:
        key = event_key(name)
        return events.setdefault(key, StoredEvent(id=_id_from(kiosk.basket, key), name=name))

    for name, lines in parties.get("events", {}).items():
        event = event_named(name)
        events[event_key(name)] = replace(event, stream=pack(lines, after=event.stream))
    chore = parties.get("chore") or {}
    if chore.get("new_name"):  # a renaming that had reached the parties, and perhaps nothing else
        events[event_key(chore["event"])] = event_named(chore["new_name"])
        kiosk = replace(kiosk, event=event_named(chore["new_name"]).id, event_settings=(chore["event"],))

    records: dict[str, Record] = {}
    hidden: dict[tuple[str, str], set[str]] = {}  # the games in which a name was removed, by event and person
    for old in old_games:
        if not old["seats"]:  # it was erased or lost
            record: Record = Tombstone(id=_id_from(kiosk.basket, old["number"]), number=old["number"])
        else:
            record = game = _as_game(old, event_named(old["event"]).id, kiosk.basket)
            for _, person in old["hidden"]:
                hidden.setdefault((game.event, person), set()).add(game.id)
        records[record.id] = record
    records |= {event.id: event for event in events.values()}
    for event in events.values():  # the names of those who were taken off a list unplayed were kept too
        removed = (step.guest for step in event.party.steps if isinstance(step, Removed))
        seated = {seat[2] for old in old_games for seat in old["seats"]}
        hidden |= {
            (event.id, guest): set() for guest in removed if guest not in {*seated, *event.party.guests}
        }
    for (event_id, person), games in hidden.items():
        records |= {record.id: record for record in _without_name(records, event_id, person, games)}
    return [*records.values(), kiosk] if records else []


def _as_game(old: OldGame, event: str, basket: str) -> StoredGame:
    turns, is_cut, stage, tournament = old.get("terms", _USUAL_TERMS)
    game = StoredGame(
        id=_id_from(old["number"], old["started"], old["seats"][0][2]),
        stream=old["stream"],
        number=old["number"],
        event=event,
        basket=basket,
        started=old["started"],
        seats=tuple(Seat(*seat[:4], *seat[5:]) for seat in old["seats"]),
        turns=turns,
        is_cut=is_cut,
        stage=Stage(stage) if stage else None,
        tournament=tournament,
        is_put_away=bool(old["closed"]),
        is_removed=bool(old["removed"]),
        notes=old.get("notes", ""),
    )
    if game.stage:  # a tournament needs more of its games than the old summary has
        with suppress(StoreError):
            return game.summarising(game.history(Party()).game, lambda person: None)
    return game


def _without_name(records: dict[str, Record], event_id: str, person: str, hiding: set[str]) -> list[Record]:
    """Earlier releases only hid a removed name. Whoever has taken that name since keeps it."""
    event = records[event_id]
    assert isinstance(event, StoredEvent)
    remover = NameRemover(event, {person})
    changed: list[Record] = [] if person in event.party.guests else [remover.event(event)]
    for game in records.values():
        if isinstance(game, StoredGame) and game.event == event_id:
            has_their_team = any(seat.person in remover.teams for seat in game.seats)
            if (game.id in hiding or has_their_team) and (without := remover.game(game)):
                changed.append(without)
    return changed
