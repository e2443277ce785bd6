"""The event's leaderboard, and one player's games."""

from collections.abc import Sequence

from kiosk.control import commands
from kiosk.control.desk import Result, Standing
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.navigator import Navigator, To
from kiosk.screens.page import Page, Pager, confirm
from kiosk.screens.pen import Pen


def ordinal(place: int) -> str:
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


def _columns(
    pen: Pen, row: Rect, name: str, figures: Sequence[object], size: float, colour: str | None = None
) -> None:
    row = row.inset(10, 0)
    for cell, figure in zip(
        row.right(min(row.w * 0.6, 340), 0).grid(len(figures), gap=0), figures, strict=True
    ):
        pen.text(cell, str(figure), size, colour, bold=figure is figures[0])
    pen.text(row.centred(row.w, 30), name, size, colour, "left")


def draw_standings(
    pen: Pen, rect: Rect, standings: Sequence[Standing], everyone: Sequence[Standing], rows: int
) -> list[Rect]:
    theme = pen.theme
    _columns(pen, rect.top(24, 2), "Player", ("Best", "Wins", "Mean", "Yardzees"), 15, theme.soft)
    cells = rect.grid(1, rows, 4, 62)[: len(standings)]
    for cell, standing in zip(cells, standings, strict=False):
        place = 1 + sum(other.best > standing.best for other in everyone)
        pen.raised(cell, theme.gold if place == 1 else theme.card, 8)
        figures = (standing.best, standing.wins, round(standing.mean), standing.yardzees)
        _columns(pen, cell, f"{place}.  {standing.name}", figures, 22, theme.on_gold if place == 1 else None)
    return cells


class Leaderboard(Page):
    def __init__(self, ui: Navigator, hosting: bool = False) -> None:
        super().__init__(ui)
        self._hosting = hosting
        self._pager: Pager[Standing] = Pager()

    def draw(self, pen: Pen) -> None:
        bar, body = self.frame(pen, "Leaderboard")
        everyone, rows = self.desk.leaderboard, 6 if pen.is_wide else 12
        purpose = "to remove it or one of their games" if self._hosting else "to see their games"
        pen.text(
            body.bottom(24),
            f"Tap a name {purpose}." if everyone else "No game has finished yet.",
            16,
            pen.theme.soft,
            bold=False,
        )
        if self._hosting:  # a name must be removable even if its game never finished
            ranked = {standing.name.casefold() for standing in everyone}
            recent = self.desk.recent_names(48)
            everyone = everyone + [
                Standing(name, 0, 0, 0, 0, 0) for name in recent if name.casefold() not in ranked
            ]
        shown = self._pager.show(pen, bar, everyone, rows)
        for cell, standing in zip(draw_standings(pen, body, shown, everyone, rows), shown, strict=False):
            pen.target(
                f"person:{standing.name}", cell, self.ui.opener(To.PLAYER_GAMES, standing.name, self._hosting)
            )


class PlayerGames(Page):
    def __init__(self, ui: Navigator, name: str, hosting: bool) -> None:
        super().__init__(ui)
        self._name, self._hosting = name, hosting
        self._pager: Pager[Result] = Pager()

    def draw(self, pen: Pen) -> None:
        bar, body = self.frame(pen, self._name)
        rows = 6 if pen.is_wide else 12
        results = self.desk.results(self._name)
        if self._hosting:
            text = f"{self._name} will leave the leaderboard, and be a numbered player in old games."
            remove = confirm(
                self.ui, "Remove the name", text, self.then_back(self.sender(commands.RemoveName(self._name)))
            )
            pen.button("remove-name", body.bottom(FINGER + 4), "Remove this name", remove, "danger")
        for row, result in zip(
            body.grid(1, rows, 5), self._pager.show(pen, bar, results, rows), strict=False
        ):
            if self._hosting:
                text = f"Game {result.game} will leave the results of everyone who played in it."
                remove = confirm(
                    self.ui, "Remove the game", text, self.sender(commands.RemoveGame(result.game))
                )
                pen.button(f"remove:{result.game}", row.right(96), "Remove", remove, "danger", 17)
            pen.raised(row, pen.theme.card, 8)
            yardzees = f"{result.yardzees} Yardzee{'s' * (result.yardzees != 1)}"
            _columns(pen, row, f"Game {result.game}", (result.total, ordinal(result.place), yardzees), 20)
