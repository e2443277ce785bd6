"""The camera's picture of each of this turn's rolls."""

from dataclasses import dataclass

from kiosk.language.catalogue import _
from kiosk.session.snapshot_cache import Snapshot
from kiosk.ui.common.page import InGamePage, PageContext, Update
from kiosk.ui.common.views import Button, chosen_if


@dataclass(frozen=True)
class RollPicturesView:
    layout = "RollPicturesScreen"

    rolls: tuple[Button, ...]
    snapshot: Snapshot | None
    words: str  # when there is none

    @property
    def title(self) -> str:
        return _("This turn's rolls")


@dataclass(frozen=True)
class RollPicturesPage(InGamePage):
    closes_on_a_throw = True

    number: int | None = None  # of the roll that is shown; None is the latest

    def view(self, context: PageContext) -> RollPicturesView:
        rolls = context.state.game.turn.rolls
        if not rolls:
            return RollPicturesView((), None, _("Roll the dice, and their picture will be here."))
        shown = min(self.number or len(rolls), len(rolls))
        buttons = tuple(
            Button(
                f"roll:{n}",
                _("Roll {number}", number=n),
                Update(RollPicturesPage(n)),
                chosen_if(n == shown),
                dice=roll.dice,
            )
            for n, roll in enumerate(rolls, 1)
        )
        roll = rolls[shown - 1]
        if snapshot := context.snapshots.snapshot_of(roll):
            return RollPicturesView(buttons, snapshot, "")
        if roll.by_touch:
            return RollPicturesView(buttons, None, _("This roll was entered by touch, so it has no picture."))
        return RollPicturesView(
            buttons, None, _("The picture of this roll was lost when the kiosk restarted.")
        )
