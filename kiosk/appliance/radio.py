"""The Wi-Fi radio, and running the commands that set it. It needs root, and no network."""

import logging
import os
import shutil
import subprocess
import time

from kiosk.system.privileged.hotspot import HotspotFault

_TIMEOUT_S = 40
_NOT_RUNNING = 8  # nmcli's exit status
_WAKING_LOOKS = 30
LOOK_S = 0.5  # between two of those
_log = logging.getLogger(__name__)


def run(*command: str, timeout_s: float = _TIMEOUT_S) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    try:
        return subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout_s,
            env=environment,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, _NOT_RUNNING, "", type(error).__name__)


def order(*command: str) -> HotspotFault | None:
    """Run it, and log a failure."""
    done = run(*command)
    if done.returncode == 0:
        return None
    _log.warning("%s: %s", " ".join(command[:3]), done.stderr.strip())
    return HotspotFault.NO_MANAGER if done.returncode == _NOT_RUNNING else HotspotFault.REFUSED


def system_country() -> str:
    """The country that Raspberry Pi Imager or raspi-config was given, if any."""
    code = run("raspi-config", "nonint", "get_wifi_country").stdout.strip()
    return code if len(code) == 2 and code.isalpha() else ""


def needs_country() -> bool:
    """Pi OS keeps the radio blocked until it has one. Other systems have no such block."""
    return shutil.which("raspi-config") is not None


def set_country(code: str) -> None:
    if needs_country():
        order("raspi-config", "nonint", "do_wifi_country", code)
        order("sync")  # it rewrites cmdline.txt on FAT, where a power cut would leave a Pi that cannot boot


def switch_on() -> HotspotFault | None:
    """Wait for the device too. Until it is available NetworkManager refuses, whatever `--wait` says."""
    run("nmcli", "radio", "wifi", "on")
    for _ in range(_WAKING_LOOKS):
        devices = run("nmcli", "-g", "TYPE,STATE", "device")
        if devices.returncode == _NOT_RUNNING:
            return HotspotFault.NO_MANAGER
        states = {
            line.removeprefix("wifi:") for line in devices.stdout.splitlines() if line.startswith("wifi:")
        }
        if states - {"unavailable", "unmanaged"}:
            return None
        time.sleep(LOOK_S)
    return HotspotFault.NO_RADIO
