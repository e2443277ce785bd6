import random
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from kiosk.game import moves
from kiosk.game.actions import Redo, Undo
from kiosk.storage import store as store_module
from kiosk.storage import upkeep
from kiosk.storage.archive import StoreError, reading
from kiosk.storage.folder import Folder, copy_path, mark_path
from kiosk.storage.second_copy import SecondCopy
from kiosk.storage.store import COPY_S, RETRY_S, Store
from kiosk.system.errors import KioskError
from tools.benchmarks.kills import kill_once
from tools.benchmarks.stored import Players, as_if_killed


def copied(path, number):
    with closing(SecondCopy(path)) as copy:
        return copy.record(number)


def fill_the_disk(players):
    database = players.store.archive.database
    database.execute(f"PRAGMA max_page_count = {database.execute('PRAGMA page_count').fetchone()[0]}")
    with pytest.raises(StoreError, match="the disk is full"):
        for _ in range(1000):
            players.do(moves.enter_roll(players.game, (1, 2, 3, 4, 5), instead=True))


def wait_a_while(store, seconds):
    store.poll(0)
    store.poll(seconds)
    store.settle()


@pytest.fixture
def disk(monkeypatch):
    """While `is_read_only`, no file can be opened for writing."""
    connect, state = sqlite3.connect, SimpleNamespace(is_read_only=False)

    def refusing(name, **options):
        if state.is_read_only and "mode=rw" in str(name):
            with closing(connect(":memory:")) as database:  # for SQLite's own error
                database.executescript("PRAGMA query_only = ON; CREATE TABLE probe (x)")
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", refusing)
    return state


def test_it_comes_back_on_the_same_player_roll_dice_holds_and_notes(path, opened, tmp_path):
    first = Players(opened())
    first.start()
    first.play(3)
    first.do(moves.enter_roll(first.game, (1, 2, 3, 4, 4)))
    first.do(moves.hold(first.game, [3]))
    first.store.append([], first.game, notes="é" * 200_000)
    first.store.append([], first.game)
    first.store.set_hints(1, "boxes")
    first.store.settle()
    again = Players(opened(as_if_killed(path.parent, tmp_path / "killed") / path.name))
    assert again.history == first.history and again.game.turn.held == (3,)
    assert (again.store.hints(), again.store.notes, again.store.warnings) == ({1: "boxes"}, "é" * 200_000, [])
    assert again.store.archive.database.execute("PRAGMA synchronous").fetchone() == (2,)
    again.store.start(moves.start(["ben", "Cy"]), "Fair")
    again.store.resume()
    assert (again.store.hints(), again.store.notes) == ({0: "boxes"}, "")


def test_notes_stay_with_actions_that_bring_none_and_damaged_ones_are_dropped(opened):
    players = Players(store := opened())
    players.start()
    store.append([moves.enter_roll(players.game, (1, 2, 3, 4, 4))], players.game)
    assert store.resume() and store.notes == "after 1"
    with store.archive.database as database:
        database.execute("UPDATE notes SET text = CAST('after 2' AS BLOB)")
    assert store.resume() and store.notes == ""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_kill_loses_no_accepted_action(path, seed, opened):
    accepted, stored = kill_once(path, random.Random(seed))
    assert 0 < accepted <= stored <= accepted + 1
    assert opened().warnings == []


def test_a_store_in_memory_starts_no_thread():
    threads = set(threading.enumerate())
    players = Players(store := Store(None))
    players.play_games(1)
    players.start()
    store.append([], players.game, "later")
    assert store.resume() and store.notes == "later"
    wait_a_while(store, 999)
    assert set(threading.enumerate()) <= threads
    assert (store.is_saving, store.warnings, store.archive.game_ids()) == (False, [], [1, 2])


def test_the_copy_is_refreshed_after_a_game_during_one_and_at_a_clean_stop(path, opened):
    players = Players(store := opened())
    players.start()
    players.play()
    store.settle()
    assert copied(path, 1).history() == players.history
    players.start()
    store.settle()
    players.play(2)
    wait_a_while(store, COPY_S)
    assert copied(path, 2).history() == players.history
    players.play(2)
    store.close()
    assert copied(path, 2).history() == players.history


def test_no_tap_waits_for_the_copy(path, opened, monkeypatch):
    released, refresh = threading.Event(), upkeep.refresh_copy
    monkeypatch.setattr(upkeep, "refresh_copy", lambda *given: released.wait(20) and refresh(*given))
    players = Players(store := opened())
    players.play_games(2)
    store.poll(0)
    assert copied(path, 1) is None
    released.set()
    store.settle()
    assert copied(path, 2).history() == players.history


def test_a_full_disk_refuses_the_action_and_its_notes(opened):
    players = Players(store := opened())
    players.start()
    fill_the_disk(players)
    assert (store.resume(), store.notes) == (players.history, f"after {len(players.actions[1])}")


def test_games_played_unsaved_are_saved_once_the_disk_takes_them(path, opened, disk, tmp_path):
    players = Players(store := opened())
    players.play_games(2)
    players.start()
    fill_the_disk(players)
    store.settle()
    disk.is_read_only = True
    store.go_on_unsaved()
    players.play()
    store.remove_name("Ben")
    store.remove_game(1)
    players.play_games(1)
    players.start()
    players.play(3)
    wait_a_while(store, RETRY_S)
    board = store.archive.leaderboard("Fair")
    assert not store.is_saving and {line.name: line.games for line in board} == {"Ana": 3, "Ben": 1}
    disk.is_read_only = False
    wait_a_while(store, RETRY_S)
    assert store.is_saving and "being saved again" in store.warnings[-1]
    again = opened(as_if_killed(path.parent, tmp_path / "killed") / path.name)
    assert (again.resume(), again.notes, again.game_id) == (players.history, store.notes, 5)
    assert {number: again.archive.actions(number) for number in range(1, 6)} == players.actions
    assert again.archive.leaderboard("Fair") == board and again.warnings == []


def test_a_clean_stop_saves_what_was_unsaved(opened):
    players = Players(store := opened())
    players.start()
    store.go_on_unsaved()
    players.play(4)
    store.close()
    assert opened().resume() == players.history


@pytest.mark.parametrize("folder", ["clean", "killed", "clean 1"])
def test_a_read_only_disk_shows_the_game_and_saves_it_later(folder, left_by, opened, disk):
    games = left_by(folder)
    disk.is_read_only = True
    players = Players(store := opened())
    assert players.history == games[9].history() and "read-only" in store.warnings[0] and not store.is_saving
    assert bool(store.notes) == (folder != "clean 1") and store.archive.leaderboard("Fair")
    players.play(2)
    disk.is_read_only = False
    wait_a_while(store, RETRY_S)
    assert store.is_saving and (store.resume(), store.game_id) == (players.history, 9)


def test_games_begun_while_no_file_could_be_read_take_new_numbers(path, left_by, opened):
    path.mkdir()
    players = Players(store := opened())
    players.play_games(1, ["Di"])
    players.start(["Ed"])
    path.rmdir()
    games = left_by("clean")
    wait_a_while(store, RETRY_S)
    assert store.game_id == 11 and store.archive.actions(10) == players.actions[1]
    assert all(store.archive.actions(number) == game.actions() for number, game in games.items())


def test_a_copy_that_cannot_be_written_is_said_once_and_stops_no_game(path, opened):
    players = Players(store := opened())
    store.settle()
    copy_path(path).unlink()
    copy_path(path).mkdir()
    players.play_games(2)
    store.settle()
    assert store.is_saving and len(store.warnings) == 1 and "second copy" in store.warnings[0]


def test_a_clock_that_runs_backwards_changes_nothing(opened, monkeypatch):
    players = Players(store := opened())
    players.start()
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(store_module, "datetime", SimpleNamespace(now=lambda zone: epoch))
    players.start()
    assert store.resume() and store.game_id == 2 and store.archive.entry(2).started.startswith("1970")
    assert store.about == store.archive.entry(2)[2:]


def test_a_second_kiosk_is_refused(tmp_path, yardzee):
    with Folder(tmp_path).locked():
        assert "another copy" in yardzee.refusal("play", "--source", "none", "--data", tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(KioskError, match="is a file"), Folder(tmp_path / "file").locked():
        pass


def guests(archive):
    return [guest.shown for guest in archive.party("Fair").recent]


def test_leaderboard_and_removal(opened):
    Players(store := opened()).play_games(3)
    archive = store.archive
    totals = [archive.history(game).game.cards[0].total for game in (1, 2, 3)]
    ana = next(standing for standing in archive.leaderboard("Fair") if standing.name == "Ana")
    assert (ana.best, ana.games, ana.mean) == (max(totals), 3, pytest.approx(sum(totals) / 3))
    assert archive.leaderboard("Another event") == []
    store.remove_game(2)
    store.remove_name("ben")
    store.remove_name("Nobody")
    store.remove_game(99)
    assert [(standing.name, standing.games) for standing in archive.leaderboard("Fair")] == [("Ana", 2)]
    assert (archive.history(1).game.names[1], guests(archive)) == ("Player 2", ["Ana"])
    store.close()
    assert opened().warnings == []


def test_events_that_differ_in_spacing_or_unicode_form_share_a_leaderboard():
    players = Players(store := Store(None))
    for event in ("Fête  2026", " Fe\u0302te\u00a02026", "Fête 2026", "Fête 2027"):
        players.play_games(1, ["Ana"], event)
    archive = store.archive
    assert archive.leaderboard("Fête 2026")[0].games == len(archive.results("Fête   2026")) == 3
    assert archive.game_ids("Fe\u0302te 2026") == [1, 2, 3]


@pytest.mark.parametrize("steps", ["remove undo redo", "undo remove redo", "remove undo restart redo"])
@pytest.mark.parametrize("reloads", [True, False])
def test_a_removed_late_joiner_stays_removed(path, opened, steps, reloads):
    players = Players(opened())
    players.start()
    players.do(moves.join(players.game, "Rude"))
    for step in steps.split():
        if step == "remove":
            players.store.remove_name("rude")
            players.history = players.store.resume() if reloads else players.history
        elif step == "restart":
            players.store.close()
            players = Players(opened())
        else:
            players.do(Undo() if step == "undo" else Redo())
    players.play()
    players.store.close()
    path.unlink()
    mark_path(path).unlink()
    store = opened()
    assert store.resume().game.names[2] == copied(path, 1).history().game.names[2] == "Player 3"
    assert guests(store.archive) == ["Ana", "Ben"] and len(store.archive.leaderboard("Fair")) == 2


def test_removing_a_name_spares_a_namesake_and_the_next_to_take_the_seat(path, opened):
    players = Players(store := opened())
    players.start(["Sam"])
    players.do(moves.join(players.game, "Sam"))
    players.do(moves.join(players.game, "Rude"))
    store.remove_name("Rude")
    store.remove_name("Sam")
    players.do(Undo())
    players.do(moves.join(players.game, "Cy"))
    with reading(path) as archive:
        assert list(archive.history(1).game.names.values()) == ["Player 1", "Sam", "Cy"]
        assert guests(archive) == ["Sam (2)", "Cy"]
