"""The idle screen, which invites a throw and reads it, and the host's first start."""

from dataclasses import dataclass

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.game.boxes import DICE, Box, Dice, fits
from kiosk.storage.settings import Settings
from kiosk.views.house import House
from kiosk.views.menus import host_tile
from kiosk.views.phones import Code, codes
from kiosk.views.results import standing_rows
from kiosk.views.tiles import Change, Deed, Go, Notice, Open, Row, Style, Tile, To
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


@dataclass(frozen=True)
class HomeView:
    event: str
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


def home_view(situation: Situation, house: House) -> HomeView:
    leaders = tuple(
        Row(
            row.key,
            row.title,
            lead=row.lead,
            cells=row.cells[:1],
            deed=Open(To.LEADERBOARD),
            is_lit=row.is_lit,
        )
        for row in standing_rows(house.leaderboard[:_LEADERS_SHOWN])
    )
    tiles = [Tile("rules", "Rules", Open(To.RULES)), host_tile(house)]
    if house.needs_set_up and situation.camera.status is not Status.NO_CAMERA:
        tiles.insert(0, Tile("set-up", "Set the camera up", Open(To.SETUP), Style.TIP))
    return HomeView(
        "" if house.settings.event == Settings().event else house.settings.event,
        *_invitation(situation, house),
        commands.DemoThrow(DICE) if house.is_demo else None,
        "Can you beat the best?" if leaders else "How to play",
        leaders or _HOW_TO_PLAY,
        codes(house),
        house.warnings[0] if house.warnings else "",
        Tile("new-game", "New game", Open(To.NEW_GAME), Style.MAIN),
        tuple(tiles),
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
