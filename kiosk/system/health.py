"""The state of the machine, in plain words."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress
from datetime import date
from pathlib import Path

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence

LOW_DISK_MB = 100
HOT_C = 80
SYS = Path("/sys")
_WRITTEN = date(2026, 1, 1)  # no right clock is earlier than this code


def throttled() -> int | None:
    """A Pi's flags for power and heat, or None on any other machine."""
    with suppress(OSError, subprocess.SubprocessError, ValueError, IndexError):
        answer = subprocess.run(
            ["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=2, check=True
        )
        return int(answer.stdout.split("=")[1], 16)
    return None


def celsius() -> float | None:
    """The processor's temperature, if the machine tells it."""
    with suppress(OSError, ValueError):
        return int((SYS / "class/thermal/thermal_zone0/temp").read_text()) / 1000
    return None


def power_faults(flags: int | None) -> list[str]:
    faults, flags = [], flags or 0
    if flags & 1:
        faults.append(
            later("The power is too weak. Use the official supply: 3 A for a Pi 4, 5 A for a Pi 5.")
        )
    elif flags & 0x10000:
        faults.append(
            later(
                "The power was for a moment too weak. "
                "Use the official supply: 3 A for a Pi 4, 5 A for a Pi 5."
            )
        )
    if flags & 0b1000 or (flags & 0b110 and not flags & 1) or (celsius() or 0) >= HOT_C:
        faults.append(later("The Pi is too hot and is slowing down. Give it shade and a fan."))
    return [Sentence(fault) for fault in faults]


def disk_faults(folder: Path) -> list[str]:
    existing = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    if not os.access(existing, os.W_OK):
        words = later(
            "{folder} is read-only, so games cannot be saved. Check its owner, or replace the SD card."
        )
        return [Sentence(words, folder=existing)]
    free_mb = shutil.disk_usage(existing).free // 1_000_000
    words = later("The disk is almost full ({megabytes} MB left). Free some space.")
    return [Sentence(words, megabytes=free_mb)] if free_mb < LOW_DISK_MB else []


def clock_faults(today: date) -> list[str]:
    words = later("The clock is wrong (it says {date}). Games and their order are not affected.")
    return [Sentence(words, date=today)] if today < _WRITTEN else []


def notify_systemd(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if address:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(
                message.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address
            )
