"""The guest list, teams, short games and the leaderboard, through the whole kiosk."""

import shutil
from collections import Counter
from dataclasses import replace

import pytest

from kiosk.game import moves
from kiosk.game.actions import Format, Level, Stage
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import Box
from kiosk.game.yardzee.card import Card
from kiosk.party.actions import Plan
from kiosk.party.results import Order, leaderboard
from kiosk.refusals import RuleError
from kiosk.session import commands, computer_player, party_handlers
from kiosk.session import party_commands as asked
from kiosk.voice.announcements import call_for
from kiosk.voice.tournament_announcements import news_of


def exported(host, yardzee):
    games = yardzee.json("export", "--data", host.folder.path, "--format", "json")
    return [[player["shown_as"] for player in game["players"]] for game in games]


def test_a_short_game_has_no_upper_bonus():
    boxes = {Box.FOURS: 20, Box.FIVES: 25, Box.SIXES: 30}
    assert (Card(64, boxes).total, Card(64, boxes, turns=3).total) == (110, 75)


def test_old_results_follow_a_mended_or_merged_name_and_undo_parts_them(host, yardzee):
    host.add("Ana", "Jhon", "John", "Ben")
    host.game(Ana=11, Jhon=21)
    host.game(Ana=12, John=9)
    host.tap(asked.MergeGuests(host.id("Jhon"), host.id("John")), asked.RenameGuest(host.id("Ana"), "Ána"))
    assert host.open().board() == [("John", 21, 1, 2), ("Ána", 12, 1, 2)]
    assert exported(host, yardzee) == [["Ána", "John"]] * 2
    with pytest.raises(RuleError, match="played each other in game 1"):
        host.tap(asked.MergeGuests(host.id("Ána"), host.id("John")))
    host.tap(asked.UndoParty(), asked.UndoParty())
    assert host.open().board() == [("Jhon", 21, 1, 1), ("Ana", 12, 1, 2), ("John", 9, 0, 1)]


def test_a_name_is_mended_in_the_game_in_play_and_through_its_undo(host):
    host.add("Ana", "Bne")
    host.start("Ana", "Bne", turns=3)
    host.score(11)
    host.tap(asked.RenameGuest(host.id("Bne"), "Ben"), commands.Undo())
    assert list(host.state.game.names.values()) == ["Ana", "Ben"] and host.state.history.can_redo


def test_released_games_make_guests_whose_names_can_be_mended(host, samples, yardzee):
    host.close()
    for file in host.folder.path.glob("games*"):
        file.unlink()
    shutil.copy(samples / "v1/games.sqlite", host.folder.path)
    before = exported(host, yardzee)
    best = host.open().board(13)[1]
    assert best[0] in host.names
    host.tap(asked.RenameGuest(host.id(best[0]), "Mended"))
    assert host.open().board(13)[1] == ("Mended", *best[1:])
    after = exported(host, yardzee)
    assert (
        after != before and [[best[0] if name == "Mended" else name for name in g] for g in after] == before
    )


def test_namesakes_are_two_guests_and_a_file_read_again_adds_nobody(host):
    from_file = asked.AddGuests(("Sam", "Sam", "Jhon"), only_new=True)
    host.tap(from_file)
    host.tap(asked.RenameGuest(host.id("Jhon"), "John"), from_file)
    assert host.names == ["Sam", "Sam (2)", "John"]
    host.start("Sam (2)", "Sam")
    assert sorted(host.state.game.names.values()) == ["Sam", "Sam (2)"]
    host.score(21, 11)
    assert host.board() == [("Sam (2)", 21, 1, 1), ("Sam", 11, 0, 1)]


def test_the_list_holds_200(host):
    host.add(*(f"Guest {n}" for n in range(199)))
    with pytest.raises(RuleError, match="holds 200 names, and has 199"):
        host.add("One", "Two")
    assert len(host.names) == 199


def test_a_removed_name_leaves_the_list_and_every_game_that_it_played_under_any_id(host, yardzee):
    host.add("Ana", "Rude", "Ruder")
    host.game(Ana=11, Rude=21)
    host.game(Ana=11, Ruder=21)
    host.tap(asked.MergeGuests(host.id("Ruder"), host.id("Rude")), commands.RemoveName("Rude"))
    assert host.open().names == ["Ana"] and exported(host, yardzee) == [["Ana", "Player 2"]] * 2


def test_alone_is_no_win_lengths_stay_apart_and_a_last_round_sets_no_best(host):
    host.add("Ana", "Ben")
    host.game(Ana=29)
    host.start("Ana", "Ben", turns=3)
    host.score(9, 8, 9, 8, 9, 8)
    host.start("Ana", "Ben", turns=3)
    host.score(11)
    host.tap(commands.LastRound())
    host.score(29)
    assert host.state.game.winners == [1]
    assert host.board(1) == [("Ana", 29, 0, 1)] and host.board(3) == [("Ana", 27, 1, 2), ("Ben", 24, 1, 2)]
    host.tap(commands.Undo(), commands.Undo(), commands.Undo())
    assert host.state.game.turns_left == 5 and host.board(3)[1] == ("Ben", 24, 0, 1)


def test_the_leaderboard_sorts_three_ways(host):
    host.add("Best", "Wins", "Mean")
    host.game(Best=29, Mean=28)
    for _ in range(2):
        host.game(Best=6, Wins=7)
    assert [leaderboard(host.party.games, Format(1), order)[0].name for order in Order] == [
        "Best",
        "Wins",
        "Mean",
    ]


def test_a_latecomer_takes_any_seat_and_a_new_order_costs_nobody_a_turn(host):
    host.add("Ana", "Ben", "Cy", "Di")
    host.start("Ana", "Ben", "Cy", turns=3)
    host.score(11)
    host.tap(commands.Join(host.player("Di"), 2), commands.Reseat(0, 1))
    with pytest.raises(RuleError, match="Di is"):
        host.tap(commands.Join(host.player("Di")))
    host.open().score(*[11] * 11)
    game = host.state.game
    assert [game.names[turn.player] for turn in game.played[:6]] == ["Ana", "Ben", "Ana", "Di", "Cy", "Ben"]
    assert game.finished and set(Counter(turn.player for turn in game.played).values()) == {3}


def test_a_team_takes_turns_in_rotation_and_is_called_by_name(host):
    host.add("Ana", "Ben", "Cy")
    host.tap(asked.FormTeam((host.id("Ben"), host.id("Ana")), "Owls"))
    assert [guest.shown for guest in host.party.entrants] == ["Cy", "Owls"]
    host.start("Owls", turns=3)
    throwers = []
    for _ in range(3):
        throwers.append(call_for(None, [commands.Undo()], host.state.game).lines[0])
        host.score(11)
    assert throwers == [f"{name}, your turn, for Owls." for name in ("Ben", "Ana", "Ben")]
    host.tap(asked.SplitTeam(host.id("Owls")))
    assert host.names == ["Ana", "Ben", "Cy"] and host.board(3) == [("Owls", 33, 0, 1)]


def test_a_phones_name_only_waits_and_the_hosts_undo_passes_over_it(host):
    host.add("Ana")
    host.tap(asked.SignUp("phone-one", "李明"), asked.UndoParty())
    assert (host.open().names, host.party.waiting) == ([], {"phone-one": "李明"})
    host.tap(asked.Admit(("phone-one",)))
    assert (host.names, host.party.waiting) == (["李明"], {})
    with pytest.raises(RuleError, match="signed up already"):
        host.tap(asked.SignUp("phone-one", "Someone else"))


def test_an_old_heat_is_amended_and_the_final_follows(host, yardzee):
    host.add("Ana", "Ben", "Cy", "Di")
    host.tap(asked.BeginTournament(Plan(30, 2, 1, 2, 1)), commands.StartNext())
    assert list(news_of(host.state).values()) == [
        "A call for heat 2: Cy and Di. It starts in about 3 minutes."
    ]
    host.score(21, 11)
    host.tap(commands.StartNext())
    with pytest.raises(RuleError, match="Already played a heat: Ana"):
        host.tap(commands.Join(host.player("Ana")))
    host.score(16, 9)
    assert list(news_of(host.state).values()) == ["Up next, in the final: Cy and Ana."]
    host.tap(commands.AmendOld(1, commands.Amend(1, Box.CHANCE, Box.YARDZEE, (2,) * 5)))
    assert list(news_of(host.open().state).values()) == ["Up next, in the final: Ana and Ben."]
    host.tap(commands.AmendOld(1, None), commands.StartNext())
    host.score(9, 9)
    assert host.state.moments == () and host.state.draw.next.stage is Stage.PLAY_OFF
    host.tap(commands.StartNext())
    host.score(12, 11)
    assert host.state.draw.champion.name == "Cy" and host.state.moments[0].is_title
    games = yardzee.json("export", "--data", host.folder.path, "--format", "json")
    assert [(game["stage"], game["turns"]) for game in games] == [
        ("heat", 1),
        ("heat", 1),
        ("final", 1),
        ("play-off", 1),
    ]
    host.tap(asked.EndTournament())
    host.add("Late")
    assert host.state.live_draw is None and host.state.draw.champion.name == "Cy"


def test_in_a_drop_in_only_games_of_its_length_count(host):
    host.add("Ana", "Ben")
    host.tap(asked.BeginTournament(Plan(30, 0, 1, 2, 3)))
    host.game(Ana=11)
    host.start("Ben", turns=3)
    host.score(29, 29, 29)
    with pytest.raises(RuleError, match="needs two guests"):
        host.tap(asked.CloseDropIn())
    host.game(Ben=9)
    host.tap(asked.CloseDropIn())
    assert [guest.name for guest in host.state.draw.next.players] == ["Ben", "Ana"]


@pytest.mark.parametrize("level", Level)
def test_the_computer_plays_for_itself_and_is_never_on_the_board(host, level, until):
    def let_it_play():
        until(lambda: (host.app.tick(), not host.state.game.is_computers_turn)[1])

    host.add("Ana")
    host.start("Ana", party_handlers.computer(level), turns=3)
    host.score(11)
    with pytest.raises(RuleError, match="Wait for the robot"):
        host.tap(commands.EnterRoll((1, 1, 1, 1, 2)))
    let_it_play()
    first = host.state.game.played[1]
    host.tap(commands.Undo())
    assert host.state.game.played == () and host.state.game.turn.roll.dice == (2, 2, 2, 2, 3)
    host.open().tap(commands.Score(Box.CHANCE))
    let_it_play()
    assert host.state.game.played[1].rolls[0] == first.rolls[0], "Undo does not roll its dice again"
    for _ in range(2):
        host.score(11)
        let_it_play()
    assert host.state.game.finished and host.names == ["Ana"] and host.board(3) == [("Ana", 33, 0, 1)]


def test_the_computers_dice_are_fair():
    game = History.from_actions([moves.start(["Ana", party_handlers.computer(Level.EASY)], starter=1)]).game
    seats = ((game.players[0], replace(game.players[1], guest=f"computer:{n}")) for n in range(6000))
    hands = [computer_player.next_dice(replace(game, players=players)) for players in seats]
    for slot in range(5):
        counts = Counter(hand[slot] for hand in hands)
        assert sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7)) < 20.5  # chi-squared at 0.1%
    assert sum(len(set(hand)) == 5 for hand in hands) / 6000 == pytest.approx(720 / 7776, abs=0.012)


def finalists(host):
    return sorted(guest.name for guest in host.state.draw.next.players)


@pytest.mark.parametrize("how", ["joins", "is merged"])
def test_someone_who_was_marked_as_gone_and_then_plays_is_here(host, how):
    host.add("Ana", "Ben", "Cy", "Di", "Anna")
    host.tap(asked.BeginTournament(Plan(30, 1, 1, 2, 1)), asked.GoHome(host.id("Ana")), commands.StartNext())
    if how == "joins":
        host.tap(commands.Join(host.player("Ana")))
    host.score(21, 9, 8, *[7] * (how == "joins"), 29)
    if how == "is merged":
        host.tap(asked.MergeGuests(host.id("Anna"), host.id("Ana")))
    assert finalists(host.open()) == ["Ana", "Ben"]
    host.tap(asked.GoHome(host.id("Ana")))
    assert finalists(host) == ["Ben", "Cy"]


def test_a_members_own_go_is_no_heat_and_a_teams_rotation_goes_on_from_game_to_game(host):
    host.add("Ana", "Ben", "Cy")
    host.tap(
        asked.FormTeam((host.id("Ana"), host.id("Ben")), "Owls"), asked.BeginTournament(Plan(30, 0, 1, 2, 1))
    )
    host.game(Ana=29)
    host.game(Owls=11)
    assert [game.stage for game in host.party.games] == [None, Stage.HEAT]
    host.start("Owls")
    assert host.open().state.game.thrower(0) == "Ben"


def test_undo_never_costs_a_result(host):
    host.add("Ana", "Ben", "Cy")
    host.tap(asked.FormTeam((host.id("Ana"), host.id("Ben")), "Owls"))
    host.game(Owls=11)
    with pytest.raises(RuleError, match="results for Owls"):
        host.tap(asked.UndoParty())
    host.tap(
        asked.BeginTournament(Plan(30, 1, 1, 2, 1)), asked.SplitTeam(host.id("Owls")), commands.StartNext()
    )
    host.score(21, 11, 9)
    with pytest.raises(RuleError, match="Already played a heat: Ana"):
        host.tap(asked.UndoParty())


def test_removing_the_champions_name_crowns_nobody_else(host):
    host.add("Ana", "Rude")
    host.tap(asked.BeginTournament(Plan(30, 1, 1, 2, 1)))
    for _ in range(2):
        host.tap(commands.StartNext())
        host.score(9, 21)
    host.tap(commands.RemoveName("Rude"))
    assert host.state.draw.champion.name not in ("Ana", "Rude")


def test_a_name_is_removed_from_one_event_only(host):
    for event in ("Fair", "Picnic"):
        host.app.event_manager.reopen(event)
        host.tap(commands.Start(("Ana",), length=1))
        host.score(11)
    host.tap(commands.RemoveName("Ana"))
    assert host.names == []
    host.app.event_manager.reopen("Fair")
    assert host.names == ["Ana"]
