"""Farkle and Knockout on the kiosk's pages, with no window."""

from contextlib import closing
from statistics import mean

import pytest

from kiosk.game.actions import Format, Level, Player
from kiosk.game.feats import MomentKind
from kiosk.game.kinds import GUIDES
from kiosk.session import commands
from kiosk.session.computer_player import ComputerPlayer
from kiosk.session.party_handlers import computer
from kiosk.session.permissions import is_the_hosts
from kiosk.ui.common.page import Go, Open
from kiosk.ui.results.leaderboard import LeaderboardPage
from kiosk.voice.announcer import Announcer
from tests.support.by_touch import ByTouch
from tests.support.touch_kiosk import TouchKiosk


@pytest.fixture
def kiosk(tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.session.controller.DOUBLE_TAP_S", 0)
    with closing(TouchKiosk(tmp_path)) as kiosk:
        yield kiosk


def table_at(kiosk, kind, **options):
    return ByTouch(kind, controller=kiosk.app.controller, **options)


def held(kiosk):
    return [die.value for die in kiosk.view.dice if die.is_held]


def test_yardzee_is_the_default_and_each_game_says_how_long_it_takes(kiosk):
    kiosk.tap("new-game", "add")
    kiosk.type("Ana")
    kiosk.tap("done")
    assert kiosk.view.start.action[0].kind == "yardzee"
    kiosk.tap("game")
    assert [card.time for card in kiosk.view.games] == ["About 10 min", "About 9 min", "About 6 min"]
    kiosk.tap("game:knockout")
    assert kiosk.view.start.action is None and "needs 2 players" in kiosk.view.words
    kiosk.tap("game", "game:farkle", "dice:6", "turns:5000", "start")
    assert (kiosk.state.game.format, kiosk.state.game.hand_size) == (Format(5000, "farkle"), 6)


def test_farkle_shows_what_scores_what_is_at_stake_and_the_risk(kiosk):
    table = table_at(kiosk, "farkle")
    table.roll(15346)
    table.keep(1)
    table.roll(2225)
    scoring, at_stake, risk = kiosk.view.figures
    assert (scoring.dice, at_stake.value, risk.value) == ((2, 2, 2, 5), "350", "8%")
    kiosk.do(kiosk.view.dice[1].action)
    assert held(kiosk) == [2, 2, 2], "three alike score only together"
    assert [figure.value for figure in kiosk.view.figures[1:]] == ["300", "67%"]
    kiosk.do(kiosk.view.dice[2].action)
    assert held(kiosk) == [] and kiosk.view.end.label == "Bank 350"
    kiosk.tap("end")
    assert table.totals == [350, 0]


def test_a_tap_on_a_die_that_does_not_score_says_why(kiosk):
    table_at(kiosk, "farkle").roll(15346)
    kiosk.do(kiosk.view.dice[2].action)
    assert (kiosk.said, held(kiosk)) == ("A 3 does not score here, so it cannot be kept", [])
    kiosk.tap("enter")
    assert kiosk.said == "Keep at least one die that scores"


def test_the_dice_of_a_farkle_stay_in_sight_and_one_tap_fixes_them(kiosk):
    table = table_at(kiosk, "farkle")
    table.roll(22346)
    assert kiosk.view.figures[1].dice == (2, 2, 3, 4, 6)
    assert [moment.kind for moment in kiosk.state.moments] == [MomentKind.SETBACK]
    kiosk.tap("fix-last", "wrong:2", "mend:5")
    assert (kiosk.view.end.label, kiosk.state.moments) == ("Bank 50", ())


def test_fix_reaches_the_last_turn_after_the_next_player_has_rolled(kiosk):
    table = table_at(kiosk, "knockout")
    table.turn(44412)
    for __ in range(3):
        table.roll(55126)
    table.roll(66123)
    kiosk.tap("fix", "reopen", "wrong:2", "mend:5", "end")
    assert (table.totals, table.game.hand.dice) == ([2, 2], (6, 6, 1, 2, 3))
    assert kiosk.view.figures[0].dice == (5, 5, 5, 6, 2)


@pytest.mark.parametrize("kind", ["farkle", "knockout"])
def test_once_a_game_has_begun_only_the_host_changes_who_plays_next(kiosk, kind):
    table = table_at(kiosk, kind, names=("Ana", "Ben", "Cy"))
    changes = (
        commands.Skip(),
        commands.Reseat(1, 2),
        commands.Drop(1),
        commands.BringBack(1),
        commands.Join("Di"),
    )
    assert not is_the_hosts(kiosk.state, commands.Join("Di"))
    table.turn(66665)
    table.send(commands.LastRound())
    assert all(is_the_hosts(kiosk.state, change) for change in changes)


def test_guests_reopen_only_the_turn_that_ended_last(kiosk):
    table = table_at(kiosk, "farkle", names=("Ana", "Ben", "Cy"))
    table.roll(22346)
    table.roll(22346)
    assert not is_the_hosts(kiosk.state, commands.Reopen())
    table.send(commands.Reopen())
    assert is_the_hosts(kiosk.state, commands.Reopen())


def test_a_roll_that_ends_the_game_is_on_the_podium_and_can_be_fixed(kiosk):
    table = table_at(kiosk, "knockout", length=1)
    table.turn(44412)
    for __ in range(3):
        table.roll(55126)
    assert kiosk.view.rows[0].dice == (1, 2, 5, 5, 6)
    kiosk.do(None)  # the pages hear of those rolls
    kiosk.tap("fix-last", "wrong:2", "mend:5", "end")
    assert (table.totals, table.game.current) == ([1, 1], 0)


def test_a_game_that_was_picked_and_left_is_not_the_next_guests(kiosk):
    kiosk.tap("new-game", "game", "game:knockout")
    kiosk.do(Go.HOME)
    kiosk.tap("new-game")
    assert kiosk.view.rules[0].label == "Yardzee"


def test_each_game_has_a_leaderboard_of_its_own_by_wins(kiosk):
    for kind, hands in (("knockout", (66666, 12346)), ("yardzee", ())):
        table = table_at(kiosk, kind, length=1)
        for hand in hands:
            table.turn(hand)
    for hand in (12346, 66666):
        table.roll(hand)
        table.send(commands.Score("chance"))
    kiosk.do((Go.HOME, Open(LeaderboardPage())))
    assert [row.title for row in kiosk.view.rows] == ["Ben", "Ana"]
    kiosk.tap("game:knockout")
    assert kiosk.view.heads == ("Wins", "Games")
    assert [(row.title, row.cells) for row in kiosk.view.rows] == [("Ana", ("1", "1")), ("Ben", ("0", "1"))]


def test_the_caller_tells_a_turn_that_ends_by_itself_and_calls_a_teams_next_thrower(kiosk):
    calls = []
    kiosk.app.controller.subscribe(Announcer(calls.append))
    table = table_at(kiosk, "farkle", names=(Player(0, "The Kids", members=("Cy", "Di")), "Ben"))
    table.turn(11146)
    table.roll(12346)
    table.roll(2346)
    assert calls[-2].lines == ("100 to bank.",)
    assert calls[-1].lines == ("A Farkle for Ben, with 100 at stake.", "Di, your turn, for The Kids.")


@pytest.mark.parametrize("kind", ["farkle", "knockout"])
@pytest.mark.parametrize("level", Level)
def test_a_robot_plays_to_the_end(kiosk, kind, level):
    table = table_at(kiosk, kind, names=("Ana", computer(level)))
    robot = ComputerPlayer(table.controller, kiosk.app.adviser.computer_move, 0)
    for now_s in range(0, 10_000, 2):
        if table.game.over:
            break
        if table.game.is_computers_turn:
            robot.poll(now_s)
        else:
            table.turn(11123 if kind == "farkle" else 12346)
        assert kiosk.view
    assert table.game.finished and table.game.fills(1)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "hand_size"), [("farkle", 5), ("farkle", 6), ("knockout", 5)])
@pytest.mark.parametrize("names", ["AB", "ABCDE"])
def test_a_game_takes_about_as_many_turns_as_was_said(kind, hand_size, names):
    turns = []
    for seed in range(20):
        table = ByTouch(kind, names=names, hand_size=hand_size)
        table.play_by_the_hints(seed)
        turns.append(len(table.game.played))
    rules = GUIDES[kind].rules
    assert rules.expected_turns(rules.usual_length, len(names), hand_size) == pytest.approx(
        mean(turns), rel=0.2
    )
