"""Finding a lead by mDNS. It tells of its machine and its id, and of nothing about the event."""

import socket
from contextlib import suppress

import ifaddr
from zeroconf import (
    Error,
    InterfaceChoice,
    IPVersion,
    ServiceBrowser,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)

from kiosk.cluster.joining import TOKEN
from kiosk.cluster.transport import FoundLead

_SERVICE = "_yardzee._tcp.local."
_MAX_LEADS = 12
_MAX_NAME = 40  # letters of a machine's
_LOOK_UP_MS = 2000


def own_addresses(interface: str) -> list[str]:
    """Those on which other machines can reach this one."""
    everywhere = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [interface] if interface else sorted(ip for ip in everywhere if not ip.startswith("127."))


def _zeroconf(interface: str) -> Zeroconf:
    return Zeroconf([interface] if interface else InterfaceChoice.All, ip_version=IPVersion.V4Only)


class Beacon:
    """Lets kiosks find this lead, until it is closed. Making one takes about a second."""

    def __init__(self, basket: str, port: int, interface: str) -> None:
        about = ServiceInfo(
            _SERVICE,
            f"{basket}.{_SERVICE}",
            port,
            properties={"machine": socket.gethostname()[:_MAX_NAME]},
            server=f"yardzee-{basket}.local.",
            parsed_addresses=own_addresses(interface),
        )
        self._zeroconf = _zeroconf(interface)
        with suppress(Error):
            # After a kill, others still remember the name, and that is no clash.
            self._zeroconf.register_service(about, cooperating_responders=True)

    def close(self) -> None:
        self._zeroconf.close()


class LeadFinder:
    """Keeps `leads` up to date, until it is closed."""

    def __init__(self, interface: str) -> None:
        self.leads: tuple[FoundLead, ...] = ()
        self._zeroconf = _zeroconf(interface)
        ServiceBrowser(self._zeroconf, _SERVICE, handlers=[self._on_change])

    def _on_change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        basket, found = name.partition(".")[0], []
        if state_change is not ServiceStateChange.Removed and TOKEN.fullmatch(basket):
            with suppress(Error):
                found = _leads_in(basket, zeroconf.get_service_info(service_type, name, _LOOK_UP_MS))
        self.leads = (*(lead for lead in self.leads if lead.basket != basket), *found)[:_MAX_LEADS]

    def close(self) -> None:
        self._zeroconf.close()


def _leads_in(basket: str, about: ServiceInfo | None) -> list[FoundLead]:
    """One for each of its addresses."""
    if about is None:
        return []
    machine = "".join(filter(str.isprintable, about.decoded_properties.get("machine") or ""))[:_MAX_NAME]
    return [
        FoundLead(basket, machine, f"{ip}:{about.port}") for ip in about.parsed_addresses(IPVersion.V4Only)
    ]
