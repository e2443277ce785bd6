"""The rules of a tournament, one at a time. Unless a test says otherwise, the lot keeps the list's order."""

import random

import pytest

from kiosk.admin.commands import HostTap
from kiosk.game.actions import Stage
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.party.rarity import chance_of_at_least
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked


@pytest.fixture
def four(host):
    """In two heats of one turn, for a final of two."""
    host.add("Ana", "Ben", "Cy", "Di")
    host.begin(Plan(30, 2, 1, 2, 1))
    return host


def amend(host, game, player, dice):
    host.tap(commands.AmendOld(game, commands.Amend(player, Box.CHANCE, Box.CHANCE, dice)))


def turn(host, box, *rolls):
    host.tap(*map(commands.EnterRoll, rolls), commands.Score(box))


def test_heats_and_teams_are_drawn_by_lot(host):
    host.lot = random.Random(1)
    host.open().add(*(f"{family} {number}" for family in "ABCD" for number in range(6)))
    host.begin(Plan(60, 4, 1, 4, 1))
    heats = host.coming()
    assert all(len({name[0] for name in heats[f"Heat {number}"]}) > 1 for number in range(1, 5))
    assert host.open().coming() == heats
    host.tap(asked.UndoParty(), asked.TeamUp(6))
    assert all(
        len({each.name[0] for each in host.party.members_of(team)}) > 1 for team in host.party.entrants
    )


def test_a_no_show_a_latecomer_and_a_move_shift_nobody_else(host):
    host.add(*"ABCDEFGHI")
    host.begin(Plan(60, 3, 1, 2, 1))
    host.tap(asked.GoHome(host.id("A")), asked.MoveToHeat(host.id("D"), 1))
    host.add("Late")
    assert host.coming() == {"Heat 1": [*"BCD"], "Heat 2": [*"EF"], "Heat 3": [*"GHI", "Late"], "Final": []}
    host.tap(asked.PlayHeatNext(3))
    assert list(host.coming().values())[:3] == [[*"GHI", "Late"], [*"BCD"], [*"EF"]]


def test_only_those_who_have_checked_in_are_drawn_and_the_rest_join_the_last_heat(host):
    host.add(*"ABCDE")
    host.tap(asked.StartCheckIn(), *(asked.CheckIn(host.id(name)) for name in "ABDE"))
    host.begin(Plan(60, 2, 1, 2, 1))
    host.tap(asked.CheckIn(host.id("C")))
    assert host.open().coming() == {"Heat 1": [*"AB"], "Heat 2": [*"DEC"], "Final": []}


def test_guests_go_on_to_the_next_event_if_the_host_wishes(host):
    host.add("Ana", "Ben")
    host.game(Ana=11)
    host.app.send(HostTap.START_NEXT_EVENT_WITH_GUESTS)
    assert (host.open().names, host.party.games) == (["Ana", "Ben"], ())
    host.app.send(HostTap.START_NEXT_EVENT)
    assert host.names == []


def test_a_tie_goes_to_more_pips_then_to_fewer_rolls(four):
    low, high = (1, 2, 3, 4, 5), (2, 3, 4, 5, 6)
    four.tap(commands.StartNext())
    turn(four, Box.LARGE_STRAIGHT, low)
    turn(four, Box.LARGE_STRAIGHT, low, low, high)
    four.tap(commands.StartNext())
    turn(four, Box.LARGE_STRAIGHT, low, low)
    turn(four, Box.LARGE_STRAIGHT, low, high)
    assert [result.part.name for result in four.open().state.draw.table] == ["Di", "Ben", "Ana", "Cy"]
    assert four.coming() == {"Final": ["Ben", "Di"]}


def test_what_count_back_cannot_part_is_played_off_until_an_amendment_parts_it(four):
    four.play_next(29, 21)
    four.play_next(21, 9)
    assert four.coming() == {"Play-off": ["Ben", "Cy"], "Final": []}
    four.play_next(11, 11)
    four.play_next(9, 12)
    assert four.coming() == {"Final": ["Cy", "Ana"]}
    amend(four, 1, 1, (5, 5, 5, 5, 2))
    assert four.coming() == {"Final": ["Ben", "Ana"]}


def test_an_old_play_off_does_not_decide_a_replayed_heat(four):
    for sums in ((29, 21), (21, 9), (9, 12)):
        four.play_next(*sums)
    four.tap(commands.PutAway(), commands.RemoveGame(2))
    four.play_next(21, 9)
    assert four.coming() == {"Play-off": ["Ben", "Cy"], "Final": []}


def test_after_shortening_a_latecomer_who_plays_alone_needs_a_rare_total(host):
    host.add("Ana", "Ben", "Cy")
    host.begin(Plan(20, 1, 3, 3, 3))
    host.play_next(29, 28, 25, 26, 25, 25, 26, 25, 25)
    host.add("Late")
    host.wait(0)
    host.wait(20 * 60)
    host.tap(asked.Shorten())
    host.play_next(5)
    assert [(result.part.total, result.turns) for result in host.state.draw.table][2:] == [(75, 3), (5, 1)]
    assert host.coming() == {"Final": ["Cy", "Ben", "Ana"]}
    host.tap(commands.Amend(0, Box.CHANCE, Box.YARDZEE, (2,) * 5))
    assert host.coming() == {"Final": ["Ben", "Ana", "Late"]}


def test_a_last_round_in_one_heat_changes_no_order_in_the_others(host):
    host.add(*"ABCDEF")
    host.begin(Plan(60, 3, 3, 3, 1))
    host.play_next(20, 19, 20, 19, 20, 19)
    host.play_next(8, 7, 8, 7, 7, 7)
    host.play_next(6)
    host.tap(commands.LastRound())
    host.score(5)
    order = [(result.part.name, result.part.total) for result in host.state.draw.table]
    assert [line for line in order if line[0] in "ABCD"] == [("A", 60), ("B", 57), ("C", 23), ("D", 21)]


def test_the_chances_of_each_total_add_up_to_the_mean_of_best_play():
    for turns, most, mean in ((1, 50, 28.4635), (13, 1575, 252.7190)):
        chances = [chance_of_at_least(total, turns) for total in range(1, most + 1)]
        assert sum(chances) == pytest.approx(mean, abs=0.005) and chances == sorted(chances, reverse=True)


@pytest.fixture
def played_off(four):
    """Ana has won the title from Cy in a play-off."""
    for sums in ((29, 9), (21, 8), (11, 11)):
        four.play_next(*sums)
    assert four.coming() == {"Play-off": ["Cy", "Ana"]}
    four.play_next(9, 12)
    return four


def test_removing_the_champions_name_does_not_crown_the_loser_of_the_play_off(played_off):
    played_off.tap(commands.RemoveName("Ana"))
    assert played_off.open().state.draw.champion.name == "A mystery guest"


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_final_that_is_amended_to_a_tie_is_played_off_or_keeps_its_champion(four, has_ended):
    for sums in ((29, 9), (21, 8), (11, 12)):
        four.play_next(*sums)
    four.tap(*[asked.EndTournament()] * has_ended, commands.PutAway())
    amend(four, 3, 0, (2, 2, 2, 2, 4))
    if not has_ended:
        four.play_next(9, 12)
    assert four.open().state.draw.champion.name == "Ana"


def test_in_a_drop_in_the_best_of_the_first_three_goes_stands(host):
    host.add("Ana", "Ben", "Cy")
    host.begin(Plan(60, 0, 1, 2, 3))
    for total in (9, 12, 11, 29):
        host.game(Ana=total)
    host.game(Ben=21)
    host.game(Cy=16)
    assert [game.stage for game in host.party.games[:4]] == [Stage.HEAT] * 3 + [None]
    assert [result.part.total for result in host.state.draw.table] == [21, 16, 12]
    host.tap(asked.CloseDropIn())
    assert host.coming() == {"Final": ["Cy", "Ben"]}


def test_a_go_that_is_left_after_a_bad_roll_is_used_up(host):
    host.add("Ana")
    host.begin(Plan(60, 0, 1, 2, 3))
    host.start("Ana")
    host.tap(commands.EnterRoll((1, 1, 2, 3, 5)))
    with pytest.raises(RuleError):
        host.tap(commands.Cancel())
    host.tap(commands.PutBy())
    assert host.state.draw.goes[host.id("Ana")] == 1


@pytest.mark.parametrize("way_out", [[commands.Skip()], [commands.Drop(0), commands.BringBack(0)]])
def test_a_turn_that_has_had_a_roll_goes_on_with_its_dice(four, way_out):
    four.tap(commands.StartNext(), *[commands.EnterRoll((1, 1, 2, 3, 5))] * 3, *way_out)
    four.open().score(11)
    now = four.state.game.turn
    assert (four.state.game.current, now.roll.dice, len(now.rolls)) == (0, (1, 1, 2, 3, 5), 3)


def test_a_go_is_used_up_only_for_those_who_threw_in_it_and_is_not_taken_up_after_the_close(host):
    host.add("Ana", "Ben", "Cy")
    host.begin(Plan(60, 0, 1, 2, 3))
    for moves in ((), (commands.EnterRoll((6,) * 5), commands.Undo())):
        host.start("Cy", "Ana")
        host.tap(*moves, commands.PutBy())
    assert +host.open().state.draw.goes == {host.id("Cy"): 1}
    host.game(Ana=9, Ben=11)
    (go,) = host.state.put_by
    host.tap(asked.CloseDropIn())
    with pytest.raises(RuleError):
        host.tap(commands.TakeUp(go.number))


def test_a_casual_game_brings_nobody_back_into_a_drop_ins_final(host):
    host.add("Ana", "Ben", "Cy")
    host.begin(Plan(60, 0, 1, 2, 3))
    host.game(Ana=29, Ben=21, Cy=9)
    host.tap(asked.GoHome(host.id("Ana")), asked.CloseDropIn())
    host.game(Ana=9)
    assert host.coming() == {"Final": ["Cy", "Ben"]}


@pytest.mark.parametrize("stop", [asked.PauseTournament(True), asked.EndTournament()])
def test_a_heat_that_was_put_by_waits_for_the_tournament_but_a_casual_game_does_not(four, stop):
    four.tap(commands.StartNext(), commands.EnterRoll((6,) * 5), commands.PutBy(), stop)
    with pytest.raises(RuleError):
        four.tap(commands.TakeUp(1))
    four.start("Ana")
    four.tap(commands.EnterRoll((6,) * 5))
    four.wait(300)
    assert not four.state.is_playing


def test_a_latecomer_who_signs_up_as_a_listed_guest_gets_a_heat(host):
    host.add("Ana", "Ben", "Di")
    host.tap(asked.GoHome(host.id("Di")))
    host.begin(Plan(60, 1, 1, 2, 1))
    host.tap(asked.SignUp("a-phone-id", "Di"), asked.MergeGuests("a-phone-id", host.id("Di")))
    assert host.coming()["Heat 1"] == ["Ana", "Ben", "Di"]


def test_play_again_changes_a_teams_thrower_and_leaves_a_removed_name_out(host):
    host.add("Ana", "Ben", "Cy", "Rude")
    host.tap(asked.FormTeam((host.id("Ana"), host.id("Ben")), "Owls"))
    host.start("Owls", "Cy", "Rude")
    host.score(9, 11, 12)
    host.tap(commands.RemoveName("Rude"), commands.Rematch())
    assert (list(host.state.game.names.values()), host.state.game.thrower(0)) == (["Owls", "Cy"], "Ben")


def test_undo_after_removing_a_name_takes_back_no_earlier_step(host):
    host.add(*(f"Guest {number}" for number in range(30)))
    host.game(**{"Guest 0": 11})
    host.tap(commands.RemoveName("Guest 0"))
    with pytest.raises(RuleError, match="cannot"):
        host.open().tap(asked.UndoParty())
    assert len(host.names) == 29


def test_the_hosts_undo_has_a_redo(host):
    host.add("Ana", "Ben")
    host.tap(asked.UndoParty())
    host.open().tap(asked.RedoParty())
    assert host.names == ["Ana", "Ben"]


def test_join_undo_merge_and_redo_give_nobody_two_cards(host):
    host.add("Ana", "Anna")
    host.start("Ana", turns=3)
    host.tap(commands.Join(host.player("Anna")), commands.Undo())
    host.tap(asked.MergeGuests(host.id("Anna"), host.id("Ana")))
    with pytest.raises(RuleError, match="Ana is"):
        host.tap(commands.Redo())


def test_a_name_that_is_signed_up_twice_is_let_in_once(host):
    host.tap(asked.SignUp("phone-one", "Sam"), asked.SignUp("phone-two", "sam"))
    host.tap(asked.Admit(tuple(host.party.waiting)))
    assert (host.names, host.party.waiting) == (["Sam"], {"phone-two": "sam"})
