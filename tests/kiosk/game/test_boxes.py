from itertools import product

import pytest

from kiosk.game.yardzee.boxes import BOXES, LOWER, UPPER, Box, legal_boxes, possible_points, yardzee_bonus
from kiosk.game.yardzee.card import Card


def by_the_book(dice):
    """The table of boxes again, worked out in another way."""
    a, b, c, d, e = sorted(dice)
    faces = set(dice)
    return [
        *(sum(die for die in dice if die == face) for face in range(1, 7)),
        sum(dice) * (a == c or b == d or c == e),
        sum(dice) * (a == d or b == e),
        25 * (a != e and a == b and d == e and c in (b, d)),
        30 * any(run <= faces for run in ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6})),
        40 * (faces in ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6})),
        50 * (a == e),
        sum(dice),
    ]


def test_every_roll_in_every_box():
    cards = {dice: legal_boxes({}, dice) for dice in product(range(1, 7), repeat=5)}
    assert len(cards) == 7776
    for dice, card in cards.items():
        assert list(card.values()) == by_the_book(dice), dice
    scoring = {box: sum(card[box] > 0 for card in cards.values()) for box in LOWER}
    assert list(scoring.values()) == [1656, 156, 300, 1200, 240, 6, 7776]
    assert all({card[box] for card in cards.values()} == possible_points(box) for box in BOXES)


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        *((dice, Box.SMALL_STRAIGHT, 30) for dice in ("12334", "43321", "31423", "12346", "13456")),
        *((dice, Box.LARGE_STRAIGHT, 0) for dice in ("12334", "12346", "13456", "34466", "12356")),
        *((dice, Box.SMALL_STRAIGHT, 0) for dice in ("34466", "12356")),
        ("55521", Box.THREE_OF_A_KIND, 18),
        ("44446", Box.FOUR_OF_A_KIND, 22),
        ("33333", Box.YARDZEE, 50),
        ("33333", Box.THREES, 15),
        ("33333", Box.FULL_HOUSE, 0),
    ],
)
def test_cases_that_other_scorers_got_wrong(dice, box, points):
    legal = legal_boxes({}, tuple(map(int, dice)))
    assert (legal[box], len(legal)) == (points, 13)


@pytest.mark.parametrize(("held", "bonus"), [(50, 100), (0, 0)])
def test_joker(held, bonus):
    fours, card = (4,) * 5, {Box.YARDZEE: held}
    assert yardzee_bonus(card, fours) == bonus
    assert legal_boxes(card, fours) == {Box.FOURS: 20}
    card[Box.FOURS] = 8
    assert list(legal_boxes(card, fours).values()) == [20, 20, 25, 30, 40, 20]
    card |= {box: 0 for box in LOWER if box not in card}
    assert legal_boxes(card, fours) == {box: 0 for box in UPPER if box is not Box.FOURS}


@pytest.mark.parametrize(("bonus_from", "ones", "bonus"), [(64, 3, 0), (64, 4, 35), (63, 3, 35), (63, 2, 0)])
def test_upper_bonus(bonus_from, ones, bonus):
    boxes = {box: 3 * face for face, box in enumerate(UPPER, 1)} | {Box.ONES: ones}
    assert Card(bonus_from, boxes).total == 60 + ones + bonus
