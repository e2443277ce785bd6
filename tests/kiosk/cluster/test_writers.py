"""Each record has one writer, through amendments, removed names and changes of lead."""

import pytest

from kiosk.cluster.commands import LeaveParty, SwitchMoreBaskets, TakeTheLead
from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests
from tests.support.baskets.kiosks import Lawn
from tests.support.scripted_party import words_left


def amendment(*dice):
    return commands.Amend(0, Box.CHANCE, Box.CHANCE, dice)


def refusal_of(kiosk, command):
    with pytest.raises(RuleError) as raised:
        kiosk.tap(command)
    return raised.value.code


def players(kiosk):
    return [game["players"][0]["name"] for game in kiosk.export().values()]


def carry_on_from(lawn, kiosk):
    lawn.lead.kill(), lawn.network.cut_off.clear(), lawn.run()
    kiosk.cluster.handle(TakeTheLead())
    lawn.lead = kiosk


@pytest.mark.parametrize("has_looked", [False, True], ids=["untouched", "reopened meanwhile"])
def test_joining_a_kiosk_that_has_an_old_copy_of_an_event_leaves_that_event_alone(lawn, has_looked):
    first, second, _ = lawn.kiosks
    second.cluster.handle(LeaveParty()), lawn.run(2)
    if has_looked:
        second.reopen("Fair"), lawn.run(1), second.start_next()
    first.tap(AddGuests(("Gus",)), commands.RemoveName("Ana")), first.play(Gus=9)
    first.cluster.handle(SwitchMoreBaskets(False)), lawn.run(1), first.start_next()
    before = first.store.archive.party("Fair")
    second.cluster.handle(SwitchMoreBaskets(True))
    lawn.lead = second
    lawn.join(first), lawn.run()
    assert first.store.archive.party("Fair") == before and not second.store.archive.has_games


def test_a_name_stays_removed_though_the_host_leads_from_an_old_copy_of_the_event(lawn):
    first, second, _ = lawn.kiosks
    second.cluster.handle(LeaveParty()), lawn.run(2)
    first.tap(commands.RemoveName("Ana")), first.play(Gus=9), first.cluster.handle(SwitchMoreBaskets(False))
    second.reopen("Fair"), lawn.run(1), second.cluster.handle(SwitchMoreBaskets(True))
    lawn.lead = second
    lawn.join(first), lawn.run()
    assert not any(kiosk.state.party.called("Ana") for kiosk in (first, second))
    assert players(first) == players(second) == ["Gus"]


def test_an_old_game_is_amended_and_removed_only_through_the_lead(lawn):
    lead, second, _ = lawn.kiosks
    second.play(Ana=20), second.tap(commands.PutAway()), lawn.run(2)
    lawn.network.cut_off.add(second.address), lawn.run()
    for command in (commands.AmendOld(1, amendment(6, 6, 6, 6, 5)), commands.RemoveGame(1)):
        assert refusal_of(second, command) is Refusal.LEAD_OUT_OF_REACH
    lawn.network.cut_off.clear(), lawn.run()
    second.tap(commands.AmendOld(1, amendment(6, 6, 6, 6, 5))), lawn.run(2)
    assert [kiosk.state.party.games[0].parts[0].total for kiosk in (lead, second)] == [29, 29]
    assert second.store.take_notices() == []


def test_a_basket_says_when_the_hosts_fix_has_replaced_its_own(lawn):
    lead, second, _ = lawn.kiosks
    second.play(Ana=20), lawn.run(2), lawn.network.cut_off.add(second.address)
    second.tap(amendment(1, 1, 1, 1, 2)), lead.tap(commands.AmendOld(1, amendment(6, 6, 6, 6, 5)))
    lawn.run(2), lawn.network.cut_off.clear(), lawn.run()
    assert [notice.games for notice in second.store.take_notices()] == [(1,)]


def test_a_game_that_another_basket_has_put_by_stays_that_baskets(lawn):
    lead, second, _ = lawn.kiosks
    second.tap(commands.Start(("Gus", "Hal"), length=1)), second.score(9), second.tap(commands.PutBy())
    lawn.run(2)
    for command in (commands.AmendOld(1, amendment(6, 6, 6, 6, 5)), commands.RemoveGame(1)):
        assert refusal_of(lead, command) is Refusal.PLAYED_AT_ANOTHER_BASKET
    second.tap(commands.RemoveGame(1)), lawn.run(2)
    assert lead.state.party.games == ()


def test_a_new_lead_erases_an_event_from_before_it_led_at_every_basket(lawn):
    _, second, third = lawn.kiosks
    third.play(Ana=20), lawn.run(2), lawn.lead.start_next(), lawn.run()
    carry_on_from(lawn, second), second.erase("Fair")
    assert [basket.name for basket in second.cluster.status().not_erased_at] == ["Basket 1", "Basket 3"]
    lawn.join(third), lawn.run(25)
    assert not third.store.archive.has_games


def test_a_removed_name_is_free_for_whoever_types_it_later(lawn):
    lead, second, third = lawn.kiosks
    lead.play(Sam=9), lawn.run(2), lawn.network.cut_off.add(third.address)
    lead.tap(commands.RemoveName("Sam")), lawn.run(2)
    second.play(Sam=20), lawn.run(2), third.play(Sam=11), lawn.network.cut_off.clear(), lawn.run()
    lead.tap(commands.RemoveName("Flo")), lawn.run(2)
    assert players(lead) == ["Player 1", "Sam", "Player 1"]
    assert lead.export() == second.export() == third.export()


def test_a_name_stays_removed_though_the_new_lead_had_not_heard(tmp_path):
    lawn = Lawn(folder=tmp_path)
    lead, second, third = lawn.lead, lawn.join(), lawn.join()
    lead.tap(AddGuests(("Zebedee", "Flo"))), lawn.run(2), second.play(Zebedee=20), lawn.run(2)
    lawn.network.cut_off.add(second.address)
    lead.tap(commands.RemoveName("Zebedee")), lawn.run(2)
    carry_on_from(lawn, second), lawn.join(third), lawn.run(25)
    assert words_left(tmp_path, "Zebedee") == [] and players(second) == players(third) == ["Player 1"]
    assert second.state.game.players[0].name == "Player 1"


def test_a_lost_leads_last_games_arrive_after_the_party_has_moved_on(lawn):
    first, second, third = lawn.kiosks
    lawn.network.cut_off.add(second.address)
    third.play(Ben=9), lawn.run(2), lawn.network.cut_off.add(third.address), first.play(Ana=20)
    carry_on_from(lawn, second), second.start_next()
    first.restart(), first.cluster.handle(SwitchMoreBaskets(False)), lawn.run(1)
    lawn.join(first), lawn.join(third), lawn.run()
    assert second.store.archive.game_counts()["Fair"] == 2 and second.bad_messages == []
