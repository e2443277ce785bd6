"""Baskets share one party, and a basket that is cut off loses nothing."""

from dataclasses import replace

import pytest

from kiosk.cluster import messages
from kiosk.cluster.commands import AdmitBasket, JoinParty, LeaveParty, RemoveBasket, RenameBasket, TakeTheLead
from kiosk.cluster.joining import Admission, JoinRequest, own_version
from kiosk.game.actions import Format
from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands, events
from kiosk.session.party_commands import AddGuests, FormTeam, RenameGuest, SetPicture
from kiosk.storage.errors import StoreFault
from kiosk.storage.sharing import game_to_send
from tests.support.baskets.kiosks import Lawn
from tests.support.by_touch import ByTouch
from tests.support.scripted_party import words_left


def board(kiosk):
    return [(each.name, each.best, each.games) for each in kiosk.state.party.leaderboards.get(Format(1), ())]


def refusal_of(work, *arguments):
    with pytest.raises(RuleError) as raised:
        work(*arguments)
    return raised.value.code


def test_games_at_any_basket_reach_every_leaderboard_and_are_exported_with_their_basket(lawn):
    lead, second, third = lawn.kiosks
    lead.cluster.handle(RenameBasket(third.id, "By the oak"))
    second.play(Ana=20), third.play(Ben=25, Newcomer=9), lead.play(Ana=7)
    lawn.run()
    assert (
        board(lead) == board(second) == board(third) == [("Ben", 25, 1), ("Ana", 20, 2), ("Newcomer", 9, 1)]
    )
    assert lead.export() == second.export() == third.export()
    assert sorted(game["basket"] for game in lead.export().values()) == ["Basket 1", "Basket 2", "By the oak"]


def test_a_basket_that_is_cut_off_says_so_plays_on_through_a_restart_and_catches_up(lawn):
    lead, second, _ = lawn.kiosks
    second.tap(commands.Start(("Gus", "Hal"), length=1))
    second.score(11)
    lead.play(Ana=8)
    lawn.run()
    lawn.network.cut_off.add(second.address)
    lawn.run()
    assert second.state.baskets.is_alone and second.id not in lead.state.baskets.others
    assert refusal_of(second.tap, AddGuests(("Ivy",))) is Refusal.LEAD_OUT_OF_REACH
    second.restart()
    second.score(12), second.play(Cy=30), lead.play(Di=6)
    lawn.network.cut_off.clear()
    lawn.run()
    assert (
        board(lead)
        == board(second)
        == [("Cy", 30, 1), ("Hal", 12, 1), ("Gus", 11, 1), ("Ana", 8, 1), ("Di", 6, 1)]
    )


@pytest.mark.parametrize("kind", ["farkle", "knockout"])
def test_any_game_is_taken_by_the_lead_though_it_was_saved_for_later_on_the_way(lawn, kind):
    lead, second, _ = lawn.kiosks
    table = ByTouch(kind, controller=second.controller)
    table.roll(11235), table.send(commands.PutBy()), lawn.run()
    assert lead.state.party.games[0].is_put_by and lead.state.put_by == []
    table.send(commands.TakeUp(second.state.put_by[0].number)), table.play_by_the_hints(seed=1), lawn.run()
    assert lead.export() == second.export() and lead.state.party.games[0].ranked and lead.bad_messages == []


@pytest.mark.parametrize("number", [0, 2], ids=["the lead's", "another basket's"])
def test_a_game_that_a_disk_refuses_is_taken_once_it_can_be(lawn, number, monkeypatch):
    lead, second, third = lawn.kiosks
    with monkeypatch.context() as patched:
        patched.setattr(lawn.kiosks[number].store._database, "_write", lambda **_: StoreFault.DISK_FULL)
        second.play(Ana=20), lawn.run()
        assert board(third) == []
    lawn.run()
    assert board(lead) == board(third) == [("Ana", 20, 1)]


def test_a_command_at_a_basket_is_carried_out_by_the_lead_and_its_refusal_comes_back(lawn):
    lead, second, third = lawn.kiosks
    second.tap(AddGuests(("Gus",)), RenameGuest("nobody", "Hal"))
    assert second.state.party.called("Gus") is None
    lawn.run(2)
    assert lead.state.party.called("Gus") == third.state.party.called("Gus") is not None
    answers = [each.refusal for each in second.heard if isinstance(each, events.LeadAnswered)]
    assert answers == [None, "That guest is no longer on the list"]


def test_a_request_that_is_lost_is_not_taken_for_done(lawn):
    second = lawn.kiosks[1]
    lawn.network.cut_off.add(second.address)
    second.tap(AddGuests(("Gus",)))
    lawn.run()
    (answer,) = [each for each in second.heard if isinstance(each, events.LeadAnswered)]
    assert "has not answered" in answer.refusal


def test_the_hosts_fix_outlasts_whatever_the_games_own_basket_does_meanwhile(lawn):
    lead, second, third = lawn.kiosks
    third.play(Ben=5), second.play(Ana=20)
    lawn.run()
    lawn.network.cut_off.add(second.address)
    second.tap(commands.Undo(), commands.EnterRoll((1, 1, 1, 1, 2), instead=True), commands.Score(Box.ONES))
    number = third.store.archive.game_by_id(second.store.game.id).number
    third.tap(commands.AmendOld(number, commands.Amend(0, Box.CHANCE, Box.CHANCE, (6, 6, 6, 6, 5))))
    lawn.run()
    lawn.network.cut_off.clear()
    lawn.run()
    assert board(lead) == board(second) == board(third) == [("Ana", 29, 1), ("Ben", 5, 1)]


def test_a_game_in_play_at_another_basket_cannot_be_removed(lawn):
    lead, second, _ = lawn.kiosks
    second.tap(commands.Start(("Gus",), length=1))
    lawn.run()
    assert refusal_of(lead.tap, commands.RemoveGame(1)) is Refusal.PLAYED_AT_ANOTHER_BASKET
    second.score(9)
    lawn.run()
    lead.tap(commands.RemoveGame(1))
    lawn.run()
    assert board(second) == [] and second.state.history is None


def test_a_removed_name_leaves_every_disk_though_it_played_where_the_lead_could_not_see(tmp_path):
    lawn = Lawn(folder=tmp_path)
    lead, second = lawn.lead, lawn.join()
    lead.tap(AddGuests(("Zebedee", "Flo")))
    lead.tap(FormTeam(tuple(lead.state.party.guests)))
    lawn.run(2)
    lawn.network.cut_off.add(second.address)
    second.play(Zebedee=20), second.play(**{"Zebedee & Flo": 9})
    lead.tap(commands.RemoveName("Zebedee"))
    assert words_left(tmp_path, "Zebedee")
    lawn.network.cut_off.clear()
    lawn.run(25)
    assert words_left(tmp_path, "Zebedee") == []
    assert [game["players"][0]["name"] for game in lead.export().values()] == ["Player 1", "Team 1"]


def test_the_logo_reaches_a_basket(tmp_path):
    lawn = Lawn(folder=tmp_path)
    (tmp_path / "0/pictures").mkdir()
    (tmp_path / "0/pictures/abc.png").write_bytes(b"\x89PNG")
    lawn.lead.tap(SetPicture("abc.png"))
    lawn.join(), lawn.run(2)
    assert (tmp_path / "1/pictures/abc.png").read_bytes() == b"\x89PNG"


def test_erasing_reaches_every_basket_and_names_those_that_it_has_not(lawn):
    lead, second, third = lawn.kiosks
    second.play(Ana=20)
    lawn.run()
    lawn.network.cut_off.add(third.address)
    lead.start_next(), lead.erase("Fair")
    lawn.run(25)
    assert second.store.archive.game_counts() == {"Event 2": 0, "Yardzee": 0}
    assert [basket.name for basket in lead.cluster.status().not_erased_at] == ["Basket 3"]
    lead.restart(), lawn.network.cut_off.clear(), lawn.run(25)
    assert not third.store.archive.has_games and lead.cluster.status().not_erased_at == ()


def test_a_game_that_ends_after_the_lead_has_moved_on_still_reaches_its_own_event(lawn):
    lead, second, _ = lawn.kiosks
    lawn.network.cut_off.add(second.address)
    second.play(Ana=20)
    lead.start_next(), second.restart(), lawn.network.cut_off.clear(), lawn.run()
    assert lead.store.archive.game_counts() == {"Fair": 1, "Event 2": 0} and second.state.event == "Event 2"


def test_a_kiosk_that_leaves_has_its_own_event_again_though_the_party_had_the_same_name(lawn):
    own = lawn.new_kiosk("Fair")
    own.play(Quilla=13)
    lawn.join(own).play(Ana=20)
    lawn.run()
    assert board(lawn.lead) == board(own) == [("Ana", 20, 1)]
    own.cluster.handle(LeaveParty()), lawn.run(), own.restart()
    assert (own.state.event, board(own)) == ("Fair", [("Quilla", 13, 1)])
    assert own.id not in lawn.lead.state.party.baskets


def test_a_removed_basket_is_told_and_is_heard_no_more(lawn):
    lead, second, _ = lawn.kiosks
    lead.cluster.handle(RemoveBasket(second.id))
    second.play(Ana=20), lawn.run()
    assert second.cluster.status().member.admission is Admission.REFUSED
    assert board(lead) == [] and lead.cluster.status().lead.applicants == ()


def test_the_ninth_basket_and_another_version_are_not_let_in(lawn):
    lead = lawn.lead
    misfit = JoinRequest("a" * 16, "b" * 32, "0.1.0-1")
    assert lead.cluster.answer(misfit).admission is Admission.MISFIT
    assert refusal_of(lead.cluster.handle, AdmitBasket(misfit.basket)) is Refusal.NO_SUCH_BASKET
    for digit in "123456":
        request = JoinRequest(digit * 16, digit * 32, own_version())
        assert lead.cluster.answer(request).admission is Admission.WAITING
        if digit != "6":
            lead.cluster.handle(AdmitBasket(request.basket))
    assert refusal_of(lead.cluster.handle, AdmitBasket("6" * 16)) is Refusal.TOO_MANY_BASKETS
    assert lead.cluster.answer(replace(request, basket="1" * 16)).port == 0  # with another's password
    assert lead.cluster.answer(replace(request, basket="x\nuser y")).admission is Admission.REFUSED


def test_a_basket_cannot_write_anothers_game_and_sending_twice_does_no_harm(lawn):
    lead, second, third = lawn.kiosks
    second.play(Ana=20), third.play(Ben=30), lawn.run()
    theirs, own = game_to_send(second.store.game), game_to_send(third.store.game)
    forged = replace(own, id=theirs.id, version=99)
    for game in (forged, replace(forged, basket=second.id), own, own):
        third.transport.send(messages.GameOffered(game))
    lawn.run()
    assert board(lead) == [("Ben", 30, 1), ("Ana", 20, 1)] and len(lead.bad_messages) == 2


def test_a_new_lead_gets_the_lost_leads_games_from_whoever_had_them(lawn):
    lead, second, third = lawn.kiosks
    assert refusal_of(second.cluster.handle, TakeTheLead()) is Refusal.LEAD_IS_THERE
    lawn.network.cut_off.add(second.address)
    lead.play(Ana=20), lawn.run(), lead.kill(), lawn.network.cut_off.clear()
    second.cluster.handle(TakeTheLead())
    lawn.lead = second
    assert board(second) == [] and second.cluster.status().lead.yet_to_join == {third.id}
    lawn.join(third), lawn.run()
    assert board(second) == [("Ana", 20, 1)]
    assert [basket.name for basket in third.state.party.baskets.values()] == ["Basket 2", "Basket 3"]


@pytest.mark.parametrize("typed", ["", "a b", "1.2.3.4:0", "1.2.3.4:99999", "https://x", "..", "x:80:80"])
def test_a_bad_address_is_refused(typed):
    kiosk = Lawn().new_kiosk()
    assert refusal_of(kiosk.cluster.handle, JoinParty(typed)) is Refusal.BAD_ADDRESS
    assert kiosk.cluster.status().member is None
