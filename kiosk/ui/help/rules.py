"""The rules, told with dice."""

from kiosk.game.boxes import UPPER_BONUS, YARDZEE_BONUS, Dice, Rules
from kiosk.ui.common.page import IDLE_S, Page, PageContext
from kiosk.ui.common.views import ListView, Row


class RulesPage(Page):
    idle_s = 3 * IDLE_S
    closes_on_a_throw = True

    def view(self, context: PageContext) -> ListView:
        state = context.state
        return _view(state.game.rules if state.is_playing else Rules(context.status.settings.rules))


def _view(rules: Rules) -> ListView:
    lines: tuple[tuple[str, str, Dice], ...] = (
        ("Throw all five", "You have up to three rolls in a turn.", (2, 6, 3, 6, 1)),
        ("Keep the ones you like", "Throw the others again.", (6, 6, 0, 0, 0)),
        (
            "Fill one box",
            "If the dice do not fit it, it scores 0. You may choose that at any time*.",
            (6, 6, 6, 2, 4),
        ),
        ("Ones to Sixes", "Add up the dice with that face. These make 12 in Fours.", (4, 4, 4, 1, 6)),
        (
            f"Bonus: {UPPER_BONUS}",
            f"For {rules.bonus_from} or more in Ones to Sixes together.",
            (1, 2, 3, 4, 5, 6),
        ),
        ("3 of a kind", "Three alike. Add up all five dice.", (5, 5, 5, 2, 1)),
        ("4 of a kind", "Four alike. Add up all five dice.", (4, 4, 4, 4, 6)),
        ("Full house: 25", "Three of one face, and two of another.", (5, 5, 5, 3, 3)),
        ("Small straight: 30", "Four in a row.", (1, 2, 3, 4, 0)),
        ("Large straight: 40", "Five in a row.", (2, 3, 4, 5, 6)),
        ("Yardzee: 50", "All five alike. Your first is not a full house*.", (6, 6, 6, 6, 6)),
        ("Chance", "Any dice. Add up all five.", (1, 3, 3, 4, 6)),
        (
            f"Another Yardzee: {YARDZEE_BONUS} more",
            "If your Yardzee box holds 50. You still fill a box.",
            (2, 2, 2, 2, 2),
        ),
        (
            "Where it goes",
            "In its own number's box. If that is full, any lower box at full value (straights too*), "
            "or else 0 above*.",
            (2,),
        ),
        ("Oops", "A die that leans, stacks or lands outside is thrown again for free*.", (0,)),
        ("Knocked over", "A kept die keeps its value*.", (5,)),
        ("Who starts", "The highest of one die each. Ties throw again*. Then go clockwise.", (6,)),
        ("Late or leaving", "Missed turns are made up at the end. A card that is left is not ranked*.", (1,)),
        ("Short games", "In a game of 6, 3 or 1 turns, fill any boxes. There is no bonus of 35*.", (6, 3, 1)),
        ("Last round", "Any game can be called to its last round. The totals then give the places*.", (3,)),
        ("Who wins", "The highest total at the end. Equal totals share a place*.", (6, 6)),
    )
    rows = tuple(
        Row(f"rule:{number}", title, note, dice=dice) for number, (title, note, dice) in enumerate(lines)
    )
    return ListView(
        f"{rules.capitalize()} rules",
        rows,
        words="* Our reading, where the kit's guide is silent.",
        has_long_notes=True,
    )
