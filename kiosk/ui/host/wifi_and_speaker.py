"""The host's page for Wi-Fi, the hotspot, the speaker and its volume."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.admin.commands import ChangeSetting, HostTap, LookForWifi, SwitchHotspot
from kiosk.admin.hotspot_and_speakers import MachineStatus
from kiosk.admin.settings import Settings, choices
from kiosk.language.catalogue import _, later
from kiosk.system.privileged.hotspot import HotspotFault
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, MenuView, Style
from kiosk.ui.host.wifi_networks import WifiNetworksPage


class AfterCountry(Enum):
    HOTSPOT_ON = auto()
    HOTSPOT_OFF = auto()
    LOOK_FOR_WIFI = auto()


@dataclass(frozen=True, kw_only=True)
class CountryPage(KeyboardPage):
    """Asks where the Pi is, as its radio stays off until it knows."""

    title = later("Your country's two letters")
    max_length = 24

    then: AfterCountry = AfterCountry.HOTSPOT_ON

    def done(self, context: PageContext) -> TapAction:
        if self.then is AfterCountry.LOOK_FOR_WIFI:
            return LookForWifi(self.text), Go.BACK, Open(WifiNetworksPage())
        return SwitchHotspot(self.then is AfterCountry.HOTSPOT_ON, self.text), Go.BACK


def _join(machine: MachineStatus) -> Button:
    button, state = Button("join-wifi", _("Join a Wi-Fi"), None, icon="wifi-high"), machine.state
    if state is None:
        return replace(button, note=_("Only once installed"))
    if machine.is_switching:
        return replace(button, action=Say(_("One moment")))
    look: TapAction = LookForWifi(), Open(WifiNetworksPage())
    if not state.country:
        look = Open(CountryPage(then=AfterCountry.LOOK_FOR_WIFI))
    if state.is_up:
        words = _("The hotspot pauses for a few seconds each time that the Pi looks for networks.")
        look = confirm(_("Look for networks"), words, look, Style.MAIN)
    return replace(button, action=look)


def _hotspot(machine: MachineStatus) -> Button:
    state = machine.state
    switch = Button("hotspot", _("Hotspot"), None, icon="broadcast", is_on=bool(state and state.hotspot))
    if state is None:
        return replace(switch, note=_("Only once installed"))
    if machine.networks.is_busy:
        return replace(switch, action=Say(_("One moment")))
    if machine.is_switching:
        return replace(switch, action=Say(_("One moment")), note=_("Switching\u2026"))
    if state.hotspot:
        words = _("Phones on it will lose the game. The Pi joins your own Wi-Fi again, if it is in reach.")
        stop = confirm(_("Switch it off"), words, SwitchHotspot(False))
        notes = {None: "", HotspotFault.WAITING: _("On at the next start")}
        return replace(switch, action=stop, note=notes.get(state.fault, _("Did not start")))
    start = SwitchHotspot(True) if state.country else Open(CountryPage())
    words = _("The Pi leaves any other Wi-Fi, and makes its own for 7 to 10 phones. It has no internet.")
    return replace(switch, action=confirm(_("Switch it on"), words, start, Style.MAIN))


def _country(machine: MachineStatus) -> Button:
    state, change = machine.state, None
    if state and not machine.is_switching and not machine.networks.is_busy:
        then = AfterCountry.HOTSPOT_ON if state.hotspot else AfterCountry.HOTSPOT_OFF
        change = Open(CountryPage(then=then))
    code = state.country if state else ""
    return Button("country", _("Wi-Fi country"), change, note=code or _("Not set"), icon="globe")


def _speaker(machine: MachineStatus, settings: Settings) -> Button:
    button = Button("speaker", _("Speaker"), None, icon="speaker-hifi")
    if not machine.speakers:
        return replace(button, note=_("The computer's own") if machine.has_desktop_sound else _("None found"))
    ids = [card.id for card in machine.speakers]
    at = ids.index(settings.speaker) if settings.speaker in ids else 0
    after = (at + 1) % len(ids)
    # The likeliest is stored as no choice, so that a USB speaker takes over when one is plugged in.
    action = ChangeSetting("speaker", ids[after] if after else ""), HostTap.TRY_SOUND
    return replace(button, action=action, note=machine.speakers[at].name[:24])


def _volume(key: str, label: str, settings: Settings, step: int) -> Button:
    levels = choices("volume")
    at = levels.index(settings.volume) + step
    action = (ChangeSetting("volume", levels[at]), HostTap.TRY_SOUND) if 0 <= at < len(levels) else None
    note = _("Volume {percent}%", percent=settings.volume)
    return Button(key, label, action, note=note, icon="speaker-high" if step > 0 else "speaker-low")


def _words(machine: MachineStatus) -> str:
    if machine.warnings:
        return machine.warnings[0]
    if (state := machine.state) and state.is_up and not machine.is_switching:
        return _(
            "Guests join {name}, with the password {password}",
            name=state.hotspot_name,
            password=state.hotspot_password,
        )
    return _("With no Wi-Fi in reach, the hotspot lets phones follow the game.")


class WifiAndSpeakerPage(Page):
    """A tap on a speaker or a volume plays the fanfare, so that the host hears what it did."""

    def view(self, context: PageContext) -> MenuView:
        machine, settings = context.status.machine, context.status.settings
        buttons = (
            _join(machine),
            _hotspot(machine),
            _country(machine),
            _speaker(machine, settings),
            _volume("quieter", _("Quieter"), settings, -1),
            _volume("louder", _("Louder"), settings, +1),
            Button("try", _("Try the sound"), HostTap.TRY_SOUND, icon="music-notes"),
        )
        return MenuView(_("Wi-Fi and speaker"), buttons, _words(machine))
