"""The way through the pages that only an installed kiosk has: joining a Wi-Fi, and upgrading from a stick."""

import tempfile
from dataclasses import replace
from pathlib import Path

from kiosk.admin.hotspot_and_speakers import Machine, MachineStatus
from kiosk.admin.stick_upgrade import UpgradeOffer, UpgradeStatus
from kiosk.admin.wifi_joining import NetworksStatus
from kiosk.system import usb_sticks
from kiosk.system.privileged.hotspot import HotspotState
from kiosk.system.privileged.wifi_networks import (
    JoinNetwork,
    Network,
    Request,
    SavedNetwork,
    Security,
    WifiOutcome,
)
from tools.tour.steps import Script, Steps

_IN_REACH = tuple(
    Network(ssid_hex=name.encode().hex(), security=security, signal_percent=signal)
    for name, security, signal in (
        ("Sam 5", Security.WPA2, 90),
        ("Jo & Ben", Security.OPEN, 50),
        ("Abbe 2", Security.ENTERPRISE, 40),
        ("W" + "0" * 31, Security.WPA3, 10),
    )
)


class _PosedMachine(Machine):
    """It has no helper, so the tour says how each request ends."""

    def __init__(self) -> None:
        super().__init__()
        self.status = MachineStatus(HotspotState(country="GB"), networks=NetworksStatus(in_reach=_IN_REACH))

    def poll(self, now_s: float, warnings: list[str]) -> None:
        pass

    def ask_about_wifi(self, request: Request) -> None:
        if isinstance(request, JoinNetwork):
            networks = replace(self.status.networks, is_busy=True, joining=request.network.name)
            self.status = replace(self.status, networks=networks)

    def answer(self, outcome: WifiOutcome) -> None:
        networks = replace(self.status.networks, is_busy=False, outcome=outcome)
        if outcome is WifiOutcome.JOINED:
            networks = replace(
                networks, saved=(SavedNetwork(uuid="", name=networks.joining, is_joined=True),)
            )
        self.status = replace(self.status, networks=networks)

    def offer_upgrade(self, file: Path) -> None:
        offer = UpgradeOffer(file, "0.2.0+20270101.090000.trixie", "0.3.0+20270601.120000.trixie")
        self.status = replace(self.status, upgrade=UpgradeStatus(offer))

    def install_upgrade(self, offer: UpgradeOffer) -> None:
        self.status = replace(self.status, upgrade=UpgradeStatus(is_installing=True))


class MachineRoute(Steps):
    def _installed_machine(self) -> Script:
        """It starts and ends at the host's menu."""
        real = self._config.machine
        self._config.machine = posed = _PosedMachine()
        yield from self._joining_wifi(posed)
        yield from self._upgrading()
        self._config.machine = real
        self._host()

    def _joining_wifi(self, machine: _PosedMachine) -> Script:
        yield from self._visit("wifi-networks", "machine", "join-wifi")
        yield from self._visit("wifi-hidden-name", "hidden", "key:shift", "key:j", "key:o")
        yield from self._visit("wifi-hidden-kind", "done", back=1)
        yield from self._visit("wifi-password", "network:Sam 5")
        self._ui.typed("W1234567" * 7)
        yield from self._visit("wifi-password-signs", "key:others", "key:\\")
        yield from self._visit("wifi-joining", "done")
        machine.answer(WifiOutcome.WRONG_PASSWORD)
        yield from self._look("wifi-not-joined")
        self._tap("way:1", "done")
        machine.answer(WifiOutcome.JOINED)
        yield from self._look("wifi-joined")
        yield from self._visit("wifi-networks-joined", "way:0", back=2)

    def _upgrading(self) -> Script:
        roots = usb_sticks.ROOTS
        with tempfile.TemporaryDirectory() as media:
            (Path(media) / "STICK").mkdir()
            (Path(media) / "STICK/yardzee_0.3.0+20270601.120000.trixie_arm64.deb").touch()
            usb_sticks.ROOTS = (Path(media),)
            yield from self._visit("upgrade-files", "upgrade")
        usb_sticks.ROOTS = roots
        yield from self._visit("upgrade-offer", self._first("file:"))
        yield from self._visit("upgrading", "way:1")
