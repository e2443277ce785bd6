"""What every box and hold is worth in one position, and the reason for the best."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from kiosk.game.dice import Dice, show
from kiosk.game.percent import percent
from kiosk.game.turn_solver import CHANCES, HAND_ROW, HANDS, KEEP_ROW, TurnPolicy, keeps_of
from kiosk.game.yardzee.advice.expected_scores import Choices, Position
from kiosk.game.yardzee.advice.short_games import means_for
from kiosk.game.yardzee.boxes import BOXES, UPPER, Box, fits, legal_boxes
from kiosk.game.yardzee.card import Card
from kiosk.language.catalogue import _, later
from vision.arrays import Array

# Roughly what each box yields in a well-played game, for hints before the table is built.
_USUAL = dict(zip(BOXES, (2, 5, 8.5, 12, 15.5, 19, 22, 13, 23, 29, 33, 17, 22), strict=True))
_FOR_THE_BONUS = 1.5  # what an upper point is worth: 63 of them bring 35 more
_AIMS = {
    Box.YARDZEE: later("{chance} chance of a Yardzee"),
    Box.LARGE_STRAIGHT: later("{chance} chance of a large straight"),
    Box.FULL_HOUSE: later("{chance} chance of a full house"),
    Box.SMALL_STRAIGHT: later("{chance} chance of a small straight or better"),
    Box.FOUR_OF_A_KIND: later("{chance} chance of four alike or better"),
    Box.THREE_OF_A_KIND: later("{chance} chance of three alike or better"),
    Box.ONES: later("{chance} chance of three or more ones"),
    Box.TWOS: later("{chance} chance of three or more twos"),
    Box.THREES: later("{chance} chance of three or more threes"),
    Box.FOURS: later("{chance} chance of three or more fours"),
    Box.FIVES: later("{chance} chance of three or more fives"),
    Box.SIXES: later("{chance} chance of three or more sixes"),
}


@dataclass(frozen=True)
class Advice:
    """Each choice's expected final total, or its chance to win. Best first."""

    boxes: dict[Box, float]
    holds: dict[Dice, float]
    for_the_win: bool = False
    explain: Callable[[], str] = field(default=str, compare=False)

    @property
    def reason(self) -> str:
        """Worded when it is read, as the language may have changed since the advice was worked out."""
        return self.explain()

    @property
    def best(self) -> float:
        return max([*self.boxes.values(), *self.holds.values()])

    @property
    def hold(self) -> Dice | None:
        """The dice to keep, or None when it is best to stop."""
        hold = next(iter(self.holds), None)
        return hold if hold is not None and self.holds[hold] > max(self.boxes.values()) + 1e-10 else None


def rough_worth(card: Card, box: Box, points: Array) -> Array:
    """Points in this box, against what it would yield if it were left for later."""
    used = (card.turns_left - 1) / max(1, card.boxes_left - 1)  # the share of empty boxes that get used
    return (points - used * _USUAL[box]) * (_FOR_THE_BONUS if box in UPPER and card.bonus_in_reach else 1)


def rough_boxes(card: Card, dice: Dice) -> list[Box]:
    """The legal boxes by rule of thumb, best first."""
    legal = legal_boxes(card.boxes, dice)
    return sorted(legal, key=lambda box: -float(rough_worth(card, box, np.array(legal[box]))))


def advise(
    table: Array | None,
    card: Card,
    dice: Dice,
    rolls_left: int,
    winning: Callable[[Array], Array] | None = None,
) -> Advice:
    """`winning` turns final totals into chances to win. It is only for a card's last turn."""
    dice = tuple(sorted(dice))
    choices = Choices.at(Position.of(card))
    worth = choices.worth(means_for(card, table)) + card.total
    if winning:
        worth = winning(worth)
    plan = TurnPolicy.towards(worth.max(0))
    legal = legal_boxes(card.boxes, dice)
    now = {
        BOXES[box]: float(each) for box, each in zip(choices.boxes, worth[:, HAND_ROW[dice], 0], strict=True)
    }
    boxes = {box: now[box] for box in sorted(legal, key=lambda box: -now[box])}
    holds = {keep: float(plan.keeps[rolls_left][KEEP_ROW[keep], 0]) for keep in keeps_of(dice) if rolls_left}
    advice = Advice(boxes, dict(sorted(holds.items(), key=lambda item: -item[1])), winning is not None)
    if winning:
        explain = partial(_reason_to_win, advice)
    elif advice.hold is None:
        explain = partial(_reason_to_stop, advice)
    else:
        endings = plan.endings(CHANCES[KEEP_ROW[advice.hold]], rolls_left - 1)[:, 0]
        aim, figure = _aim_of(endings, choices, worth[:, :, 0].argmax(0))
        explain = partial(_reason_to_roll, advice.hold, aim, figure)
    return replace(advice, explain=explain)


def _keeping(hold: Dice, outcome: str) -> str:
    if hold:
        return _("Keep {dice}: {outcome}", dice=show(hold), outcome=outcome)
    return _("Roll all five: {outcome}", outcome=outcome)


def _reason_to_win(advice: Advice) -> str:
    stopping = percent(round(max(advice.boxes.values()), 4))
    if advice.hold is not None:
        chance = percent(round(advice.best, 4))
        return _keeping(
            advice.hold, _("{chance} to win, against {other} if you stop", chance=chance, other=stopping)
        )
    if advice.holds:
        return _("Stop here: {chance} to win", chance=stopping)
    return _("Last box: {chance} to win", chance=stopping)


def _reason_to_stop(advice: Advice) -> str:
    (box, worth), *others = advice.boxes.items()
    if advice.holds:
        lead = f"{worth - max(advice.holds.values()):.1f}"
        return _("Stop here: {box} beats another roll by {points} on average", box=box.label, points=lead)
    if not others:
        return _("{box} is the only box for these dice", box=box.label)
    other, lead = others[0][0].label, f"{worth - others[0][1]:.1f}"
    return _("{box} ends {points} ahead of {other} on average", box=box.label, points=lead, other=other)


def _reason_to_roll(hold: Dice, aim: Box | None, figure: float) -> str:
    if aim is None:
        return _keeping(hold, _("this turn then scores {points} on average", points=f"{figure:.0f}"))
    return _keeping(hold, _(_AIMS[aim], chance=percent(figure)))


@lru_cache
def _achieves(box: Box) -> Array:
    if box in UPPER:
        return np.array([roll.count(UPPER.index(box) + 1) >= 3 for roll in HANDS])
    return np.array([fits(box, roll) for roll in HANDS])


def _aim_of(endings: Array, choices: Choices, chosen: Array) -> tuple[Box | None, float]:
    """The pattern that earns most of a hold's points, with its chance. Failing one, the turn's mean score."""
    earned = {
        BOXES[box]: float(endings @ ((chosen == row) * _achieves(BOXES[box]) * choices.points[row]))
        for row, box in enumerate(choices.boxes)
    }
    aim = max(earned, key=earned.__getitem__)
    chance = float(endings @ _achieves(aim))
    worth_naming = 1e-9 if len(earned) <= 3 else 0.15
    if aim is Box.CHANCE or not worth_naming < chance < 0.995:
        return None, float(endings @ choices.points[chosen, np.arange(len(HANDS))])
    return aim, chance
