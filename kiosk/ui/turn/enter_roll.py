"""Entering a roll by touch."""

from dataclasses import dataclass, replace

from kiosk.game.dice import Dice
from kiosk.language.catalogue import _
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.dice_picker import DicePickerView, die_button, face_buttons
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction, Type, Update


def turn_id(state: SessionState) -> tuple[int | None, int]:
    """What tells the present turn from every other in its game."""
    return state.game.current, len(state.game.played)


@dataclass(frozen=True)
class ThisTurnPage(Page):
    """A page about one hand, which must not stay open over another's."""

    turn: tuple[int | None, int]

    def applies(self, context: PageContext) -> bool:
        return context.state.is_playing and turn_id(context.state) == self.turn


def enter_roll(state: SessionState, *, instead: bool = False) -> TapAction:
    """Dice that are held or have landed are filled in, unless this takes the place of the last roll."""
    game, turn = state.game, state.game.turn
    if turn.roll and not instead and (fault := game.keep_fault(turn.roll, game.keepers)):
        return Say(str(fault))
    held = frozenset(game.set_aside if instead or len(game.keepers) == game.hand_size else game.keepers)
    dice = [turn.roll.dice[slot] if turn.roll and slot in held else 0 for slot in range(game.hand_size)]
    for value in ([] if instead else state.landed)[: dice.count(0) - 1]:
        dice[dice.index(0)] = value
    return Open(EnterRollPage(turn_id(state), tuple(dice), held, instead))


@dataclass(frozen=True)
class EnterRollPage(ThisTurnPage):
    """One tap for each die. The last tap enters the roll."""

    dice: Dice  # 0 for one that is still to be entered
    held: frozenset[int]
    instead: bool

    def _with(self, slot: int, value: int) -> Dice:
        return (*self.dice[:slot], value, *self.dice[slot + 1 :])

    def on_text(self, text: str, context: PageContext) -> TapAction | None:
        if text not in tuple("123456"):
            return None
        dice = self._with(self.dice.index(0), int(text))
        if 0 in dice:
            return Update(replace(self, dice=dice))
        return commands.EnterRoll(dice, self.instead), Go.HOME

    def view(self, context: PageContext) -> DicePickerView:
        rolls = len(context.state.game.turn.rolls)
        hand = tuple(
            die_button(
                f"clear:{slot}",
                value,
                Update(replace(self, dice=self._with(slot, 0), held=self.held - {slot})),
                is_chosen=slot == self.dice.index(0),
                note=_("Kept") if slot in self.held else "",
            )
            for slot, value in enumerate(self.dice)
        )
        return DicePickerView(
            _("Enter roll {number}", number=max(1, rolls) if self.instead else rolls + 1),
            _("Your roll. Tap a die to take it back."),
            hand,
            _("Tap the number on each die that you rolled"),
            face_buttons("face", lambda face: Type(str(face)), repeats=True),
        )
