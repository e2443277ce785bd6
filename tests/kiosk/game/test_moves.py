import random

import pytest

from kiosk.game import moves
from kiosk.game.actions import Format
from kiosk.game.history import History
from kiosk.game.roll_off import RollOff
from kiosk.game.yardzee.boxes import BOXES, UPPER, Box, Rules, legal_boxes
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.storage.store import Store


def new_game(*names, starter=0, rules=Rules.BACKYARD):
    controller = Controller(store := Store(None))
    controller.store = store
    controller.send(commands.Start(names or ("Ana", "Ben"), rules, starter))
    return controller


def turn(controller, dice="12346", box=None):
    dice, game = tuple(map(int, dice)), controller.state.game
    controller.send(commands.EnterRoll(dice))
    controller.send(commands.Score(box or next(iter(legal_boxes(game.cards[game.current].boxes, dice)))))


def finish(controller):
    order = []
    while controller.state.is_playing:
        order.append(controller.state.game.current)
        turn(controller)
    return order


def test_play_goes_clockwise_from_the_starter():
    assert finish(new_game("A", "B", "C", starter=1)) == [1, 2, 0] * 13


def test_roll_off_repeats_among_those_who_tie():
    roll_off = RollOff((0, 1, 2)).then(5).then(2).then(5)
    assert (roll_off.winner, roll_off.contenders, roll_off.up) == (None, (0, 2), 0)
    assert roll_off.then(1).then(3).winner == 2


def test_three_rolls_and_no_more():
    controller = new_game()
    for _ in range(3):
        controller.send(commands.EnterRoll((1, 2, 3, 4, 5)))
    with pytest.raises(RuleError, match="No rolls are left"):
        controller.send(commands.EnterRoll((6,) * 5))


@pytest.mark.parametrize("names", [[], ["A"] * 13, [" \t"], ["x" * 21]])
def test_bad_starts_are_refused(names):
    with pytest.raises(RuleError):
        moves.start(names)


def test_namesakes_have_cards_and_names_of_their_own():
    controller = new_game("Sam", "sam", "Sam (1)")
    turn(controller, "66666", Box.YARDZEE)
    assert list(controller.state.game.names.values()) == ["Sam (2)", "sam (3)", "Sam (1)"]
    assert [card.total for card in controller.state.game.cards.values()] == [50, 0, 0]


def test_undo_of_a_second_yardzee_takes_its_bonus_too():
    controller = new_game("Ana")
    turn(controller, "33333", Box.YARDZEE)
    turn(controller, "33333", Box.THREES)
    assert controller.state.game.total(0) == 165
    controller.send(commands.Undo())
    assert (controller.state.game.cards[0].boxes, controller.state.game.total(0)) == (
        {Box.YARDZEE: 50},
        50,
    )
    controller.send(commands.Hold((0,)))
    controller.send(commands.Redo())
    assert controller.state.game.total(0) == 165


def test_undo_on_the_winners_screen_withdraws_the_result():
    controller = new_game()
    finish(controller)
    assert len(controller.store.archive.party("").leaderboards[Format(13)]) == 2
    controller.send(commands.Undo())
    assert (controller.state.game.current, controller.state.game.winners) == (1, [])
    assert controller.state.game.turn.roll.dice == (1, 2, 3, 4, 6)
    assert controller.store.archive.party("").leaderboards == {}


def test_equal_totals_share_a_place():
    controller = new_game("A", "B", "C")
    for dice in ("11111", "11111", "22222"):
        turn(controller, dice, Box.ONES)
    finish(controller)
    assert (list(controller.state.game.places.values()), controller.state.game.winners) == (
        [1, 1, 3],
        [0, 1],
    )


def test_amending_keeps_later_turns_and_rescores_jokers():
    controller = new_game("Ana")
    turn(controller, "55554", Box.YARDZEE)
    turn(controller, "22222", Box.TWOS)
    turn(controller, "12345", Box.CHANCE)
    controller.send(commands.Amend(0, Box.YARDZEE, Box.YARDZEE, (5,) * 5))
    controller.send(commands.Amend(0, Box.CHANCE, Box.LARGE_STRAIGHT, (1, 2, 3, 4, 5)))
    card = controller.state.game.cards[0]
    assert (card.boxes, card.yardzee_bonus) == ({Box.YARDZEE: 50, Box.TWOS: 10, Box.LARGE_STRAIGHT: 40}, 100)
    with pytest.raises(RuleError):
        controller.send(commands.Amend(0, Box.LARGE_STRAIGHT, Box.TWOS, (1, 2, 3, 4, 5)))


def test_late_and_skipped_players_make_up_their_turns():
    controller = new_game()
    for _ in range(4):
        turn(controller)
    controller.send(commands.Join("Cy"))
    controller.send(commands.Skip())
    assert finish(controller) == [1, 2, 0] * 11 + [2, 2]
    assert [len(card.boxes) for card in controller.state.game.cards.values()] == [13, 13, 13]


def test_a_dropped_card_is_not_ranked_and_can_come_back():
    controller = new_game("A", "B", "C")
    turn(controller, "66666", Box.YARDZEE)
    controller.send(commands.Drop(1))
    controller.send(commands.Drop(0))
    controller.send(commands.BringBack(1))
    assert set(finish(controller)) == {1, 2}
    assert set(controller.state.game.places) == {1, 2}


@pytest.mark.parametrize("seed", range(24))
def test_random_games_add_up_undo_and_reload(seed):
    rng, rules = random.Random(seed), list(Rules)[seed % 2]
    controller = new_game(*"ABCDEFGHIJKL"[: seed // 2 + 1], rules=rules)
    opening, bonuses = controller.state.game, dict.fromkeys(controller.state.game.cards, 0)
    while controller.state.is_playing:
        player, card = (
            controller.state.game.current,
            controller.state.game.cards[controller.state.game.current].boxes,
        )
        dice = (rng.randint(1, 6),) * 5 if rng.random() < 0.25 else tuple(rng.choices(range(1, 7), k=5))
        bonuses[player] += 100 * (len(set(dice)) == 1 and card.get(Box.YARDZEE) == 50)
        turn(controller, dice, rng.choice(list(legal_boxes(card, dice))))
    final = controller.state.game
    for player, card in final.cards.items():
        earned = sum(card.boxes[box] for box in UPPER) > (63 if rules is Rules.BACKYARD else 62)
        assert set(card.boxes) == set(BOXES)
        assert card.total == sum(card.boxes.values()) + 35 * earned + bonuses[player]
    while controller.state.history.can_undo:
        controller.send(commands.Undo())
    assert controller.state.game == opening
    while controller.state.history.can_redo:
        controller.send(commands.Redo())
    assert (
        controller.state.game
        == final
        == History.from_actions(controller.store.archive.game(1).actions()).game
    )
