"""The full scorecard, as on paper."""

from dataclasses import dataclass

from kiosk.game.kinds import guide_to
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import _
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.scorecard import cells_of, legend_of
from kiosk.ui.common.host_gate import behind_the_pin, only_for_the_host
from kiosk.ui.common.page import Open, PageContext, TapAction
from kiosk.ui.results.amend import AnyGamePage, PickBoxPage

_MAX_LINES = 17  # that fit; a game with more rounds shows the latest


@dataclass(frozen=True)
class ScorecardColumn:
    key: str
    name: str
    badge: Badge
    cells: tuple[str, ...]
    action: TapAction | None
    long_action: TapAction | None
    is_leading: bool


@dataclass(frozen=True)
class ScorecardView:
    layout = "ScorecardScreen"

    labels: tuple[str, ...]
    sums: tuple[int, ...]  # the lines that are worked out, not filled in
    columns: tuple[ScorecardColumn, ...]
    words: str
    title: str
    sliding_hint: str  # for when the columns do not all fit


class ScorecardPage(AnyGamePage):
    """Only the host's pages open it with a number."""

    closes_on_a_throw = True

    def view(self, context: PageContext) -> ScorecardView:
        game = self.history(context).game
        rows, best = guide_to(game).lines()[-_MAX_LINES:], max(game.total(player) for player in game.active)
        has_boxes = isinstance(game, Yardzee)

        def column(player: int) -> ScorecardColumn:
            name = (
                _("{name} (left)", name=game.names[player]) if player in game.dropped else game.names[player]
            )
            amend = Open(PickBoxPage(player, number=self.number))
            tap, long_press = (
                (amend, None) if self.number else (only_for_the_host(), behind_the_pin(context.status, amend))
            )
            return ScorecardColumn(
                f"column:{player}",
                name,
                badge_of(game.player(player)),
                tuple(cells_of(game, player, rows)),
                tap if has_boxes else None,
                long_press if has_boxes else None,
                is_leading=len(game.active) > 1 and player in game.active and game.total(player) == best > 0,
            )

        sums = tuple(line for line, row in enumerate(rows) if row.is_sum)
        hint = (
            _("Tap a column to fix a box.")
            if self.number
            else _("To fix a box, the host presses and holds its column.")
        )
        columns = tuple(map(column, (*game.active, *sorted(game.dropped))))
        labels, words = tuple(row.label for row in rows), legend_of(game) or (hint if has_boxes else "")
        return ScorecardView(labels, sums, columns, words, _("Scorecard"), _("Slide for more players."))
