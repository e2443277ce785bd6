"""Damage to one file loses nothing, and damage to both is told truly."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from kiosk.storage.database import FORMAT, format_of, open_read_only
from kiosk.storage.errors import NoticeCode, StoreNotice
from kiosk.storage.folder import Folder, with_logs
from tests.support.scripted_party import PartyKiosk, as_if_killed
from tools.benchmarks.damage import HARMS, PAGE_BYTES, failures, harm, make_originals, trial
from tools.benchmarks.stored import Players

BOTH = ("games.sqlite", "games-mirror.sqlite")


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    return make_originals(tmp_path_factory.mktemp("originals"), finished=8)


@pytest.fixture
def stopped(originals, folder):
    return as_if_killed(originals[0], folder)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def codes(store):
    return [notice.code for notice in store.take_notices()]


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 400), marks=pytest.mark.slow)])
def test_damage_to_any_one_file_loses_nothing(originals, seeds):
    for seed in seeds:
        what, found = trial(originals[seed % 2], seed)
        assert not found, (seed, what)


@pytest.mark.slow
def test_a_party_loses_nothing_to_damage_after_any_tap(stages, folder):
    rng = random.Random(0)
    for stage in stages:
        for file in sorted(stage.folder.glob("games*")):
            as_if_killed(stage.folder, folder)
            if file.stat().st_size:
                harm(folder / file.name, how := rng.choice(HARMS), rng)
                with PartyKiosk(folder) as kiosk:
                    assert kiosk.shown() == stage.shown, (stage.name, file.name, how)


@pytest.mark.slow
def test_no_bit_of_a_files_header_costs_anything(originals, folder, path):
    for bit in range(8 * 100):
        as_if_killed(originals[0], folder)
        content = bytearray(path.read_bytes())
        content[bit // 8] ^= 1 << bit % 8
        path.write_bytes(content)
        if (
            bit // 8 != 63
        ):  # the format's number, by which the file may pass for a newer one, and be left alone
            assert not failures(originals[0], folder), divmod(bit, 8)


@pytest.mark.parametrize("name", BOTH)
def test_a_changed_score_is_put_back_and_the_file_is_kept(stopped, opened, name):
    run_sql(stopped / name, """UPDATE records SET header = replace(header, '"place":1', '"place":2')""")
    damaged, store = (stopped / name).read_bytes(), opened()
    assert all(1 in {seat.place for seat in game.seats} for game in store.archive.games()[:-1])
    assert store.take_notices() == [StoreNotice(NoticeCode.FILE_DAMAGED, name)]
    assert (stopped / "kept/damaged-1" / name).read_bytes() == damaged


def test_each_file_makes_good_what_the_other_has_lost(stopped, originals, opened):
    truth = opened(as_if_killed(originals[0], stopped.with_name("truth")) / BOTH[0]).archive.games()
    for name, number in zip(BOTH, (3, 7), strict=True):
        content = bytearray((stopped / name).read_bytes())
        start = content.index(b'{"number":%d,' % number) // PAGE_BYTES * PAGE_BYTES
        content[start : start + PAGE_BYTES] = bytes(PAGE_BYTES)
        (stopped / name).write_bytes(content)
    store = opened()
    assert store.archive.games() == truth
    assert codes(store) == [NoticeCode.FILE_DAMAGED, NoticeCode.FILE_DAMAGED, NoticeCode.BOTH_DAMAGED]


def test_what_neither_file_has_is_named(stopped, opened):
    for name in BOTH:
        run_sql(
            stopped / name,
            """UPDATE records SET checksum = 0 WHERE kind = 'event' OR header LIKE '{"number":3,%'""",
        )
    store = opened()
    assert store.take_notices()[2:] == [
        StoreNotice(NoticeCode.BOTH_DAMAGED),
        StoreNotice(NoticeCode.GAMES_LOST, games=(3,)),
        StoreNotice(NoticeCode.GUEST_LISTS_LOST),
    ]
    ((event, games),) = store.archive.game_counts().items()
    assert games == 7 and [guest.name for guest in store.archive.party(event).listed] == ["Ana", "Zoë", "Cy"]


@pytest.mark.parametrize(
    ("lose", "told"),
    [(lambda file: file.unlink(), "have gone"), (lambda file: file.write_bytes(b""), "may be lost")],
    ids=["deleted", "emptied"],
)
def test_losing_both_files_is_announced(stopped, opened, lose, told):
    Folder(stopped).log.touch()
    for name in BOTH:
        lose(stopped / name)
    store = opened()
    assert told in str(store.take_notices()[-1]) and store.is_saving


def test_a_file_that_is_deleted_during_play_is_made_again(before, folder):
    stage = before("end")
    with PartyKiosk(folder) as kiosk:
        for file in folder.glob("games*"):
            file.unlink()
        kiosk.wait()
        with PartyKiosk(as_if_killed(folder, folder.with_name("killed"))) as again:
            assert again.shown() == stage.shown


def test_a_games_file_from_another_kiosk_is_joined_with_the_mirror(stopped, path, opened, tmp_path):
    Players(other := opened(tmp_path / "games.sqlite")).play_games(2, ["Moved"])
    other.close()
    shutil.copy(tmp_path / "games.sqlite", path)
    archive = opened().archive
    games = archive.games("Fair", with_removed=True)
    assert [game.number for game in games] == list(range(1, 12)) and len(archive.events()) == 1
    assert [game.seats[0].name for game in games] == ["Moved"] * 2 + ["Ana"] * 9
    assert archive.party("Fair").called("Yet To Play")


def test_a_log_that_a_kill_left_with_only_its_header_is_no_fault(opened, path, folder):
    opened().close()
    opened().open("Fair")
    games, log, _ = with_logs(as_if_killed(folder, folder.with_name("killed")) / path.name)
    os.truncate(log, 32)
    with open_read_only(games) as database:
        assert format_of(database) == FORMAT
