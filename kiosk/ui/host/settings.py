"""The settings that a tap can change."""

from dataclasses import dataclass

from kiosk.admin.commands import ChangeSetting
from kiosk.admin.settings import Settings, choices
from kiosk.ui.common.keyboard import MAX_PIN_LENGTH, PinPadPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, MenuView

_MIN_PIN_LENGTH = 4
_ON_OTHER_PAGES = ("event", "speaker", "volume")


def _in_words(name: str, value: object) -> str:
    match name:
        case "rotation":
            return f"{value}\u00b0"
        case "mains_hz" if value:
            return f"{value} Hz"
        case "rules" | "theme":
            return str(value).capitalize()
    return "On" if value else "Off"


def _button(name: str, value: object) -> Button:
    """A tap steps a setting to its next value. Only the PIN has no values to step through."""
    action: TapAction = Open(NewPinPage())
    if options := choices(name):
        action = ChangeSetting(name, options[(options.index(value) + 1) % len(options)])
    title = Settings.model_fields[name].title or name
    return Button(f"setting:{name}", title, action, note=_in_words(name, value))


class SettingsPage(Page):
    def view(self, context: PageContext) -> MenuView:
        buttons = (
            _button(name, value) for name, value in context.status.settings if name not in _ON_OTHER_PAGES
        )
        return MenuView("Settings", tuple(buttons))


class NewPinPage(PinPadPage):
    title = "New PIN"
    prompt = f"{_MIN_PIN_LENGTH} to {MAX_PIN_LENGTH} digits, or none for no PIN"

    def done(self) -> TapAction:
        if 0 < len(self.pin) < _MIN_PIN_LENGTH:
            return Say(f"A PIN has {_MIN_PIN_LENGTH} to {MAX_PIN_LENGTH} digits")
        if self.pin:
            return Go.BACK, Open(RepeatPinPage(first=self.pin))
        return ChangeSetting("pin", ""), Go.BACK, Say("There is no PIN now")


@dataclass(frozen=True, kw_only=True)
class RepeatPinPage(PinPadPage):
    """A slip in a PIN that nobody can see would lock the host out."""

    title = "The same PIN again"

    first: str

    def done(self) -> TapAction:
        if self.pin != self.first:
            return Go.BACK, Open(NewPinPage()), Say("Those were not the same. Start again")
        return ChangeSetting("pin", self.pin), Go.BACK, Say("The PIN is set")
