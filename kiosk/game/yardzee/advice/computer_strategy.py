"""What the computer keeps and scores, at each level."""

from collections import Counter
from random import Random

import numpy as np

from kiosk.game.actions import Level, Roll, Slots
from kiosk.game.dice import DICE, Dice
from kiosk.game.turn_solver import HAND_ROW, KEEP_ROW, TurnPolicy, keeps_of
from kiosk.game.yardzee.advice.expected_scores import Choices, Position
from kiosk.game.yardzee.advice.hints import Advice, advise, rough_worth
from kiosk.game.yardzee.boxes import BOXES, FULL_GAME, Box, legal_boxes
from kiosk.game.yardzee.card import Card
from vision.arrays import Array

Choice = Dice | Box  # the values to keep for another throw, or the box to fill

_PLEASING_POINTS = 20  # the easy player stops at so many, whatever the box
# To the medium player, holds this close look the same. Its rule of thumb loses little in a short game.
_UNNOTICED_POINTS, _UNNOTICED_IF_SHORT = 1.0, 2.5


def _easy(card: Card, dice: Dice, rolls_left: int, rng: Random) -> Choice:
    """As a child plays: collects the commonest face, stops early, and takes the most points."""
    legal = legal_boxes(card.boxes, dice)
    counts = Counter(dice)
    most = max(counts.values())
    if not rolls_left or most == DICE or max(legal.values()) >= _PLEASING_POINTS:
        return max(legal, key=legal.__getitem__)
    return (rng.choice([face for face in sorted(counts) if counts[face] == most]),) * most


def _medium(card: Card, dice: Dice, rolls_left: int, rng: Random) -> Choice:
    """Thinks this turn through, but values the boxes by rule of thumb and misses fine points."""
    choices = Choices.at(Position.of(card))
    boxes = [BOXES[box] for box in choices.boxes]
    worth = np.array([rough_worth(card, box, row) for box, row in zip(boxes, choices.points, strict=True)])
    now = worth[:, HAND_ROW[dice]]
    if rolls_left:
        of_keeps = TurnPolicy.towards(worth.max(0)[:, None]).keeps[rolls_left][:, 0]
        keeps = {keep: of_keeps[KEEP_ROW[keep]] for keep in keeps_of(dice)}
        unnoticed = _UNNOTICED_POINTS if card.turns == FULL_GAME else _UNNOTICED_IF_SHORT
        good_enough = max(max(keeps.values()) - unnoticed, now.max() + 1e-9)
        if tempting := [keep for keep in keeps if keeps[keep] >= good_enough]:
            return rng.choice(tempting)
    return boxes[now.argmax()]


def following(advice: Advice) -> Choice:
    """The choice of someone who does as the hints say."""
    return next(iter(advice.boxes)) if advice.hold is None else advice.hold


def choose(card: Card, dice: Dice, rolls_left: int, level: Level, table: Array | None, rng: Random) -> Choice:
    """Always legal. Only perfect play in a game of 13 rounds needs the table."""
    dice = tuple(sorted(dice))
    if level is Level.PERFECT:
        return following(advise(table, card, dice, rolls_left))
    return (_easy if level is Level.EASY else _medium)(card, dice, rolls_left, rng)


def slots_of(keep: Dice, roll: Roll) -> Slots:
    """Where these values are in the hand. Of two alike, the one that was kept before stays."""
    free = sorted(range(DICE), key=lambda slot: slot not in roll.kept)
    for value in keep:
        free.remove(next(slot for slot in free if roll.dice[slot] == value))
    return tuple(slot for slot in range(DICE) if slot not in free)
