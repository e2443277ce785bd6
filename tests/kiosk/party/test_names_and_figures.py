"""One name for each player everywhere, and figures that mean what they show."""

import pytest

from kiosk.game import moves as game_moves
from kiosk.game.actions import Level
from kiosk.game.names import shown_in
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import Box
from kiosk.game.yardzee.card import Card
from kiosk.language import catalogue
from kiosk.party.actions import Guest
from kiosk.party.moves import team_name
from kiosk.party.results import Order, Outcome, PlayerResult, leaderboard
from kiosk.presentation.scorecard import rows_of
from kiosk.session.party_handlers import computer
from kiosk.storage.export import as_json


def test_the_first_namesake_is_called_as_on_the_guest_list_and_exported_as_ever(host):
    host.add("Sam", "Sam")
    host.start("Sam (2)", "Sam")
    assert list(host.state.game.names.values()) == ["Sam (2)", "Sam"]
    assert [each["shown_as"] for each in as_json(1, host.state.game)["players"]] == ["Sam (2)", "Sam (1)"]


def test_robots_are_shown_in_the_language_spoken_and_exported_in_english(monkeypatch, request):
    class German:
        def gettext(self, message):
            return message.replace("Easy robot", "Roboter")

    request.addfinalizer(shown_in.cache_clear)
    monkeypatch.setattr(catalogue, "translations", lambda language: German())
    game = Game.from_start(game_moves.start(["Ana", computer(Level.EASY), computer(Level.EASY)]))
    with catalogue.speaking("de"):
        assert list(game.names.values()) == ["Ana", "Roboter", "Roboter (2)"]
        assert as_json(1, game)["players"][1]["shown_as"] == "Easy robot (1)"


@pytest.mark.parametrize(
    ("members", "name"),
    [
        (("Ana Lopez", "Ben"), "Ana & Ben"),
        (("Christopher", "Alexandria"), "Team Christopher"),
        (("Wolfeschlegelstein", "Alexandria"), "Team Alexandria"),
        (("Wolfeschlegelstein", "Featherstonehaugh"), "Team"),
    ],
)
def test_a_team_is_named_after_whole_names(members, name):
    assert team_name([Guest(member, member) for member in members]) == name


def test_a_real_nought_is_a_best_and_a_game_cut_short_is_none():
    cut = Outcome(1, (PlayerResult("a", "Ana", 80, 1),), is_cut=True)
    ben, ana = leaderboard([cut, Outcome(2, (PlayerResult("b", "Ben", 0, 1),))])
    assert (ben.name, ben.best, ben.has_best, ana.has_best) == ("Ben", 0, True, False)
    assert [order.gives_a_place(ana) for order in Order] == [False, True, False]


def test_a_scorecards_figures_add_up_to_its_total():
    card = Card(64, {Box.YARDZEE: 50, Box.SIXES: 30, Box.FIVES: 25}, yardzee_bonus=200, turns=3)
    *cells, total = (row.cell(card) for row in rows_of(Game.from_start(game_moves.start(["Ana"], turns=3))))
    assert sum(int(cell) for cell in cells if cell) == int(total) == 305
