"""The host's page for the hotspot, the speaker and its volume."""

from kiosk.admin.commands import ChangeSetting, HostTap, SwitchHotspot
from kiosk.admin.hotspot_and_speakers import MachineStatus
from kiosk.admin.settings import Settings, choices
from kiosk.system.hotspot import PHONES, HotspotFault
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, MenuView, Style


class CountryPage(KeyboardPage):
    """Asks where the Pi is, and then starts the hotspot."""

    title = "Which country is this?"
    max_length = 24

    def done(self, context: PageContext) -> TapAction:
        return SwitchHotspot(True, self.text), Go.BACK


def _hotspot(machine: MachineStatus) -> Button:
    if (state := machine.state) is None:
        return Button("hotspot", "Hotspot", None, note="Only once installed")
    if machine.is_switching:
        return Button("hotspot", "Hotspot", Say("One moment"), note="Switching\u2026")
    if state.hotspot:
        words = "Phones on it will lose the game. The Pi joins your own Wi-Fi again, if it is in reach."
        stop = confirm("Switch it off", words, SwitchHotspot(False))
        notes = {None: "On", HotspotFault.WAITING: "On at the next start"}
        return Button("hotspot", "Hotspot", stop, Style.CHOSEN, notes.get(state.fault, "Did not start"))
    start = SwitchHotspot(True) if state.country else Open(CountryPage())
    words = f"The Pi leaves any other Wi-Fi, and makes its own for {PHONES}. It has no internet."
    return Button("hotspot", "Hotspot", confirm("Switch it on", words, start, Style.MAIN), note="Off")


def _country(machine: MachineStatus) -> Button:
    """Typing a country starts the hotspot, so it can be changed only while that is on."""
    may_change = machine.state and machine.state.hotspot and not machine.is_switching
    code = machine.state.country if machine.state else ""
    return Button(
        "country", "Wi-Fi country", Open(CountryPage()) if may_change else None, note=code or "Not set"
    )


def _speaker(machine: MachineStatus, settings: Settings) -> Button:
    if not machine.speakers:
        note = "The desktop's" if machine.has_desktop_sound else "None found"
        return Button("speaker", "Speaker", None, note=note)
    ids = [card.id for card in machine.speakers]
    at = ids.index(settings.speaker) if settings.speaker in ids else 0
    after = (at + 1) % len(ids)
    # The likeliest is stored as no choice, so that a USB speaker takes over when one is plugged in.
    action = ChangeSetting("speaker", ids[after] if after else ""), HostTap.TRY_SOUND
    return Button("speaker", "Speaker", action, note=machine.speakers[at].name[:24])


def _volume(key: str, label: str, settings: Settings, step: int) -> Button:
    levels = choices("volume")
    at = levels.index(settings.volume) + step
    action = (ChangeSetting("volume", levels[at]), HostTap.TRY_SOUND) if 0 <= at < len(levels) else None
    return Button(key, label, action, note=f"Volume {settings.volume}%")


def _words(machine: MachineStatus) -> str:
    if machine.warnings:
        return machine.warnings[0]
    if (state := machine.state) and state.is_up and not machine.is_switching:
        return f"Guests join {state.hotspot_name}, with the password {state.hotspot_password}"
    return "With no Wi-Fi in reach, the hotspot lets phones follow the game."


class WifiAndSpeakerPage(Page):
    """A tap on a speaker or a volume plays the fanfare, so that the host hears what it did."""

    def view(self, context: PageContext) -> MenuView:
        machine, settings = context.status.machine, context.status.settings
        buttons = (
            _hotspot(machine),
            _country(machine),
            _speaker(machine, settings),
            Button("try", "Try the sound", HostTap.TRY_SOUND),
            _volume("quieter", "Quieter", settings, -1),
            _volume("louder", "Louder", settings, +1),
        )
        return MenuView("Wi-Fi and speaker", buttons, _words(machine))
