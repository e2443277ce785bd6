"""The idle screen, which invites a throw and reads it."""

from dataclasses import dataclass, replace

from kiosk.admin.settings import Settings
from kiosk.game.boxes import DICE, FULL_GAME, Box, Dice, fits
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, QrCard, Row, Style
from kiosk.ui.help.phones import codes
from kiosk.ui.help.rules import RulesPage
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.unlock import host_button
from kiosk.ui.lobby.new_game import NewGamePage
from kiosk.ui.lobby.one_turn_game import OneTurnPage
from kiosk.ui.lobby.unfinished import UnfinishedGamesPage
from kiosk.ui.party.sign_ups import sign_ups_buttons
from kiosk.ui.party.tournament import TournamentPage, UpNextPage, champion_row, late_rows, table_rows, way_on
from kiosk.ui.results.leaderboard import LeaderboardPage, standing_rows
from vision.events import Status

_PRAISE = {
    Box.YARDZEE: "A Yardzee! Save that luck for a game.",
    Box.LARGE_STRAIGHT: "Five in a row! That would be 40.",
    Box.FOUR_OF_A_KIND: "Four alike! Nearly a Yardzee.",
    Box.FULL_HOUSE: "A full house! That would be 25.",
    Box.SMALL_STRAIGHT: "Four in a row! That would be 30.",
    Box.THREE_OF_A_KIND: "Three alike! A fine start.",
}
_HOW_TO_PLAY = (
    Row("how:1", "Throw", "five dice, up to three times", dice=(1,)),
    Row("how:2", "Keep", "the ones that you like", dice=(2,)),
    Row("how:3", "Tap a box", "and the kiosk adds it up", dice=(3,)),
)
_LEADERS_SHOWN = 3
_NAMES_SHOWN = 4  # more go two to a line


@dataclass(frozen=True)
class HomeView:
    layout = "HomeScreen"

    event: str
    picture: str
    dice: Dice
    words: str
    throw: TapAction | None  # in the demo, a tap on the picture throws
    heading: str
    rows: tuple[Row, ...]
    codes: tuple[QrCard, ...]
    warning: str
    start: Button
    buttons: tuple[Button, ...]


def _invitation(state: SessionState, is_demo: bool) -> tuple[Dice, str]:
    lying, status = state.following.latest.basket.values(), state.camera.status
    if status in (Status.NO_CAMERA, Status.NO_BASKET) or state.is_paused:
        return (), "Big dice. No sums."
    if not lying or len(lying) > DICE or any(die.doubt for die in lying):
        return (), "Tap the picture to try a throw!" if is_demo else "Go on, throw the dice!"
    dice = tuple(sorted(die.value for die in lying))
    praise = (words for box, words in _PRAISE.items() if len(dice) == DICE and fits(box, dice))
    return dice, next(praise, f"That makes {sum(dice)}. Fancy a game?")


def _leaders(party: Party) -> tuple[str, tuple[Row, ...]]:
    if not party.lengths:
        return "How to play", _HOW_TO_PLAY
    turns = party.lengths[0]
    rows = standing_rows(party.leaderboards[turns][:_LEADERS_SHOWN])
    heading = "Can you beat the best?" if turns == FULL_GAME else f"The best in {counted(turns, 'turn')}"
    return heading, tuple(
        replace(row, note="", cells=row.cells[:1], action=Open(LeaderboardPage())) for row in rows
    )


def _news(context: PageContext) -> tuple[str, tuple[Row, ...]]:
    """The heading and rows beside the picture: a tournament's, or else the leaders."""
    state, draw, see_all = context.state, context.state.live_draw, Open(TournamentPage())
    if game := next_game(state):
        names = [guest.shown for guest in game.fixture.players]
        each = 1 if len(names) <= _NAMES_SHOWN else 2
        lines = (", ".join(names[start : start + each]) for start in range(0, len(names), each))
        rows = tuple(Row(f"up-next:{n}", line, action=Open(UpNextPage())) for n, line in enumerate(lines))
        return "After the break" if draw and draw.is_paused else "Up next", (*late_rows(context), *rows)
    if draw and draw.is_open and draw.table:
        rows = tuple(replace(row, note="", action=see_all) for row in table_rows(draw)[: draw.plan.finalists])
        return f"Final {upcoming_games(state)[0].when}", rows
    heading, rows = _leaders(state.party)
    if state.draw and state.draw.champion:
        return heading, (champion_row(state.draw.champion, see_all), *rows[:-1])
    return heading, rows


class HomePage(Page):
    def view(self, context: PageContext) -> HomeView:
        state, status = context.state, context.status
        draw, start = state.live_draw, way_on(context)
        new_game = Button(
            "new-game", "Have a go" if draw and draw.is_open else "New game", Open(NewGamePage())
        )
        buttons = [
            new_game if start else Button("challenge", "One turn", Open(OneTurnPage()), note="have a try")
        ]
        if sign_ups := sign_ups_buttons(context):
            buttons += sign_ups
        elif status.needs_set_up and state.camera.status is not Status.NO_CAMERA:
            buttons.append(Button("set-up", "Set up", Open(CameraSetupPage()), Style.TIP, "the camera"))
        elif draw:
            buttons.append(Button("tournament", "Who, when", Open(TournamentPage())))
        if state.put_by:
            buttons.append(Button("unfinished", "Go on", Open(UnfinishedGamesPage()), note="old game"))
        elif not start:
            buttons.append(Button("rules", "Rules", Open(RulesPage())))
        return HomeView(
            "" if status.settings.event == Settings().event else status.settings.event,
            status.event_picture,
            *_invitation(state, status.is_demo),
            commands.DemoThrow(DICE) if status.is_demo else None,
            *_news(context),
            codes(status),
            status.warnings[0] if status.warnings else "",
            start or replace(new_game, style=Style.MAIN),
            (*buttons, host_button(status)),
        )
