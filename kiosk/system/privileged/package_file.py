"""Whether a package on a USB stick may be installed. The kiosk asks, and root asks again of its copy."""

import os
import re
import subprocess
import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError

REQUEST = "stick-request"  # in the kiosk's runtime folder: the version, a line end, and the file's path
UPGRADE_NOTE = Path("/var/cache/yardzee-packages/last-upgrade.txt")  # its last line says why one was refused
# A package runs as root, and anybody can set a PIN on a kiosk that has none. So a stick counts only for
# somebody who can cut the power, and who could as well take the card out.
OPEN_MINUTES = 15
_NAME = "yardzee"
_FIELDS = "--showformat=${Package} ${Version} ${Architecture}"
_VERSION = re.compile(r"(\d[\w.~]{0,20})\+(\d{4})(\d\d)(\d\d)\.(\d\d)(\d\d)\d\d\.([a-z]{1,20})", re.ASCII)
_TIMEOUT_S = 10
_AR_MAGIC, _AR_HEADER_BYTES, _DEB_MEMBERS = b"!<arch>\n", 60, 3


class PackageFault(Enum):
    TOO_LATE = later(
        "So that no guest can do it, an upgrade must start within {minutes} minutes of switching on. "
        "Shut down, start the Pi again, and come back here."
    )
    NOT_INSTALLED = later("Only an installed kiosk can be upgraded.")
    UNREADABLE = later("That file cannot be read. Plug the stick in again.")
    HALF_COPIED = later("That file is damaged or half copied. Copy it again, and eject the stick.")
    NOT_YARDZEE = later("That file is not Yardzee's package.")
    OTHER_SYSTEM = later("That package is for {offered}, and this kiosk needs one for {installed}.")
    SAME = later("That is the version that is installed, {installed}.")
    OLDER = later("That is {offered}, which is older than the installed {installed}.")
    CHANGED = later("The file on the stick has changed since it was chosen.")

    def error(self, **details: object) -> KioskError:
        return KioskError(Sentence(self.value, **details))


@dataclass(frozen=True)
class Package:
    version: str
    architecture: str

    @property
    def system(self) -> str:
        """The release of Pi OS that it is built for, and the processor."""
        return f"{self.version.rpartition('.')[2]} {self.architecture}"


def as_shown(version: str) -> str:
    """Its release, and when its sources last changed."""
    return _VERSION.sub(r"\1 (\2-\3-\4 \5:\6)", version)


def _output(*command: str | Path) -> str | None:
    try:
        done = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_S, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")


def _package(fields: str) -> Package | None:
    match fields.split():
        case [name, version, processor] if name == _NAME and _VERSION.fullmatch(version):
            return Package(version, processor[:20])
    return None


def installed() -> Package:
    """Raises KioskError if the kiosk came in no package."""
    if package := _package(_output("dpkg-query", "--show", _FIELDS, _NAME) or ""):
        return package
    raise PackageFault.NOT_INSTALLED.error()


def uptime_s() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


def check_is_in_time() -> None:
    if uptime_s() > 60 * OPEN_MINUTES:
        raise PackageFault.TOO_LATE.error(minutes=OPEN_MINUTES)


def _check_is_whole(file: Path) -> None:
    """By the sizes in its headers, as unpacking it takes a while. upgrade.sh does that."""
    try:
        with file.open("rb") as archive:
            if not _AR_MAGIC.startswith(archive.read(len(_AR_MAGIC))):
                raise PackageFault.NOT_YARDZEE.error()
            for _ in range(_DEB_MEMBERS):
                size = archive.read(_AR_HEADER_BYTES)[48:58].strip()
                if not size.isdigit() or archive.seek(int(size), os.SEEK_CUR) > file.stat().st_size:
                    raise PackageFault.HALF_COPIED.error()
                archive.read(int(size) % 2)  # padding
    except OSError as error:
        raise PackageFault.UNREADABLE.error() from error


def check_upgrade(file: Path, current: Package) -> Package:
    """The package in this file. Raises KioskError, with the reason, unless it is newer and fits."""
    _check_is_whole(file)
    fields = _output("dpkg-deb", "--show", _FIELDS, file)
    if fields is None:
        raise PackageFault.HALF_COPIED.error()
    if (offered := _package(fields)) is None:
        raise PackageFault.NOT_YARDZEE.error()
    if offered.system != current.system:
        raise PackageFault.OTHER_SYSTEM.error(offered=offered.system, installed=current.system)
    if offered == current:
        raise PackageFault.SAME.error(installed=as_shown(current.version))
    if _output("dpkg", "--compare-versions", offered.version, "gt", current.version) is None:
        raise PackageFault.OLDER.error(offered=as_shown(offered.version), installed=as_shown(current.version))
    return offered
