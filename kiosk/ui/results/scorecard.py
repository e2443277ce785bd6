"""The full scorecard, as on paper."""

from dataclasses import dataclass

from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.scorecard import cells_of, legend_of, rows_of
from kiosk.ui.common.host_gate import FOR_THE_HOST, behind_the_pin
from kiosk.ui.common.page import Open, PageContext, TapAction
from kiosk.ui.results.amend import AnyGamePage, PickBoxPage


@dataclass(frozen=True)
class ScorecardColumn:
    key: str
    name: str
    badge: Badge
    cells: tuple[str, ...]
    action: TapAction
    long_action: TapAction | None


@dataclass(frozen=True)
class ScorecardView:
    layout = "ScorecardScreen"

    labels: tuple[str, ...]
    sums: tuple[int, ...]  # the lines that are worked out, not filled in
    columns: tuple[ScorecardColumn, ...]
    words: str
    title: str = "Scorecard"


class ScorecardPage(AnyGamePage):
    """Only the host's pages open it with a number."""

    closes_on_a_throw = True

    def view(self, context: PageContext) -> ScorecardView:
        game = self.history(context).game
        rows = rows_of(game)

        def column(player: int) -> ScorecardColumn:
            name = f"{game.names[player]} (left)" if player in game.dropped else game.names[player]
            amend = Open(PickBoxPage(player, number=self.number))
            taps = (amend, None) if self.number else (FOR_THE_HOST, behind_the_pin(context.status, amend))
            return ScorecardColumn(
                f"column:{player}",
                name,
                badge_of(game.player(player)),
                tuple(cells_of(game, player, rows)),
                *taps,
            )

        sums = tuple(line for line, row in enumerate(rows) if row.box is None)
        hint = (
            "Tap a column to change a box." if self.number else "The host can hold a column to change a box."
        )
        columns = tuple(map(column, (*game.active, *sorted(game.dropped))))
        return ScorecardView(tuple(row.label for row in rows), sums, columns, legend_of(game) or hint)
