import random
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from kiosk.game import moves
from kiosk.game.actions import Format
from kiosk.storage import store as store_module
from kiosk.storage.archive import read_archive
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.system.errors import KioskError
from tests.support.faulty_disk import DiskFault
from tests.support.scripted_party import as_if_killed
from tools.benchmarks.kills import kill_once
from tools.benchmarks.stored import Players


def test_it_comes_back_on_the_same_player_roll_dice_holds_and_notes(path, opened, tmp_path):
    first = Players(opened())
    first.start()
    first.play(3)
    first.do(moves.enter_roll(first.game, (1, 2, 3, 4, 4)))
    first.do(moves.hold(first.game, [3]))
    first.store.append([], first.game, notes="é" * 200_000)
    first.store.set_hints(1, "boxes")
    again = Players(opened(as_if_killed(path.parent, tmp_path / "killed") / path.name))
    assert again.history == first.history and again.game.turn.held == (3,)
    assert (again.store.game.notes, again.store.take_notices()) == ("é" * 200_000, [])
    again.store.start(moves.start(["ben", "Cy"]), "Fair")
    assert ([seat.hints for seat in again.store.game.seats], again.store.game.notes) == (["boxes", None], "")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_real_kill_loses_no_accepted_action(path, seed, opened):
    accepted, stored = kill_once(path, random.Random(seed))
    assert 0 < accepted <= stored <= accepted + 1
    assert opened().take_notices() == []


def test_a_clean_stop_saves_what_was_unsaved(path, disk, opened):
    players = Players(store := opened())
    players.start()
    disk.fail(DiskFault.FULL)
    store.go_on_unsaved()
    players.play(4)
    disk.mend()
    store.close()
    assert opened().resume() == players.history


def test_another_reader_sees_each_save_and_what_a_purge_leaves(path, opened):
    players = Players(store := opened())
    players.play_games(1)
    assert read_archive(path)[0].games() == store.archive.games()
    store.remove_name("Fair", {"ben"})
    players.play_games(1)
    assert read_archive(path)[0].games() == store.archive.games()


def test_a_clock_that_runs_backwards_changes_nothing(opened, monkeypatch):
    players = Players(store := opened())
    players.start()
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(store_module, "datetime", SimpleNamespace(now=lambda zone: epoch))
    players.start()
    store.close()
    assert (opened().game.number, store.game.started[:4]) == (2, "1970")


def test_a_second_kiosk_is_refused(tmp_path, yardzee):
    with Folder(tmp_path).locked():
        assert "another copy" in yardzee.refusal("play", "--source", "none", "--data", tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(KioskError, match="is a file"), Folder(tmp_path / "file").locked():
        pass


def test_the_leaderboard_follows_the_games_that_are_not_removed():
    Players(store := Store(None)).play_games(3)
    store.remove_game(2)
    totals = [store.archive.history(store.archive.game(number)).game.total(0) for number in (1, 3)]
    ana = next(line for line in store.archive.party("Fair").leaderboards[Format(13)] if line.name == "Ana")
    assert (ana.best, ana.games, ana.mean) == (max(totals), 2, pytest.approx(sum(totals) / 2))
    assert store.archive.party("Another event").games == ()


def test_events_that_differ_in_spacing_typography_or_unicode_form_are_one():
    players = Players(store := Store(None))
    for event in ("Fête  2026", " Fe\u0302te\u00a02026", "Fête 2026", "Zoë's - 40", "Zoë\u2019s \u2013 40"):
        players.play_games(1, ["Ana"], event)
    assert store.archive.game_counts() == {"Zoë's - 40": 2, "Fête  2026": 3}
