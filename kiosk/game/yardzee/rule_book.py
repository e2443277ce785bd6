"""The rules of Yardzee, told with dice."""

from kiosk.game.dice import Dice
from kiosk.game.guide import Rule, RuleSection
from kiosk.game.yardzee.boxes import UPPER_BONUS, YARDZEE_BONUS, Box, points
from kiosk.language.catalogue import _


def _a_turn() -> list[Rule]:
    return [
        Rule(_("Roll all five dice"), _("You get up to three rolls in a turn."), (2, 6, 3, 6, 1)),
        Rule(_("Keep the ones you like"), _("Roll the others again."), (6, 6, 0, 0, 0)),
        Rule(
            _("Fill one box"),
            _("Pick any empty box. If the dice do not fit it, it scores 0."),
            (6, 6, 6, 2, 4),
        ),
        Rule(_("The highest total wins"), _("Equal totals share a place."), (6, 6)),
        Rule(
            _("Late or leaving"),
            _("Missed turns are played at the end. Leave early, and you get no place."),
            (1,),
        ),
        Rule(
            _("Short games"), _("With 6, 3 or 1 turns, fill any boxes. There is no bonus of 35."), (6, 3, 1)
        ),
    ]


def _boxes(bonus_from: int) -> list[Rule]:
    def fixed(box: Box, words: str, dice: Dice) -> Rule:
        return Rule(_("{box}: {points}", box=box.label, points=points(box, dice)), words, dice)

    bonus = _("For {points} or more in Ones to Sixes together.", points=bonus_from)
    return [
        Rule(
            _("Ones to Sixes"), _("Add up the dice with that face. These make 12 in Fours."), (4, 4, 4, 1, 6)
        ),
        Rule(_("Bonus: {points}", points=UPPER_BONUS), bonus, (1, 2, 3, 4, 5, 6)),
        Rule(Box.THREE_OF_A_KIND.label, _("Three alike. Add up all five dice."), (5, 5, 5, 2, 1)),
        Rule(Box.FOUR_OF_A_KIND.label, _("Four alike. Add up all five dice."), (4, 4, 4, 4, 6)),
        fixed(Box.FULL_HOUSE, _("Three of one face, and two of another."), (5, 5, 5, 3, 3)),
        fixed(Box.SMALL_STRAIGHT, _("Four in a row."), (1, 2, 3, 4, 0)),
        fixed(Box.LARGE_STRAIGHT, _("Five in a row."), (2, 3, 4, 5, 6)),
        fixed(Box.YARDZEE, _("All five alike. Your first one is no full house."), (6, 6, 6, 6, 6)),
        Rule(Box.CHANCE.label, _("Any dice. Add up all five."), (1, 3, 3, 4, 6)),
        Rule(
            _("Another Yardzee: {points} more", points=YARDZEE_BONUS),
            _("If your Yardzee box has 50. You still fill a box."),
            (2, 2, 2, 2, 2),
        ),
        Rule(
            _("Where it goes"),
            _("In its number's box. If that is full, any lower box at full value, or else 0 above."),
            (2,),
        ),
    ]


def sections(bonus_from: int) -> list[RuleSection]:
    return [
        RuleSection(_("A turn"), "dice-five", _a_turn()),
        RuleSection(_("The boxes"), "list-checks", _boxes(bonus_from)),
    ]
