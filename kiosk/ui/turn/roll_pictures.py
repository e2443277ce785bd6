"""The camera's picture of each of this turn's rolls."""

from dataclasses import dataclass

from kiosk.session.snapshot_cache import Snapshot
from kiosk.ui.common.page import InGamePage, PageContext, Update
from kiosk.ui.common.views import Button, chosen_if


@dataclass(frozen=True)
class RollPicturesView:
    layout = "RollPicturesScreen"

    rolls: tuple[Button, ...]
    snapshot: Snapshot | None
    words: str  # when there is none
    title: str = "This turn's rolls"


@dataclass(frozen=True)
class RollPicturesPage(InGamePage):
    closes_on_a_throw = True

    number: int | None = None  # of the roll that is shown; None is the latest

    def view(self, context: PageContext) -> RollPicturesView:
        rolls = context.state.game.turn.rolls
        if not rolls:
            return RollPicturesView((), None, "Nothing has been thrown in this turn yet.")
        shown = min(self.number or len(rolls), len(rolls))
        buttons = tuple(
            Button(
                f"roll:{n}", f"Roll {n}", Update(RollPicturesPage(n)), chosen_if(n == shown), dice=roll.dice
            )
            for n, roll in enumerate(rolls, 1)
        )
        roll = rolls[shown - 1]
        if snapshot := context.snapshots.snapshot_of(roll):
            return RollPicturesView(buttons, snapshot, "")
        why = "It was entered by touch." if roll.by_touch else "It came before the kiosk last started."
        return RollPicturesView(buttons, None, f"There is no picture of this roll. {why}")
