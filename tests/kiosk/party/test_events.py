"""Events, and what a party survives."""

import csv
import re

import pytest
from PIL import Image

from kiosk.admin import usb_search
from kiosk.admin.commands import ImportEventPicture
from kiosk.admin.guest_file import read_guest_sheet
from kiosk.refusals import RuleError
from kiosk.session import commands, events
from kiosk.session.activity_log import ActivityLog
from kiosk.system import usb_sticks
from kiosk.system.errors import KioskError
from tests.support.scripted_party import words_left
from vision.events import Rest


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


def test_an_event_is_still_open_when_the_settings_are_lost(fair):
    fair.close()
    fair.folder.settings.unlink()
    assert (fair.open().state.event, fair.app.config.settings.event, len(fair.names)) == ("Fair", "Fair", 3)


def test_editing_the_file_opens_an_event_that_was_open_before(fair):
    fair.app.event_manager.start_next()
    fair.close()
    fair.folder.settings.write_text(fair.folder.settings.read_text().replace("Yardzee 2", "Fair"))
    assert len(fair.open().names) == 3


def test_an_erased_event_leaves_no_byte_behind(fair, stick, yardzee):
    Image.new("RGB", (900, 700), "red").save(stick / "logo.jpg")
    fair.app.send(ImportEventPicture(stick / "logo.jpg"))
    assert Image.open(fair.app.event_manager.picture).size == (512, 398)
    (fair.folder.kept / "upgrade-backup-1").mkdir(parents=True)
    for name in (
        "games.parties.damaged-1",
        "settings.toml.damaged-1",
        ".settings.toml.123.new",
        "kept/before-roll-back-3.sqlite",
        "kept/upgrade-backup-1/games.parties",
    ):
        (fair.folder.path / name).write_text("Zebedee")
    fair.app.event_manager.start_next()
    fair.add("Ana", "Ben")
    fair.game(Ana=11, Ben=9)
    words = ["Zebedee", "Quilla", "Never Played", "Fair"]
    assert words_left(fair.folder.path, *words) == words
    fair.app.event_manager.erase("Fair")
    assert words_left(fair.folder.path, *words) == [] and not list(fair.folder.pictures.iterdir())
    assert (fair.open().app.config.alerts, len(fair.board()), fair.app.event_manager.earlier()) == ([], 2, {})
    fair.game(Ana=12)
    exported = yardzee.json("export", "--data", fair.folder.path, "--format", "json")
    assert [game["game"] for game in exported] == [2, 3]


def test_an_event_is_saved_to_a_stick_beside_what_is_there(fair, stick):
    fair.app.event_manager.rename("../A: B")
    names = [fair.app.event_manager.export("../A: B", usb_search.first_stick()) for _ in range(2)]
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
    assert [file.name for file in usb_search.files_on_sticks(usb_search.GUEST_FILES)] == [
        "guests.txt",
        "List.CSV",
    ]
    with pytest.raises(KioskError, match=r"guests\.txt: "):
        read_guest_sheet(stick / "guests.txt")
    with pytest.raises(KioskError, match=r"photo\.jpg: is not a picture"):
        host.app.send(ImportEventPicture(stick / "photo.jpg"))


def test_the_log_takes_a_rest_with_sets_inside_its_fields(fair):
    ActivityLog(fair.folder.log)(
        events.Heard(Rest(landed=frozenset({2, 1}), faces_before={3: frozenset({6, 4})}))
    )
    assert '"landed":[1,2],"faces_before":{"3":[4,6]}' in fair.folder.log.read_text()


def test_the_log_holds_no_name(fair):
    with pytest.raises(RuleError):
        fair.tap(commands.Start((fair.player("Quilla"),) * 2))
    fair.tap(commands.RemoveName("Zebedee"))
    assert not {"zebedee", "quilla"} & set(re.findall(r"\w+", fair.folder.log.read_text().lower()))


def test_the_host_is_told_where_the_games_are_if_the_settings_name_an_unknown_event(fair):
    fair.close()
    fair.folder.settings.write_text(fair.folder.settings.read_text().replace("Fair", "Fakr"))
    assert any("Earlier events" in warning for warning in fair.open().app.config.warnings)
    fair.app.event_manager.start_next()
    assert not any("Earlier events" in warning for warning in fair.open().app.config.warnings)
