"""What systemd knows of the installed kiosk."""

import subprocess
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Service:
    """An installed kiosk that is running, or trying to. It has the screen, the camera and the speaker."""

    is_up: bool
    has_failed: bool  # since the boot
    warnings: str  # as on its screen


def running_kiosk() -> Service | None:
    """The kiosk's service, or None if it is stopped or not installed."""
    with suppress(OSError, subprocess.SubprocessError):
        command = ["systemctl", "show", "--property=ActiveState,NRestarts,StatusText", "yardzee.service"]
        lines = subprocess.run(command, capture_output=True, text=True, timeout=20).stdout.splitlines()
        facts = {name: value for name, _, value in (line.partition("=") for line in lines)}
        if (state := facts.get("ActiveState")) in ("active", "activating"):
            return Service(state == "active", facts.get("NRestarts", "0") != "0", facts.get("StatusText", ""))
    return None
