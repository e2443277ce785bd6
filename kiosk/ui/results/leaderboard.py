"""The event's leaderboard, one player's games, and the scorecard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.game.boxes import FULL_GAME, LENGTHS
from kiosk.game.state import Game
from kiosk.party.results import Order, Result, Standing
from kiosk.party.state import Party
from kiosk.presentation import scorecard
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.phrases import counted, ordinal
from kiosk.session import commands
from kiosk.ui.common.views import Button, Go, ListView, Open, Row, Style, TapAction, To, confirm


@dataclass(frozen=True)
class Column:
    key: str
    name: str
    badge: Badge
    cells: tuple[str, ...]
    action: TapAction


@dataclass(frozen=True)
class ScorecardView:
    labels: tuple[str, ...]
    sums: tuple[int, ...]  # the lines that are worked out, not filled in
    columns: tuple[Column, ...]
    title: str = "Scorecard"
    words: str = "Tap a column to change one of its boxes."


def _figure(value: float) -> str:
    return str(round(value)) if value else "\u2013"


def standing_rows(
    standings: Sequence[Standing], order: Order = Order.BEST, *, is_hosting: bool = False
) -> tuple[Row, ...]:
    rows, places = [], dict[float, int]()
    for line, standing in enumerate(sorted(standings, key=order.merit, reverse=True), 1):
        place = places.setdefault(order.merit(standing)[0], line)
        rows.append(
            Row(
                f"person:{standing.name}",
                standing.name,
                counted(standing.yardzees, "Yardzee") if standing.yardzees else "",
                lead=str(place),
                cells=(
                    _figure(standing.best),
                    str(standing.wins),
                    _figure(standing.mean),
                    str(standing.games),
                ),
                action=Open(To.PLAYER_GAMES, (standing.name, is_hosting)),
                is_lit=place == 1,
            )
        )
    return tuple(rows)


class LeaderboardForm:
    """One length of game at a time, at first the one last played."""

    def __init__(self, is_hosting: bool, turns: int | None) -> None:
        self._is_hosting, self._turns, self._order = is_hosting, turns, Order.BEST

    def _show(self, turns: int) -> None:
        self._turns = turns

    def _sort(self, order: Order) -> None:
        self._order = order

    def view(self, party: Party) -> ListView:
        turns = self._turns or next(iter(party.lengths), FULL_GAME)
        rows = standing_rows(party.leaderboards.get(turns, ()), self._order, is_hosting=self._is_hosting)
        tabs = tuple(
            Button(f"turns:{each}", counted(each, "turn"), partial(self._show, each), _lit(each == turns))
            for each in LENGTHS
            if each == turns or each in party.lengths
        )
        orders = tuple(
            Button(f"by:{order}", f"By {order}", partial(self._sort, order), _lit(order is self._order))
            for order in Order
        )
        purpose = "to amend or remove a game" if self._is_hosting else "to see their games"
        title = {FULL_GAME: "Leaderboard", 1: "Best of the day"}.get(turns, f"Leaderboard: {turns} turns")
        heads = ("Best", "Wins", "Average", "Games") * bool(rows)
        words = f"Tap a name {purpose}." if rows else "No such game has finished yet."
        return ListView(title, rows, heads, words, orders * (len(rows) > 1), tabs=tabs * (len(tabs) > 1))


def _lit(is_chosen: bool) -> Style:
    return Style.CHOSEN if is_chosen else Style.PLAIN


def games_view(name: str, results: Sequence[Result], is_hosting: bool) -> ListView:
    def tools(game: int) -> tuple[Button, ...]:
        words = f"Game {game} will leave the results of everyone who played in it."
        action = confirm("Remove the game", words, commands.RemoveGame(game))
        return (
            Button(f"amend:{game}", "Amend", Open(To.SCORECARD, (game,))),
            Button(f"remove:{game}", "Remove", action, Style.DANGER),
        ) * is_hosting

    rows = tuple(
        Row(
            f"game:{result.game}",
            f"{result.total} points",
            f"Game {result.game}"
            + f", {counted(result.turns, 'turn')}" * (result.turns != FULL_GAME)
            + f", {counted(result.yardzees, 'Yardzee')}" * bool(result.yardzees),
            lead=ordinal(result.place),
            tiles=tools(result.game),
            is_lit=result.place == 1,
        )
        for result in results
    )
    words = f"{name} will leave the leaderboard, and be a numbered player in old games."
    remove = confirm("Remove the name", words, (commands.RemoveName(name), Go.BACK))
    tiles = (Button("remove-name", "Remove this name", remove, Style.DANGER),) * is_hosting
    return ListView(name, rows, words="" if rows else "No finished game yet.", tiles=tiles)


def scorecard_view(game: Game, number: int | None = None) -> ScorecardView:
    """`number` is given for a game that may have been put away."""
    rows = scorecard.rows_of(game)
    columns = tuple(
        Column(
            f"column:{player}",
            game.names[player] + " (left)" * (player in game.dropped),
            badge_of(player),
            tuple(row.cell(game.cards[player]) for row in rows),
            Open(To.PICK_BOX, (player, number)),
        )
        for player in (*game.active, *sorted(game.dropped))
    )
    sums = tuple(number for number, row in enumerate(rows) if row.box is None)
    return ScorecardView(tuple(row.label for row in rows), sums, columns)
