import csv
import random
import shutil
import sqlite3
from pathlib import Path
from typing import get_args

import pytest

from kiosk.control.controller import Controller, Hints
from kiosk.game.actions import Action
from kiosk.game.boxes import Box, Rules
from kiosk.storage import store as store_module
from kiosk.storage.archive import StoreError, reading
from kiosk.storage.export import as_csv
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.system.errors import KioskError
from tools.benchmarks.kills import kill_once
from tools.tour import play_turns

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


def played(path, games=1, turns=99, names=("Ana", "Ben")):
    controller = Controller(Store(path))
    for seed in range(games):
        controller.start(names, Rules.BACKYARD, 0, "Fair")
        play_turns(controller, turns, random.Random(seed))
    return controller


def test_it_comes_back_on_the_same_player_roll_dice_and_holds(path):
    first = played(path, turns=3)
    first.enter_roll((1, 2, 3, 4, 4))
    first.hold(3)
    first.next_hints(1)
    again = Controller(Store(path))
    assert again.history == first.history and again.game.turn.held == (3,)
    assert again.hints_for(1) is Hints.BOXES
    assert again.store.archive.database.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_no_accepted_action(path, seed):
    accepted, stored = kill_once(path, random.Random(seed))
    assert 0 < accepted <= stored <= accepted + 1


def test_games_of_format_1_open_whole(path):
    shutil.copy(SAMPLES / "v1/games.sqlite", path)
    with reading(path) as archive:
        kinds = {type(action) for game in archive.game_ids() for action in archive.actions(game)}
        games = [archive.history(game).game for game in archive.game_ids()]
    assert kinds == set(get_args(Action)), "the sample must hold every kind of action"
    assert "".join(as_csv(enumerate(games, 1))) == (SAMPLES / "v1/games.csv").read_bytes().decode()
    assert Controller(Store(path)).game.turn.held == (0, 1)


def test_a_full_disk_refuses_the_action_and_keeps_the_game(path):
    controller = played(path, turns=2)
    database = controller.store.archive.database
    database.execute(f"PRAGMA max_page_count = {database.execute('PRAGMA page_count').fetchone()[0]}")
    with pytest.raises(StoreError, match="the disk is full"):
        for _ in range(1000):
            before = controller.history
            controller.enter_roll((1, 2, 3, 4, 5), instead=True)
    assert controller.history == before == Controller(Store(path)).history
    controller.store.go_on_unsaved()
    controller.score(Box.LARGE_STRAIGHT)
    assert len(controller.game.played) == 3


def test_a_read_only_disk_still_shows_the_game(path, monkeypatch):
    game = played(path, turns=5).game
    connect = sqlite3.connect

    def read_only(name, **options):
        if name == path:
            raise_on = connect(f"{path.as_uri()}?mode=ro", uri=True)
            raise_on.execute("CREATE TABLE probe (x)")
        return connect(name, **options)

    monkeypatch.setattr(store_module.sqlite3, "connect", read_only)
    controller = Controller(Store(path))
    assert controller.game == game and "read-only" in controller.store.warnings[0]


@pytest.mark.parametrize("content", [b"not a database" * 99, None], ids=["rubbish", "another program's"])
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, content):
    for number in (1, 2):
        path.unlink(missing_ok=True)
        path.write_bytes(content) if content else sqlite3.connect(path).execute("CREATE TABLE other (x)")
        damaged = path.read_bytes()
        store = Store(path)
        assert "damaged" in store.warnings[0] and store.path == path
        assert Path(f"{path}.damaged-{number}").read_bytes() == damaged
        store.close()


def test_games_are_rescued_from_a_file_that_was_cut_short(path):
    played(path, games=12).store.close()
    path.write_bytes(path.read_bytes()[:-8192])
    controller = Controller(Store(path))
    assert "damaged" in controller.store.warnings[0]
    assert len(controller.store.archive.game_ids()) >= 8 and Path(f"{path}.damaged-1").exists()


def test_a_newer_format_is_left_alone(path):
    played(path).store.close()
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA user_version = 99")
    database.close()
    before = path.read_bytes()
    store = Store(path)
    assert "newer Yardzee" in store.warnings[0] and store.path is None and path.read_bytes() == before


def test_one_damaged_game_does_not_hide_the_others(path, yardzee):
    controller = played(path, games=2)
    with controller.store.archive.database as database:
        database.execute("UPDATE actions SET body = '{' WHERE id = (SELECT max(id) FROM actions)")
    again = Controller(Store(path))
    assert again.history is None and "game 2 is damaged" in again.store.warnings[0]
    done = yardzee("export", "--data", path.parent, "--format", "json")
    assert (done.returncode, len(done.stdout.splitlines()), len(done.stderr.splitlines())) == (1, 1, 1)


def test_a_clock_that_runs_backwards_changes_nothing(path):
    controller = played(path, games=2)
    with controller.store.archive.database as database:
        database.execute("UPDATE games SET started = '1970-01-01' WHERE id = 2")
    assert Controller(Store(path)).store.game_id == 2


def test_a_second_copy_is_refused(tmp_path, yardzee):
    with Folder(tmp_path).locked():
        assert "another copy" in yardzee.refusal("play", "--source", "none", "--data", tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(KioskError, match="is a file"), Folder(tmp_path / "file").locked():
        pass


def test_leaderboard_and_removal(path):
    controller = played(path, games=3)
    store, archive = controller.store, controller.store.archive
    totals = [archive.history(game).game.cards[0].total for game in (1, 2, 3)]
    ana = next(standing for standing in archive.leaderboard("Fair") if standing.name == "Ana")
    assert (ana.best, ana.games, ana.mean) == (max(totals), 3, pytest.approx(sum(totals) / 3))
    assert archive.leaderboard("Another event") == []
    store.remove_game(2)
    store.remove_name("ben")
    assert [(standing.name, standing.games) for standing in archive.leaderboard("Fair")] == [("Ana", 2)]
    assert (archive.history(1).game.names[1], archive.recent_names(9)) == ("Player 2", ["Ana"])


def test_names_export_as_text(path, yardzee):
    names = ["<b>Jo</b>", "[size=99]", "=1+1", "--help", 'O\'Neil, "Sam"', "Māui", "@x;=2"]
    played(path, names=names)
    (game,) = yardzee.json("export", "--data", path.parent, "--format", "json")
    assert [player["name"] for player in game["players"]] == names and game["finished"]
    rows = list(
        csv.DictReader(yardzee("export", "--data", path.parent, "--format", "csv").stdout.splitlines())
    )
    assert [row["name"] for row in rows] == [f"'{name}" if name[0] in "=-@" else name for name in names]
    assert [int(row["total"]) for row in rows] == [player["total"] for player in game["players"]]
