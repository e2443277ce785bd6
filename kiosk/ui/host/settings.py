"""The settings that a tap can change."""

from dataclasses import dataclass

from kiosk.admin.commands import ChangeSetting
from kiosk.admin.settings import Settings, choices
from kiosk.language.catalogue import LANGUAGES, _, later, pgettext
from kiosk.ui.common.keyboard import PinPadPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, MenuView, chosen_if

_MIN_PIN_LENGTH = 4
_ICONS = {
    "language": "translate",
    "theme": "sun-horizon",
    "sound": "speaker-high",
    "rules": "book-open",
    "chances": "percent",
    "pin": "lock-key",
    "rotation": "device-rotate",
    "mains_hz": "lightbulb",
    "save_corrections": "images",
}
# Each of the phones' switches, with its icon and what it does.
_FOR_PHONES = {
    "scoreboard": ("device-mobile", later("Phones and a TV follow the game")),
    "sign_up": ("user-plus", later("Guests send in their names")),
    "open_board": ("lock-open", later("No code is needed to see names")),
    "first_names": ("identification-badge", later("Family names are hidden")),
    "pictures": ("camera", later("They see the dice land")),
}


def _in_words(name: str, value: object) -> str:
    match name, value:
        case "rotation", _:
            return f"{value}\u00b0"
        case "rules", "backyard":
            return pgettext("the rules", "Backyard")
        case "rules", _:
            return pgettext("the rules", "Classic")
        case "theme", "light":
            return pgettext("the theme", "Light")
        case "theme", _:
            return pgettext("the theme", "Dark")
    return f"{value} Hz" if value else pgettext("a setting", "Off")


def _button(settings: Settings, name: str, icon: str, note: str = "") -> Button:
    """A tap flips a switch, or steps a setting to its next value. The language and the PIN have pages."""
    key, title, value = f"setting:{name}", _(Settings.model_fields[name].title or ""), getattr(settings, name)
    if isinstance(value, bool):
        return Button(key, title, ChangeSetting(name, not value), note=note, icon=icon, is_on=value)
    if name == "language":
        return Button(key, title, Open(LanguagePage()), note=LANGUAGES[value], icon=icon)
    if name == "pin":
        return Button(key, title, Open(NewPinPage()), icon=icon, is_on=bool(value))
    options = choices(name)
    step = ChangeSetting(name, options[(options.index(value) + 1) % len(options)])
    return Button(key, title, step, note=_in_words(name, value), icon=icon)


class SettingsPage(Page):
    def view(self, context: PageContext) -> MenuView:
        settings = context.status.settings
        buttons = (
            *(_button(settings, name, icon) for name, icon in _ICONS.items()),
            _button(settings, "record", "video-camera", _("On a USB stick")),
        )
        phones = Button("phone-settings", _("Phones and TV"), Open(PhoneSettingsPage()), icon="television")
        words = _("Until the camera is set up, no pictures are saved.") if context.status.needs_set_up else ""
        return MenuView(_("Settings"), buttons, words, phones)


class PhoneSettingsPage(Page):
    def view(self, context: PageContext) -> MenuView:
        settings = context.status.settings
        buttons = (_button(settings, name, icon, _(note)) for name, (icon, note) in _FOR_PHONES.items())
        return MenuView(_("Phones and TV"), tuple(buttons))


class LanguagePage(Page):
    """Each language is named in its own words, so that anyone can find the way back to theirs."""

    def view(self, context: PageContext) -> MenuView:
        now = context.status.settings.language
        buttons = tuple(
            Button(
                f"language:{code}",
                name,
                (ChangeSetting("language", code), Go.BACK),
                chosen_if(code == now),
                icon="check-fat" if code == now else "chat-circle-text",
            )
            for code, name in LANGUAGES.items()
        )
        return MenuView(
            _("Language"), buttons, _("For the kiosk, the TV and the voice. Phones use their own.")
        )


class NewPinPage(PinPadPage):
    title = later("New PIN")
    prompt = later("4 to 8 digits, or none for no PIN")

    def done(self) -> TapAction:
        if 0 < len(self.pin) < _MIN_PIN_LENGTH:
            return Say(_("A PIN has 4 to 8 digits"))
        if self.pin:
            return Go.BACK, Open(RepeatPinPage(first=self.pin))
        return ChangeSetting("pin", ""), Go.BACK, Say(_("There is no PIN now"))


@dataclass(frozen=True, kw_only=True)
class RepeatPinPage(PinPadPage):
    """A slip in a PIN that nobody can see would lock the host out."""

    title = later("The same PIN again")

    first: str

    def done(self) -> TapAction:
        if self.pin != self.first:
            return Go.BACK, Open(NewPinPage()), Say(_("Those were not the same. Start again"))
        return ChangeSetting("pin", self.pin), Go.BACK, Say(_("The PIN is set"))
