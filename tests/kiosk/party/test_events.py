"""Events, and what a party survives."""

import csv
import random
import re
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest
from PIL import Image

from kiosk.admin import usb_files
from kiosk.admin.guest_file import read_guest_sheet
from kiosk.errors import RuleError
from kiosk.party.actions import Guest, Named
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, UndoParty
from kiosk.storage import parties
from kiosk.storage.faults import StoreError
from kiosk.storage.folder import copy_path, parties_paths
from kiosk.storage.store import Store
from kiosk.system import usb_sticks
from kiosk.system.errors import KioskError


@pytest.fixture
def fair(host):
    host.add("Zebedee", "Quilla", "Never Played")
    host.game(Zebedee=21, Quilla=11)
    return host


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (tmp_path / "media/STICK").mkdir(parents=True)
    monkeypatch.setattr(usb_sticks, "ROOTS", (tmp_path / "media",))
    return tmp_path / "media/STICK"


def everything_in(folder):
    content = b"".join(file.read_bytes() for file in folder.path.rglob("*") if file.is_file())
    with closing(sqlite3.connect(copy_path(folder.games))) as copy:
        assert copy.execute("PRAGMA freelist_count").fetchone() == (0,)
        return content + b"".join(
            zlib.decompress(row) for (row,) in copy.execute("SELECT content FROM copies")
        )


def test_the_next_event_is_clean_and_the_last_can_be_reopened(fair):
    fair.app.event_manager.start_next()
    assert (fair.open().names, fair.board(), fair.app.event_manager.earlier()) == ([], [], {"Fair": 1})
    fair.app.event_manager.reopen("Fair")
    assert len(fair.names) == 3 and len(fair.board()) == 2


def test_renaming_keeps_the_games_and_editing_the_file_switches(fair):
    fair.start("Zebedee", turns=3)
    fair.app.event_manager.rename("Fête  2")
    fair.score(11, 11, 11)
    assert (fair.open().state.event, len(fair.names), len(fair.party.games)) == ("Fête 2", 3, 2)
    fair.close()
    fair.folder.settings.write_text(fair.folder.settings.read_text().replace("Fête 2", "Other"))
    assert (fair.open().names, fair.app.event_manager.earlier()) == ([], {"Fête 2": 2})
    with pytest.raises(RuleError, match="An earlier event has that name"):
        fair.app.event_manager.rename("Fête 2")


class Killed(BaseException):
    pass


def killed(*_):
    raise Killed


@pytest.mark.parametrize(
    "step",
    [
        "kiosk.storage.store.Store.rename_event",
        "kiosk.admin.configuration.Configuration.change",
        "kiosk.storage.parties.Parties.finish",
    ],
)
def test_a_renaming_that_is_cut_short_is_finished_at_the_next_start(fair, monkeypatch, step):
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(step, killed)
        fair.app.event_manager.rename("Fête")
    assert (fair.open().state.event, len(fair.names), len(fair.board())) == ("Fête", 3, 2)
    assert fair.app.event_manager.earlier() == {}


@pytest.mark.parametrize("step", [None, "kiosk.storage.store.Store.erase_event", "kiosk.storage.store.scrub"])
def test_an_erased_event_leaves_no_byte_behind(fair, stick, monkeypatch, step, yardzee):
    Image.new("RGB", (900, 700), "red").save(stick / "logo.jpg")
    fair.app.event_manager.set_picture(stick / "logo.jpg")
    assert Image.open(fair.app.event_manager.picture).size == (512, 398)
    shutil.copy(parties_paths(fair.folder.games)[0], fair.folder.path / "games.parties.damaged-1")
    (fair.folder.path / "kept").mkdir()
    (fair.folder.path / "kept/before-upgrade-1.sqlite").write_text("Zebedee")
    fair.app.event_manager.start_next()
    fair.add("Ana", "Ben")
    fair.game(Ana=11, Ben=9)
    if step:
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(step, killed)
            fair.app.event_manager.erase("Fair")
        fair.open()
    else:
        fair.app.event_manager.erase("Fair")
    left = everything_in(fair.folder).lower()
    assert [word for word in (b"zebedee", b"quilla", b"never played", b"fair") if word in left] == []
    assert not list(fair.folder.pictures.iterdir())
    assert (fair.open().app.config.alerts, len(fair.board()), fair.app.event_manager.earlier()) == ([], 2, {})
    assert [
        game["game"] for game in yardzee.json("export", "--data", fair.folder.path, "--format", "json")
    ] == [2]


def test_an_event_is_saved_to_a_stick_beside_what_is_there(fair, stick):
    fair.app.event_manager.rename("../A: B")
    names = [fair.app.event_manager.export("../A: B", usb_files.first_stick()) for _ in range(2)]
    assert names == ["_A_ B", "_A_ B (2)"] and len(list(stick.iterdir())) == 4
    with (stick / "_A_ B.csv").open(encoding="utf-8-sig") as file:
        assert [(row["name"], row["total"]) for row in csv.DictReader(file)] == [
            ("Zebedee", "21"),
            ("Quilla", "11"),
        ]


def test_a_stick_offers_only_the_hosts_own_files_and_a_bad_one_is_named(host, stick):
    (stick / "Party").mkdir()
    for name in ("Party/List.CSV", "._guests.txt", "guests.txt", "photo.jpg"):
        (stick / name).write_bytes(b"\0\1\2\3" * 9)
    assert [file.name for file in usb_files.files_on_sticks(usb_files.GUEST_FILES)] == [
        "guests.txt",
        "List.CSV",
    ]
    with pytest.raises(KioskError, match=r"guests\.txt: "):
        read_guest_sheet(stick / "guests.txt")
    with pytest.raises(KioskError, match=r"photo\.jpg: not a picture"):
        host.app.event_manager.set_picture(stick / "photo.jpg")


def test_damage_to_either_copy_of_the_party_loses_nothing_and_to_both_is_told(fair):
    fair.close()
    rng, paths = random.Random(1), parties_paths(fair.folder.games)
    for path in paths * 12:
        sound = path.read_bytes()
        flipped = bytearray(sound)
        flipped[rng.randrange(len(sound) - 1)] ^= 1 << rng.randrange(8)
        path.write_bytes(rng.choice([b"", sound[: len(sound) // 2], bytes(len(sound)), flipped]))
        with closing(Store(fair.folder.games)) as store:
            assert len(store.archive.party("Fair").guests) == 3 and path.read_bytes() == sound
            assert len(store.warnings) == 1 and "Nothing was lost" in store.warnings[0]
    for path in paths:
        path.write_bytes(b"")
    assert fair.open().names == ["Zebedee", "Quilla"] and "Lost: " in fair.app.config.alerts[0]


def test_a_newer_party_file_is_left_alone(fair, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parties, "VERSION", 2)
        fair.add("Ana")
    before = parties_paths(fair.folder.games)[0].read_bytes()
    assert "newer Yardzee" in fair.open().app.config.alerts[0]
    with pytest.raises(StoreError):
        fair.add("Ben")
    assert parties_paths(fair.folder.games)[0].read_bytes() == before


def test_a_full_disk_refuses_a_guest_until_the_host_plays_on_and_then_catches_up(fair, monkeypatch):
    def full(path, content):
        raise KioskError(f"{path}: cannot be written: the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(parties, "write_safely", full)
        with pytest.raises(StoreError, match="disk is full"):
            fair.add("Ana")
        assert "Ana" not in fair.names
        fair.tap(commands.PlayOnUnsaved(), AddGuests(("Ana",)), AddGuests(("Ben",)), UndoParty())
    assert fair.open().names[3:] == ["Ana"]


def test_the_log_holds_no_name(fair):
    with pytest.raises(RuleError):
        fair.tap(commands.Start((fair.player("Quilla"),) * 2))
    fair.tap(commands.RemoveName("Zebedee"))
    assert not {"zebedee", "quilla"} & set(re.findall(r"\w+", fair.folder.log.read_text().lower()))


def test_a_party_from_another_kiosk_is_not_overwritten_by_this_ones_copy(fair, tmp_path):
    (tmp_path / "other").mkdir()
    parties.Parties(tmp_path / "other/games.sqlite").append("Fair", [Named((Guest("x", "Moved"),))])
    fair.add("Ana")
    fair.close()
    shutil.copy(tmp_path / "other/games.parties", fair.folder.path)
    assert "Moved" in fair.open().names and "games-copy.parties.damaged-1" in fair.app.config.alerts[0]
    assert "Moved" in fair.open().names and fair.app.config.alerts == []


def test_the_host_is_told_where_the_games_are_if_the_settings_name_an_unknown_event(fair):
    fair.close()
    fair.folder.settings.write_text(fair.folder.settings.read_text().replace("Fair", "Fakr"))
    assert any("Earlier events" in warning for warning in fair.open().app.config.warnings)
    fair.app.event_manager.start_next()
    assert not any("Earlier events" in warning for warning in fair.open().app.config.warnings)
