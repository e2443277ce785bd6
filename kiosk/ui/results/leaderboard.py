"""The event's leaderboard, and one player's games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.game.actions import YARDZEE, Format, Stage
from kiosk.game.kinds import GUIDES
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.language.catalogue import _, later, ngettext
from kiosk.party.draw import stage_name
from kiosk.party.results import Order, Result, Standing, results
from kiosk.presentation.phrases import (
    format_in_words,
    leaderboard_title,
    ordinal,
)
from kiosk.session import commands
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.views import Button, ListView, Row, Style, chosen_if
from kiosk.ui.results.scorecard import ScorecardPage

_ORDERS = {Order.BEST: later("By best"), Order.WINS: later("By wins"), Order.AVERAGE: later("By average")}


def _yardzees(count: int) -> str:
    return ngettext("{count} Yardzee", "{count} Yardzees", count) if count else ""


def _cells(standing: Standing, *, has_bests: bool) -> tuple[str, ...]:
    if not has_bests:
        return str(standing.wins), str(standing.games)
    best, mean = (str(standing.best), str(round(standing.mean))) if standing.has_best else ("\u2013",) * 2
    return best, str(standing.wins), mean, str(standing.games)


def standing_rows(
    standings: Sequence[Standing], order: Order = Order.BEST, *, is_hosting: bool = False
) -> tuple[Row, ...]:
    rows, places = [], dict[float, int]()
    has_bests = any(standing.has_best for standing in standings)
    for line, standing in enumerate(sorted(standings, key=order.merit, reverse=True), 1):
        place = places.setdefault(order.merit(standing)[0], line) if order.gives_a_place(standing) else None
        rows.append(
            Row(
                f"person:{standing.name}",
                standing.name,
                _yardzees(standing.yardzees) if standing.has_best or not has_bests else _("Ended early"),
                lead=str(place or ""),
                cells=_cells(standing, has_bests=has_bests),
                action=Open(PlayerGamesPage(standing.name, is_hosting)),
                is_winning=place == 1 and (order is not Order.WINS or standing.wins > 0),
            )
        )
    return tuple(rows)


def confirm_removing(context: PageContext, name: str, then: TapAction = ()) -> Open:
    words = _(
        "The name {name} will leave the leaderboard, and old games will show a number instead.", name=name
    )
    if context.status.has_backups:
        words += " " + _("The kiosk's backups, which may hold the name, will be deleted.")
    return confirm(_("Remove the name"), words, (commands.RemoveName(name), then))


@dataclass(frozen=True)
class LeaderboardPage(Page):
    is_hosting: bool = False
    board: Format | None = None  # None is the one last played
    order: Order | None = None  # None until one is chosen

    def _tab(self, key: str, label: str, board: Format, *, is_chosen: bool = False) -> Button:
        return Button(key, label, Update(replace(self, board=board)), chosen_if(is_chosen))

    def _tabs(self, boards: Sequence[Format], shown: Format) -> tuple[Button, ...]:
        """One for each length of the game that is shown, and one for each other game."""
        guide = GUIDES[shown.kind]
        lengths = [
            self._tab(f"turns:{length}", guide.length_words(length), board, is_chosen=board == shown)
            for length in guide.rules.lengths
            if (board := Format(length, shown.kind)) in (*boards, shown)
        ]
        others = {board.kind: board for board in reversed(boards) if board.kind != shown.kind}
        games = [self._tab(f"game:{kind}", _(GUIDES[kind].title), board) for kind, board in others.items()]
        return *lengths, *games

    def view(self, context: PageContext) -> ListView:
        boards = context.state.party.leaderboards
        board = self.board or next(iter(boards), Format(FULL_GAME))
        standings = boards.get(board, ())
        has_bests = any(each.has_best for each in standings)  # or else there are only wins to go by
        order = (self.order or Order.BEST) if has_bests else Order.WINS
        rows = standing_rows(standings, order, is_hosting=self.is_hosting)
        heads = (_("Best"), _("Wins"), _("Average"), _("Games")) if has_bests else (_("Wins"), _("Games"))
        tabs = self._tabs(list(boards), board)
        orders = tuple(
            Button(f"by:{by}", _(label), Update(replace(self, order=by)), chosen_if(by is order))
            for by, label in _ORDERS.items()
        )
        hint = (
            _("Tap a name to fix or remove a game.")
            if self.is_hosting
            else _("Tap a name to see their games.")
        )
        return ListView(
            leaderboard_title(board),
            rows,
            heads=heads if rows else (),
            words=hint if rows else _("Finish a game to get on the board!"),
            buttons=orders if len(rows) > 1 and has_bests else (),
            tabs=tabs if len(tabs) > 1 else (),
        )


@dataclass(frozen=True)
class PlayerGamesPage(Page):
    name: str
    is_hosting: bool

    def _row(self, result: Result) -> Row:
        number, is_play_off = result.game, result.stage is Stage.PLAY_OFF
        guide, played = GUIDES[result.kind], Format(result.turns, result.kind)
        notes = [
            stage_name(result.stage) if result.stage else "",
            _("Game {number}", number=number),
            "" if played == Format(FULL_GAME) else format_in_words(played),
            _yardzees(result.yardzees),
        ]
        words = _("Game {number} will leave the results of everyone who played in it.", number=number)
        remove = confirm(_("Remove the game"), words, commands.RemoveGame(number))
        hosts_buttons = (
            Button(
                f"amend:{number}",
                _("Fix") if result.kind == YARDZEE else _("Scorecard"),
                Open(ScorecardPage(number=number)),
            ),
            Button(f"remove:{number}", _("Remove"), remove, Style.DANGER),
        )
        return Row(
            f"game:{number}",
            guide.total_words(result.total),
            ", ".join(filter(None, notes)),
            lead="" if is_play_off else ordinal(result.place),  # a play-off only breaks a tie
            icon="scales" if is_play_off else "",
            buttons=hosts_buttons if self.is_hosting else (),
            is_winning=result.is_win,
        )

    def view(self, context: PageContext) -> ListView:
        rows = tuple(map(self._row, results(context.state.party.games, self.name)))
        ask = confirm_removing(context, self.name, Go.BACK)
        remove = Button("remove-name", _("Remove this name"), ask, Style.DANGER, icon="trash")
        words = "" if rows else _("No finished game yet.")
        return ListView(self.name, rows, words=words, buttons=(remove,) if self.is_hosting else ())
