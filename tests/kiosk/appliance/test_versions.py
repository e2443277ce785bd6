"""An older package is this code with the migrations that it did not yet have taken away."""

import errno
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from kiosk.appliance import versions
from kiosk.appliance.__main__ import main
from kiosk.appliance.machine import Places
from kiosk.appliance.versions import fit_games
from kiosk.game import moves
from kiosk.game.boxes import Rules
from kiosk.game.history import History
from kiosk.storage import rows, schema
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store

SAMPLES = Path(__file__).parents[2] / "samples"


@contextmanager
def next_release():
    """A later Yardzee, whose games file has one more table."""
    newest = (*schema.MIGRATIONS, lambda database: database.execute("CREATE TABLE later (x)"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", newest)
        patch.setattr(schema, "VERSION", len(newest))
        patch.setattr(schema.migrate, "__defaults__", (len(newest),))
        yield


def play(folder, name):
    with closing(Store(folder.games)) as store:
        started = moves.start([name], Rules.BACKYARD)
        store.start(started, "Party")
        history = History.from_actions([started])
        roll = moves.enter_roll(history.game, (1, 2, 3, 4, 6))
        store.append([roll], history.then(roll).game)
        assert store.is_saving and not store.warnings


def records(folder):
    with closing(Store(folder.games)) as store:
        assert store.is_saving and not store.warnings
        database = store.archive.database
        return [rows.read_record(database, number) for number in rows.numbers_in(database)]


def first_players(folder):
    return [record.summary.seats[0].name for record in records(folder)]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_every_game_outlives_an_upgrade_a_roll_back_and_another_upgrade(folder):
    play(folder, "Before")
    assert fit_games(folder) == [] and not (folder.path / "kept").exists()
    with next_release():
        assert fit_games(folder) == []
        play(folder, "Upgraded")
    (told,) = fit_games(folder)
    assert "come back at the next upgrade" in told and fit_games(folder) == []
    assert first_players(folder) == ["Before"]
    play(folder, "Rolled back")
    with next_release():
        (told,) = fit_games(folder)
        assert "here again" in told and fit_games(folder) == []
        assert first_players(folder) == ["Before", "Upgraded", "Rolled back"]
    fit_games(folder)
    assert first_players(folder) == ["Before", "Rolled back"]
    with next_release():
        fit_games(folder)
        assert first_players(folder) == ["Before", "Upgraded", "Rolled back"]


def test_a_roll_back_with_no_earlier_games_starts_empty_and_loses_none(folder):
    with next_release():
        play(folder, "Newer")
    assert "with no games" in fit_games(folder)[0]
    play(folder, "Older")
    with next_release():
        fit_games(folder)
        assert first_players(folder) == ["Newer", "Older"]


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("cut_at", range(4))
def test_a_power_cut_in_the_middle_loses_nothing(folder, cut_at):
    finished, finish = [], versions.finish

    def fit_until_the_cut():
        def cut_short(draft, path):
            finished.append(path)
            if len(finished) - 1 == cut_at:
                raise PowerCut
            finish(draft, path)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(versions, "finish", cut_short)
            try:
                fit_games(folder)
            except PowerCut:
                fit_games(folder)

    play(folder, "Before")
    with next_release():
        fit_games(folder)
        play(folder, "Upgraded")
    fit_until_the_cut()
    play(folder, "Rolled back")
    with next_release():
        fit_until_the_cut()
        assert first_players(folder) == ["Before", "Upgraded", "Rolled back"] and len(finished) > cut_at


def test_the_first_releases_games_are_kept_as_they_were(folder):
    shutil.copy(SAMPLES / "v1/games.sqlite", folder.games)
    fit_games(folder)
    dumps = []
    for file in (folder.games, folder.path / "kept/before-upgrade-1.sqlite"):
        with closing(sqlite3.connect(file)) as database:
            dumps.append((database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())))
    assert dumps[0] == dumps[1] and dumps[0][0] == (1,)


def spoil(file, game):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE actions SET body = replace(body, '6', '4') WHERE game = ?", (game,))


def rolled_back(folder):
    play(folder, "Before")
    with next_release():
        fit_games(folder)
        play(folder, "Upgraded")
    fit_games(folder)
    play(folder, "Rolled back")


def test_damage_during_a_roll_back_is_mended_before_the_games_are_joined(folder):
    rolled_back(folder)
    spoil(folder.games, 2)
    with next_release():
        assert "was damaged" in " ".join(fit_games(folder))
        assert first_players(folder) == ["Before", "Upgraded", "Rolled back"]


def test_damage_to_the_kept_file_costs_no_game_that_is_whole_elsewhere(folder):
    rolled_back(folder)
    spoil(next(folder.path.glob("kept/before-roll-back-*")), 1)
    with next_release():
        fit_games(folder)
        names = {record.summary.seats[0].name for record in records(folder) if len(record.lines) == 2}
    assert names == {"Before", "Upgraded", "Rolled back"}


def test_a_failure_is_told_and_a_second_roll_back_overwrites_nothing(folder, capsys):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    rolled_back(folder)
    with next_release():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(versions, "_take_up", full_disk)
            assert main(["games"], Places(data=folder.path)) == 1
        play(folder, "After the failure")
    assert "games" in (told := capsys.readouterr().err) and "no space" in told  # the report takes such lines
    fit_games(folder)
    with next_release():
        fit_games(folder)
        assert sorted(first_players(folder)) == ["After the failure", "Before", "Rolled back", "Upgraded"]


def test_a_game_that_goes_on_after_a_roll_back_is_there_once(folder):
    play(folder, "Before")
    with next_release():
        fit_games(folder)
        first_players(folder)
    fit_games(folder)
    with closing(Store(folder.games)) as store:
        history = store.resume()
        roll = moves.enter_roll(history.game, (5, 5, 5, 5, 5))
        store.append([roll], history.then(roll).game)
    with next_release():
        fit_games(folder)
        assert [len(record.lines) for record in records(folder)] == [3]
