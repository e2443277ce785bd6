"""The end of a game: what its result means, the awards, and the way on."""

from dataclasses import dataclass, replace

from kiosk.game import moves
from kiosk.game.actions import Format
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game, Turn
from kiosk.language.catalogue import _
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.phrases import leaderboard_title, ordinal
from kiosk.presentation.stakes import Occasion, ResultWords, result_words
from kiosk.session import commands
from kiosk.session.party_commands import EndTournament
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, QrCard, Row, Style
from kiosk.ui.game_over.awards import awards
from kiosk.ui.game_over.review import ReviewPage
from kiosk.ui.party.tournament import TournamentPage, news_rows, table_rows, way_on
from kiosk.ui.results.leaderboard import LeaderboardPage, standing_rows
from kiosk.ui.results.scorecard import ScorecardPage
from kiosk.ui.turn.fix_dice import fix_the_last_turn

_PODIUM = 3
_WITH_PLINTHS = (Occasion.SOLO, Occasion.WIN, Occasion.TITLE)  # in any other, nobody has won yet


@dataclass(frozen=True)
class Finisher:
    name: str
    badge: Badge
    place: int
    total: int
    total_icon: str  # which is shown that many times, for a total that is not of points
    caption: str  # their place in words, unless they played alone
    has_won: bool
    has_trophy: bool


@dataclass(frozen=True)
class PodiumView:
    layout = "PodiumScreen"

    title: str
    headline: str
    words: str
    is_a_win: bool
    podium: tuple[Finisher, ...]
    table: tuple[Row, ...]  # in place of the podium, in a heat or a play-off
    rows: tuple[Row, ...]  # what is next, the awards, and everyone who is not on the podium
    code: QrCard | None
    buttons: tuple[Button, ...]


def keepsake_code(context: PageContext) -> QrCard | None:
    status, number = context.status, context.state.game_id
    return QrCard(_("Take it home"), status.link_to(f"cards/{number}.png"), "") if status.address else None


def _ways_on(context: PageContext) -> tuple[Button, Button]:
    """In a tournament, the next game is one tap away."""
    state, words = context.state, _("The scores are saved. After this, only the host can fix them.")
    if start := way_on(context):
        # Translators: leaves the results without starting the tournament's next game.
        return Button("finish", _("Not yet"), commands.PutAway()), start
    if state.live_draw and state.live_draw.champion:
        end = confirm(_("End the tournament"), words, (EndTournament(), commands.PutAway()), Style.MAIN)
        results = Button("tournament", _("All results"), Open(TournamentPage()))
        return results, Button("finish", _("Done"), end, Style.MAIN)
    again: TapAction = commands.Rematch()
    done: TapAction = commands.PutAway()
    if state.game.format != Format(1):  # a queue of passers-by must not wait on questions
        question = _("The same players start a new game. This one stays in the results.")
        again = confirm(_("Play again"), question, again, Style.MAIN)
        done = confirm(_("Close the results"), words, done, Style.MAIN)
    has_enough = len(state.game.active) >= state.game.min_players
    return Button("rematch", _("Play again"), again if has_enough else None), Button(
        "finish", _("Done"), done, Style.MAIN
    )


def _best_turn_rows(game: Game) -> list[Row]:
    """In a game whose turns earn no points, and so no awards."""
    guide = guide_to(game)
    people = (
        player for player in sorted(game.active, key=game.places.__getitem__) if not game.player(player).level
    )
    return [
        Row(f"best:{player}", game.names[player], guide.best_turn_words(best), icon="star")
        for player in people
        if (best := guide.best_turn(player))
    ]


def _award_rows(context: PageContext) -> list[Row]:
    game = context.state.game
    return [
        Row(
            f"award:{award.player}",
            _("{award}: {name}", award=award.title, name=game.names[award.player]),
            award.reason,
            icon=award.icon,
        )
        for award in awards(game, context.outlook.review)
    ] or _best_turn_rows(game)


def _last_roll_rows(game: Game) -> list[Row]:
    """A roll that ends the game by itself must still be seen."""
    if not moves.can_reopen(game):
        return []
    roll = game.played[-1].rolls[-1]
    dice = roll.values({*range(game.hand_size)} - {*replace(game, turn=Turn((roll,))).set_aside})
    return [Row("last-roll", _("The last roll"), dice=tuple(dice))]


def _take_back(context: PageContext) -> Button:
    if moves.can_reopen(context.state.game):
        return fix_the_last_turn(context, "fix-last", _("Misread?"))
    return guarded(context, Button("undo", _("Undo"), commands.Undo()), commands.Undo())


def _wider_picture(context: PageContext, result: ResultWords) -> list[Row]:
    """How the heats went, once there is a champion. For a game with few rivals or turns, the day's best."""
    state, game = context.state, context.state.game
    if result.occasion is Occasion.TITLE and state.draw:
        heats = (replace(row, is_lit=False, is_winning=False) for row in table_rows(state.draw))
        return [Row("heading", _("Before the final"), is_heading=True), *heats]
    leaders = [each for each in state.party.leaderboards.get(game.format, ())[:_PODIUM] if each.has_best]
    if game.stage or not leaders or (game.length > 1 and result.occasion is not Occasion.SOLO):
        return []
    board = Open(LeaderboardPage(board=game.format))
    rows = (replace(row, note="", cells=row.cells[:1], action=board) for row in standing_rows(leaders))
    return [Row("heading", leaderboard_title(game.format), is_heading=True), *rows]


def _finisher(game: Game, player: int, result: ResultWords) -> Finisher:
    place, has_won = game.places[player], player in result.winners
    return Finisher(
        game.names[player],
        badge_of(game.player(player)),
        place,
        game.total(player),
        guide_to(game).total_icon,
        "" if result.occasion is Occasion.SOLO else ordinal(place),
        has_won,
        has_trophy=has_won and result.occasion is Occasion.TITLE,
    )


def _row(game: Game, player: int, result: ResultWords) -> Row:
    """Only a game that can be won has places. In a heat, the one thing that matters is who is through."""
    is_through = player in result.through
    return Row(
        f"place:{game.names[player]}",
        game.names[player],
        lead=ordinal(game.places[player]) if result.occasion in _WITH_PLINTHS else "",
        badge=badge_of(game.player(player)),
        cells=(str(game.total(player)),),
        is_winning=is_through,
        icon="check-fat" if is_through else "",
    )


class PodiumPage(Page):
    def view(self, context: PageContext) -> PodiumView:
        state, game = context.state, context.state.game
        result = result_words(state, state.game_id or 0, game)
        ranked = sorted(game.places, key=lambda player: (game.places[player], player not in result.winners))
        on_plinths = ranked[:_PODIUM] if result.occasion in _WITH_PLINTHS else []
        others = tuple(_row(game, player, result) for player in ranked[len(on_plinths) :])
        honours, places = (
            _award_rows(context) if game.format != Format(1) else [],
            others if on_plinths else (),
        )
        # A few places must not be pushed out of sight by the awards, nor the awards by many.
        rows = (*places, *honours) if len(places) < _PODIUM else (*honours, *places)
        review = Button("review", _("Luck or skill?"), Open(ReviewPage()))
        return PodiumView(
            result.title,
            result.headline,
            result.words,
            result.occasion in (Occasion.WIN, Occasion.TITLE),
            tuple(_finisher(game, player, result) for player in on_plinths),
            () if on_plinths else others,
            (*_last_roll_rows(game), *news_rows(context), *rows, *_wider_picture(context, result)),
            keepsake_code(context),
            (
                _take_back(context),
                Button("card", _("Scorecard"), Open(ScorecardPage())),
                *([review] if context.outlook.has_review else []),
                *_ways_on(context),
            ),
        )
