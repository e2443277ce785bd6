"""The idle screen, which invites a throw and reads it, and the host's first start."""

from dataclasses import dataclass, replace

from kiosk.admin.settings import Settings
from kiosk.admin.status import KioskStatus
from kiosk.game.boxes import DICE, FULL_GAME, Box, Dice, fits
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.views import Button, Change, Go, Notice, Open, Row, Style, TapAction, To
from kiosk.ui.help.phones import Code, codes
from kiosk.ui.host.menu import host_tile
from kiosk.ui.party.guests import waiting_tile
from kiosk.ui.party.tournament import late_row, table_rows, way_on
from kiosk.ui.results.leaderboard import standing_rows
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
    event: str
    picture: str
    dice: Dice
    words: str
    throw: TapAction | None  # in the demo, a tap on the picture throws
    heading: str
    rows: tuple[Row, ...]
    codes: tuple[Code, ...]
    warning: str
    start: Button
    tiles: tuple[Button, ...]


def _invitation(state: SessionState, house: KioskStatus) -> tuple[Dice, str]:
    lying, status = state.following.latest.basket.values(), state.camera.status
    if status in (Status.NO_CAMERA, Status.NO_BASKET) or state.is_paused:
        return (), "Big dice. No sums."
    if not lying or len(lying) > DICE or any(die.doubt for die in lying):
        return (), "Tap the picture to try a throw!" if house.is_demo else "Go on, throw the dice!"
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
        replace(row, note="", cells=row.cells[:1], action=Open(To.LEADERBOARD)) for row in rows
    )


def _news(state: SessionState, house: KioskStatus) -> tuple[str, tuple[Row, ...]]:
    """The heading and rows beside the picture: a tournament's, or else the leaders."""
    draw, call = state.live_draw, next_game(state)
    if call:
        names = [guest.shown for guest in call.fixture.players]
        each = 1 if len(names) <= _NAMES_SHOWN else 2
        lines = (", ".join(names[start : start + each]) for start in range(0, len(names), each))
        rows = tuple(Row(f"up-next:{n}", line, action=Open(To.UP_NEXT)) for n, line in enumerate(lines))
        return "Up next", (*late_row(state, house), *rows)
    if draw and draw.is_open and draw.table:
        rows = table_rows(draw)[: draw.plan.finalists]
        return f"Final {upcoming_games(state)[0].when}", tuple(
            replace(row, note="", action=Open(To.TOURNAMENT)) for row in rows
        )
    heading, rows = _leaders(state.party)
    if state.draw and (champion := state.draw.champion):
        crown = Row(
            "champion", champion.shown, "The champion", "\u2605", action=Open(To.TOURNAMENT), is_lit=True
        )
        return heading, (crown, *rows[:-1])
    return heading, rows


def home_view(state: SessionState, house: KioskStatus) -> HomeView:
    draw, start = state.live_draw, way_on(state, house)
    new_game = Button("new-game", "Have a go" if draw and draw.is_open else "New game", Open(To.NEW_GAME))
    tiles = [new_game if start else Button("challenge", "One turn", Open(To.CHALLENGE), note="have a try")]
    if state.party.waiting:
        tiles += waiting_tile(state.party)
    elif house.needs_set_up and state.camera.status is not Status.NO_CAMERA:
        tiles.append(Button("set-up", "Set up", Open(To.SETUP), Style.TIP, "the camera"))
    elif draw:
        tiles.append(Button("tournament", "Who, when", Open(To.TOURNAMENT)))
    tiles += [Button("rules", "Rules", Open(To.RULES))] * (not start)
    return HomeView(
        "" if house.settings.event == Settings().event else house.settings.event,
        house.picture,
        *_invitation(state, house),
        commands.DemoThrow(DICE) if house.is_demo else None,
        *_news(state, house),
        codes(house),
        house.warnings[0] if house.warnings else "",
        start or replace(new_game, style=Style.MAIN),
        (*tiles, host_tile(house)),
    )


class Welcome:
    """Walks the host through the event's name, the camera and the sound. Each step can be passed over."""

    def __init__(self) -> None:
        self._step = 0

    def _next(self) -> None:
        self._step += 1

    def view(self, state: SessionState, house: KioskStatus) -> Notice:
        return (self._name, self._camera, self._sound)[self._step](state, house)

    def _name(self, state: SessionState, house: KioskStatus) -> Notice:
        event, name = house.settings.event, Open(To.EVENT_NAME)
        if event == Settings().event:
            words = "What is your event called? The name goes on the screen, the TV and the scorecards."
            ways = Button("next", "Skip", self._next), Button("name", "Type its name", name, Style.MAIN)
        else:
            words = f"This is {event}."
            ways = Button("name", "Change it", name), Button("next", "Next", self._next, Style.MAIN)
        return Notice("Welcome! First, a name", words, ways, (1,))

    def _camera(self, state: SessionState, house: KioskStatus) -> Notice:
        title, go_on = "Now the camera", Button("next", "Next", self._next, Style.MAIN)
        if state.camera.status is Status.NO_CAMERA:
            fault = state.camera.fault or "There is no camera."
            return Notice(title, f"{fault} Until there is one, rolls are entered by touch.", (go_on,), (2,))
        if not house.needs_set_up:
            return Notice(
                title,
                "The camera is ready.",
                (Button("set-up", "Set it up again", Open(To.SETUP)), go_on),
                (2,),
            )
        ways = Button("next", "Skip", self._next), Button("set-up", "Set it up", Open(To.SETUP), Style.MAIN)
        return Notice(title, "Show it where the dice will land. That takes one throw.", ways, (2,))

    def _sound(self, state: SessionState, house: KioskStatus) -> Notice:
        ways = (
            Button("quiet", "No sound", (Change("sound", False), Go.HOME)),
            Button("try", "Try it", (Change("sound", True), Go.TRY_SOUND)),
            Button("next", "Let's play", Go.HOME, Style.MAIN),
        )
        words = "The kiosk calls the rolls and cheers. To change any of this later, press and hold Host."
        return Notice("Last, the sound", words, ways, (3,))
