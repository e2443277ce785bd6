"""The kiosk's side of the machine that it runs on: its Wi-Fi, its loudspeakers and its upgrades."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.admin.stick_upgrade import StickUpgrader, UpgradeOffer, UpgradeStatus
from kiosk.admin.wifi_joining import NetworksStatus, WifiJoiner
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence, in_english
from kiosk.system import health, sound_cards
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from kiosk.system.privileged import hotspot, wifi_networks

_LOOK_S = 1.0  # between looks at a few small files
_TIMEOUT_S = 120.0  # for the helper, which gives the Wi-Fi half a minute
_UNANSWERED = later("The hotspot's helper does not answer. Shut down, and start again.")


@dataclass(frozen=True)
class MachineStatus:
    """How the machine stands."""

    state: hotspot.HotspotState | None = None  # None where the kiosk is not installed, and so has no hotspot
    is_switching: bool = False
    speakers: tuple[sound_cards.SoundCard, ...] = ()
    is_unanswered: bool = False
    has_desktop_sound: bool = False
    networks: NetworksStatus = field(default_factory=NetworksStatus)
    upgrade: UpgradeStatus = field(default_factory=UpgradeStatus)

    @property
    def warnings(self) -> list[str]:
        """Sentences for the host."""
        complaints = self.state.complaints if self.state else []
        return [Sentence(_UNANSWERED), *complaints] if self.is_unanswered else complaints


class Machine:
    """Watches what the privileged helper publishes, and leaves requests for it."""

    def __init__(self) -> None:
        self._state_path = hotspot.state_path()
        runtime = Path(os.environ.get("RUNTIME_DIRECTORY", "/run/yardzee"))
        self._request = runtime / "hotspot-request"
        self._joiner = WifiJoiner(runtime)
        self._upgrader = StickUpgrader(runtime, Path(os.environ.get("CACHE_DIRECTORY", "/var/cache/yardzee")))
        self.tell_the_host: Callable[[str], None] = lambda words: None
        self._now_s = self._due_s = self._asked_s = 0.0
        self._told_systemd: str | None = None
        self.status = self._look()

    @property
    def wifi(self) -> tuple[str, str] | None:
        """The name and password that guests need: the hotspot's, or else a router's that the host gave."""
        state, name = self.status.state, os.environ.get("YARDZEE_WIFI_NAME")
        if state and state.is_up:
            return state.hotspot_name, state.hotspot_password
        return (name, os.environ.get("YARDZEE_WIFI_PASSWORD", "")) if name else None

    def switch_hotspot(self, on: bool, country: str = "") -> None:
        """Ask for it. `status` tells when it is done."""
        if self.status.is_switching:
            return
        if self._state_path is None:
            raise KioskError(Sentence(later("Only an installed kiosk can make a hotspot")))
        write_safely(self._request, f"{'on' if on else 'off'} {country}".strip().encode())
        self._asked_s = self._now_s
        self.status = self._look()

    def ask_about_wifi(self, request: wifi_networks.Request) -> None:
        self._joiner.ask(request, self._now_s)
        self.status = self._look()

    def offer_upgrade(self, file: Path) -> None:
        self._upgrader.offer(file)
        self.status = self._look()

    def install_upgrade(self, offer: UpgradeOffer) -> None:
        self._upgrader.install(offer, self._now_s)
        self.status = self._look()

    def poll(self, now_s: float, warnings: list[str]) -> None:
        """Call it every frame with all the host's warnings, which `doctor` then learns from systemd."""
        self._now_s = now_s
        if now_s < self._due_s:
            return
        self._joiner.poll(now_s)
        if self._state_path and (verdict := self._upgrader.poll(now_s)):
            self.tell_the_host(verdict)
        self._due_s, self.status = now_s + _LOOK_S, self._look()
        status = " ".join(" ".join(map(in_english, warnings)).split())
        if self._state_path and status != self._told_systemd:
            self._told_systemd = status
            health.notify_systemd(f"STATUS={status}")

    def _look(self) -> MachineStatus:
        has_desktop = sound_cards.has_desktop_sound()
        speakers = () if has_desktop else tuple(sound_cards.cards())
        if self._state_path is None:
            return MachineStatus(speakers=speakers, has_desktop_sound=has_desktop)
        is_asking = self._request.exists()  # it goes once the state has been published
        is_late = is_asking and self._now_s - self._asked_s > _TIMEOUT_S
        return MachineStatus(
            hotspot.read_state(self._state_path),
            is_asking and not is_late,
            speakers,
            is_late,
            has_desktop,
            self._joiner.status,
            self._upgrader.status,
        )
