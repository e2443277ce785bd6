"""The way through Farkle and Knockout."""

from dataclasses import replace

from kiosk.game.actions import Roll, Rolled
from kiosk.session import commands
from kiosk.ui.common.page import Open
from kiosk.ui.results.leaderboard import LeaderboardPage
from tests.support.by_touch import ByTouch
from tools.tour.steps import Script, Steps

_CROWD = ("Wilhelmina Wollstone", *["Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"])


class OtherGamesRoute(Steps):
    def _quietly(self, name: str) -> Script:
        """With no ribbon over the heading."""
        self._controller.state = replace(self._controller.state, moments=())
        self._pause(5)
        yield from self._look(name)

    def _other_games(self) -> Script:
        if self._controller.state.is_playing:
            self._controller.send(commands.Abandon())
        self._controller.send(commands.PutAway())
        self._config.calibration = None  # so that the kit may have six dice
        yield from self._visit("pick-game", "new-game", "game")
        yield from self._visit("rules-farkle", "rules:farkle", back=1)
        yield from self._visit("new-game-farkle", "game:farkle", "dice:6")
        yield from self._visit("new-game-knockout", "game", "game:knockout")
        yield from self._visit("rules-knockout", "rules", back=2)
        yield from self._farkle()
        yield from self._knockout()
        self._ui.do(Open(LeaderboardPage()))
        yield from self._visit("leaderboard-wins", back=1)
        for kind in ("farkle", "knockout"):
            table = ByTouch(kind, names=_CROWD, controller=self._controller)
            table.turn(11111)
            table.roll(12335)
            yield from self._quietly(f"{kind}-crowd")
            self._controller.send(commands.Abandon())

    def _farkle(self) -> Script:
        table = ByTouch("farkle", hand_size=6, controller=self._controller)
        yield from self._look("farkle-start")
        table.roll(152334)
        yield from self._look("farkle-roll")
        yield from self._visit("farkle-refused-keep", "die:3")
        self._tap("die:0", "die:1")
        table.roll(4442)
        self._controller.send(commands.NextHints(0))
        yield from self._quietly("farkle-expert")
        before = table.game.hand
        self._pose(Rolled(3, Roll((*before.dice[:3], 6, 6, 1), (0, 1, 2), ids=before.ids)))
        yield from self._look("farkle-refused-roll")
        self._tap("no-roll")
        table.roll(3)
        yield from self._look("farkle-farkle")
        yield from self._visit("farkle-misread", "fix-last", back=1)
        yield from self._quietly("farkle-reopened")
        self._tap("end")
        table.roll(222333)
        yield from self._look("farkle-hot")
        table.turn(111246)
        table.send(commands.Undo())
        table.keep(111)
        table.turn(555)
        table.roll(152334)
        yield from self._quietly("farkle-last-turn")
        yield from self._visit("farkle-scorecard", "card", back=1)
        self._tap("end")
        yield from self._quietly("farkle-podium")
        self._controller.send(commands.PutAway())

    def _knockout(self) -> Script:
        table = ByTouch("knockout", names=("Ana", "Ben", "Cy"), controller=self._controller)
        yield from self._look("knockout-start")
        table.turn(35325)
        table.roll(26641)
        yield from self._quietly("knockout-roll")
        self._tap("tip")
        table.roll(123)
        table.roll(134)
        yield from self._look("knockout-life-lost")
        table.play_by_the_hints(seed=1)
        yield from self._quietly("knockout-podium")
        yield from self._visit("knockout-scorecard", "card", back=1)
        self._controller.send(commands.PutAway())
        yield from self._look("home-wins")
