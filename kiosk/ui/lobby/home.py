"""The idle screen, which invites a roll and reads it."""

from dataclasses import dataclass, replace

from kiosk.admin.settings import Settings
from kiosk.game.actions import Format, Stage
from kiosk.game.dice import DICE, Dice
from kiosk.game.kinds import GUIDES
from kiosk.game.yardzee.boxes import YARDZEE_POINTS, Box, fits
from kiosk.language.catalogue import _, later, ngettext
from kiosk.party.draw import Fixture
from kiosk.party.results import Order
from kiosk.party.state import Party
from kiosk.presentation.baskets import final_elsewhere, own_basket
from kiosk.presentation.phrases import leaderboard_title, listed
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, QrCard, Row, Style
from kiosk.ui.help.phones import codes
from kiosk.ui.help.rules import RulesPage
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.unlock import host_button
from kiosk.ui.lobby.beat_the_best import start_challenge
from kiosk.ui.lobby.new_game import NewGamePage
from kiosk.ui.lobby.unfinished import UnfinishedGamesPage
from kiosk.ui.party.other_baskets import heading_of, score_rows
from kiosk.ui.party.sign_ups import sign_ups_buttons
from kiosk.ui.party.tournament import (
    TournamentPage,
    champion_row,
    late_rows,
    see_the_players,
    table_rows,
    way_on,
)
from kiosk.ui.results.leaderboard import LeaderboardPage, standing_rows
from vision.events import Status

_PRAISE = {
    Box.YARDZEE: later("A Yardzee! That is worth 50."),
    Box.LARGE_STRAIGHT: later("Five in a row! That is worth 40."),
    Box.FOUR_OF_A_KIND: later("Four alike! Nearly a Yardzee."),
    Box.FULL_HOUSE: later("A full house! That is worth 25."),
    Box.SMALL_STRAIGHT: later("Four in a row! That is worth 30."),
    Box.THREE_OF_A_KIND: later("Three alike! A fine start."),
}
_LEADERS_SHOWN, _FINALISTS_SHOWN = 3, 4
_NO_GAME = Row("", "")


@dataclass(frozen=True)
class News:
    """What stands beside the codes."""

    heading: str
    rows: tuple[Row, ...]
    # In place of the rows. All its players are on one card, so that they do not read as several games.
    next_game: Row = _NO_GAME


@dataclass(frozen=True)
class HomeView:
    layout = "HomeScreen"

    event: str
    picture: str
    dice: Dice
    words: str
    throw: TapAction | None  # in the demo, a tap on the picture rolls
    challenge: Button
    news: News
    codes: tuple[QrCard, ...]
    warning: str
    start: Button
    buttons: tuple[Button, ...]


def _invitation(state: SessionState, is_demo: bool) -> tuple[Dice, str]:
    """Dice that a game has left lying are nobody's roll, and are not praised."""
    basket, status = state.following.latest.basket, state.camera.status
    if status in (Status.NO_CAMERA, Status.NO_BASKET) or state.is_paused:
        return (), _("Big dice. No sums.")
    if not state.has_free_roll:
        return (), _("Tap the picture to roll!") if is_demo else _("Go on, roll all five dice!")
    dice = tuple(sorted(die.value for die in basket.values()))
    praise = (_(words) for box, words in _PRAISE.items() if fits(box, dice))
    return dice, next(praise, _("That makes {points}. Can you do better?", points=sum(dice)))


def _challenge(context: PageContext) -> Button:
    state, note = context.state, _("One turn. No name needed.")
    if state.has_free_roll:
        note = _("Tap to play on with this roll")
    elif board := [standing for standing in state.party.leaderboards.get(Format(1), ()) if standing.has_best]:
        note = _("One turn. The score to beat is {points}.", points=board[0].best)
        if board[0].best >= YARDZEE_POINTS:
            note = _("One turn. Can you match a Yardzee?")
    return Button("challenge", _("Beat the best"), start_challenge(context), note=note, icon="target")


def _how_to_play() -> News:
    rows = (
        Row("how:1", _("Roll five dice"), _("up to three times"), icon="dice-five"),
        Row("how:2", _("Keep the best"), _("and roll the rest"), icon="hand-grabbing"),
        Row("how:3", _("Tap a box"), _("the kiosk adds it up"), icon="hand-tap"),
    )
    return News(_("How to play"), rows)


def _leaders(party: Party) -> News:
    """Of the kind of game that was last played to its end."""
    for board, standings in party.leaderboards.items():
        guide, top = GUIDES[board.kind], standings[:_LEADERS_SHOWN]
        if guide.rules.sets_a_best:
            title, rows = leaderboard_title(board), standing_rows([each for each in top if each.has_best])
        else:
            title = _("Most wins at {game}", game=_(guide.title))
            rows = standing_rows([each for each in top if each.wins], Order.WINS)
        if rows:
            see_all = Open(LeaderboardPage(board=board))
            return News(
                title, tuple(replace(row, note="", cells=row.cells[:1], action=see_all) for row in rows)
            )
    return _how_to_play()


def _up_next_at(state: SessionState, fixture: Fixture) -> str:
    basket = state.party.baskets.get(fixture.basket) if state.has_more_baskets else None
    if basket is None:
        return _("Up next")
    return (
        _("Up next, here") if basket == own_basket(state) else _("Up next, at {basket}", basket=basket.name)
    )


def _name_on_the_sign(context: PageContext) -> str:
    """Among several baskets, guests look for this one's."""
    event, own = context.status.settings.event, own_basket(context.state)
    return own.name if own else "" if event == Settings().event else event


def _news(context: PageContext) -> News:
    """A tournament's, or else the leaders."""
    state, draw, see_all = context.state, context.state.live_draw, Open(TournamentPage())
    if final := final_elsewhere(state):
        return News(
            heading_of(state, *final),
            tuple(replace(row, note="") for row in score_rows(state, final[1], see_all)[:_FINALISTS_SHOWN]),
        )
    if game := next_game(state):
        fixture = game.fixture
        note = ngettext("One game, {count} turn each", "One game, {count} turns each", fixture.turns)
        if fixture.stage is Stage.PLAY_OFF:
            note = (
                _("A tie for the title") if fixture.is_for_the_title else _("A tie for a place in the final")
            )
        if late := late_rows(context):
            note = late[0].title
        names = listed([guest.shown.replace(" ", "\u00a0") for guest in fixture.players])  # none is split
        card = Row("up-next:0", names, note, fixture.title, action=see_the_players(state, game))
        return News(
            _("After the break") if draw and draw.is_paused else _up_next_at(state, fixture), (), card
        )
    if draw and draw.is_open and draw.table:
        rows = tuple(replace(row, note="", action=see_all) for row in table_rows(draw)[: draw.plan.finalists])
        # Translators: {when} is "now", "in about 20 min" or "after the break".
        return News(_("The final: {when}", when=upcoming_games(state)[0].when), rows)
    leaders = _leaders(state.party)
    if state.draw and state.draw.champion:
        heading = Row("heading", leaders.heading, is_heading=True)
        return News("", (champion_row(state.draw.champion, see_all), heading, *leaders.rows))
    return leaders


def _buttons(context: PageContext, first: Button | None) -> tuple[Button, ...]:
    state, status, buttons = context.state, context.status, [first] if first else []
    if sign_ups := sign_ups_buttons(context):
        buttons += sign_ups
    elif status.needs_set_up and state.camera.status is not Status.NO_CAMERA:
        buttons.append(Button("set-up", _("Set the camera up"), Open(CameraSetupPage()), Style.TIP))
    elif state.live_draw:
        # Translators: opens the tournament's games to come, and its results so far.
        buttons.append(Button("tournament", _("Timetable"), Open(TournamentPage())))
    if state.put_by:
        buttons.append(Button("unfinished", _("Saved games"), Open(UnfinishedGamesPage())))
    elif not first:
        buttons.append(Button("rules", _("Rules"), Open(RulesPage())))
    return *buttons, host_button(status)


class HomePage(Page):
    def view(self, context: PageContext) -> HomeView:
        state, status = context.state, context.status
        draw, start = state.live_draw, way_on(context)
        label = (
            _("Try for the final") if draw and draw.is_open and not state.baskets.is_alone else _("New game")
        )
        new_game = Button("new-game", label, Open(NewGamePage()))
        return HomeView(
            _name_on_the_sign(context),
            status.event_picture,
            *_invitation(state, status.is_demo),
            commands.DemoThrow(DICE) if status.is_demo else None,
            _challenge(context),
            _news(context),
            codes(status),
            status.warnings[0] if status.warnings else "",
            replace(start or new_game, style=Style.MAIN, icon="play"),
            _buttons(context, new_game if start else None),
        )
