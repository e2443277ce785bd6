"""What the host and the players meet when the disk is full, read-only or failing."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests
from kiosk.storage.errors import NoticeCode, StoreError, StoreFault, StoreNotice
from kiosk.system.errors import KioskError
from tests.support.faulty_disk import DiskFault
from tests.support.scripted_party import PartyKiosk, as_if_killed, words_left


def codes(notices):
    return [notice.code for notice in notices]


def restarted(folder):
    with PartyKiosk(as_if_killed(folder, folder.with_name("killed"))) as kiosk:
        return kiosk.shown()


@pytest.fixture
def after_heat_1(stages, folder):
    stage = next(stage for stage in stages if stage.shown["draw"][0] and stage.name == "rename")
    as_if_killed(stage.folder, folder)
    return stage


@pytest.mark.parametrize("fault", [DiskFault.FULL, DiskFault.READ_ONLY])
def test_games_count_after_a_start_on_a_disk_that_refuses(disk, folder, after_heat_1, fault):
    disk.fail(fault)
    with PartyKiosk(folder) as kiosk:
        kiosk.tap(commands.PlayOnUnsaved())
        called = []
        for totals in ((30, 29), (7, 28)):
            called.append(kiosk.controller.state.draw.next.title)
            kiosk.tap(commands.StartNext())
            kiosk.score(*totals)
        assert called == ["Heat 2", "Final"] and kiosk.controller.state.draw.champion
        kiosk.tap(AddGuests(("Late",)))
        disk.mend()
        assert codes(kiosk.wait())[-1] is NoticeCode.SAVING_AGAIN
        assert restarted(folder) == kiosk.shown()


def test_a_refused_erasure_never_happens_later(disk, folder, before):
    before("next event")
    with PartyKiosk(folder) as kiosk:
        kiosk.events.start_next()
        disk.fail(DiskFault.FULL)
        with pytest.raises(StoreError, match="The disk is full"):
            kiosk.events.erase("Regatta")
        disk.mend()
        kiosk.events.reopen("Regatta")
        for total in (11, 12):
            kiosk.start("Odile")
            kiosk.score(total)
    assert len(restarted(folder)["results"]["Regatta"]["games"]) == 3


def test_a_tap_that_was_written_but_not_confirmed_stays_refused_after_a_kill(disk, folder, after_heat_1):
    with PartyKiosk(folder) as kiosk:
        kiosk.tap(AddGuests(("Early",)))
        shown = kiosk.shown()
        with patch.object(disk, "meet", {"sync": DiskFault.IO_ERROR}.get), pytest.raises(StoreError):
            kiosk.tap(AddGuests(("Late",)))
        assert restarted(folder) == kiosk.shown() == shown


def test_a_refused_renaming_keeps_the_tournament_and_the_guests(disk, folder, after_heat_1):
    with PartyKiosk(folder) as kiosk:
        disk.fail(DiskFault.FULL)
        with pytest.raises(StoreError):
            kiosk.events.rename("Fête")
        kiosk.tap(commands.PlayOnUnsaved())
        with pytest.raises(RuleError) as refusal:
            kiosk.events.rename("Fête")
        assert refusal.value.code is Refusal.NOT_SAVING and kiosk.shown() == after_heat_1.shown
    disk.mend()
    assert restarted(folder) == after_heat_1.shown


def test_renamings_that_the_settings_file_missed_are_kept(folder, after_heat_1):
    with PartyKiosk(folder) as kiosk:
        kiosk.events.rename("Fête")
        with patch("kiosk.admin.configuration.save_settings", side_effect=KioskError("the disk is full")):
            kiosk.events.rename("Gala")
            kiosk.events.rename("Ball")
    assert "Fête" in kiosk.folder.settings.read_text()
    shown = restarted(folder)
    assert shown["event"] == ("Ball", "Ball") and shown["draw"] == after_heat_1.shown["draw"]


def test_nothing_is_read_after_the_start_but_by_sqlite_as_it_writes(disk, folder, after_heat_1):
    with PartyKiosk(folder) as kiosk:
        disk.fail(DiskFault.IO_ERROR)
        calls = len(disk.calls)
        kiosk.tap(commands.OpenEvent(kiosk.controller.state.event))
        assert kiosk.controller.state.draw.next.title == "Heat 2" and kiosk.events.earlier()
        assert kiosk.controller.stored_game(1).game.finished and len(disk.calls) == calls


def test_a_party_step_leaves_the_game_in_play_alone(folder, after_heat_1):
    with PartyKiosk(folder) as kiosk:
        kiosk.tap(commands.StartNext(), commands.EnterRoll((1, 2, 3, 4, 6)))
        history = kiosk.controller.state.history
        kiosk.tap(AddGuests(("Late",)))
        assert kiosk.controller.state.history is history


def test_a_lasting_fault_is_told_once(disk, folder, after_heat_1):
    disk.fail(DiskFault.IO_ERROR)
    with PartyKiosk(folder) as kiosk:
        told = [notice for _ in range(5) for notice in kiosk.wait()]
        assert told == [StoreNotice(NoticeCode.NOT_SAVING, fault=StoreFault.DISK_FAILING)]


def test_games_played_while_no_file_could_be_read_join_the_stored_ones(disk, folder, after_heat_1):
    disk.fail(DiskFault.IO_ERROR)
    with PartyKiosk(folder) as kiosk:
        kiosk.tap(commands.OpenEvent("Yardzee 2"), AddGuests(("Blind",)))
        kiosk.start("Blind")
        kiosk.score(20)
        kiosk.start("Blind")
        disk.mend()
        kiosk.wait()
        state = kiosk.controller.state
        assert (state.game_id, [game.number for game in state.party.games]) == (5, [2, 3, 4, 5])
        assert state.party.called("Blind") and state.party.called("Never Came") and state.draw
        kiosk.score(21)
        assert restarted(folder) == kiosk.shown()


def test_one_file_that_is_locked_is_told_once_and_stops_no_game(folder, path, after_heat_1):
    with PartyKiosk(folder) as kiosk, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        kiosk.tap(AddGuests(("Late",)))
        assert kiosk.wait() + kiosk.wait() == [
            StoreNotice(NoticeCode.FILE_UNUSABLE, path.name, StoreFault.LOCKED)
        ]
        assert kiosk.store.is_saving and "Late" in restarted(folder)["guests"]


def test_a_removal_with_no_room_to_purge_says_so_and_is_finished_later(disk, folder, before):
    before("RemoveName")
    with PartyKiosk(folder) as kiosk:
        disk.fail(DiskFault.FULL)
        kiosk.tap(commands.PlayOnUnsaved(), commands.RemoveName("Zebedee"))
        assert NoticeCode.PURGE_DELAYED in codes(kiosk.wait()) and words_left(folder, "Zebedee")
        disk.mend()
        kiosk.wait()
        assert not words_left(folder, "Zebedee")


def test_a_roll_waits_for_one_file_and_a_result_or_a_guest_for_both(disk, folder, after_heat_1):
    def syncs(command):
        start = len(disk.calls)
        kiosk.tap(command)
        return disk.calls[start:].count("sync")

    with PartyKiosk(folder) as kiosk:
        kiosk.tap(commands.StartNext())
        assert syncs(commands.EnterRoll((1, 2, 3, 4, 6))) == 1
        assert syncs(AddGuests(("Late",))) == syncs(commands.Abandon()) == 2
