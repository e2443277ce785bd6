"""The set-up view's buttons and dice, as tiles."""

from kiosk.ui.common.views import Button, Style
from kiosk.ui.host.camera_setup import SetupButton, SetupView


def _button(button: SetupButton) -> Button:
    style = Style.MAIN if button.is_main else Style.CHOSEN if button.is_on else Style.PLAIN
    note = "" if button.is_on is None else "On" if button.is_on else "Off"
    return Button(button.key, button.label, button.press, style, note)


def buttons(view: SetupView) -> tuple[Button, ...]:
    return tuple(map(_button, view.buttons))


def dice(view: SetupView) -> tuple[Button, ...]:
    """Each tap steps a die on, so quick ones are meant."""
    return tuple(
        Button(
            f"die:{n}",
            "",
            die.press,
            Style.CHOSEN if die.is_unsure else Style.PLAIN,
            dice=(die.value,),
            repeats=True,
        )
        for n, die in enumerate(view.dice[:5])
    )
