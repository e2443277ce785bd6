"""The idle screen, which invites a throw and reads it, and the host's first start."""

from dataclasses import dataclass, replace

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.game.boxes import DICE, FULL_GAME, Box, Dice, fits
from kiosk.party.state import Party
from kiosk.storage.settings import Settings
from kiosk.views.calls import calls, next_call
from kiosk.views.guests import waiting_tile
from kiosk.views.house import House
from kiosk.views.menus import host_tile
from kiosk.views.phones import Code, codes
from kiosk.views.results import standing_rows
from kiosk.views.tiles import Change, Deed, Go, Notice, Open, Row, Style, Tile, To, counted
from kiosk.views.tournament import late_row, table_rows, way_on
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
    throw: Deed | None  # in the demo, a tap on the picture throws
    heading: str
    rows: tuple[Row, ...]
    codes: tuple[Code, ...]
    warning: str
    start: Tile
    tiles: tuple[Tile, ...]


def _invitation(situation: Situation, house: House) -> tuple[Dice, str]:
    lying, status = situation.following.latest.basket.values(), situation.camera.status
    if status in (Status.NO_CAMERA, Status.NO_BASKET) or situation.is_paused:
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
        replace(row, note="", cells=row.cells[:1], deed=Open(To.LEADERBOARD)) for row in rows
    )


def _news(situation: Situation, house: House) -> tuple[str, tuple[Row, ...]]:
    """The heading and rows beside the picture: a tournament's, or else the leaders."""
    draw, call = situation.live_draw, next_call(situation)
    if call:
        names = [guest.shown for guest in call.fixture.players]
        each = 1 if len(names) <= _NAMES_SHOWN else 2
        lines = (", ".join(names[start : start + each]) for start in range(0, len(names), each))
        rows = tuple(Row(f"up-next:{n}", line, deed=Open(To.UP_NEXT)) for n, line in enumerate(lines))
        return "Up next", (*late_row(situation, house), *rows)
    if draw and draw.is_open and draw.table:
        rows = table_rows(draw)[: draw.plan.finalists]
        return f"Final {calls(situation)[0].when}", tuple(
            replace(row, note="", deed=Open(To.TOURNAMENT)) for row in rows
        )
    heading, rows = _leaders(situation.party)
    if situation.draw and (champion := situation.draw.champion):
        crown = Row(
            "champion", champion.shown, "The champion", "\u2605", deed=Open(To.TOURNAMENT), is_lit=True
        )
        return heading, (crown, *rows[:-1])
    return heading, rows


def home_view(situation: Situation, house: House) -> HomeView:
    draw, start = situation.live_draw, way_on(situation, house)
    new_game = Tile("new-game", "Have a go" if draw and draw.is_open else "New game", Open(To.NEW_GAME))
    tiles = [new_game if start else Tile("challenge", "One turn", Open(To.CHALLENGE), note="have a try")]
    if situation.party.waiting:
        tiles += waiting_tile(situation.party)
    elif house.needs_set_up and situation.camera.status is not Status.NO_CAMERA:
        tiles.append(Tile("set-up", "Set up", Open(To.SETUP), Style.TIP, "the camera"))
    elif draw:
        tiles.append(Tile("tournament", "Who, when", Open(To.TOURNAMENT)))
    tiles += [Tile("rules", "Rules", Open(To.RULES))] * (not start)
    return HomeView(
        "" if house.settings.event == Settings().event else house.settings.event,
        house.picture,
        *_invitation(situation, house),
        commands.DemoThrow(DICE) if house.is_demo else None,
        *_news(situation, house),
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

    def view(self, situation: Situation, house: House) -> Notice:
        return (self._name, self._camera, self._sound)[self._step](situation, house)

    def _name(self, situation: Situation, house: House) -> Notice:
        event, name = house.settings.event, Open(To.EVENT_NAME)
        if event == Settings().event:
            words = "What is your event called? The name goes on the screen, the TV and the scorecards."
            ways = Tile("next", "Skip", self._next), Tile("name", "Type its name", name, Style.MAIN)
        else:
            words = f"This is {event}."
            ways = Tile("name", "Change it", name), Tile("next", "Next", self._next, Style.MAIN)
        return Notice("Welcome! First, a name", words, ways, (1,))

    def _camera(self, situation: Situation, house: House) -> Notice:
        title, go_on = "Now the camera", Tile("next", "Next", self._next, Style.MAIN)
        if situation.camera.status is Status.NO_CAMERA:
            fault = situation.camera.fault or "There is no camera."
            return Notice(title, f"{fault} Until there is one, rolls are entered by touch.", (go_on,), (2,))
        if not house.needs_set_up:
            return Notice(
                title,
                "The camera is ready.",
                (Tile("set-up", "Set it up again", Open(To.SETUP)), go_on),
                (2,),
            )
        ways = Tile("next", "Skip", self._next), Tile("set-up", "Set it up", Open(To.SETUP), Style.MAIN)
        return Notice(title, "Show it where the dice will land. That takes one throw.", ways, (2,))

    def _sound(self, situation: Situation, house: House) -> Notice:
        ways = (
            Tile("quiet", "No sound", (Change("sound", False), Go.HOME)),
            Tile("try", "Try it", (Change("sound", True), Go.TRY_SOUND)),
            Tile("next", "Let's play", Go.HOME, Style.MAIN),
        )
        words = "The kiosk calls the rolls and cheers. To change any of this later, press and hold Host."
        return Notice("Last, the sound", words, ways, (3,))
