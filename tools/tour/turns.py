"""The way through a turn, its questions, and the pages that fix it."""

from dataclasses import replace
from typing import Any

from kiosk.following.keepers import Evidence, possibilities
from kiosk.following.state import Asking, Question, QueuedRest, Watching
from kiosk.game.actions import Roll, Rolled, Unsure, Why
from kiosk.session import commands
from kiosk.session.timekeeper import ASK_AFTER_S
from kiosk.ui import automation
from kiosk.ui.common.page import Open, Say
from kiosk.ui.results.amend import PickBoxPage
from tools.tour.steps import Script, Steps
from vision.events import Rest
from vision.reading import Die


class TurnsRoute(Steps):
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
        yield from self._asking()

    def _asking(self) -> Script:
        """Each of the follower's questions, which the simulated basket would seldom raise."""
        state = self._controller.state
        dice = {key: Die(0, 0, 1, value, 1) for key, value in enumerate((5, 2, 5, 6, 5), 900)}
        for question in Question:
            landed = frozenset(dice if question in (Question.LEFT, Question.FOUND) else (900, 901))
            backlog = (QueuedRest(Rest(basket=dice, landed=landed)),)
            following = replace(state.following, phase=Asking(question, Watching()), backlog=backlog)
            self._controller.state = replace(state, following=following)
            self._ui.do(Say(""))
            yield from self._look(f"question-{question}")
        self._controller.state = state
        self._ui.do(Say(""))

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
