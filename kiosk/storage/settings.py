"""The host's settings. One declaration feeds the menu and the commented TOML file."""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from kiosk.storage.text import read_lines
from kiosk.storage.toml_lines import Kind, Line, parse_lines, with_value
from kiosk.system.atomic_write import set_aside, write_safely
from kiosk.system.errors import KioskError

VERSION = 1
LONGEST_EVENT = 40
_MOST_BYTES = 64_000
_MOST_NAMED = 8  # bad lines; the host has to tap each one away
_HEADING = "# Yardzee's settings. Restart the kiosk after editing them."
_NO_PIN = 'The host\'s menu has no PIN now: set one there, or write pin = "" for none.'
_BAD_KINDS = {
    Kind.SECTION: "sections are not used, so it is passed over.",
    Kind.GARBLED: "it is damaged, and any setting in it may be lost.",
    Kind.UNCLEAR: 'it is passed over. Write a setting as name = "value", and start a note with #.',
}


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    event: str = Field(
        default="Yardzee",
        min_length=1,
        max_length=LONGEST_EVENT,
        title="Event",
        description="The event that is open. Each has its own guests and leaderboard.",
    )
    rules: Literal["backyard", "classic"] = Field(
        default="backyard",
        title="Rules",
        description="For new games. The upper bonus needs 64 in backyard, and 63 in classic.",
    )
    theme: Literal["light", "dark"] = Field(
        default="light", title="Theme", description="Light for the sun, dark for the evening."
    )
    sound: bool = Field(default=True, title="Sound", description="Whether the caller speaks and tunes play.")
    speaker: str = Field(
        default="",
        max_length=32,
        title="Speaker",
        description="A sound card's id, as in `aplay -l`. Empty for a USB speaker, or the next best.",
    )
    volume: Literal[20, 40, 60, 80, 100] = Field(default=100, title="Volume", description="In percent.")
    rotation: Literal[0, 90, 180, 270] = Field(
        default=0, title="Rotation", description="Turns the picture and touch together."
    )
    scoreboard: bool = Field(
        default=True, title="Phones", description="Whether phones and a TV can follow the game."
    )
    chances: bool = Field(
        default=False, title="Chances to win", description="Whether everyone's chance to win is shown."
    )
    pictures: bool = Field(
        default=False,
        title="Pictures on phones",
        description="Whether phones and a TV are shown the camera's view of the throwing area.",
    )
    sign_up: bool = Field(
        default=False,
        title="Sign-up by phone",
        description="Whether a guest may send their name from a phone, for a tap at the kiosk to admit.",
    )
    save_corrections: bool = Field(
        default=False,
        title="Save misreads",
        description="Keeps a picture of the basket for each throw that was corrected.",
    )
    mains_hz: Literal[0, 50, 60] = Field(
        default=0,
        title="Lamp flicker",
        description="The mains frequency, if lamps make the Pi camera flicker. 0 is off.",
    )
    pin: str = Field(
        default="",
        pattern=r"^([0-9]{4,8})?$",
        title="PIN",
        description="4 to 8 digits that guard the host's menu. Empty for none.",
    )

    @field_validator("event", mode="before")
    @classmethod
    def _tidy_event(cls, name: object) -> object:
        """Names that look alike must share a leaderboard, whether typed on the screen or in the file."""
        return _tidy(name) if isinstance(name, str) else name


def choices(name: str) -> tuple[Any, ...]:
    kind = Settings.model_fields[name].annotation
    return (True, False) if kind is bool else get_args(kind)


def _checked(name: str, value: Any) -> Any:
    """The value as the setting holds it. Raises ValidationError."""
    if isinstance(value, str):
        value = next((c for c in choices(name) if str(c).lower() == _tidy(value).lower()), _tidy(value))
    return getattr(Settings.model_validate({name: value}), name)


def _bad_value(line: Line) -> str:
    wanted = " or ".join(str(c).lower() for c in choices(line.name))
    shown = "that" if line.name == "pin" else f"{line.value!r:.60}"  # guests see the screen too
    return f"{line.name} cannot be {shown}. Use: {wanted or Settings.model_fields[line.name].description}"


@dataclass
class _File:
    """The lines of a settings file, sorted into those that count and those that do not."""

    lines: list[Line]
    counted: dict[str, Line] = field(default_factory=dict)  # by name, known to this version or not
    passed_over: list[tuple[Line, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        for line in self.lines:
            if line.kind is Kind.PAIR:
                self._take(line)
            elif line.kind is not Kind.COMMENT:
                self.passed_over.append((line, _BAD_KINDS[line.kind]))

    def _take(self, line: Line) -> None:
        try:
            value = _checked(line.name, line.value) if line.name in Settings.model_fields else line.value
        except ValidationError:
            self.passed_over.append((line, _bad_value(line)))
            return
        if earlier := self.counted.get(line.name):
            # People add their line at the end, so the later one counts; but a repeat never ends the PIN.
            line, lost = (earlier, line) if line.name == "pin" and not value else (line, earlier)
            self.passed_over.append((lost, f"{line.name:.40} is also on line {line.number}, which counts."))
        self.counted[line.name] = line

    @property
    def values(self) -> dict[str, Any]:
        known = (line for name, line in self.counted.items() if name in Settings.model_fields)
        return {line.name: _checked(line.name, line.value) for line in known}

    @property
    def faults(self) -> list[tuple[int, str]]:
        """Each bad line's number, and what is wrong with it."""
        faults = [(line.number, why) for line, why in self.passed_over]
        for name, line in self.counted.items():
            if name == "version":
                if line.value not in (VERSION, str(VERSION)):
                    why = f"it has format {line.value!s:.40}, and this Yardzee knows only {VERSION}."
                    faults.append((line.number, why))
            elif name not in Settings.model_fields:
                faults.append((line.number, f"there is no setting called {name[:40]!r}."))
        return sorted(faults)

    @property
    def has_heading(self) -> bool:
        return any(line.text == _HEADING for line in self.lines)

    @property
    def may_have_lost_pin(self) -> bool:
        """The kiosk always writes a pin line. Only a sound file of the host's own may well have none."""
        if "pin" in self.counted:
            return not self.values["pin"] and any(line.name == "pin" for line, _ in self.passed_over)
        return self.has_heading or not self.counted or bool(self.faults)


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing in the file that had to be passed over."""
    if not path.exists():
        return Settings(), []
    try:
        file = _File(parse_lines(read_lines(path, _MOST_BYTES)))
    except KioskError as error:
        return Settings(), [f"{error}. The usual settings are in use. {_NO_PIN}"]
    faults = file.faults
    told = [f"{path}: line {number}: {why}" for number, why in faults[:_MOST_NAMED]]
    if rest := faults[_MOST_NAMED:]:
        told.append(f"{path}: {len(rest)} more, from line {rest[0][0]} on, are passed over.")
    if file.may_have_lost_pin:
        cause = "has no pin line, so it may be cut short" if file.counted else "holds no settings"
        last = told.pop() if told else f"{path}: {cause}"
        told.append(f"{last.removesuffix('.')}. {_NO_PIN}")
    return Settings.model_validate(file.values), told


def _explained(name: str, value: Any) -> list[str]:
    options = ", ".join(tomlkit.item(choice).as_string() for choice in choices(name))
    comment = f"# {Settings.model_fields[name].description} {options and f'One of: {options}'}".strip()
    return ["", comment, f"{name} = {tomlkit.item(value).as_string()}"]


def save_settings(path: Path, settings: Settings, *changed: str) -> None:
    """Write the changed settings and any that are missing.

    The host's own lines and comments stay, and a line that was passed over becomes a comment.
    """
    existed = path.exists()
    try:
        file = _File(parse_lines(read_lines(path, _MOST_BYTES)) if existed else [])
    except KioskError:
        set_aside(path)
        file = _File([])
    # Until the host settles a lost PIN, the file is left without a pin line, so that each start says so.
    pin_unsettled = existed and file.may_have_lost_pin and not settings.pin and "pin" not in changed
    if pin_unsettled:
        file.counted.pop("pin", None)
    texts = []
    for line in file.lines:
        if file.counted.get(line.name) is line:
            texts.append(
                with_value(line, getattr(settings, line.name)) if line.name in changed else line.text
            )
        elif line.kind is Kind.COMMENT:
            texts.append(line.text)
        else:
            texts += [f"# Passed over: {text}" for text in line.text.split("\n")]
    while texts and not texts[-1]:
        texts.pop()
    if not file.has_heading:
        texts.insert(0, _HEADING)
    if "version" not in file.counted:
        texts.insert(texts.index(_HEADING) + 1, f"version = {VERSION}")
    for name in Settings.model_fields:
        if name not in file.counted and not (name == "pin" and pin_unsettled):
            texts += _explained(name, getattr(settings, name))
    write_safely(path, "\n".join([*texts, ""]).encode())
