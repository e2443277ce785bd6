"""The end of a game: the podium, the awards, and the way on."""

from dataclasses import dataclass, replace

from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.phrases import ordinal
from kiosk.presentation.scorecard import headline
from kiosk.session import commands
from kiosk.session.party_commands import EndTournament
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, QrCard, Row, Style
from kiosk.ui.game_over.awards import awards
from kiosk.ui.game_over.review import ReviewPage
from kiosk.ui.party.tournament import TournamentPage, news_rows, way_on
from kiosk.ui.results.leaderboard import LeaderboardPage, standing_rows
from kiosk.ui.results.scorecard import ScorecardPage

_PODIUM = 3


@dataclass(frozen=True)
class Finisher:
    name: str
    badge: Badge
    place: int
    total: int


@dataclass(frozen=True)
class PodiumView:
    layout = "PodiumScreen"

    headline: str
    podium: tuple[Finisher, ...]
    rows: tuple[Row, ...]  # the awards, then everyone who is not on the podium
    code: QrCard | None
    buttons: tuple[Button, ...]


def _ways_on(context: PageContext) -> tuple[Button, Button]:
    """In a tournament, the next game is one tap away."""
    state, words = context.state, "It stays in the results, where only the host can change it."
    if start := way_on(context):
        return Button("finish", "Not yet", commands.PutAway()), start
    if state.live_draw and state.live_draw.champion:
        end = confirm("End the tournament", words, (EndTournament(), commands.PutAway()), Style.MAIN)
        results = Button("tournament", "All results", Open(TournamentPage()))
        return results, Button("finish", "Done", end, Style.MAIN)
    again: TapAction = commands.Rematch()
    done: TapAction = commands.PutAway()
    if state.game.turns > 1:  # a queue of passers-by must not wait on questions
        question = "The same players start a new game. This one stays in the results."
        again = confirm("Play again", question, again, Style.MAIN)
        done = confirm("Put it away", words, done, Style.MAIN)
    return Button("rematch", "Play again", again), Button("finish", "Done", done, Style.MAIN)


def _award_rows(context: PageContext) -> list[Row]:
    game = context.state.game
    return [
        Row(
            f"award:{award.title}",
            f"{award.title}: {game.names[award.player]}",
            award.reason,
            badge=badge_of(game.player(award.player)),
            is_lit=True,
        )
        for award in awards(game, context.outlook.review)
    ]


def _best_of_the_day(context: PageContext) -> list[Row]:
    board = Open(LeaderboardPage(turns=1))
    return [
        replace(row, note="Best of the day" if row.is_lit else "", cells=row.cells[:1], action=board)
        for row in standing_rows(context.state.party.leaderboards.get(1, ()))[:_PODIUM]
    ]


class PodiumPage(Page):
    def view(self, context: PageContext) -> PodiumView:
        state, game, address = context.state, context.state.game, context.status.address
        ranked = sorted(game.places, key=game.places.__getitem__)
        finishers = [
            Finisher(game.names[p], badge_of(game.player(p)), game.places[p], game.cards[p].total)
            for p in ranked
        ]
        rows = [
            Row(
                f"place:{each.name}", each.name, "", ordinal(each.place), each.badge, cells=(str(each.total),)
            )
            for each in finishers[_PODIUM:]
        ]
        if game.turns > 1:
            rows = _award_rows(context) + rows
        elif not game.stage:
            rows += _best_of_the_day(context)
        champion = state.draw.champion if state.draw else None
        return PodiumView(
            headline(game, champion.shown if champion else None, _PODIUM),
            tuple(finishers[:_PODIUM]),
            (*news_rows(context), *rows),
            QrCard("Take it home", context.status.link_to(f"cards/{state.game_id}.png"), "")
            if address
            else None,
            (
                guarded(context, Button("undo", "Undo", commands.Undo()), commands.Undo()),
                Button("card", "Scorecard", Open(ScorecardPage())),
                Button("review", "Luck or skill?", Open(ReviewPage())),
                *_ways_on(context),
            ),
        )
