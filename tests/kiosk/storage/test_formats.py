"""What each release stored opens whole. The samples are never edited."""

import csv
import json
import random
import shutil
import sqlite3
import zlib
from contextlib import closing
from typing import get_args

import pytest

from kiosk.following.state import Question
from kiosk.game.actions import Action as GameAction
from kiosk.party.actions import Action as PartyAction
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.session.party_commands import BeginTournament
from kiosk.session.state import Hints
from kiosk.storage.archive import read_archive
from kiosk.storage.codec import GAME_ACTIONS, PARTY_ACTIONS
from kiosk.storage.database import FORMAT
from kiosk.storage.errors import NoticeCode, StoreFault
from kiosk.storage.export import as_csv
from tests.support.scripted_party import PartyKiosk, as_if_killed, words_left
from tools.benchmarks.damage import HARMS, contents, harm

SAMPLES = ["v1", "v2", "v3", "v3-mid-heat", "v4", "v4-other-games", "v4-baskets"]


def exported(archive):
    return list(csv.reader(as_csv(archive.entries(None, []))))


def assert_as_exported_then(archive, sample):
    then = list(csv.reader((sample / "games.csv").read_text(encoding="utf-8").splitlines()))
    assert [row[: len(then[0])] for row in exported(archive)] == then


def test_every_action_has_a_stored_name():
    assert set(GAME_ACTIONS.values()) == set(get_args(GameAction))
    assert set(PARTY_ACTIONS.values()) == set(get_args(PartyAction))


def test_the_samples_have_every_stored_name(samples):
    archives = [read_archive(samples / name / "games.sqlite")[0] for name in SAMPLES]
    records = [record for archive in archives for record in (*archive.games(), *archive.events())]
    kinds = {type(action) for record in records for action in record.actions()}
    assert kinds == {*GAME_ACTIONS.values(), *PARTY_ACTIONS.values()}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_whole_and_exports_the_same_before_and_after(name, samples, folder, path, opened):
    as_if_killed(samples / name, folder)
    before, store = exported(read_archive(path)[0]), opened()
    assert store.resume() and store.is_saving and store.take_notices() == []
    assert_as_exported_then(store.archive, samples / name)
    store.close()
    assert exported(read_archive(path)[0]) == before
    assert {file.name for file in folder.glob("games*")} == {
        "games.csv",
        "games.sqlite",
        "games-mirror.sqlite",
    }


@pytest.mark.parametrize("name", SAMPLES[:4])
def test_the_backup_is_the_old_files_as_they_were_and_can_be_exported(name, samples, folder, opened):
    as_if_killed(samples / name, folder)
    opened().close()
    opened()
    (backup,) = (folder / "kept").iterdir()
    old = {file.name: file.read_bytes() for file in (samples / name).glob("games*") if file.suffix != ".csv"}
    assert {file.name: content for file, content in contents(backup).items()} == old
    assert_as_exported_then(read_archive(backup / "games.sqlite")[0], samples / name)


@pytest.mark.parametrize("name", ["v2", "v3"])
def test_a_sample_opens_whole_from_its_second_copy(name, samples, folder, path, opened):
    as_if_killed(samples / name, folder)
    path.unlink()
    assert_as_exported_then(opened().archive, samples / name)


@pytest.mark.parametrize("trials", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_damage_to_one_released_file_is_not_migrated(trials, samples, folder, path):
    rng = random.Random(0)
    truth, _ = read_archive(samples / "v3-mid-heat/games.sqlite")
    for _ in range(trials):
        as_if_killed(samples / "v3-mid-heat", folder)
        file = rng.choice([file for file in sorted(folder.glob("games*")) if file.suffix != ".csv"])
        harm(file, how := rng.choice(HARMS), rng)
        archive, _ = read_archive(path)
        assert exported(archive)[:-3] == exported(truth)[:-3], (file.name, how)  # all but the game in play
        assert archive.party("Fair").guests.keys() == truth.party("Fair").guests.keys()


def test_losing_both_released_party_files_is_announced(samples, folder, opened):
    for file in as_if_killed(samples / "v3-mid-heat", folder).glob("*.parties"):
        file.unlink()
    assert [notice.code for notice in opened().take_notices()] == [NoticeCode.GUEST_LISTS_LOST]


def test_a_released_tournament_in_mid_heat_goes_on_to_its_champion(samples, folder):
    with PartyKiosk(as_if_killed(samples / "v3-mid-heat", folder)) as kiosk:
        state = kiosk.controller.state
        assert (state.event, state.game_id, state.game.names[state.game.current]) == ("Fair", 6, "Jiří")
        assert (state.game.turn.roll.dice, state.game.turn.held) == ((6, 6, 6, 2, 1), (0, 1, 2))
        assert state.hints == {1: Hints.EXPERT} and kiosk.events.earlier() == {"Regatta": 1}
        assert kiosk.shown()["draw"][0] == [("Heat 3", ["Sam", "Sam (2)", "Team 1"]), ("Final", [])]
        kiosk.score(10, 8)
        kiosk.tap(commands.StartNext())
        kiosk.score(7, 25, 6)
        kiosk.tap(commands.StartNext())
        assert list(kiosk.controller.state.game.names.values()) == ["Ana", "Di", "Sam (2)"]
        kiosk.score(14, 29, 15)
        assert (kiosk.controller.state.draw.champion.name, kiosk.controller.state.game_id) == ("Di", 8)


def test_the_first_releases_game_goes_on_and_its_players_reach_a_champion(samples, folder):
    as_if_killed(samples / "v1", folder)
    (folder / "settings.toml").write_text('event = "Fair"\npin = ""\n')
    with PartyKiosk(folder) as kiosk:
        assert kiosk.controller.state.game.turn.held == (0, 1)
        kiosk.tap(commands.Abandon(), BeginTournament(Plan(30, 1, 1, 2, 1)), commands.StartNext())
        kiosk.score(*range(10, 17))
        kiosk.tap(commands.StartNext())
        kiosk.score(20, 10)
        assert kiosk.controller.state.draw.champion.name == "Ana"


def test_a_question_of_format_2_is_still_open(samples, folder, opened):
    as_if_killed(samples / "v2", folder)
    assert Controller(opened()).state.following.question is Question.MOVED


def test_a_leads_sample_has_its_baskets_and_counts_no_heat_that_was_taken_back(samples):
    archive, _ = read_archive(samples / "v4-baskets/games.sqlite")
    party = archive.party("Fair")
    assert [basket.name for basket in party.baskets.values()] == ["Basket 1", "By the oak"]
    assert (len(archive.games()), len(party.games), len(party.taken_back)) == (3, 2, 1)


def test_a_released_party_has_its_guests_and_tournament(samples):
    party = read_archive(samples / "v3/games.sqlite")[0].party("Fair")
    assert [guest.shown for guest in party.entrants] == ["Ána", "Di", "Sam", "Sam (2)", "Owls", "李明"]
    assert (party.waiting, party.picture) == ({"phone-three": "Waits"}, "0.png")
    assert party.tournament.plan.heat_turns == 1


@pytest.mark.parametrize(
    ("chore", "events"),
    [
        ({"event": "Fair", "new_name": None}, {"Fair": 6}),
        ({"event": "Fair", "new_name": "Fête"}, {"Fête": 6}),
    ],
    ids=["an erasure is dropped", "a renaming is finished"],
)
def test_a_chore_that_the_release_left_loses_no_game(chore, events, samples, folder):
    parties = as_if_killed(samples / "v3", folder) / "games.parties"
    about = json.loads(parties.read_bytes().partition(b" ")[2])
    lines = about["events"]["Fair"]
    text = json.dumps(
        about | {"chore": chore, "events": {"Fête": lines} if chore["new_name"] else {}}
    ).encode()
    parties.write_bytes(b"%08x %s\n" % (zlib.crc32(text), text))
    (folder / "settings.toml").write_text('event = "Fair"\npin = ""\n')
    with PartyKiosk(folder) as kiosk:
        assert kiosk.store.archive.game_counts() == events and kiosk.controller.state.event in events


def test_a_newer_format_is_left_alone(samples, folder, opened, yardzee):
    for file in as_if_killed(samples / "v4", folder).glob("*.sqlite"):
        with closing(sqlite3.connect(file)) as database:
            database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before, store = contents(folder), opened()
    assert store.take_notices()[0].fault is StoreFault.NEWER_FORMAT and not store.is_saving
    store.close()
    assert "newer Yardzee" in yardzee.refusal("export", "--data", folder, "--format", "csv")
    assert contents(folder) == before


def test_names_that_the_release_removed_are_not_carried_over(samples, folder):
    removed = ["Zebedee", "Xanthe", "Wystan", "Walkin"]
    assert words_left(as_if_killed(samples / "v3-removed-names", folder), *removed) == removed
    with PartyKiosk(folder) as kiosk:
        assert {"Ana", "Flo", "Team 1", "Vesper"} < set(kiosk.shown()["guests"])
    shutil.rmtree(folder / "kept")
    assert words_left(folder, *removed) == []
