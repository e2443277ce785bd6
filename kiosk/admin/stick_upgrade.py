"""The kiosk's side of an upgrade from a USB stick: it offers it, asks root, and tells how it went."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.language.catalogue import _
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from kiosk.system.privileged import package_file
from kiosk.system.privileged.package_file import as_shown

_TIMEOUT_S = 1900.0  # a little longer than systemd gives the helper


@dataclass(frozen=True)
class UpgradeOffer:
    file: Path
    installed: str
    offered: str


@dataclass(frozen=True)
class UpgradeStatus:
    offer: UpgradeOffer | None = None
    is_installing: bool = False


class StickUpgrader:
    def __init__(self, runtime_folder: Path, cache_folder: Path) -> None:
        self._request = runtime_folder / package_file.REQUEST
        self._awaited = cache_folder / "awaited-version"  # the kiosk is restarted before it knows the outcome
        self._asked_s = 0.0
        self.status = UpgradeStatus()

    def offer(self, file: Path) -> None:
        """Raises KioskError, with the reason, if it cannot be installed."""
        package_file.check_is_in_time()
        current = package_file.installed()
        offered = package_file.check_upgrade(file, current)
        self.status = UpgradeStatus(UpgradeOffer(file, current.version, offered.version))

    def install(self, offer: UpgradeOffer, now_s: float) -> None:
        package_file.check_is_in_time()
        write_safely(self._awaited, offer.offered.encode())
        write_safely(self._request, os.fsencode(f"{offer.offered}\n{offer.file}"))
        self._asked_s, self.status = now_s, UpgradeStatus(is_installing=True)

    def poll(self, now_s: float) -> str | None:
        """How an upgrade went, once it is over, and only once."""
        if not self._awaited.exists() or (self._request.exists() and now_s - self._asked_s < _TIMEOUT_S):
            return None
        self.status = UpgradeStatus()
        try:
            version = self._awaited.read_text(errors="replace")
            self._awaited.unlink()
            self._request.unlink(missing_ok=True)
        except OSError:
            return None
        return _verdict(version)


def _refusal() -> str:
    """Why the helper refused the package, if it did."""
    with suppress(OSError):
        lines = package_file.UPGRADE_NOTE.read_text(errors="replace").splitlines()
        if lines and lines[0].endswith("refused:"):
            return lines[-1]
    return ""


def _verdict(version: str) -> str:
    refusal = _refusal()
    with suppress(KioskError):
        if not refusal and package_file.installed().version == version:
            return _("Yardzee {version} is installed. Your games are kept.", version=as_shown(version))
    words = _("Yardzee {version} was not installed. Your games are kept.", version=as_shown(version))
    return f"{words} {refusal}".strip()
