"""Makes and unmakes the hotspot, through NetworkManager. It needs root, and no network."""

from kiosk.appliance import radio
from kiosk.appliance.radio import order, run
from kiosk.system.privileged.hotspot import HotspotFault, HotspotState

CONNECTION = "yardzee-hotspot"
# Left unsaid, one name in four gets channel 13, which phones from some countries cannot see.
_CHANNEL = "6"
# Left unsaid, the group cipher is TKIP and protected frames are optional, and some phones refuse each.
_PROFILE = f"""
    connection.autoconnect yes  connection.autoconnect-priority 100
    802-11-wireless.mode ap  802-11-wireless.band bg  802-11-wireless.channel {_CHANNEL}
    ipv4.method shared  wifi-sec.key-mgmt wpa-psk  wifi-sec.proto rsn
    wifi-sec.pairwise ccmp  wifi-sec.group ccmp  wifi-sec.pmf disable
"""


def _field(name: str) -> str:
    return run("nmcli", "-g", name, "connection", "show", CONNECTION).stdout.strip()


def exists() -> bool:
    """Whether NetworkManager has the hotspot, up or not."""
    return run("nmcli", "connection", "show", CONNECTION).returncode == 0


def has_channel() -> bool:
    return _field("802-11-wireless.channel") == _CHANNEL


def is_up() -> bool:
    """Whether phones can see it now."""
    return _field("GENERAL.STATE") == "activated"


def describe(state: HotspotState) -> HotspotFault | None:
    """Have the hotspot start at every boot. Nobody who is connected now is cut off."""
    if not state.country and radio.needs_country():
        return HotspotFault.NO_COUNTRY
    verb = ("modify", CONNECTION) if exists() else ("add", "type", "wifi", "con-name", CONNECTION)
    own = "802-11-wireless.ssid", state.hotspot_name, "wifi-sec.psk", state.hotspot_password
    return order("nmcli", "connection", *verb, *own, *_PROFILE.split())


def start() -> HotspotFault | None:
    """Start it now, in place of any other Wi-Fi."""
    return radio.switch_on() or order("nmcli", "--wait", "30", "connection", "up", CONNECTION)


def pause() -> None:
    """Until `start`, or the next boot."""
    order("nmcli", "connection", "down", CONNECTION)


def remove() -> None:
    """NetworkManager then joins any Wi-Fi that it knows."""
    if exists():
        order("nmcli", "connection", "delete", CONNECTION)
