"""What the kiosk and the privileged helper tell each other about the Wi-Fi hotspot.

The kiosk may only leave a request of a few fixed words. The helper, in kiosk/appliance, publishes the state.
"""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence, from_plain
from kiosk.system.errors import KioskError

COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")  # the list that raspi-config goes by
REQUEST = re.compile(r"(on|off)( [A-Z]{2})?")
PHONES = "7 to 10 phones"
# What people type, and the code that they mean.
_USUAL_SLIPS = {"UK": "GB", "EN": "GB", "USA": "US", "UNITED KINGDOM": "GB", "ENGLAND": "GB"}


class HotspotFault(StrEnum):
    """Why a hotspot that is wanted is not there."""

    WAITING = "waiting"  # for the next boot, or for its turn in this one
    NO_COUNTRY = "no_country"
    NO_RADIO = "no_radio"
    NO_MANAGER = "no_manager"
    REFUSED = "refused"


_FAULTS = {
    HotspotFault.NO_COUNTRY: later("Wi-Fi stays off until it knows the country. Set it in the host's menu."),
    HotspotFault.NO_RADIO: later("This machine's Wi-Fi is missing or switched off."),
    HotspotFault.NO_MANAGER: later("NetworkManager is not running."),
    HotspotFault.REFUSED: later("The Wi-Fi refused. Switch the hotspot off and on again."),
}
_ACCENTS = later(
    "Android phones cannot join the hotspot, as its password has an accent or a special sign. "
    "Type a plain one after hotspot_password in yardzee.txt on the card."
)


class HotspotState(BaseModel):
    """How the machine was last set. It is also what the file on the boot partition is kept showing."""

    model_config = ConfigDict(frozen=True)

    version: int = 1
    country: str = ""
    hotspot: bool = False
    hotspot_name: str = "Yardzee"
    hotspot_password: str = ""
    show_password: bool = False  # in the file on the boot partition
    rotation: int | None = None
    fault: HotspotFault | None = None
    on_card: dict[str, bool | int | str] = {}  # what that file last said, by which an edit is known
    bad_lines: tuple[str, ...] = ()  # a sentence for each line of that file that was passed over
    bad_line_sources: tuple[Any, ...] = ()  # the same from `as_plain`, for the kiosk to put in its language

    @property
    def is_up(self) -> bool:
        return self.hotspot and self.fault is None

    @property
    def complaints(self) -> list[str]:
        """Sentences for the host."""
        slips = [from_plain(slip) for slip in self.bad_line_sources or self.bad_lines]
        if self.hotspot and not self.hotspot_password.isascii():
            slips.append(Sentence(_ACCENTS))
        if self.fault not in _FAULTS:
            return slips
        return [
            Sentence(later("The hotspot did not start. {why}"), why=Sentence(_FAULTS[self.fault])),
            *slips,
        ]


def state_path() -> Path | None:
    """Only an installed kiosk has a helper."""
    name = os.environ.get("YARDZEE_MACHINE")
    return Path(name) if name else None


def read_state(path: Path) -> HotspotState:
    """A machine that has not been set yet has the usual state."""
    try:
        return HotspotState.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return HotspotState()


def country_code(typed: str) -> str:
    """The code for a code or an English name, in any case. Raises `KioskError` if it is neither."""
    wanted = " ".join(typed.upper().split())
    wanted = _USUAL_SLIPS.get(wanted, wanted)
    try:
        lines = COUNTRIES.read_text(encoding="utf-8").upper().splitlines()
    except OSError as error:
        raise KioskError(Sentence(later("countries cannot be checked: sudo apt install tzdata"))) from error
    for code, _, name in (line.partition("\t") for line in lines if not line.startswith("#")):
        if wanted in (code, name):
            return code
    words = later("{typed} is not a country code, such as GB, US or NZ")
    raise KioskError(Sentence(words, typed=repr(typed[:40])))
