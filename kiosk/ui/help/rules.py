"""The rules, told with dice."""

from kiosk.game.dice import Dice
from kiosk.game.yardzee.boxes import UPPER_BONUS, YARDZEE_BONUS, Box, Rules, points
from kiosk.language.catalogue import _
from kiosk.ui.common.page import IDLE_S, Page, PageContext
from kiosk.ui.common.views import ListView, Row

_Rule = tuple[str, str, Dice]  # a title, what it means, and dice that show it


class RulesPage(Page):
    idle_s = 3 * IDLE_S
    closes_on_a_throw = True

    def view(self, context: PageContext) -> ListView:
        state = context.state
        return _view(state.game.rules if state.is_playing else Rules(context.status.settings.rules))


def _a_turn() -> list[_Rule]:
    return [
        (_("Roll all five dice"), _("You get up to three rolls in a turn."), (2, 6, 3, 6, 1)),
        (_("Keep the ones you like"), _("Roll the others again."), (6, 6, 0, 0, 0)),
        (
            _("Fill one box"),
            _("Pick any empty box. If the dice do not fit it, it scores 0."),
            (6, 6, 6, 2, 4),
        ),
        (_("The highest total wins"), _("Equal totals share a place."), (6, 6)),
    ]


def _boxes(rules: Rules) -> list[_Rule]:
    def fixed(box: Box, words: str, dice: Dice) -> _Rule:
        return _("{box}: {points}", box=box.label, points=points(box, dice)), words, dice

    bonus = _("For {points} or more in Ones to Sixes together.", points=rules.bonus_from)
    return [
        (_("Ones to Sixes"), _("Add up the dice with that face. These make 12 in Fours."), (4, 4, 4, 1, 6)),
        (_("Bonus: {points}", points=UPPER_BONUS), bonus, (1, 2, 3, 4, 5, 6)),
        (Box.THREE_OF_A_KIND.label, _("Three alike. Add up all five dice."), (5, 5, 5, 2, 1)),
        (Box.FOUR_OF_A_KIND.label, _("Four alike. Add up all five dice."), (4, 4, 4, 4, 6)),
        fixed(Box.FULL_HOUSE, _("Three of one face, and two of another."), (5, 5, 5, 3, 3)),
        fixed(Box.SMALL_STRAIGHT, _("Four in a row."), (1, 2, 3, 4, 0)),
        fixed(Box.LARGE_STRAIGHT, _("Five in a row."), (2, 3, 4, 5, 6)),
        fixed(Box.YARDZEE, _("All five alike. Your first one is no full house."), (6, 6, 6, 6, 6)),
        (Box.CHANCE.label, _("Any dice. Add up all five."), (1, 3, 3, 4, 6)),
        (
            _("Another Yardzee: {points} more", points=YARDZEE_BONUS),
            _("If your Yardzee box has 50. You still fill a box."),
            (2, 2, 2, 2, 2),
        ),
        (
            _("Where it goes"),
            _("In its number's box. If that is full, any lower box at full value, or else 0 above."),
            (2,),
        ),
    ]


def _house_rules() -> list[_Rule]:
    return [
        (_("Oops!"), _("A die that leans, stacks or lands outside is rolled again for free."), (0,)),
        (_("Knocked over"), _("A kept die keeps its value."), (5,)),
        (_("Who starts"), _("Roll one die each, and the highest starts. Ties roll again."), (6,)),
        (
            _("Late or leaving"),
            _("Missed turns are played at the end. Leave early, and you get no place."),
            (1,),
        ),
        (_("Short games"), _("With 6, 3 or 1 turns, fill any boxes. There is no bonus of 35."), (6, 3, 1)),
        (_("Last round"), _("Short of time? Call the last round, and the totals decide."), (3,)),
    ]


def _view(rules: Rules) -> ListView:
    parts = (
        (_("A turn"), "dice-five", _a_turn()),
        (_("The boxes"), "list-checks", _boxes(rules)),
        (_("House rules"), "house", _house_rules()),
    )
    rows: list[Row] = []
    for heading, icon, lines in parts:
        rows.append(Row(f"rules:{icon}", heading, is_heading=True, icon=icon))
        for title, note, dice in lines:
            rows.append(Row(f"rule:{len(rows)}", title, note, dice=dice))
    title = _("Backyard rules") if rules is Rules.BACKYARD else _("Classic rules")
    return ListView(title, tuple(rows), has_long_notes=True)
