"""A token is good only for the game and the players that it was given for."""

import pytest

from kiosk.game.actions import Stage
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, CheckIn, GoHome, MoveToHeat
from tests.support.baskets.kiosks import Lawn
from tests.support.scripted_party import InOrder


def play_next(kiosk, *sums):
    kiosk.tap(commands.StartNext())
    kiosk.score(*sums)


def names(fixture):
    return [guest.name for guest in fixture.players]


def id_of(kiosk, name):
    return kiosk.state.party.called(name).id


@pytest.fixture
def stale_final(heats):
    """Cy and Ed's final is at the second basket, which is cut off."""
    for kiosk, sums in zip(heats.kiosks, [(10, 11), (20, 13), (21, 15)], strict=True):
        play_next(kiosk, *sums)
    heats.lead.tap(commands.Start(("Passer",), length=1)), heats.run(3)
    assert names(heats.kiosks[1].state.next_here) == ["Cy", "Ed"]
    heats.network.cut_off.add(heats.kiosks[1].address)
    return heats


def test_a_final_does_not_count_once_others_have_qualified(stale_final):
    lawn, (lead, second, third) = stale_final, stale_final.kiosks
    lawn.run()
    lead.tap(commands.RemoveGame(lead.store.archive.game_by_id(third.store.game.id).number)), lawn.run(3)
    lead.score(5), lawn.run(1)
    play_next(next(kiosk for kiosk in (lead, third) if kiosk.state.next_here), 6, 25), lawn.run(3)
    play_next(second, 7, 30), lawn.network.cut_off.clear(), lawn.run()
    assert [kiosk.champion for kiosk in lawn.kiosks] == [None] * 3
    assert names(lead.state.next_here) == ["Cy", "Flo"] and second.state.game.stage is None


def test_a_final_that_arrives_just_after_the_hosts_change_does_not_count(stale_final):
    lawn, (lead, second, third) = stale_final, stale_final.kiosks
    lawn.network.cut_off.clear()
    play_next(second, 7, 30), second.poll(lawn.now_s + 0.2)
    lead.tap(commands.RemoveGame(lead.store.archive.game_by_id(third.store.game.id).number)), lawn.run(3)
    assert lead.champion is None


def test_a_late_guests_heat_does_not_inherit_the_finals_token(stale_final):
    lawn, (lead, second, third) = stale_final, stale_final.kiosks
    lawn.run(), lead.tap(AddGuests(("Gus",))), lawn.run(2)
    assert (third.state.next_here.stage, names(third.state.next_here)) == (Stage.HEAT, ["Gus"])
    assert lead.state.party.is_void(second.state.next_here.token)


@pytest.mark.parametrize("way", ["moved", "home and back"])
def test_nobody_has_two_heats_by_leaving_one_at_a_basket_that_is_cut_off(heats, way):
    lead, second, third = heats.kiosks
    heats.network.cut_off.add(second.address)
    cy = id_of(lead, "Cy")
    lead.tap(*([MoveToHeat(cy, 3)] if way == "moved" else [GoHome(cy), CheckIn(cy)])), heats.run(2)
    play_next(second, 30, 29), play_next(third, 10, 11, 12), heats.network.cut_off.clear(), heats.run()
    assert [part.name for heat in lead.state.draw.heats for part in heat.ranked] == ["Ed", "Flo", "Cy"]


def test_nor_does_a_latecomer_who_was_put_in_that_heat_after_it_was_given(heats):
    lead, _, third = heats.kiosks
    lead.tap(AddGuests(("Gus",))), heats.run(2), heats.network.cut_off.add(third.address)
    lead.tap(MoveToHeat(id_of(lead, "Gus"), 1)), heats.run(1)
    assert lead.state.party.is_void(third.state.next_here.token)


def test_a_heat_that_is_played_out_of_reach_counts_though_guests_come_and_go(heats):
    lead, _, third = heats.kiosks
    heats.network.cut_off.add(third.address)
    lead.tap(AddGuests(("Gus",)), GoHome(id_of(lead, "Ed"))), heats.run()
    play_next(third, 10, 11), heats.network.cut_off.clear(), heats.run()
    assert [each.part.name for each in lead.state.draw.table] == ["Flo", "Ed"]


def test_a_heat_from_which_a_guest_is_moved_stays_at_its_basket_with_its_number(heats):
    lead, second, _ = heats.kiosks
    play_next(lead, 5, 6), lead.tap(MoveToHeat(id_of(lead, "Cy"), 3)), heats.run(2)
    assert (second.state.next_here.number, names(second.state.next_here)) == (2, ["Di"])


def test_a_token_keeps_no_removed_name():
    lawn = Lawn(lot=InOrder())
    lead = lawn.lead
    lawn.join(), lead.play(Zebedee=9, Ana=8, Ben=7, Cy=6)
    lead.tap(BeginTournament(Plan(60, 2, 1, 2, 1))), lawn.run(2), lead.tap(commands.RemoveName("Zebedee"))
    assert "zebedee" not in str(lead.store.open_event.actions()).lower()
