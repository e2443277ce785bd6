"""A game's rules, told with dice."""

from dataclasses import dataclass

from kiosk.game.actions import YARDZEE
from kiosk.game.guide import Rule, RuleSection
from kiosk.game.kinds import GUIDES
from kiosk.game.yardzee.boxes import Rules
from kiosk.language.catalogue import _
from kiosk.ui.common.page import IDLE_S, Page, PageContext, Update
from kiosk.ui.common.views import Button, ListView, Row, chosen_if


def _house_rules() -> RuleSection:
    rules = [
        Rule(_("Oops!"), _("A die that leans, stacks or lands outside is rolled again for free."), (0,)),
        Rule(_("Knocked over"), _("A kept die keeps its value."), (5,)),
        Rule(_("Who starts"), _("Roll one die each, and the highest starts. Ties roll again."), (6,)),
        Rule(_("Last round"), _("Short of time? Call the last round, and the totals decide."), (3,)),
    ]
    return RuleSection(_("House rules"), "house", rules)


@dataclass(frozen=True)
class RulesPage(Page):
    """During a game it has that game's rules, and between games those of any."""

    idle_s = 3 * IDLE_S
    closes_on_a_throw = True

    kind: str = YARDZEE
    hand_size: int | None = None  # None is as many as the kit has

    def view(self, context: PageContext) -> ListView:
        state, status = context.state, context.status
        if state.is_playing:
            kind, hand_size, bonus_from = state.game.kind, state.game.hand_size, state.game.bonus_from
        else:
            kind, bonus_from = self.kind, Rules(status.settings.rules).bonus_from
            hand_size = self.hand_size or GUIDES[kind].rules.hand_size_for(status.kit_size)
        rows: list[Row] = []
        for section in (*GUIDES[kind].rule_sections(hand_size, bonus_from), _house_rules()):
            rows.append(Row(f"rules:{section.icon}", section.heading, is_heading=True, icon=section.icon))
            for rule in section.rules:
                rows.append(Row(f"rule:{len(rows)}", rule.title, rule.words, dice=rule.dice))
        tabs = tuple(
            Button(f"game:{other}", _(guide.title), Update(RulesPage(other)), chosen_if(other == kind))
            for other, guide in GUIDES.items()
        )
        title = _("The rules of {game}", game=_(GUIDES[kind].title))
        return ListView(title, tuple(rows), has_long_notes=True, tabs=() if state.is_playing else tabs)
