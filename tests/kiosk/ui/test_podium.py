"""What the podium and the idle screen make of a result, with no window."""

import random
from contextlib import closing

import pytest

from kiosk.game import moves
from kiosk.game.actions import Level
from kiosk.game.apply import apply
from kiosk.game.kinds import new_game
from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament
from kiosk.session.party_handlers import computer
from kiosk.ui.game_over.awards import awards
from tests.support.touch_kiosk import TouchKiosk


@pytest.fixture
def kiosk(tmp_path, table):
    with closing(TouchKiosk(tmp_path)) as kiosk:
        yield kiosk


def play_next(kiosk, *faces):
    kiosk.tap("start-next")
    for face in faces:
        kiosk.do((commands.EnterRoll((1, 1, 2, face, face)), commands.Score(Box.CHANCE)))


def test_a_heat_has_no_plinths_and_only_the_champion_has_a_trophy(kiosk):
    kiosk.do((AddGuests(("Ana", "Ben", "Cy", "Di", "Eve", "Flo")), BeginTournament(Plan(60, 2, 1, 2, 1))))
    card = kiosk.view.news.next_game
    assert (card.lead, card.note, card.title.count(",")) == ("Heat 1", "One game, 1 turn each", 1)
    play_next(kiosk, 6, 5, 4)
    view = kiosk.view
    assert (view.title, view.podium, view.is_a_win) == ("Heat 1", (), False)
    assert [row.is_winning for row in view.table] == [True, True, False]
    play_next(kiosk, 1, 2, 3)
    play_next(kiosk, 3, 3)
    assert (kiosk.view.headline, kiosk.view.podium) == ("A tie for the title!", ())
    play_next(kiosk, 3, 4)
    assert kiosk.view.title == "Play-off for the title"
    assert [each.has_trophy for each in kiosk.view.podium] == [True, False]


@pytest.mark.parametrize("seed", range(10))
def test_every_person_gets_one_award_and_no_robot_any(seed):
    rng = random.Random(seed)
    game = new_game(moves.start(["Ana", "Ben", "Cy", computer(Level.PERFECT)], length=6))
    while game.current is not None:
        dice = tuple(6 if game.is_computers_turn else rng.randint(1, 6) for _ in range(5))
        game = apply(game, moves.enter_roll(game, dice))
        game = apply(game, moves.score(game, rough_boxes(game.cards[game.current], dice)[0]))
    assert sorted(award.player for award in awards(game, None)) == [0, 1, 2]
