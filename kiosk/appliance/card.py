"""yardzee.txt on the boot partition, which any laptop can edit."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kiosk.storage.text import GARBLED, read_lines
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from kiosk.system.hotspot import PHONES, HotspotState, country_code
from kiosk.system.usb_sticks import flush

NAME = "yardzee.txt"
# What Notepad and TextEdit make of it when they are left to choose.
_OTHER_NAMES = ("yardzee.txt.txt", "yardzee.txt.rtf", "yardzee.rtf")
_MOST_BYTES = 64_000
_MOST_NAMED = 4  # bad lines; each is a warning on the screen
_HEADING = """\
# Yardzee's machine settings. Change what follows an = sign, save this file as plain text,
# and put the card back in the Pi. Lines that start with # are notes.
# The Pi keeps this file up to date with the host's menu, and writes
# yardzee-report.txt beside it to say what is wrong, if anything is.
# To upgrade or roll back, copy a yardzee_....deb package into this folder."""
_ODD_SPACES = re.compile("[\u00a0\u202f\t]")
_PAIR = re.compile(r"([A-Za-z][\w -]*?) *[=:] *(.*)")
_QUOTED = re.compile("[\"'\u201c\u201e\u2018](.*)[\"'\u201c\u201d\u2019](?: +#.*)?")
_SWITCH = {
    "on": True,
    "yes": True,
    "true": True,
    "1": True,
    "off": False,
    "no": False,
    "false": False,
    "0": False,
}


def _bare(text: str) -> str:
    """A word or a number may have a note after it. A name or a password may have a # in it."""
    return text.partition("#")[0].strip().removesuffix(".")


def _rotation(text: str) -> int:
    degrees = re.fullmatch("(0|90|180|270) ?(\u00b0|degrees)?", _bare(text).lower())
    if degrees is None:
        raise KioskError("the rotation must be 0, 90, 180 or 270")
    return int(degrees[1])


def _switch(text: str) -> bool:
    if _bare(text).lower() not in _SWITCH:
        raise KioskError("hotspot must be on or off")
    return _SWITCH[_bare(text).lower()]


def wifi_name(text: str) -> str:
    """Wi-Fi counts a name's bytes."""
    name = unicodedata.normalize("NFC", text)
    if not name.isprintable() or not 1 <= len(name.encode()) <= 32:
        raise KioskError("the hotspot's name must have 1 to 32 characters, and fewer with accents")
    return name


def wifi_password(text: str) -> str:
    """Wi-Fi counts a password's bytes too."""
    if not text.isprintable() or not 8 <= len(text.encode()) <= 63:
        raise KioskError("the hotspot's password must have 8 to 63 characters, and fewer with accents")
    return text


def _typed_password(text: str) -> str:
    """TextEdit curls a quote as it is typed, and a phone types it straight."""
    return wifi_password(text.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}))


@dataclass(frozen=True)
class _Setting:
    read: Callable[[str], Any]
    note: str


_SETTINGS = {
    "rotation": _Setting(_rotation, "Turns the picture and touch together: 0, 90, 180 or 270."),
    "country": _Setting(
        lambda text: country_code(_bare(text)),
        "Where the Pi is, such as GB, US or NZ. Wi-Fi is off without it.",
    ),
    "hotspot": _Setting(_switch, f"on: the Pi makes its own Wi-Fi, for {PHONES}. off: it joins yours."),
    "hotspot_name": _Setting(wifi_name, "Up to 32 characters."),
    "hotspot_password": _Setting(_typed_password, "8 to 63 characters. Guests see it on the screen."),
}


def _line(name: str, value: object) -> str:
    text = ("on" if value else "off") if isinstance(value, bool) else "" if value is None else str(value)
    needs_quotes = text != text.strip() or _QUOTED.fullmatch(text)
    return f'{name} = "{text}"' if needs_quotes else f"{name} = {text}".rstrip()


@dataclass
class Card:
    """The file as it was found. A setting that is empty, missing or wrong is not in `values`."""

    lines: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    is_unreadable: bool = False
    _places: dict[str, int] = field(default_factory=dict)  # of the last line that names each setting
    _wrong: set[int] = field(default_factory=set)

    def take(self, text: str) -> None:
        """Read the next line. Of two lines for one setting the later counts."""
        self.lines.append(text)
        plain = _ODD_SPACES.sub(" ", text).replace("\u200b", "").replace("\ufeff", "").strip()
        if not plain or plain.startswith("#"):
            return
        try:
            self._take_setting(plain)
        except KioskError as error:
            self._wrong.add(len(self.lines) - 1)
            if len(self.faults) < _MOST_NAMED:
                self.faults.append(f"{NAME} on the card, line {len(self.lines)}: {error}.")

    def _take_setting(self, plain: str) -> None:
        pair = None if GARBLED.search(plain) else _PAIR.fullmatch(plain)
        if pair is None:
            raise KioskError("write a setting as name = value, and start a note with #")
        name = re.sub("[ -]+", "_", pair[1].lower())
        if name not in _SETTINGS:
            raise KioskError(f"there is no setting called {name[:40]!r}")
        self._places[name] = len(self.lines) - 1
        quoted = _QUOTED.fullmatch(pair[2])
        if typed := quoted[1] if quoted else pair[2]:
            self.values[name] = _SETTINGS[name].read(typed)

    def showing(self, state: HotspotState) -> list[str]:
        """Its lines with the machine's present values. Notes stay, and so does a wrong line, to be mended."""
        lines = list(self.lines) if any(self.lines) else _HEADING.splitlines()
        for name, setting in _SETTINGS.items():
            value, place = getattr(state, name), self._places.get(name)
            if place is None:
                lines += ["", f"# {setting.note}", _line(name, value)]
            elif place not in self._wrong and self.values.get(name, "") != value:
                lines[place] = _line(name, value)
        return lines


def read_card(boot: Path) -> Card:
    """Whatever state the file is in, this says so in `faults` and does not raise."""
    card = Card()
    try:
        lines = read_lines(boot / NAME, _MOST_BYTES) if (boot / NAME).exists() else []
        if lines and lines[0].startswith("{\\rtf"):
            raise KioskError(f"{NAME} on the card is rich text. In TextEdit, choose Format, Make Plain Text")
    except KioskError as error:
        return Card(faults=[f"{error}."], is_unreadable=True)
    while lines and not lines[-1]:
        lines.pop()
    for line in lines:
        card.take(line)
    for stray in (name for name in _OTHER_NAMES if (boot / name).exists()):
        card.faults.append(f"{stray} on the card is not read. Save it as plain text, called {NAME}.")
    return card


def write_card(boot: Path, card: Card, state: HotspotState) -> None:
    """Only if a value differs, as FAT is easily hurt by a power cut."""
    lines = card.showing(state)
    if lines != card.lines and not card.is_unreadable:
        # An old Notepad needs the mark and these line ends, and TextEdit takes them.
        write_safely(boot / NAME, "\r\n".join([*lines, ""]).encode("utf-8-sig", "replace"))
        flush(boot)  # after a rename, FAT points the name at the old, freed content for up to half a minute
