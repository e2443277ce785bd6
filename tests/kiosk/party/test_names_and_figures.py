"""One name for each player everywhere, and figures that mean what they show."""

import pytest

from kiosk.game import moves as game_moves
from kiosk.game.actions import Format, Level
from kiosk.game.apply import apply
from kiosk.game.kinds import guide_to, new_game
from kiosk.game.names import shown_in
from kiosk.game.yardzee.boxes import Box
from kiosk.language import catalogue
from kiosk.party.actions import Guest
from kiosk.party.moves import team_name
from kiosk.party.results import Order, Outcome, PlayerResult, leaderboard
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
    game = new_game(game_moves.start(["Ana", computer(Level.EASY), computer(Level.EASY)]))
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
    ben, ana = leaderboard([cut, Outcome(2, (PlayerResult("b", "Ben", 0, 1),))], Format(13))
    assert (ben.name, ben.best, ben.has_best, ana.has_best) == ("Ben", 0, True, False)
    assert [order.gives_a_place(ana) for order in Order] == [False, True, False]


def test_a_scorecards_figures_add_up_to_its_total():
    game = new_game(game_moves.start(["Ana"], length=3))
    for face, box in ((6, Box.YARDZEE), (6, Box.SIXES), (5, Box.FIVES)):
        game = apply(game, game_moves.enter_roll(game, (face,) * 5))
        game = apply(game, game_moves.score(game, box))
    *cells, total = (line.cells.get(0) for line in guide_to(game).lines())
    assert sum(int(cell) for cell in cells if cell) == int(total) == 305
