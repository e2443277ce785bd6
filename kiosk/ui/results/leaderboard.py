"""The event's leaderboard, and one player's games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.game.boxes import FULL_GAME, LENGTHS
from kiosk.party.results import Order, Result, Standing, results
from kiosk.presentation.phrases import counted, leaderboard_title, ordinal
from kiosk.session import commands
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.views import Button, ListView, Row, Style, chosen_if
from kiosk.ui.results.scorecard import ScorecardPage


def _figure(value: float) -> str:
    return str(round(value)) if value else "\u2013"


def standing_rows(
    standings: Sequence[Standing], order: Order = Order.BEST, *, is_hosting: bool = False
) -> tuple[Row, ...]:
    rows, places = [], dict[float, int]()
    for line, standing in enumerate(sorted(standings, key=order.merit, reverse=True), 1):
        place = places.setdefault(order.merit(standing)[0], line)
        cells = _figure(standing.best), str(standing.wins), _figure(standing.mean), str(standing.games)
        rows.append(
            Row(
                f"person:{standing.name}",
                standing.name,
                counted(standing.yardzees, "Yardzee") if standing.yardzees else "",
                lead=str(place),
                cells=cells,
                action=Open(PlayerGamesPage(standing.name, is_hosting)),
                is_lit=place == 1,
            )
        )
    return tuple(rows)


def confirm_removing(context: PageContext, name: str, then: TapAction = ()) -> Open:
    words = f"{name} will leave the leaderboard, and be a numbered player in old games."
    if context.status.has_backups:
        words += " The kiosk's backups, which may hold the name, will be deleted."
    return confirm("Remove the name", words, (commands.RemoveName(name), then))


@dataclass(frozen=True)
class LeaderboardPage(Page):
    is_hosting: bool = False
    turns: int | None = None  # the length of game that is shown; None is the one last played
    order: Order = Order.BEST

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        turns = self.turns or next(iter(party.lengths), FULL_GAME)
        rows = standing_rows(party.leaderboards.get(turns, ()), self.order, is_hosting=self.is_hosting)
        tabs = tuple(
            Button(f"turns:{n}", counted(n, "turn"), Update(replace(self, turns=n)), chosen_if(n == turns))
            for n in LENGTHS
            if n == turns or n in party.lengths
        )
        orders = tuple(
            Button(f"by:{by}", f"By {by}", Update(replace(self, order=by)), chosen_if(by is self.order))
            for by in Order
        )
        purpose = "to amend or remove a game" if self.is_hosting else "to see their games"
        return ListView(
            leaderboard_title(turns),
            rows,
            heads=("Best", "Wins", "Average", "Games") if rows else (),
            words=f"Tap a name {purpose}." if rows else "No such game has finished yet.",
            buttons=orders if len(rows) > 1 else (),
            tabs=tabs if len(tabs) > 1 else (),
        )


@dataclass(frozen=True)
class PlayerGamesPage(Page):
    name: str
    is_hosting: bool

    def _row(self, result: Result) -> Row:
        number, notes = result.game, [f"Game {result.game}"]
        if result.turns != FULL_GAME:
            notes.append(counted(result.turns, "turn"))
        if result.yardzees:
            notes.append(counted(result.yardzees, "Yardzee"))
        words = f"Game {number} will leave the results of everyone who played in it."
        remove = confirm("Remove the game", words, commands.RemoveGame(number))
        hosts_buttons = (
            Button(f"amend:{number}", "Amend", Open(ScorecardPage(number=number))),
            Button(f"remove:{number}", "Remove", remove, Style.DANGER),
        )
        return Row(
            f"game:{number}",
            f"{result.total} points",
            ", ".join(notes),
            lead=ordinal(result.place),
            buttons=hosts_buttons if self.is_hosting else (),
            is_lit=result.place == 1,
        )

    def view(self, context: PageContext) -> ListView:
        rows = tuple(map(self._row, results(context.state.party.games, self.name)))
        ask = confirm_removing(context, self.name, Go.BACK)
        remove = Button("remove-name", "Remove this name", ask, Style.DANGER)
        words = "" if rows else "No finished game yet."
        return ListView(self.name, rows, words=words, buttons=(remove,) if self.is_hosting else ())
