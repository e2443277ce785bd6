"""Fixing what the camera made of a roll."""

from dataclasses import dataclass, replace

from kiosk.game import moves
from kiosk.language.catalogue import _
from kiosk.presentation.turn_prompts import Choice, kept_choices, pass_on_choice
from kiosk.session import commands
from kiosk.ui.common.dice_picker import DicePickerView, die_button, face_buttons
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Go, Open, PageContext, Update
from kiosk.ui.common.views import Button
from kiosk.ui.turn.enter_roll import ThisTurnPage, enter_roll
from kiosk.ui.turn.roll_pictures import RollPicturesPage

_ICONS = {
    "no-roll": "x-circle",
    "new-roll": "check-circle",
    "keepers": "hand-grabbing",
    "enter": "hand-tap",
    "re-enter": "pencil-simple",
    "pictures": "camera",
    "pause": "pause-circle",
    "pass-on": "user-switch",
    "reopen": "arrow-arc-left",
}


def _button(choice: Choice) -> Button:
    return Button(choice.key, choice.label, (choice.command, Go.BACK), dice=choice.dice)


def fix_the_last_turn(context: PageContext, key: str, label: str) -> Button:
    """For one that ended by itself. Whatever the next player has rolled waits for them."""
    played = context.state.game.played
    action = commands.Reopen(), Go.HOME, Open(FixPage((played[-1].player, len(played) - 1)))
    return guarded(context, Button(key, label, action), commands.Reopen())


@dataclass(frozen=True)
class FixPage(ThisTurnPage):
    """Starts from the die that is wrong. All else that the camera concluded is one tap from being fixed."""

    slot: int | None = None  # of the die that is wrong
    is_about_keepers: bool = False

    def view(self, context: PageContext) -> DicePickerView:
        state, roll, slot = context.state, context.state.game.turn.roll, self.slot
        title = _("Fix the roll")
        hand = tuple(
            die_button(
                f"wrong:{n}",
                value,
                Update(FixPage(self.turn, None if n == slot else n)),
                is_chosen=n == slot,
                note=_("Set aside") if n in state.game.set_aside else "",
            )
            for n, value in enumerate(roll.dice if roll else ())
        )
        if roll and slot is not None:
            faces = face_buttons("mend", lambda face: (commands.Fix(slot, face), Go.BACK))
            return DicePickerView(title, _("This die is wrong"), hand, _("Tap what it really shows"), faces)
        words = _("Tap the die that is wrong") if roll else _("Nothing has been rolled yet")
        if self.is_about_keepers:
            kept = tuple(map(_button, kept_choices(state)))
            return DicePickerView(title, words, hand, _("Which dice did you keep?"), buttons=kept)
        return DicePickerView(title, words, hand, _("Or something else"), buttons=self._other_fixes(context))

    def _other_fixes(self, context: PageContext) -> tuple[Button, ...]:
        state = context.state
        turn, following, buttons = state.game.turn, state.following, []
        if moves.can_reopen(state.game):
            label = _("Fix the last roll: {name}", name=state.game.names[state.game.played[-1].player])
            buttons.append(fix_the_last_turn(context, "reopen", label))
        if turn.roll or following.throw or following.question:
            buttons.append(Button("no-roll", _("Do not count that roll"), (commands.NoRoll(), Go.BACK)))
        if following.latest.basket:
            buttons.append(Button("new-roll", _("That was a new roll"), (commands.NewRoll(), Go.BACK)))
        if len(kept_choices(state)) > 1:
            buttons.append(
                Button("keepers", _("I kept other dice"), Update(replace(self, is_about_keepers=True)))
            )
        if state.game.rolls_left:
            buttons.append(Button("enter", _("Enter the next roll"), enter_roll(state)))
        if turn.roll:
            buttons.append(Button("re-enter", _("Enter this roll again"), enter_roll(state, instead=True)))
        if turn.roll and state.camera.exists:
            buttons.append(Button("pictures", _("See the pictures"), Open(RollPicturesPage())))
        if state.camera.exists:
            label = _("Resume camera") if state.is_paused else _("Pause camera")
            buttons.append(Button("pause", label, (commands.Pause(not state.is_paused), Go.BACK)))
        buttons += map(_button, pass_on_choice(state))
        return tuple(replace(button, icon=_ICONS[button.key]) for button in buttons)
