"""yardzee.txt on the boot partition, which any laptop can edit."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import TypeAdapter, ValidationError

from kiosk.admin.settings_file import MAX_BYTES, QUOTES, SettingsFile, TypedValue
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.refusals import RuleError
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from kiosk.system.privileged.hotspot import PHONES, country_code
from kiosk.system.text_file import read_text
from kiosk.system.usb_sticks import flush

NAME = "yardzee.txt"
# What Notepad and TextEdit make of it when they are left to choose.
_OTHER_NAMES = ("yardzee.txt.txt", "yardzee.txt.rtf", "yardzee.rtf")
_HEADING = """\
# Yardzee's machine settings. Change what follows an = sign, save this file as plain text,
# and put the card back in the Pi. Lines that start with # are notes.
# The Pi keeps this file up to date with the host's menu, and writes
# yardzee-report.txt beside it to say what is wrong, if anything is.
# To upgrade or roll back, copy a yardzee_....deb package into this folder."""
_EXPLANATIONS = {
    "rotation": "Turns the picture and touch together: 0, 90, 180 or 270.",
    "country": "Where the Pi is, such as GB, US or NZ. Wi-Fi is off without it.",
    "hotspot": f"on: the Pi makes its own Wi-Fi, for {PHONES}. off: it joins yours.",
    "hotspot_name": "Up to 32 characters.",
    "hotspot_password": "To change it, type 8 to 63 characters with no accents. Guests see it on the screen.",
    "show_password": "yes: the hotspot's password is shown here. no: the Pi keeps it, and empties its line.",
    "clear_pin": "yes: takes the PIN off the host's menu, once.",
}
# TextEdit curls a quote as it is typed, and a phone types it straight.
_STRAIGHT_QUOTES = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}


class BootFileSlip(Enum):
    BAD_ROTATION = later("the rotation must be 0, 90, 180 or 270")
    BAD_SWITCH = later("write on or off, or yes or no")
    BAD_WIFI_NAME = later("the hotspot's name must have 1 to 32 characters, and fewer with accents")
    BAD_WIFI_PASSWORD = later("the hotspot's password must have 8 to 63 characters")
    NOT_ASCII = later("the hotspot's password must be plain ASCII, as Android refuses accents")
    RICH_TEXT = later("yardzee.txt on the card is rich text. In TextEdit, choose Format, Make Plain Text")


def _rotation(text: str) -> int:
    if degrees := re.fullmatch("(0|90|180|270) ?(\u00b0|degrees)?", text.lower()):
        return int(degrees[1])
    raise RuleError(BootFileSlip.BAD_ROTATION)


def _switch(text: str) -> bool:
    try:
        return TypeAdapter(bool).validate_python(text)
    except ValidationError:
        raise RuleError(BootFileSlip.BAD_SWITCH) from None


def wifi_name(text: str) -> str:
    """Wi-Fi counts a name's bytes."""
    name = unicodedata.normalize("NFC", text)
    if not name.isprintable() or not 1 <= len(name.encode()) <= 32:
        raise RuleError(BootFileSlip.BAD_WIFI_NAME)
    return name


def wifi_password(text: str) -> str:
    if not text.isprintable() or not 8 <= len(text.encode()) <= 63:
        raise RuleError(BootFileSlip.BAD_WIFI_PASSWORD)
    if not text.isascii():
        raise RuleError(BootFileSlip.NOT_ASCII)
    return text


def _typed_password(in_use: str, text: str) -> str:
    """The one that is in use is no slip, even with accents. `HotspotState` warns of those."""
    straight = text.translate(_STRAIGHT_QUOTES)
    return in_use if in_use in (text, straight) else wifi_password(straight)


def _word(read: Callable[[str], Any]) -> Callable[[TypedValue], Any]:
    """An empty setting is None, and changes nothing."""
    return lambda typed: read(typed.text.removesuffix(".")) if typed.text else None


def _whole(read: Callable[[str], Any]) -> Callable[[TypedValue], Any]:
    """A # in a name or a password is part of it, and starts no note."""
    return lambda typed: read(typed.with_note) if typed.with_note else None


_READERS = {
    "rotation": _word(_rotation),
    "country": _word(country_code),
    "hotspot": _word(_switch),
    "hotspot_name": _whole(wifi_name),
    "show_password": _word(_switch),
    "clear_pin": _word(_switch),
}


def _open(boot: Path, password_in_use: str) -> SettingsFile:
    text = read_text(boot / NAME, MAX_BYTES) if (boot / NAME).exists() else ""
    if text.startswith("{\\rtf"):
        raise RuleError(BootFileSlip.RICH_TEXT)
    readers = _READERS | {"hotspot_password": _whole(partial(_typed_password, password_in_use))}
    return SettingsFile(text if text.strip() else _HEADING, readers)


def read_boot_file(boot: Path, password_in_use: str = "") -> tuple[dict[str, Any], list[str]]:
    """The settings that have a good value, and a sentence for each thing that is wrong with the file."""
    try:
        file = _open(boot, password_in_use)
    except (KioskError, RuleError) as error:
        return {}, [Sentence("{error}.", error=error)]
    faults: list[str] = [
        Sentence(later("yardzee.txt on the card, {slip}"), slip=slip) for slip in file.described_slips()
    ]
    for stray in (name for name in _OTHER_NAMES if (boot / name).exists()):
        words = later("{file} on the card is not read. Save it as plain text, called yardzee.txt.")
        faults.append(Sentence(words, file=stray))
    return {name: value for name, value in file.values.items() if value is not None}, faults


def _as_typed(name: str, value: object) -> str:
    if isinstance(value, bool):
        return ("off", "on")[value] if name == "hotspot" else ("no", "yes")[value]
    text = str(value)
    needs_quotes = text != text.strip() or text.startswith(tuple(QUOTES))
    return tomlkit.string(text).as_string() if needs_quotes else text


def write_boot_file(boot: Path, values: Mapping[str, Any], password_in_use: str = "") -> None:
    """Have the file show these values. A line with a slip stays to be mended, and so does an unreadable file.

    It is written only if something differs, as FAT is easily hurt by a power cut.
    """
    file = _open(boot, password_in_use)
    before = list(file.lines)
    for name, explanation in _EXPLANATIONS.items():
        has_slip = any(number in file.slips for number in file.lines_of(name))
        if not has_slip and file.values.get(name) != values[name]:
            file.put(name, _as_typed(name, values[name]), explanation, keep_note=False)
    if file.lines != before:
        # An old Notepad needs the mark and these line ends, and TextEdit takes them.
        write_safely(boot / NAME, "\r\n".join([*file.lines, ""]).encode("utf-8-sig"))
        flush(boot)  # after a rename, FAT points the name at the old, freed content for up to half a minute
