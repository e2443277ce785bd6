"""The view for picking a die and giving it a face, as in fixing, entering or amending a roll."""

from collections.abc import Callable
from dataclasses import dataclass

from kiosk.ui.common.page import TapAction
from kiosk.ui.common.views import Button, chosen_if


@dataclass(frozen=True)
class DicePickerView:
    """A row of dice to pick from, and under it either faces to give or other buttons."""

    layout = "DicePickerScreen"

    title: str
    hand_words: str
    hand: tuple[Button, ...]
    words: str
    faces: tuple[Button, ...] = ()
    buttons: tuple[Button, ...] = ()


def face_buttons(
    key: str, action: Callable[[int], TapAction], *, repeats: bool = False
) -> tuple[Button, ...]:
    return tuple(Button(f"{key}:{n}", "", action(n), dice=(n,), repeats=repeats) for n in range(1, 7))


def die_button(key: str, value: int, action: TapAction, *, is_chosen: bool, note: str = "") -> Button:
    return Button(key, "", action, chosen_if(is_chosen), note, dice=(value,))
