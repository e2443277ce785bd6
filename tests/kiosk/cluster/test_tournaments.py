"""One tournament at several baskets."""

import pytest

from kiosk.admin.settings import Settings
from kiosk.cluster.commands import RemoveBasket, SwitchMoreBaskets
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.party.pace import Pace
from kiosk.party.planning import NoRoomError, plan_for
from kiosk.presentation.scoreboard_json import board_for
from kiosk.presentation.stakes import result_words, title_of
from kiosk.presentation.up_next import upcoming_games
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, MoveToHeat, TakeBack, UndoParty
from kiosk.voice.announcer import Announcer
from tests.support.baskets.simulation import simulate


def calls(kiosk):
    return [f"{game.fixture.title} {game.when}: {game.who}" for game in upcoming_games(kiosk.state)]


def play_next(kiosk, *sums):
    kiosk.tap(commands.StartNext())
    kiosk.score(*sums)


@pytest.mark.parametrize(("guests", "baskets", "heats"), [(12, 3, 3), (100, 8, 24), (5, 8, 2), (12, 1, 2)])
def test_the_plan_has_a_heat_for_each_basket_where_the_guests_allow(guests, baskets, heats):
    assert plan_for(guests, 90, Pace(), baskets=baskets).heats == heats


def test_more_baskets_fit_more_guests_into_the_time():
    with pytest.raises(NoRoomError):
        plan_for(200, 60, Pace())
    assert plan_for(200, 60, Pace(), baskets=8).heats % 8 == 0


def test_every_kiosk_says_where_and_when_and_a_heat_keeps_its_number(lawn):
    lead, second, third = lawn.kiosks
    said = []
    third.controller.subscribe(Announcer(lambda call: said.extend(call.lines)))
    lead.tap(AddGuests(("Gus", "Hal")), BeginTournament(Plan(60, 4, 1, 2, 1)))
    lawn.run(2)
    assert calls(lead) == calls(second) == [
        "Heat 1 now, at Basket 1: Ana and Ben",
        "Heat 2 now, at Basket 2: Cy and Di",
        "Heat 3 now, at Basket 3: Ed and Flo",
        "Heat 4 in about 3 min: Gus and Hal",
        "Final in about 6 min: The best 2",
    ]  # fmt: skip
    assert "Up next, in heat 2: Cy and Di. Please go to Basket 2." in said and len(said) == 3
    play_next(third, 10, 11)
    lawn.run(2)
    assert title_of(third.state, third.state.game_id, third.state.game) == "Heat 3"
    assert [call.partition(":")[0] for call in calls(lead)[::2]] == [
        "Heat 1 now, at Basket 1",
        "Heat 4 now, at Basket 3",
    ]


def test_nobody_joins_a_heat_who_is_called_to_another_basket(heats):
    second = heats.kiosks[1]
    second.tap(commands.StartNext())
    with pytest.raises(RuleError, match="Called to another basket: Ana"):
        second.tap(commands.Join(second.state.party.as_player(second.state.party.called("Ana"))))


def test_nobody_is_moved_from_a_heat_that_may_have_begun_out_of_reach(heats):
    lead, second, _ = heats.kiosks
    heats.network.cut_off.add(second.address)
    heats.run()
    with pytest.raises(RuleError, match="out of reach"):
        lead.tap(MoveToHeat(lead.state.party.called("Cy").id, 1))


def test_a_heat_waits_for_its_basket_until_the_host_gives_it_to_another(heats):
    lead, second, third = heats.kiosks
    token = second.state.next_here.token
    heats.network.cut_off.add(second.address)
    play_next(second, 30, 29), play_next(lead, 10, 11), play_next(third, 12, 13), heats.run(30)
    assert lead.state.next_here is None and third.state.next_here is None
    lead.tap(TakeBack(token)), heats.run(1)
    play_next(lead, 5, 6), heats.network.cut_off.clear(), heats.run()
    for kiosk in heats.kiosks:
        assert [each.part.total for each in kiosk.state.draw.table] == [13, 12, 11, 10, 6, 5]
        assert [game["stage"] for game in kiosk.export().values()].count("heat") == 3 and len(
            kiosk.export()
        ) == 4
    assert second.state.game.stage is None


def test_a_finished_heat_cannot_be_taken_back_and_undo_takes_back_no_call(heats):
    lead, second, _ = heats.kiosks
    token = second.state.next_here.token
    lead.tap(AddGuests(("Gus",)))
    play_next(second, 30, 29), heats.run()
    lead.tap(UndoParty())
    assert lead.state.party.called("Gus") is None and len(lead.state.draw.table) == 2
    with pytest.raises(RuleError, match="no longer be given"):
        lead.tap(TakeBack(token))


def test_removing_a_basket_or_switching_off_frees_its_heat(heats):
    lead, second, third = heats.kiosks
    second.tap(commands.StartNext()), heats.run()
    lead.cluster.handle(RemoveBasket(second.id))
    play_next(third, 10, 11), heats.run()
    assert [guest.name for guest in third.state.next_here.players] == ["Cy", "Di"]
    lead.cluster.handle(SwitchMoreBaskets(False)), heats.run(1)
    play_next(lead, 5, 6), play_next(lead, 7, 8), play_next(lead, 20, 9)
    assert lead.champion == "Ed"


@pytest.fixture
def final(heats):
    """It is given to the second basket, as the lead's has a casual game."""
    for kiosk, sums in zip(heats.kiosks, [(10, 11), (12, 13), (14, 15)], strict=True):
        play_next(kiosk, *sums)
    heats.lead.tap(commands.Start(("Passer",), length=1))
    heats.run()
    return heats


def test_the_others_show_the_final_and_cut_to_its_yardzee(final):
    _, second, third = final.kiosks
    second.tap(commands.StartNext(), commands.EnterRoll((4, 4, 4, 4, 4)))
    final.run(2)
    board = board_for(third.state, Settings())
    assert [(each["name"], each["has_the_final"]) for each in board["baskets"]] == [
        ("Basket 1", False),
        ("Basket 2", True),
    ]
    assert board["baskets"][1]["game"]["dice"] == [4] * 5 and third.state.history is None
    assert [(each["headline"], each["words"]) for each in board["moments"]] == [
        ("YARDZEE!", "Ed, at Basket 2")
    ]


def test_a_basket_crowns_nobody_until_the_lead_has_the_final(final):
    lead, second, third = final.kiosks
    final.network.cut_off.add(second.address)
    play_next(second, 20, 9), final.run()
    assert second.champion is None
    assert (
        result_words(second.state, second.state.game_id, second.state.game).words
        == "It counts once the lead kiosk has it."
    )
    final.network.cut_off.clear(), final.run()
    assert lead.champion == second.champion == third.champion == "Ed"
    assert [moment.is_title for moment in second.state.moments].count(True) == 1


def test_a_try_in_a_drop_in_counts_at_any_basket_that_is_within_reach(lawn):
    lead, second, third = lawn.kiosks
    lead.tap(BeginTournament(Plan(60, 0, 1, 2, 1))), lawn.run()
    lawn.network.cut_off.add(third.address), lawn.run()
    second.play(Ana=20), third.play(Ben=30), lawn.network.cut_off.clear(), lawn.run()
    assert [each.part.name for each in lead.state.draw.table] == ["Ana"] and len(lead.export()) == 2


def test_first_names_only_holds_for_the_other_baskets_too(lawn):
    lead, second, _ = lawn.kiosks
    second.tap(
        commands.Start(("Gus Featherstone",), length=1),
        commands.EnterRoll((2,) * 5),
        commands.Score(Box.YARDZEE),
    )
    second.tap(commands.Start(("Hal Featherstone",), length=1), commands.EnterRoll((2,) * 5))
    lawn.run(1)
    assert "Hal Featherstone" in str(board_for(lead.state, Settings())["baskets"])
    assert "Featherstone" not in str(board_for(lead.state, Settings(first_names=True)))


@pytest.mark.parametrize(
    "seeds", [range(1, 3), pytest.param(range(3, 30), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_a_party_on_a_bad_network_keeps_its_promises(seeds):
    for seed in seeds:
        simulate(seed)
