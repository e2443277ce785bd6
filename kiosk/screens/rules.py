"""The rules on one page."""

from kiosk.game.boxes import Rules
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen

_SECTIONS = (
    (
        "A turn",
        5,
        "Roll up to three times, keeping any dice. Then fill one empty box; one that the dice do not fit "
        "scores 0, and may be taken at any time*. A die that leans, stacks or lands outside is thrown "
        "again for free*. A kept die that is knocked over keeps its value*.",
    ),
    (
        "Upper boxes",
        2,
        "Ones to Sixes score the sum of that face. {bonus_from} or more in these six earns a bonus of 35.",
    ),
    (
        "Order",
        3,
        "Highest die starts, and ties roll again*. Then clockwise, for 13 rounds. Late players make up "
        "their turns, and a dropped card is not ranked*.",
    ),
    (
        "Lower boxes",
        3,
        "3 or 4 of a kind, and Chance: all five dice. Full house (3 and 2): 25. Small straight (4 in a "
        "row): 30. Large straight (5): 40. Yardzee (5 alike): 50.",
    ),
    (
        "Another Yardzee",
        5,
        "It earns 100 if the Yardzee box holds 50. It goes in its own upper box; if that is full, in any "
        "lower box at full value (straights too*); failing that, 0 in an upper box*. A first Yardzee is "
        "not a full house*.",
    ),
    (
        "Winning",
        2,
        "The highest total wins, and equal totals share a place*. (* Our reading, where the guide is "
        "silent.)",
    ),
)


class RulesPage(Page):
    def draw(self, pen: Pen) -> None:
        rules = self.situation.game.rules if self.situation.is_playing else Rules(self.desk.settings.rules)
        _, body = self.frame(pen, f"{rules.capitalize()} rules")
        pen.raised(body, pen.theme.card)
        body = body.inset(14, 8)
        turn, upper, order, lower, joker, winning = _SECTIONS
        parts = [(order, turn, upper), (lower, joker, winning)]
        columns = (
            zip(body.grid(2, gap=22), parts, strict=True) if pen.is_wide else [(body, parts[0] + parts[1])]
        )
        for column, sections in columns:
            line = (column.h - 32 * len(sections)) / sum(lines + 0.6 for _, lines, _ in sections)
            for title, lines, words in sections:
                pen.text(column.top(28, 0), title, 20, pen.theme.good, "left")
                pen.text(
                    column.top(line * (lines + 0.6), 4),
                    words.format(bonus_from=rules.bonus_from),
                    17,
                    align="left",
                    bold=False,
                )
