"""Makes and unmakes the hotspot, through NetworkManager. It needs root, and no network."""

import logging
import os
import shutil
import subprocess

from kiosk.system.hotspot import HotspotFault, HotspotState

CONNECTION = "yardzee-hotspot"
_TIMEOUT_S = 40
_NOT_RUNNING = 8  # nmcli's exit status
# Left unsaid, the group cipher is TKIP and protected frames are optional, and some phones refuse each.
_PROFILE = """
    connection.autoconnect yes  connection.autoconnect-priority 100
    802-11-wireless.mode ap  802-11-wireless.band bg  ipv4.method shared
    wifi-sec.key-mgmt wpa-psk  wifi-sec.proto rsn
    wifi-sec.pairwise ccmp  wifi-sec.group ccmp  wifi-sec.pmf disable
"""
_log = logging.getLogger(__name__)


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=_TIMEOUT_S, env=environment)
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, _NOT_RUNNING, "", type(error).__name__)


def _order(*command: str) -> HotspotFault | None:
    done = _run(*command)
    if done.returncode == 0:
        return None
    _log.warning("%s: %s", " ".join(command[:3]), done.stderr.strip())
    return HotspotFault.NO_MANAGER if done.returncode == _NOT_RUNNING else HotspotFault.REFUSED


def system_country() -> str:
    """The country that Raspberry Pi Imager or raspi-config was given, if any."""
    code = _run("raspi-config", "nonint", "get_wifi_country").stdout.strip()
    return code if len(code) == 2 and code.isalpha() else ""


def set_country(code: str) -> None:
    """Pi OS keeps the radio blocked until this is done. Other systems have no such block."""
    if shutil.which("raspi-config"):
        _order("raspi-config", "nonint", "do_wifi_country", code)


def exists() -> bool:
    """Whether NetworkManager has the hotspot, up or not."""
    return _run("nmcli", "connection", "show", CONNECTION).returncode == 0


def is_up() -> bool:
    """Whether phones can see it now."""
    return (
        _run("nmcli", "-g", "GENERAL.STATE", "connection", "show", CONNECTION).stdout.strip() == "activated"
    )


def describe(state: HotspotState) -> HotspotFault | None:
    """Have the hotspot start at every boot. Nobody who is connected now is cut off."""
    if not state.country and shutil.which("raspi-config"):
        return HotspotFault.NO_COUNTRY
    verb = ("modify", CONNECTION) if exists() else ("add", "type", "wifi", "con-name", CONNECTION)
    own = "802-11-wireless.ssid", state.hotspot_name, "wifi-sec.psk", state.hotspot_password
    return _order("nmcli", "connection", *verb, *own, *_PROFILE.split())


def start() -> HotspotFault | None:
    """Start it now, in place of any other Wi-Fi."""
    _run("nmcli", "radio", "wifi", "on")
    fault = _order("nmcli", "--wait", "30", "connection", "up", CONNECTION)
    if fault is HotspotFault.REFUSED:
        devices = _run("nmcli", "-g", "TYPE,STATE", "device").stdout.splitlines()
        if not any(device.startswith("wifi:") and device != "wifi:unavailable" for device in devices):
            return HotspotFault.NO_RADIO
    return fault


def remove() -> None:
    """NetworkManager then joins any Wi-Fi that it knows."""
    if exists():
        _order("nmcli", "connection", "delete", CONNECTION)
