"""The order of hands in Knockout."""

from collections import Counter

from kiosk.game.dice import DICE, Dice, longest_run
from kiosk.language.catalogue import _, later

# From the bottom, by how many there are of each face. A straight has no such shape.
_STRAIGHT = ()
_KINDS = {
    # Translators: the hands of Knockout, which are like those of poker dice.
    (1, 1, 1, 1, 1): later("Nothing alike"),
    (2, 1, 1, 1): later("A pair"),
    (2, 2, 1): later("Two pairs"),
    (3, 1, 1): later("Three alike"),
    _STRAIGHT: later("Five in a row"),
    (3, 2): later("Full house"),
    (4, 1): later("Four alike"),
    (5,): later("Five alike"),
}


def _shape(dice: Dice) -> tuple[int, ...]:
    return _STRAIGHT if longest_run(dice) == DICE else tuple(sorted(Counter(dice).values(), reverse=True))


def in_order(dice: Dice) -> Dice:
    """As two hands of one kind are compared: the largest group first, and then from high to low."""
    return tuple(sorted(dice, key=lambda face: (dice.count(face), face), reverse=True))


def strength(dice: Dice) -> tuple[int, ...]:
    """A higher one beats a lower."""
    return list(_KINDS).index(_shape(dice)), *in_order(dice)


def name_of(dice: Dice) -> str:
    return _(_KINDS[_shape(dice)])
