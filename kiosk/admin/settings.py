"""The host's settings. One declaration feeds the menu and the commented TOML file."""

import os
import unicodedata
from contextlib import suppress
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from kiosk.admin.settings_file import MAX_BYTES, SettingsFile, SettingSlip, TypedValue
from kiosk.language.catalogue import Language, _, later
from kiosk.language.sentence import Sentence
from kiosk.refusals import RuleError
from kiosk.storage.records import PLAIN_MARKS
from kiosk.system.atomic_write import set_aside, write_safely
from kiosk.system.errors import KioskError
from kiosk.system.text_file import read_text

VERSION = 1
MAX_EVENT_LENGTH = 40
LOST_PIN = "lost"  # no keypad can type it, so all that a PIN guards stays shut
_HEADING = "# Yardzee's settings. Restart the kiosk after editing them."
_FREE_TEXT_ADVICE = {
    "event": later("a name of 1 to 40 letters"),
    "speaker": later("a sound card's id, as in aplay -l"),
}


class SettingsAlert(Enum):
    UNREADABLE = later("{error}. The usual settings are in use.")
    LOCKED = later(
        "The PIN in {file} is lost, so the host's menu is locked. To clear it, write clear_pin = yes in "
        'yardzee.txt on the Pi\'s card, or pin = "" in that file. Then start the kiosk again.'
    )
    PHONES_OFF = later("Phones are off, because {file} does not say that they may be on.")
    NO_PIN = later("The host's menu has no PIN now. Set one there, or it will lock once there are guests.")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.translate(PLAIN_MARKS).split()))


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    event: str = Field(
        default="Yardzee",
        min_length=1,
        max_length=MAX_EVENT_LENGTH,
        title=later("Event"),
        description="The event that is open. Each has its own guests and leaderboard.",
    )
    rules: Literal["backyard", "classic"] = Field(
        default="backyard",
        title=later("Rules"),
        description="For new games. The upper bonus needs 64 in backyard, and 63 in classic.",
    )
    theme: Literal["light", "dark"] = Field(
        default="light", title=later("Theme"), description="Light for the sun, dark for the evening."
    )
    language: Language = Field(
        default="en",
        title=later("Language"),
        description="Of the kiosk, the TV and the caller. Phones use their own.",
    )
    sound: bool = Field(
        default=True, title=later("Sound"), description="Whether the caller speaks and tunes play."
    )
    speaker: str = Field(
        default="",
        max_length=32,
        title=later("Speaker"),
        description="A sound card's id, as in `aplay -l`. Empty for a USB speaker, or the next best.",
    )
    volume: Literal[20, 40, 60, 80, 100] = Field(
        default=100, title=later("Volume"), description="In percent."
    )
    rotation: Literal[0, 90, 180, 270] = Field(
        default=0, title=later("Rotation"), description="Turns the picture and touch together."
    )
    scoreboard: bool = Field(
        default=True, title=later("Phones"), description="Whether phones and a TV can follow the game."
    )
    open_board: bool = Field(
        default=False,
        title=later("Open to all phones"),
        description="Whether anyone on the network may see the names, without the event's key.",
    )
    first_names: bool = Field(
        default=False,
        title=later("First names only"),
        description="Whether phones and a TV are shown only first names.",
    )
    chances: bool = Field(
        default=False, title=later("Chances to win"), description="Whether everyone's chance to win is shown."
    )
    pictures: bool = Field(
        default=False,
        title=later("Camera on phones"),
        description="Whether phones and a TV are shown the camera's view of where the dice land.",
    )
    sign_up: bool = Field(
        default=False,
        title=later("Sign-up by phone"),
        description="Whether a guest may send their name from a phone, for a tap at the kiosk to admit.",
    )
    save_corrections: bool = Field(
        default=False,
        title=later("Save misreads"),
        description="Keeps a picture of the basket for each roll that was fixed.",
    )
    record: bool = Field(
        default=False,
        title=later("Recording"),
        description="Keeps the footage and the taps on a USB stick.",
    )
    mains_hz: Literal[0, 50, 60] = Field(
        default=0,
        title=later("Lamp flicker"),
        description="The mains frequency, if lamps make the Pi camera flicker. 0 is off.",
    )
    pin: str = Field(
        default="",
        pattern=f"^([0-9]{{4,8}}|{LOST_PIN})?$",
        title=later("PIN"),
        description="4 to 8 digits that guard the host's menu. Empty for none.",
    )

    @field_validator("event", mode="before")
    @classmethod
    def _tidy_event(cls, name: object) -> object:
        """Names that look alike must share a leaderboard, whether typed on the screen or in the file."""
        return _tidy(name) if isinstance(name, str) else name


# Recording is off at every start, so that a switch left on at one party never films the next.
STORED = {name: field for name, field in Settings.model_fields.items() if name != "record"}


def choices(name: str) -> tuple[Any, ...]:
    kind = Settings.model_fields[name].annotation
    return (True, False) if kind is bool else get_args(kind)


def _advice(name: str) -> str:
    return ", ".join(tomlkit.item(choice).as_string() for choice in choices(name))


def _read_value(name: str, typed: TypedValue) -> Any:
    text = _tidy(typed.text)
    value = next((choice for choice in choices(name) if str(choice).lower() == text.lower()), text)
    with suppress(ValidationError):
        if text or typed.is_quoted:  # a bare "pin =" may have been cut short
            return getattr(Settings.model_validate({name: value}), name)
    if name == "pin":
        raise RuleError(SettingSlip.BAD_PIN)  # it is not quoted, as guests see the screen too
    advice = _advice(name) or Sentence(_FREE_TEXT_ADVICE[name])
    raise RuleError(SettingSlip.BAD_VALUE, name=name, value=repr(text)[:60], advice=advice)


def _read_version(typed: TypedValue) -> int:
    if typed.text != str(VERSION):
        raise RuleError(SettingSlip.BAD_VALUE, name="version", value=typed.text[:60], advice=VERSION)
    return VERSION


_READERS = {name: partial(_read_value, name) for name in STORED} | {"version": _read_version}


def _open(path: Path) -> SettingsFile:
    return SettingsFile(read_text(path, MAX_BYTES) if os.path.lexists(path) else "", _READERS)


def _pin_in(file: SettingsFile) -> str:
    pins = [file.good_lines.get(number, LOST_PIN) for number in file.lines_of("pin")]
    if real := [pin for pin in pins if pin.isdigit()]:
        return str(real[-1])  # a stray second line never ends the PIN
    if pins:
        return str(pins[-1])
    # The kiosk always writes a pin line. A host's own file may have none, but a slip in it may be that line.
    is_whole = file.values and _HEADING not in file.lines and file.slips.keys() <= file.names.keys()
    return "" if is_whole else LOST_PIN


def load_settings(path: Path, *, is_in_use: bool = False) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing that the host should know about the file.

    Where there are games or guests, a PIN may have guarded them. So if the file cannot say what it was,
    the host's menu is locked, and phones are off unless the file still says otherwise.
    """
    try:
        file, told = _open(path), []
    except KioskError as error:
        file, told = SettingsFile("", _READERS), [_(SettingsAlert.UNREADABLE.value, error=error)]
    pin = _pin_in(file)
    if pin.isdigit():
        file.values["pin"] = pin
    told += [f"{path}: {slip}" for slip in file.described_slips()]
    values, alerts = dict(file.values), []
    is_locked = pin == LOST_PIN and is_in_use
    if pin == LOST_PIN:
        values["pin"] = LOST_PIN if is_locked else ""
        if is_locked or file.lines_of("pin"):
            alerts.append(SettingsAlert.LOCKED if is_locked else SettingsAlert.NO_PIN)
    if "scoreboard" not in values and (is_locked or file.lines_of("scoreboard")):
        values["scoreboard"] = False
        alerts.append(SettingsAlert.PHONES_OFF)
    return Settings.model_validate(values), told + [_(alert.value, file=path) for alert in alerts]


def save_settings(path: Path, settings: Settings, *changed: str) -> None:
    """Write the changed settings, and any that the file lacks.

    A file that cannot be read is left for the host to mend. Only a new PIN sets it aside, as a host who is
    locked out must be able to start again.
    """
    try:
        file = _open(path)
    except KioskError:
        if "pin" not in changed:
            raise
        set_aside(path)
        file = _open(path)
    for name, field in STORED.items():
        if name in changed or not file.lines_of(name):
            explanation = f"{field.description} One of: {_advice(name)}".removesuffix(" One of: ")
            file.put(name, tomlkit.item(getattr(settings, name)).as_string(), explanation)
    top = [] if _HEADING in file.lines else [_HEADING]
    top += [] if file.lines_of("version") else [f"version = {VERSION}"]
    write_safely(path, "\n".join([*top, *file.lines, ""]).encode())
