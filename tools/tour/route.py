"""The way through every page, with 1, 4 and 12 players."""

from dataclasses import replace
from typing import Any

from kiosk.following.keepers import Evidence, possibilities
from kiosk.game.actions import Roll, Rolled, Unsure, Why
from kiosk.game.boxes import Rules
from kiosk.session import commands
from kiosk.session.timekeeper import ASK_AFTER_S
from kiosk.ui import automation
from kiosk.ui.common.page import Open
from kiosk.ui.host.menu import HostMenuPage
from kiosk.ui.host.wifi_and_speaker import CountryPage
from kiosk.ui.lobby.welcome import WelcomePage
from kiosk.ui.results.amend import PickBoxPage
from kiosk.ui.results.leaderboard import LeaderboardPage, PlayerGamesPage
from tools.tour.checks import LONG_NAMES
from tools.tour.lawn_check import LawnCheckRoute
from tools.tour.party import PartyRoute
from tools.tour.steps import Script
from vision.events import Status

CROWD = ("Māui", "Zoë", "Sam", "Sam", *LONG_NAMES, "[size=99]", "<b>Jo</b>", "李明", "محمد", "आरव", "นิด")


class Route(PartyRoute, LawnCheckRoute):
    """The whole tour."""

    def _tour(self) -> Script:
        self._config.change("theme", self._theme)
        yield from self._until(
            lambda: self._controller.state.camera.status is Status.EMPTY and self._config.address
        )
        for part in (
            self._welcome,
            self._hosting,
            self._starting,
            self._playing,
            self._mending,
            self._ending,
            self._crowd,
            self._alone,
            self._party,
        ):
            yield from part()
        self.finished = True
        self._ui.quit()

    def _welcome(self) -> Script:
        yield from self._look("home")
        self._ui.do(Open(WelcomePage()))
        yield from self._look("welcome-name")
        yield from self._visit("event-name", "name")
        self._ui.typed("Midsummer Cup")
        yield from self._visit("welcome-camera", "done", "next")
        yield from self._visit("welcome-sound", "next")
        self._tap("next")

    def _hosting(self) -> Script:
        yield from self._visit("rules", "rules", back=1)
        self._config.alerts.append("The disk is nearly full.")
        yield from self._look("alert")
        self._tap("way:0")
        self._hold_down("host")
        yield from self._look("host")
        yield from self._visit("machine", "machine", "quieter")
        self._ui.do(Open(CountryPage()))
        yield from self._visit("country", back=2)
        yield from self._visit("touch-test", "touch-test", "corner:1", back=1)
        yield from self._visit("settings", "settings")
        yield from self._visit("new-pin", "setting:pin", "key:1", "key:2", "key:3", "key:4")
        yield from self._visit("repeat-pin", "key:OK", "key:1", "key:2", "key:3", "key:4")
        self._tap("key:OK", "back")
        yield from self._visit("host-phone", "phone", back=2)
        self._hold_down("host")
        yield from self._visit("pin", "key:1", "key:2", "key:3", "key:4")
        yield from self._visit("confirm", "key:OK", "shut-down")
        self._tap("way:0", "set-up")
        yield from self._until(lambda: self._controller.preview and self._controller.preview.size[0] == 640)
        yield from self._look("setup-aim")
        self._tap("find")
        yield from self._until(lambda: "next" in automation.targets(self._ui))
        yield from self._look("setup-outline")
        self._tap("next")
        yield from self._throw()
        yield from self._until(lambda: "Save" in automation.written(self._ui))
        yield from self._look("setup-throw")
        self._tap("save")
        yield from self._until(lambda: isinstance(self._ui.front.page, HostMenuPage))
        yield from self._lawn_check()
        self._tap("back")
        yield from self._throw()
        yield from self._look("home-throw")

    def _starting(self) -> Script:
        self._tap("new-game", "add", "key:m", "key:a")
        yield from self._look("keyboard")
        self._tap("key:ā", "key:u", "key:i", "done", "add", "key:z", "key:o", "key:e", "key:ë", "done")
        self._tap("add", "key:b", "key:e", "key:n", "done", "add")
        self._ui.typed(LONG_NAMES[0])
        yield from self._visit("new-game", "done", "back", "new-game", "seat:1")
        self._tap("start")
        yield from self._throw()
        yield from self._look("roll-off")
        self._tap("starter:0")
        names = list(self._controller.state.game.names.values())
        self._check.faults += [f"the keyboard typed {names}"] * (
            names != ["Māui", "Zoë", "Ben", LONG_NAMES[0]]
        )

    def _playing(self) -> Script:
        send = self._controller.send
        yield from self._look("turn-start")
        self._play(20)
        yield from self._look("turn-scored")
        yield from self._throw()
        yield from self._look("turn-thrown")
        yield from self._visit("pictures", "pictures", back=1)
        roll = self._controller.state.game.turn.roll
        assert roll
        self._pose(Rolled(1, replace(roll, maybe_kept=(), unsure=(Unsure(2, Why.LEANING, (3, 1)),))))
        yield from self._look("unsure")
        self._tap("is:3")
        send(commands.EnterRoll((6, 6, 1, 2, 3), instead=True))
        self._pause(5)
        yield from self._look("turn-tip")
        yield from self._visit("turn-held", "tip")
        send(commands.EnterRoll((2, 3, 4, 5, 6)))
        yield from self._look("turn-straight")
        yield from self._visit("turn-undone", "undo")
        send(commands.NextHints(0))
        self._config.change("chances", True)
        self._pause(5)
        yield from self._look("turn-expert")
        self._config.change("chances", False)
        before = Roll((1, 2, 3, 5, 6))
        self._pose(Rolled(1, before))
        self._pose(Rolled(2, Roll((4, 4, 3, 5, 6), (2, 3, 4), maybe_kept=possibilities(Evidence(before, 2)))))
        yield from self._look("keepers")
        self._tap("kept:356")

    def _mending(self) -> Script:
        yield from self._visit("fix", "fix")
        yield from self._visit("fix-keepers", "keepers")
        yield from self._visit("fix-die", "wrong:0")
        yield from self._visit(
            "enter-roll", "mend:6", "fix", "enter", *(f"clear:{n}" for n in range(5)), "face:6"
        )
        self._tap(*["face:6"] * 4)
        yield from self._look("yardzee")
        self._tap("moment")
        yield from self._look("turn-yardzee")
        yield from self._visit("scorecard", "card")
        self._ui.do(Open(PickBoxPage(1)))
        yield from self._look("pick-box")
        yield from self._visit("amend", f"amend:{self._controller.state.game.fills(1)[0].box}", back=3)
        yield from self._visit("menu", "menu")
        yield from self._visit("players", "players")
        yield from self._visit("order", "order", "later:0", "earlier:0", back=1)
        yield from self._visit("join", "join")
        yield from self._visit("joiners-name", "add", "key:x")
        yield from self._visit("seat", "done", back=2)
        yield from self._visit("phones", "phones", back=2)
        self._leave_alone(ASK_AFTER_S + 1)
        yield from self._look("still-playing")
        yield from self._visit("home-unfinished", "put-by")
        yield from self._visit("unfinished", "unfinished")
        self._tap("game:1")
        self._tap(next(key for key, target in self._boxes().items() if target.view.points))

    def _boxes(self) -> dict[str, Any]:
        self._settle()
        targets = automation.targets(self._ui).items()
        return {
            key: target for key, target in targets if key.startswith("box:") and target.view.state != "filled"
        }

    def _ending(self) -> Script:
        self._play(30)
        self._controller.send(commands.EnterRoll((2, 2, 4, 5, 5)))
        yield from self._look("turn-last")
        self._play(99)
        yield from self._look("winner")
        yield from self._visit("review", "review", back=1)
        yield from self._visit("play-again", "rematch")
        yield from self._visit("home-leaders", "way:0", "finish", "way:1")
        self._ui.do(Open(LeaderboardPage(is_hosting=True)))
        yield from self._look("leaderboard")
        self._ui.do(Open(PlayerGamesPage("Ben", is_hosting=True)))
        yield from self._visit("games", back=2)

    def _crowd(self) -> Script:
        self._tap("new-game", "recent:Māui", "recent:Zoë")
        for name in CROWD[2:]:
            self._tap("add")
            self._ui.typed(name)
            self._tap("done")
            if "another" in automation.targets(self._ui):
                yield from self._look("namesake")
                self._tap("another")
        yield from self._look("new-game-12")
        yield from self._visit("roll-off-12", "start")
        self._tap("starter:0")
        self._play(101)
        yield from self._look("turn-start-12")
        self._play(3)
        self._controller.send(commands.EnterRoll((2, 3, 4, 5, 5)))
        yield from self._look("turn-12")
        yield from self._visit("scorecard-12", "card", back=1)
        yield from self._visit("players-12", "menu", "players", back=2)
        self._play(99)
        yield from self._look("winner-12")
        yield from self._visit("review-12", "review", back=1)
        self._tap("finish", "way:1")

    def _alone(self) -> Script:
        self._controller.send(commands.Start(("Ana",), Rules.CLASSIC))
        self._play(5)
        self._controller.send(commands.EnterRoll((3, 3, 3, 5, 5)))
        yield from self._look("turn-1")
        self._play(99)
        yield from self._look("winner-1")
