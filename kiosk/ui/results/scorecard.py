"""The full scorecard, as on paper."""

from dataclasses import dataclass

from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.scorecard import rows_of
from kiosk.ui.common.page import Open, PageContext, TapAction
from kiosk.ui.results.amend import AnyGamePage, PickBoxPage


@dataclass(frozen=True)
class ScorecardColumn:
    key: str
    name: str
    badge: Badge
    cells: tuple[str, ...]
    action: TapAction


@dataclass(frozen=True)
class ScorecardView:
    layout = "ScorecardScreen"

    labels: tuple[str, ...]
    sums: tuple[int, ...]  # the lines that are worked out, not filled in
    columns: tuple[ScorecardColumn, ...]
    title: str = "Scorecard"
    words: str = "Tap a column to change one of its boxes."


class ScorecardPage(AnyGamePage):
    closes_on_a_throw = True

    def view(self, context: PageContext) -> ScorecardView:
        game = self.history(context).game
        rows = rows_of(game)
        columns = tuple(
            ScorecardColumn(
                f"column:{player}",
                f"{game.names[player]} (left)" if player in game.dropped else game.names[player],
                badge_of(player),
                tuple(row.cell(game.cards[player]) for row in rows),
                Open(PickBoxPage(player, number=self.number)),
            )
            for player in (*game.active, *sorted(game.dropped))
        )
        sums = tuple(line for line, row in enumerate(rows) if row.box is None)
        return ScorecardView(tuple(row.label for row in rows), sums, columns)
