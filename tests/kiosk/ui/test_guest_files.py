"""Bringing a guest list in from a stick, on the real pages with no window."""

import os
import shutil
from contextlib import closing

import pytest

from kiosk.admin.settings import LOST_PIN
from kiosk.system import usb_sticks
from kiosk.ui.common.page import Go
from tests.kiosk.admin.test_guest_file import workbook
from tests.support.scripted_party import PartyKiosk, as_if_killed
from tests.support.touch_kiosk import TouchKiosk, actions_in


@pytest.fixture
def kiosk(tmp_path, table, monkeypatch):
    (stick := tmp_path / "media/STICK").mkdir(parents=True)
    monkeypatch.setattr(usb_sticks, "ROOTS", (stick.parent,))
    with closing(TouchKiosk(tmp_path)) as kiosk:

        def open_file(content, name="list.csv"):
            (stick / name).write_bytes(content.encode() if isinstance(content, str) else content)
            kiosk.do(Go.HOME)
            kiosk.tap("host", "guests", "from-stick")
            kiosk.do(kiosk.view.rows[0].action)

        kiosk.open_file = open_file
        yield kiosk


def guests(kiosk):
    return [guest.shown for guest in kiosk.state.party.people]


def shown(kiosk):
    return [(row.title, row.is_lit, row.note) for row in kiosk.view.rows]


def test_names_are_shown_and_can_be_unticked_before_any_is_added(kiosk):
    kiosk.open_file("Name,RSVP\nAna,Yes\nBen,No\nCy,Maybe\nDi,")
    assert shown(kiosk) == [
        ("Ana", True, ""),
        ("Ben", False, "Has declined"),
        ("Cy", True, ""),
        ("Di", True, ""),
    ]
    kiosk.tap("name:3")
    assert guests(kiosk) == []
    kiosk.tap("add-guests")
    assert guests(kiosk) == ["Ana", "Di"] and kiosk.view.title == "2 guests"


def test_an_ambiguous_table_is_shown_and_the_host_taps_its_columns(kiosk):
    kiosk.open_file("Ruiz,Ana,Reds,ja\nIto,Ben,Reds,nein\nLund,Cy,Blues,ja")
    assert shown(kiosk)[1] == ("Column 2", False, "Ana  ·  Ben  ·  Cy")
    assert "show-names" not in actions_in(kiosk.view)
    kiosk.tap("column:4", "column:2", "column:1", "show-names")
    assert [row.title for row in kiosk.view.rows if row.is_lit] == ["Ruiz", "Ana", "Lund", "Cy"]
    kiosk.tap("name:1", "columns", "joined", "show-names", "add-guests")
    assert guests(kiosk) == ["Ana Ruiz", "Cy Lund"]


def test_doubtful_lines_come_first_and_a_title_is_not_ticked(kiosk):
    kiosk.open_file("Summer fair\n- Ana\n- Ben & Cy")
    assert [row[:2] for row in shown(kiosk)] == [
        ("Summer fair", False),
        ("Ben", True),
        ("Cy", True),
        ("Ana", True),
    ]
    assert "several guests" in kiosk.view.rows[1].note


def test_a_file_that_is_read_again_adds_only_its_new_names(kiosk):
    kiosk.open_file("Sam\nAna")
    kiosk.tap("add-guests")
    kiosk.open_file("Sam\nAna\nSam\nBen")
    assert [row.is_lit for row in kiosk.view.rows] == [False, False, True, True]
    kiosk.tap("add-guests")
    assert guests(kiosk) == ["Sam", "Ana", "Sam (2)", "Ben"]


def test_a_few_can_be_picked_from_a_list_that_is_too_long(kiosk):
    kiosk.open_file("".join(f"Guest {number}\n" for number in range(300)))
    kiosk.tap("add-guests")
    assert "holds 200" in kiosk.said and guests(kiosk) == []
    kiosk.tap("tick-all", "name:8", "add-guests")
    assert guests(kiosk) == ["Guest 7"]


def test_a_file_in_another_encoding_is_refused_with_advice(kiosk):
    kiosk.open_file("Jiří".encode("cp1250"), os.fsdecode(b"f\xeate.txt"))
    assert "f?te.txt: is not UTF-8" in kiosk.view.words and guests(kiosk) == []


def test_with_games_and_no_settings_the_hosts_menu_is_shut_and_says_why(tmp_path, samples, table):
    shutil.copy(samples / "v1/games.sqlite", tmp_path)
    with closing(TouchKiosk(tmp_path, settings="")) as kiosk:
        kiosk.tap("menu", "host")
        assert "clear_pin = yes" in kiosk.view.words and list(actions_in(kiosk.view)) == ["way:0"]


def test_each_sheet_of_a_workbook_can_be_reached(kiosk):
    kiosk.open_file(workbook(suppliers=[["Name"], ["Acme"]], guests=[["Ana"], ["Ben"]]), "list.xlsx")
    kiosk.tap("sheet", "column:1", "show-names", "add-guests")
    assert guests(kiosk) == ["Ana", "Ben"]


def test_removing_a_guest_asks_first_if_that_deletes_backups(kiosk, tmp_path):
    kiosk.open_file("Ana\nBen")
    kiosk.tap("add-guests", "guest:Ana", "remove")
    (tmp_path / "kept/upgrade-backup-1").mkdir(parents=True)
    kiosk.tap("guest:Ben", "remove")
    assert guests(kiosk) == ["Ben"] and "backups" in kiosk.view.words


def test_the_pin_is_not_dropped_once_there_are_guests(kiosk, tmp_path):
    kiosk.open_file("Ana\nBen")
    kiosk.tap("add-guests")
    copy = as_if_killed(tmp_path, tmp_path.with_name(f"{tmp_path.name}-copy"))
    (copy / "settings.toml").unlink()
    with PartyKiosk(copy) as again:
        assert (again.config.settings.pin, again.config.settings.scoreboard) == (LOST_PIN, False)
