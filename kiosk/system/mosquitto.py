"""Finds Mosquitto's programs, which come from apt."""

import shutil

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError


def program(name: str) -> str:
    """Its path. Debian keeps the broker outside an ordinary user's PATH."""
    if (found := shutil.which(name) or shutil.which(name, path="/usr/sbin")) is None:
        raise KioskError(Sentence(later("More baskets needs Mosquitto, which is not installed.")))
    return found


def check_installed() -> None:
    program("mosquitto")
