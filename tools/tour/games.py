"""The way through the starts and ends of games, with 1, 4 and 12 players and in a tournament."""

from kiosk.game.actions import Roll, Rolled, Unsure, Why
from kiosk.game.yardzee.boxes import Rules
from kiosk.session import commands
from kiosk.ui import automation
from kiosk.ui.common.page import Open
from kiosk.ui.results.leaderboard import LeaderboardPage, PlayerGamesPage
from tools.tour.checks import LONG_NAMES
from tools.tour.steps import Script, Steps

CROWD = ("Māui", "Zoë", "Sam", "Sam", *LONG_NAMES, "[size=99]", "<b>Jo</b>", "李明", "محمد", "आरव", "นิด")


class GamesRoute(Steps):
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
        self._tap("finish", "way:1")

    def _heats(self) -> Script:
        yield from self._visit("turn-team", "start-next")
        yield from self._visit("menu-tournament", "menu", back=1)
        self._play(99)
        self._leave_alone(75 * 60)
        yield from self._look("winner-heat")
        yield from self._visit("home-up-next", "finish")
        self._host("tournament")
        yield from self._visit("shorten", "shorten")
        yield from self._visit("tournament-paused", "way:1", "pause")
        yield from self._visit("heat-hosting", "pause", "fixture:1")
        yield from self._visit("move-to-heat", self._first("move:"), back=4)
        while (draw := self._controller.state.draw) and not draw.champion:
            self._tap("start-next")
            self._play(200)
            self._pause(1)
        yield from self._look("champion")
        yield from self._visit("tournament-over", "tournament", back=1)
        yield from self._visit("home-champion", "finish", "way:1")

    def _quiet_hour(self) -> Script:
        self._tap("challenge")
        yield from self._look("challenge")
        self._controller.send(commands.EnterRoll((2, 3, 4, 5, 5)))
        yield from self._visit("challenge-roll", "die:3")
        self._pose(Rolled(2, Roll((1, 3, 6, 5, 5), unsure=(Unsure(1, Why.LEANING, (3, 2)),))))
        yield from self._look("challenge-question")
        yield from self._visit("challenge-result", "is:3", "take")
        yield from self._visit("challenger", "sign")
        self._tap("add")
        self._ui.typed("Shit")
        yield from self._visit("held-back", "done")
        self._tap("way:0", "back")
        yield from self._visit("challengers-name", "add", "key:v", "key:i")
        yield from self._visit("challenge-signed", "done")
        self._tap("finish")
        yield from self._throw()
        yield from self._look("home-roll")
        self._tap("challenge")
        self._controller.send(commands.EnterRoll((6, 6, 6, 6, 6), instead=True))
        self._pause(1)
        yield from self._visit("challenge-best", "take")
        yield from self._visit("challenge-unsigned", "finish")
        self._tap("way:1")
        self._ui.do(Open(LeaderboardPage(is_hosting=True)))
        yield from self._visit("leaderboard-short", "turns:3", "by:average")
        self._tap(self._first("person:"))
        yield from self._visit("scorecard-old", self._first("amend:"), back=3)
        yield from self._visit("pick-guest", "new-game", "everyone")
        yield from self._visit("computer", "guest:Ali", "computer")
        yield from self._visit("new-game-computer", "level:medium", "turns:3")
        self._tap("start")
        self._play(1)
        self._ui.tick()
        self._ui.kiosk._computer._pause_s = 60  # type: ignore[attr-defined]
        yield from self._look("turn-computer")
