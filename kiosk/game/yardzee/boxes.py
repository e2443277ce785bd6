"""The thirteen boxes, and what dice score in them."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

from kiosk.game.dice import DICE, Dice, longest_run
from kiosk.language.catalogue import _, later

UPPER_BONUS = 35
YARDZEE_POINTS = 50
YARDZEE_BONUS = 100


class Rules(StrEnum):
    BACKYARD = "backyard"
    CLASSIC = "classic"

    @property
    def bonus_from(self) -> int:
        return 64 if self is Rules.BACKYARD else 63


class Box(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_OF_A_KIND = "three_of_a_kind"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    SMALL_STRAIGHT = "small_straight"
    LARGE_STRAIGHT = "large_straight"
    YARDZEE = "yardzee"
    CHANCE = "chance"

    @property
    def label(self) -> str:
        """In the language that is being spoken."""
        return _(self.english)

    @property
    def english(self) -> str:
        """The label for the command line and for files."""
        return _LABELS[self]


_LABELS = {
    # Translators: the boxes of a scorecard, by their usual names in dice games. Keep each under 15 letters.
    Box.ONES: later("Ones"),
    Box.TWOS: later("Twos"),
    Box.THREES: later("Threes"),
    Box.FOURS: later("Fours"),
    Box.FIVES: later("Fives"),
    Box.SIXES: later("Sixes"),
    Box.THREE_OF_A_KIND: later("3 of a kind"),
    Box.FOUR_OF_A_KIND: later("4 of a kind"),
    Box.FULL_HOUSE: later("Full house"),
    Box.SMALL_STRAIGHT: later("Small straight"),
    Box.LARGE_STRAIGHT: later("Large straight"),
    Box.YARDZEE: later("Yardzee"),
    Box.CHANCE: later("Chance"),
}
BOXES = tuple(Box)
UPPER, LOWER = BOXES[:6], BOXES[6:]
FULL_GAME = len(BOXES)  # turns
LENGTHS = (FULL_GAME, 6, 3, 1)  # the turns that a game may have, longest first
_FIXED = {Box.FULL_HOUSE: 25, Box.SMALL_STRAIGHT: 30, Box.LARGE_STRAIGHT: 40, Box.YARDZEE: YARDZEE_POINTS}


def fits(box: Box, dice: Dice) -> bool:
    counts = sorted(Counter(dice).values())
    match box:
        case Box.THREE_OF_A_KIND:
            return counts[-1] >= 3
        case Box.FOUR_OF_A_KIND:
            return counts[-1] >= 4
        case Box.FULL_HOUSE:
            return counts == [2, 3]
        case Box.SMALL_STRAIGHT:
            return longest_run(dice) >= 4
        case Box.LARGE_STRAIGHT:
            return longest_run(dice) == 5
        case Box.YARDZEE:
            return counts == [5]
    return True


def points(box: Box, dice: Dice, *, joker: bool = False) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    return _FIXED.get(box, sum(dice)) if joker or fits(box, dice) else 0


def is_joker(card: Mapping[Box, int], dice: Dice) -> bool:
    return Box.YARDZEE in card and len(set(dice)) == 1


def yardzee_bonus(card: Mapping[Box, int], dice: Dice) -> int:
    return YARDZEE_BONUS if is_joker(card, dice) and card[Box.YARDZEE] else 0


def legal_boxes(card: Mapping[Box, int], dice: Dice) -> dict[Box, int]:
    """Each box that may be filled, with its points."""
    allowed = [box for box in BOXES if box not in card]
    joker = is_joker(card, dice)
    if joker:
        own = UPPER[dice[0] - 1]
        allowed = [own] if own in allowed else [box for box in allowed if box in LOWER] or allowed
    return {box: points(box, dice, joker=joker) for box in allowed}


def possible_points(box: Box) -> set[int]:
    if box in UPPER:
        return {(UPPER.index(box) + 1) * count for count in range(DICE + 1)}
    if box in _FIXED:
        return {0, _FIXED[box]}
    return set(range(5, 31)) | (set() if box is Box.CHANCE else {0})
