"""Joining a Wi-Fi network by touch, and forgetting one."""

from dataclasses import dataclass

from kiosk.admin.commands import ForgetWifi, JoinWifi, LookForWifi
from kiosk.admin.hotspot_and_speakers import MachineStatus
from kiosk.admin.wifi_joining import NetworksStatus
from kiosk.language.catalogue import _, later
from kiosk.system.privileged.wifi_networks import (
    MAX_NAME_BYTES,
    MAX_PASSWORD_LETTERS,
    Network,
    SavedNetwork,
    Security,
    WifiOutcome,
    can_join,
    is_password_for,
)
from kiosk.ui.common.dialogs import Notice, NoticePage, confirm
from kiosk.ui.common.exact_keyboard import ExactKeyboardPage
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style

_STRONG_PERCENT, _FAIR_PERCENT = 60, 35
_FAILURES = {
    WifiOutcome.WRONG_PASSWORD: later("The password is wrong. Capital letters count."),
    WifiOutcome.NOT_FOUND: later("That network was not found. Check its name and its kind, or move closer."),
    WifiOutcome.NO_ADDRESS: later("The router gave the Pi no address. Restart the router, and try again."),
    WifiOutcome.NO_COUNTRY: later("Wi-Fi stays off until it knows the country. Set it in the host's menu."),
    WifiOutcome.NO_RADIO: later("This machine's Wi-Fi is missing or switched off."),
    WifiOutcome.NO_MANAGER: later("NetworkManager is not running."),
    WifiOutcome.REFUSED: later("That did not work. Check the password, move closer, and try again."),
    WifiOutcome.UNANSWERED: later("The Wi-Fi's helper does not answer. Shut down, and start again."),
}


def _has_hotspot(machine: MachineStatus) -> bool:
    return bool(machine.state and machine.state.hotspot)


def _join(network: Network, password: str = "") -> TapAction:
    return JoinWifi(network, password), Open(WifiResultPage())


def _start_joining(network: Network) -> TapAction:
    if network.security is Security.OPEN:
        return _join(network)
    prompt = _("Type the password for {name}", name=network.name)
    return Open(WifiPasswordPage(network=network, prompt=prompt))


def _after_a_warning(machine: MachineStatus, action: TapAction) -> TapAction:
    if not _has_hotspot(machine):
        return action
    words = _(
        "Joining switches the hotspot off, and phones on it lose the game. If it fails, nothing changes."
    )
    return confirm(_("Join it"), words, action, Style.MAIN)


def _row_in_reach(machine: MachineStatus, network: Network) -> Row:
    if network.signal_percent >= _STRONG_PERCENT:
        icon, signal = "wifi-high", _("Strong signal.")
    elif network.signal_percent >= _FAIR_PERCENT:
        icon, signal = "wifi-medium", _("Fair signal.")
    else:
        icon, signal = "wifi-low", _("Weak signal.")
    if can_join(network.security):
        kind = _("No password.") if network.security is Security.OPEN else _("Needs a password.")
        note, action = f"{signal} {kind}", _after_a_warning(machine, _start_joining(network))
    else:
        why = (
            _("This is an enterprise network, which asks for a user name. The kiosk cannot join those.")
            if network.security is Security.ENTERPRISE
            else _("The kiosk can join only open, WPA2 and WPA3 networks.")
        )
        icon, note, action = (
            "wifi-slash",
            _("Not supported"),
            Open(NoticePage(Notice(_("Not supported"), why))),
        )
    return Row(f"network:{network.name}", network.name, note, action=action, icon=icon)


def _saved_row(network: SavedNetwork) -> Row:
    words = _("The Pi leaves {name}, and no longer knows its password.", name=network.name)
    forget = Button(
        f"forget:{network.name}", _("Forget"), confirm(_("Forget"), words, ForgetWifi(network.uuid))
    )
    note, icon = (_("Joined"), "check-circle") if network.is_joined else (_("Remembered"), "bookmark-simple")
    return Row(
        f"saved:{network.name}", network.name, note, buttons=(forget,), is_lit=network.is_joined, icon=icon
    )


def _words(networks: NetworksStatus) -> str:
    if networks.is_busy:
        return _("One moment")
    if networks.outcome in _FAILURES and not networks.joining:
        return _(_FAILURES[networks.outcome])
    if joined := [each.name for each in networks.saved if each.is_joined]:
        return _("The Pi is on {name}.", name=joined[0])
    return _("Tap a network to join it.") if networks.in_reach else _("No network is in reach.")


class WifiNetworksPage(Page):
    """Open it after `LookForWifi`."""

    idle_s = PATIENT_S

    def view(self, context: PageContext) -> ListView:
        machine = context.status.machine
        networks, title = machine.networks, _("Join a Wi-Fi")
        if networks.is_busy:
            return ListView(title, (), words=_words(networks))
        joined = [each for each in networks.saved if each.is_joined]
        names = {each.name for each in joined}
        rows = (
            *map(_saved_row, joined),
            *(_row_in_reach(machine, each) for each in networks.in_reach if each.name not in names),
            *(_saved_row(each) for each in networks.saved if not each.is_joined),
        )
        hidden = _after_a_warning(machine, Open(HiddenNamePage()))
        buttons = (
            Button("look", _("Look again"), LookForWifi(), icon="arrows-clockwise"),
            Button("hidden", _("Hidden network"), hidden, icon="eye-slash"),
        )
        return ListView(title, rows, words=_words(networks), buttons=buttons)


class HiddenNamePage(ExactKeyboardPage):
    title = later("The network's name")
    max_length = MAX_NAME_BYTES

    def done(self, context: PageContext) -> TapAction:
        if not self.text:
            return Say(_("Type the network's name"))
        return Go.BACK, Open(HiddenSecurityPage(self.text))


@dataclass(frozen=True)
class HiddenSecurityPage(Page):
    name: str

    def view(self, context: PageContext) -> MenuView:
        def choice(security: Security, label: str, icon: str, note: str = "") -> Button:
            network = Network(ssid_hex=self.name.encode().hex(), security=security, is_hidden=True)
            return Button(
                f"security:{security}", label, (Go.BACK, _start_joining(network)), note=note, icon=icon
            )

        buttons = (
            choice(Security.WPA2, "WPA2", "lock", _("most networks")),
            choice(Security.WPA3, "WPA3", "lock"),
            choice(Security.OPEN, _("No password"), "lock-open"),
        )
        words = _("What kind of network is {name}? Enterprise networks are not supported.", name=self.name)
        return MenuView(_("Hidden network"), buttons, words)


@dataclass(frozen=True, kw_only=True)
class WifiPasswordPage(ExactKeyboardPage):
    title = later("The Wi-Fi's password")
    max_length = MAX_PASSWORD_LETTERS

    network: Network

    def done(self, context: PageContext) -> TapAction:
        if not is_password_for(self.network.security, self.text):
            return Say(_("A password has 8 to 63 characters, and no accents"))
        return JoinWifi(self.network, self.text), Go.BACK, Open(WifiResultPage(retry=self))


@dataclass(frozen=True)
class WifiResultPage(Page):
    """Waits while the Pi joins a network, and then says how it went."""

    idle_s = PATIENT_S

    retry: WifiPasswordPage | None = None  # as it was left, so that a slip can be fixed

    def view(self, context: PageContext) -> Notice:
        networks = context.status.machine.networks
        name = networks.joining
        if networks.is_busy:
            return Notice(_("One moment"), _("Joining {name}. This can take a minute.", name=name), ())
        if networks.outcome not in _FAILURES:
            return Notice(_("Joined"), _("The Pi is on {name}, and joins it at every start.", name=name))
        buttons = [Button("way:0", _("OK"), Go.BACK)]
        if self.retry:
            buttons.append(Button("way:1", _("Try again"), (Go.BACK, Open(self.retry)), Style.MAIN))
        words = _(_FAILURES[networks.outcome]) + " " + _("Nothing has changed.")
        return Notice(_("Not joined"), words, tuple(buttons))
