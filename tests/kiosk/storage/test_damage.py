import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.storage import recovery
from kiosk.storage.folder import copy_path, mark_path
from kiosk.storage.losses import games_named
from kiosk.storage.pages import PAGE_BYTES
from kiosk.storage.rows import read_record
from tools.benchmarks.damage import HARMS, contents, harm, judge_start, trial
from tools.benchmarks.stored import Players, as_if_killed


def overwrite(path, at, content):
    with open(path, "r+b") as file:
        file.seek(at)
        file.write(content)


def zero_root_of(path, table):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    overwrite(path, (page - 1) * PAGE_BYTES, bytes(PAGE_BYTES))


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(statement).rowcount


def stored(store, numbers):
    return {number: read_record(store.archive.database, number) for number in numbers}


def test_seeded_damage_after_a_clean_stop_loses_nothing(originals):
    for seed in range(12):
        what, outcomes = trial(originals["clean"], seed)
        assert outcomes == {"nothing lost"}, what


@pytest.mark.parametrize("how", HARMS)
def test_damage_to_any_file_after_a_kill_spares_the_copied_games_and_any_loss_is_announced(
    how, originals, tmp_path
):
    for name in contents(originals["killed"].folder):
        folder = shutil.copytree(originals["killed"].folder, tmp_path / name)
        harm(folder / name, how, random.Random(name))
        allowed = {"nothing lost", "announced loss"} if name.endswith("-wal") else {"nothing lost"}
        assert judge_start(originals["killed"], folder) <= allowed, name


@pytest.mark.parametrize("folder", ["killed", "killed 1"])
def test_a_log_whose_first_sector_is_zeroed_gives_up_its_games(folder, path, left_by, opened):
    games = left_by(folder)
    overwrite(f"{path}-wal", 0, bytes(512))
    damaged, store = Path(f"{path}-wal").read_bytes(), opened()
    assert "damaged" in store.warnings[0] and Path(f"{path}.damaged-1-wal").read_bytes() == damaged
    assert all(store.archive.history(number) == game.history() for number, game in games.items())


def test_an_emptied_log_costs_only_the_steps_since_the_copy_and_says_how_many(path, left_by, opened):
    games = left_by("killed")
    Path(f"{path}-wal").write_bytes(b"")
    store = opened()
    assert store.warnings[0].endswith("8 games were rescued. Lost: the last 11 steps of game 9.")
    assert stored(store, range(1, 9)) == {number: games[number] for number in range(1, 9)}
    assert store.resume() and (store.game_id, store.notes) == (9, "")
    store.close()
    assert opened().warnings == []


def test_notes_are_dropped_when_newer_ones_were_lost_with_the_log(path, opened, tmp_path):
    players = Players(store := opened())
    players.start()
    store.settle()
    store.archive.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    store.append([], players.game, "newer")
    store.settle()
    killed = as_if_killed(path.parent, tmp_path / "killed") / path.name
    Path(f"{killed}-wal").write_bytes(b"")
    again = opened(killed)
    assert (again.resume(), again.notes) == (players.history, "")


@pytest.mark.parametrize("how", ["emptied", "halved"])
def test_a_shortened_log_of_format_1_is_announced(how, path, left_by, opened):
    left_by("killed 1")
    harm(Path(f"{path}-wal"), how, random.Random(0))
    assert "any later game" in opened().warnings[0]


@pytest.mark.parametrize(
    ("spoil", "word"), [(Path.unlink, "missing"), (lambda p: p.write_bytes(b""), "damaged")]
)
def test_an_emptied_or_deleted_games_file_is_no_first_start(spoil, word, path, left_by, opened):
    games = left_by("clean")
    spoil(path)
    store = opened()
    assert word in store.warnings[0] and "Nothing was lost" in store.warnings[0]
    assert stored(store, games) == games and store.resume() == games[9].history()


def test_with_both_files_gone_the_loss_is_named_and_no_number_is_used_again(path, left_by, opened):
    left_by("clean")
    path.unlink()
    copy_path(path).unlink()
    players = Players(store := opened())
    players.start()
    assert store.warnings == ["The games file was missing. No game was rescued. Lost: games 1 to 9."]
    assert store.archive.game_ids() == [10]


def test_a_first_start_says_nothing(opened):
    store = opened()
    store.settle()
    assert store.warnings == [] and store.is_saving


@pytest.mark.parametrize("folder", ["clean", "clean 1"])
@pytest.mark.parametrize("table", ["seats", "games", "actions_by_game"])
def test_games_are_rescued_from_their_actions_without_any_copy(folder, table, path, left_by, opened):
    games = left_by(folder)
    copy_path(path).unlink(missing_ok=True)
    zero_root_of(path, table)
    store = opened()
    assert all(store.archive.actions(number) == game.actions() for number, game in games.items())
    assert ("removed names" in store.warnings[0]) == (table != "actions_by_game")
    if table != "games":
        assert store.archive.leaderboard("Fair")[0].best == max(
            seat.total or 0
            for game in games.values()
            for seat in game.summary.seats
            if not game.summary.removed and (table == "seats" or not seat.removed)
        )


def test_one_bad_page_of_format_1_costs_only_the_games_on_it(originals, path, left_by):
    left_by("clean 1")
    zero_root_of(path, "actions")  # above the rows, which are all still there
    assert judge_start(originals["clean 1"], path.parent) == {"nothing lost"}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE actions SET body = replace(body, '6]', '4]') WHERE game = 3",
        "UPDATE actions SET game = 4 WHERE id = 7",
        "UPDATE games SET started = '1999' WHERE id = 3",
        "UPDATE games SET event = 'Fbir' WHERE id = 3",
        "UPDATE games SET removed = 1 - removed WHERE id IN (2, 3)",
        "UPDATE seats SET total = total + 64 WHERE game = 3",
        "UPDATE seats SET name = 'Aoa' WHERE game = 3 AND player = 0",
        "DELETE FROM games WHERE id = 3",
    ],
)
@pytest.mark.parametrize("limit", [recovery.CHECK_AT_ONCE_BYTES, 0], ids=["at once", "in the background"])
def test_a_change_that_sqlite_cannot_see_is_mended(statement, limit, path, left_by, opened, monkeypatch):
    monkeypatch.setattr(recovery, "CHECK_AT_ONCE_BYTES", limit)
    games = left_by("clean")
    edit(path, statement)
    store = opened()
    store.settle()
    assert (
        stored(store, games) == games and len(store.warnings) == 1 and "Nothing was lost" in store.warnings[0]
    )


def test_a_changed_score_of_format_1_is_announced(path, left_by, opened):
    left_by("clean 1")
    edit(path, "UPDATE actions SET body = replace(body, '\"points\":2', '\"points\":3') WHERE game = 3")
    edit(path, "UPDATE actions SET body = '{' WHERE id = (SELECT max(id) FROM actions)")
    store = opened()
    store.settle()
    assert store.warnings == ["Damage that cannot be mended was found in games 3, 9."]
    assert store.resume() is None and "game 9 is damaged" in store.warnings[1]


@pytest.mark.parametrize("at", [18, 19, 44, 47, 59, 60, 63], ids=lambda at: f"byte {at}")
def test_a_flipped_bit_in_either_header_is_damage(at, originals, path, left_by):
    for file in (path, copy_path(path)):
        shutil.rmtree(path.parent)
        left_by("clean")
        overwrite(file, at, bytes([file.read_bytes()[at] ^ (2 if at == 63 else 8)]))
        assert judge_start(originals["clean"], path.parent) == {"nothing lost"}, file.name


@pytest.mark.parametrize("folder", ["clean", "clean 1"])
@pytest.mark.parametrize(("word", "bad"), [(b"CREATE TABLE seats", b"CREATE \xd4"), (b"yardzees", b"x")])
def test_one_bad_byte_in_the_schema_loses_nothing(folder, word, bad, originals, path, left_by):
    left_by(folder)
    overwrite(path, path.read_bytes().index(word), bad)
    assert judge_start(originals[folder], path.parent) == {"nothing lost"}


@pytest.mark.parametrize("how", ["emptied", "halved", "page zeroed", "deleted"])
def test_damage_to_the_copy_alone_is_noticed_and_mended(how, path, left_by, opened):
    games = left_by("clean")
    copy_path(path).unlink() if how == "deleted" else harm(copy_path(path), how, random.Random(0))
    store = opened()
    assert "second copy" in store.warnings[0] and store.resume() and store.notes
    assert Path(f"{copy_path(path)}.damaged-1").exists() == (how != "deleted")
    store.close()
    path.unlink()
    assert stored(opened(), games) == games


def test_different_games_come_from_each_of_two_damaged_files(path, left_by, opened):
    games = left_by("clean")
    edit(path, "DELETE FROM actions WHERE game IN (3, 5)")
    edit(copy_path(path), "UPDATE copies SET content = x'00' WHERE number IN (4, 5)")
    store = opened()
    assert store.warnings[0].endswith("7 games were rescued. Lost: game 5.")
    assert stored(store, (3, 4, 6)) == {number: games[number] for number in (3, 4, 6)}


@pytest.mark.parametrize("is_deleted", [False, True])
def test_damage_during_play_costs_no_step(is_deleted, path, left_by, opened):
    games = left_by("clean")
    players = Players(store := opened())
    players.play(2)
    store.settle()
    if is_deleted:
        path.unlink()
        players.play()
    else:
        edit(path, "DELETE FROM actions WHERE game IN (3, 9)")
        assert store.ask(lambda archive: archive.actions(3)) == games[3].actions() or not store.is_saving
    store.settle()
    assert "Nothing was lost" in store.warnings[0] and store.is_saving
    notes = store.notes
    store.close()
    again = opened()
    assert (again.resume(), again.notes, again.game_id, again.warnings) == (players.history, notes, 9, [])


@pytest.mark.parametrize("query", ["SELECT missing FROM games", "SELECT 1 FROM missing", "SELEKT"])
def test_a_mistake_of_ours_is_not_damage(query, path, left_by, opened):
    left_by("clean")
    store = opened()
    assert store.ask(lambda archive: archive.database.execute(query).fetchall()) == []
    store.settle()
    assert store.warnings == [] and store.is_saving and not list(path.parent.glob("*damaged*"))


@pytest.mark.parametrize("content", [b"not a database" * 99, None], ids=["rubbish", "another program's"])
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, opened, content):
    for number in (1, 2):
        path.unlink(missing_ok=True)
        if content:
            path.write_bytes(content)
        else:
            edit(path, "CREATE TABLE other (x)")
        damaged, store = path.read_bytes(), opened()
        assert "damaged" in store.warnings[0] and store.is_saving
        assert Path(f"{path}.damaged-{number}").read_bytes() == damaged
        store.close()


@pytest.mark.parametrize("step", ["make_copy", "set_aside", "finish"])
def test_a_rebuild_that_is_cut_off_loses_nothing(step, path, left_by, opened, monkeypatch):
    def cut(*_, **__):
        raise KeyboardInterrupt

    games = left_by("clean 1")
    zero_root_of(path, "actions_by_game")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(recovery, step, cut)
        opened()
    store = opened()
    assert all(store.archive.history(number) == game.history() for number, game in games.items())


def test_another_kiosks_games_file_is_not_mixed_with_the_copy(path, left_by, samples, opened):
    left_by("clean")
    before = contents(path.parent)[copy_path(path).name]
    shutil.copy(samples / "v1/games.sqlite", path)
    store = opened()
    store.settle()
    assert (
        store.archive.game_ids() == [1, 2, 3] and len(store.warnings) == 1 and "replaced" in store.warnings[0]
    )
    assert Path(f"{copy_path(path)}.damaged-1").read_bytes() == before


def test_a_games_file_moved_by_itself_opens_without_a_word(path, left_by, opened):
    games = left_by("clean")
    copy_path(path).unlink()
    mark_path(path).unlink()
    store = opened()
    store.settle()
    assert stored(store, games) == games and store.warnings == [] and copy_path(path).exists()


def test_long_lists_of_games_are_shortened():
    assert games_named([4]) == "game 4" and games_named([1, 2, 3, 7]) == "games 1 to 3, 7"
    assert games_named(list(range(1, 20, 2))) == "games 1, 3, 5, 7, 9, 11 and 4 more"
