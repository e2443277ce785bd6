"""Changing a box that was filled earlier: its dice, which box it is, or both. Later turns stay."""

from dataclasses import dataclass, replace

from kiosk.admin.commands import LoadGame
from kiosk.game.actions import Amended
from kiosk.game.dice import Dice
from kiosk.game.history import History
from kiosk.game.yardzee.amending import amendments
from kiosk.game.yardzee.boxes import BOXES, Box
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.language.catalogue import _
from kiosk.presentation.phrases import points_in_words
from kiosk.session import commands
from kiosk.ui.common.dice_picker import DicePickerView, die_button, face_buttons
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.views import Button, MenuView, chosen_if


@dataclass(frozen=True, kw_only=True)
class AnyGamePage(Page):
    """A page about the game on the screen or, if it is given a number, about that stored game."""

    number: int | None = None

    def on_open(self) -> LoadGame | None:
        return LoadGame(self.number) if self.number else None

    def applies(self, context: PageContext) -> bool:
        return self.number is not None or context.state.history is not None

    def history(self, context: PageContext) -> History:
        is_on_screen = self.number in (None, context.state.game_id)
        history = context.state.history if is_on_screen else context.status.loaded_game
        assert history
        return history


def _amend_old(number: int, change: commands.Amend | None) -> TapAction:
    return commands.AmendOld(number, change), LoadGame(number)


@dataclass(frozen=True)
class PickBoxPage(AnyGamePage):
    player: int

    def view(self, context: PageContext) -> MenuView:
        history, undo = self.history(context), None
        if self.number and isinstance(history.done[-1].move, Amended):  # a stored game has no other Undo
            undo = Button("undo", _("Undo the last fix"), _amend_old(self.number, None))
        buttons = tuple(
            Button(
                f"amend:{fill.box}",
                Box(fill.box).label,
                Open(AmendPage(self.player, Box(fill.box), fill.dice, number=self.number)),
                note=points_in_words(fill.points),
            )
            for fill in sorted(history.game.fills(self.player), key=lambda fill: BOXES.index(Box(fill.box)))
        )
        words = _("Which box is wrong?") if buttons else _("No box is filled yet.")
        return MenuView(_("Scorecard: {name}", name=history.game.names[self.player]), buttons, words, undo)


@dataclass(frozen=True)
class AmendPage(AnyGamePage):
    player: int
    box: Box
    dice: Dice
    slot: int | None = None  # of the die that is being changed

    def _give(self, face: int) -> Update:
        dice = tuple(face if slot == self.slot else value for slot, value in enumerate(self.dice))
        return Update(replace(self, dice=dice, slot=None))

    def _save(self, box: Box) -> TapAction:
        amend = commands.Amend(self.player, self.box, box, self.dice)
        return _amend_old(self.number, amend) if self.number else amend, Go.BACK, Go.BACK

    def view(self, context: PageContext) -> DicePickerView:
        title, hand = _("Fix a box: {box}", box=self.box.label), []
        for slot, value in enumerate(self.dice):
            pick = Update(replace(self, slot=None if slot == self.slot else slot))
            hand.append(die_button(f"die:{slot}", value, pick, is_chosen=slot == self.slot))
        if self.slot is not None:
            faces = face_buttons("face", self._give)
            return DicePickerView(
                title, _("This die is wrong"), tuple(hand), _("Tap what it really showed"), faces
            )
        choices = amendments(as_yardzee(self.history(context).game), self.player, self.box, self.dice)
        boxes = tuple(
            Button(
                f"to:{box}", box.label, self._save(box), chosen_if(box is self.box), points_in_words(points)
            )
            for box, points in choices.items()
        )
        return DicePickerView(
            title,
            _("Tap any die that is wrong"),
            tuple(hand),
            _("Then tap the box they go in"),
            buttons=boxes,
        )
