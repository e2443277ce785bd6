"""The host's page for the hotspot, the speaker and its volume."""

from functools import partial

from kiosk.admin.hotspot_and_speakers import Machine, MachineStatus
from kiosk.admin.settings import Settings, choices
from kiosk.errors import Refusal, RuleError
from kiosk.system import hotspot, sound_cards
from kiosk.system.errors import KioskError
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Button, Change, Go, MenuView, Open, Say, Style, TapAction, To, confirm

OWN_SETTINGS = ("speaker", "volume")  # they are on this page, and not on the host's first
_LONGEST_COUNTRY = 24


def machine_tile() -> Button:
    """The way here, for the host's menu."""
    return Button("machine", "Wi-Fi and speaker", Open(To.MACHINE))


def country_form(machine: Machine) -> NameForm:
    """Asks where the Pi is, and then starts the hotspot."""

    def done(typed: str) -> TapAction:
        try:
            return partial(machine.switch_hotspot, True, hotspot.country_code(typed))
        except KioskError as error:
            raise RuleError(Refusal.BAD_COUNTRY) from error

    return NameForm("Which country is this?", done, "", _LONGEST_COUNTRY, len)


def _hotspot(machine: Machine) -> Button:
    state = machine.sight.state
    if state is None:
        return Button("hotspot", "Hotspot", None, note="Only once installed")
    if machine.sight.is_switching:
        return Button("hotspot", "Hotspot", Say("One moment"), note="Switching\u2026")
    if state.hotspot:
        words = "Phones on it will lose the game. The Pi joins your own Wi-Fi again, if it is in reach."
        action = confirm("Switch it off", words, partial(machine.switch_hotspot, False))
        notes = {None: "On", hotspot.HotspotFault.WAITING: "On at the next start"}
        return Button("hotspot", "Hotspot", action, Style.CHOSEN, notes.get(state.fault, "Did not start"))
    start: TapAction = partial(machine.switch_hotspot, True) if state.country else Open(To.COUNTRY)
    words = f"The Pi leaves any other Wi-Fi, and makes its own for {hotspot.PHONES}. It has no internet."
    return Button("hotspot", "Hotspot", confirm("Switch it on", words, start, Style.MAIN), note="Off")


def _country(sight: MachineStatus) -> Button:
    """It is typed to start the hotspot, so it can be mended while that is on."""
    may_change = sight.state and sight.state.hotspot and not sight.is_switching
    code = sight.state.country if sight.state else ""
    return Button(
        "country", "Wi-Fi country", Open(To.COUNTRY) if may_change else None, note=code or "Not set"
    )


def _speaker(sight: MachineStatus, settings: Settings) -> Button:
    if not sight.speakers:
        return Button(
            "speaker",
            "Speaker",
            None,
            note="The desktop's" if sound_cards.has_desktop_sound() else "None found",
        )
    ids = [card.id for card in sight.speakers]
    at = ids.index(settings.speaker) if settings.speaker in ids else 0
    after = (at + 1) % len(ids)
    # The likeliest is stored as no choice, so that a USB speaker takes over when one is plugged in.
    action = Change("speaker", ids[after] if after else ""), Go.TRY_SOUND
    return Button("speaker", "Speaker", action, note=sight.speakers[at].name[:24])


def _volume(key: str, label: str, settings: Settings, step: int) -> Button:
    levels = choices("volume")
    at = levels.index(settings.volume) + step
    action = (Change("volume", levels[at]), Go.TRY_SOUND) if 0 <= at < len(levels) else None
    return Button(key, label, action, note=f"Volume {settings.volume}%")


def _words(machine: Machine) -> str:
    state = machine.sight.state
    if machine.warnings:
        return machine.warnings[0]
    if state and state.is_up and not machine.sight.is_switching:
        return f"Guests join {state.hotspot_name}, with the password {state.hotspot_password}"
    return "With no Wi-Fi in reach, the hotspot lets phones follow the game."


def machine_view(machine: Machine, settings: Settings) -> MenuView:
    """A tap on a speaker or a volume plays the fanfare, so that the host hears what it did."""
    tiles = (
        _hotspot(machine),
        _country(machine.sight),
        _speaker(machine.sight, settings),
        Button("try", "Try the sound", Go.TRY_SOUND),
        _volume("quieter", "Quieter", settings, -1),
        _volume("louder", "Louder", settings, +1),
    )
    return MenuView("Wi-Fi and speaker", tiles, _words(machine))
