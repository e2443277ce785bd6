import csv
import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from kiosk.following.state import Question
from kiosk.session.controller import Controller
from kiosk.storage import schema
from kiosk.storage.archive import reading
from kiosk.storage.export import as_csv
from kiosk.storage.second_copy import SecondCopy
from tools.benchmarks.damage import contents

KINDS_OF_FORMAT_1 = {
    *("Started", "Rolled", "Unrolled", "PassedOn", "Held", "Mended", "Scored", "Amended"),
    *("Joined", "Skipped", "Dropped", "CameBack", "Abandoned", "Undo", "Redo"),
}


def rows_of_format_1(path):
    with reading(path) as archive:
        return [
            [row[:columns] for row in archive.database.execute(f"SELECT * FROM {table} ORDER BY 1, 2")]
            for table, columns in (("games", 5), ("actions", 4), ("seats", 9))
        ]


def test_games_of_format_1_open_whole(path, samples, opened):
    shutil.copy(samples / "v1/games.sqlite", path)
    before = rows_of_format_1(path)
    assert {kind for _, _, kind, _ in before[1]} == KINDS_OF_FORMAT_1
    store = opened()
    store.settle()
    assert store.resume().game.turn.held == (0, 1) and (store.notes, store.warnings) == ("", [])
    assert schema.version_of(store.archive.database) == schema.VERSION and rows_of_format_1(path) == before
    released = list(csv.reader(io.StringIO((samples / "v1/games.csv").read_text(encoding="utf-8"))))
    exported = csv.reader(as_csv(map(store.archive.entry, store.archive.game_ids())))
    assert [row[: len(released[0])] for row in exported] == released


@pytest.mark.parametrize("folder", ["clean 1", "killed 1"])
def test_a_migration_keeps_removals_and_the_log(folder, left_by, opened):
    games, store = left_by(folder), opened()
    store.settle()
    assert store.warnings == [] and store.archive.game_ids() == [1, *range(3, 10)]
    assert all(store.archive.history(number) == game.history() for number, game in games.items())


def test_a_migration_that_fails_changes_nothing_and_comes_after_the_copy(path, left_by, opened, monkeypatch):
    def failing(database):
        schema._to_format_2(database)
        if database.execute("SELECT 1 FROM games").fetchone():  # not the empty one in memory
            raise OSError(28, "No space left on device")

    games, before = left_by("clean 1"), rows_of_format_1(path)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (schema.MIGRATIONS[0], failing, *schema.MIGRATIONS[2:]))
        store = opened()
    assert not store.is_saving and store.resume() == games[9].history()
    with reading(path) as archive, closing(SecondCopy(path)) as copy:
        assert schema.check_tables(archive.database) == 1 and rows_of_format_1(path) == before
        assert all(copy.record(number).lines == game.lines for number, game in games.items())


def test_a_newer_format_is_left_alone(path, left_by, opened, yardzee):
    left_by("clean")
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    before, store = contents(path.parent), opened()
    assert "newer Yardzee" in store.warnings[0] and not store.is_saving
    store.close()
    assert "newer Yardzee" in yardzee.refusal("export", "--data", path.parent, "--format", "csv")
    assert contents(path.parent) == before


@pytest.mark.parametrize("name", ["games.sqlite", "games-copy.sqlite"])
def test_games_of_format_2_open_whole_from_either_file(path, samples, opened, name):
    shutil.copy(samples / "v2" / name, path.parent)
    store = opened(path)
    games = store.archive.game_ids()
    kinds = {type(action).__name__ for game in games for action in store.archive.actions(game)}
    assert "Placed" in kinds
    exported = csv.reader(as_csv(map(store.archive.entry, games)))
    stored = list(csv.reader(io.StringIO((samples / "v2/games.csv").read_text(encoding="utf-8"))))
    assert [row[: len(stored[0])] for row in exported] == stored


def test_a_question_of_format_2_is_still_open(path, samples, opened):
    shutil.copy(samples / "v2/games.sqlite", path)
    assert Controller(opened(path)).state.following.question is Question.MOVED


@pytest.mark.parametrize("name", ["games.sqlite", "games-copy.sqlite"])
def test_a_party_of_format_1_and_its_games_of_format_3_open_whole(path, samples, opened, name):
    for file in (name, "games.parties"):
        shutil.copy(samples / "v3" / file, path.parent)
    store = opened(path)
    assert len({type(action) for action in store.parties.actions("Fair")}) == 14
    exported = csv.reader(as_csv(map(store.archive.entry, store.archive.game_ids())))
    stored = list(csv.reader(io.StringIO((samples / "v3/games.csv").read_text(encoding="utf-8"))))
    assert [row[: len(stored[0])] for row in exported] == stored
    party = store.archive.party("Fair")
    assert [guest.shown for guest in party.entrants] == ["Owls", "Ána", "Di", "Sam", "Sam (2)", "李明"]
    assert (party.waiting, party.picture, party.tournament.plan.heat_turns) == (
        {"phone-three": "Waits"},
        "0.png",
        1,
    )
