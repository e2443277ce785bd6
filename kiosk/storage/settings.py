"""The host's settings. One declaration feeds the menu and the commented TOML file."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from tomlkit.exceptions import TOMLKitError

from kiosk.storage.text import read_text
from kiosk.system.errors import KioskError
from kiosk.system.saving import set_aside, write_safely

VERSION = 1
LONGEST_EVENT = 40
_MOST_BYTES = 64_000
_TYPED = re.compile(
    r"(?P<name>[\w -]+?)\s*[=:]\s*"
    r"(?:[\"'\u201c\u201e\u2018](?P<quoted>.*)[\"'\u201c\u201d\u2019]|(?P<bare>[^#\"'\u201c][^#]*?|))"
    r"\s*(?P<comment>#.*)?"
)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    event: str = Field(
        default="Yardzee",
        min_length=1,
        max_length=LONGEST_EVENT,
        title="Event",
        description="The event's name. Each name has its own leaderboard.",
    )
    rules: Literal["backyard", "classic"] = Field(
        default="backyard",
        title="Rules",
        description="For new games. The upper bonus needs 64 in backyard, and 63 in classic.",
    )
    theme: Literal["light", "dark"] = Field(
        default="light", title="Theme", description="Light for the sun, dark for the evening."
    )
    sound: bool = Field(default=True, title="Sound", description="Whether the caller speaks.")
    rotation: Literal[0, 90, 180, 270] = Field(
        default=0, title="Rotation", description="Turns the picture and touch together."
    )
    scoreboard: bool = Field(
        default=True, title="Phones", description="Whether phones and a TV can follow the game."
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


def choices(name: str) -> tuple[Any, ...]:
    kind = Settings.model_fields[name].annotation
    return (True, False) if kind is bool else get_args(kind)


def _mended(line: str) -> str:
    """Make TOML of a line as people type it: curly quotes, no quotes, a colon, odd spaces."""
    with suppress(TOMLKitError):
        tomlkit.parse(line)
        return line
    line = re.sub("[\u00a0\u200b\u202f\ufeff]", " ", line).strip()
    with suppress(TOMLKitError):
        tomlkit.parse(line)
        return line
    pair = _TYPED.fullmatch(line)
    if pair is None:
        return line
    value = tomlkit.string(pair["quoted"] or pair["bare"] or "").as_string()
    return f"{pair['name'].replace(' ', '_')} = {value} {pair['comment'] or ''}".rstrip()


def _document(path: Path) -> tomlkit.TOMLDocument:
    text = read_text(path, _MOST_BYTES) if path.exists() else ""
    with suppress(TOMLKitError):
        return tomlkit.parse(text)
    try:
        return tomlkit.parse("\n".join(map(_mended, text.split("\n"))))
    except TOMLKitError as error:
        raise KioskError(f"{path}: {error}") from error


def _name(key: str) -> str:
    return key.lower().replace("-", "_")


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing in the file that had to be passed over."""
    try:
        written = {_name(key): value for key, value in _document(path).unwrap().items()}
    except KioskError as error:
        return Settings(), [f"{error}. The usual settings are in use."]
    values, faults = {}, []
    if (version := written.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        faults.append(f"{path}: has format {version}, and this Yardzee knows only {VERSION}.")
    for name, value in written.items():
        if name not in Settings.model_fields:
            faults.append(f"{path}: there is no setting called {name!r}.")
            continue
        if isinstance(value, str):
            # Names that look alike must share a leaderboard.
            typed = unicodedata.normalize("NFC", " ".join(value.split()))
            value = next((c for c in choices(name) if str(c).lower() == typed.lower()), typed)
        try:
            values[name] = getattr(Settings.model_validate({name: value}), name)
        except ValidationError:
            wanted = (
                " or ".join(str(c).lower() for c in choices(name)) or Settings.model_fields[name].description
            )
            faults.append(f"{path}: {name} cannot be {value!r}. Use: {wanted}")
    return Settings.model_validate(values), faults


def save_settings(path: Path, settings: Settings, *changed: str) -> None:
    """Write the changed settings and any that are missing. The host's own lines and comments stay."""
    try:
        document = _document(path)
    except KioskError:
        set_aside(path)
        document = tomlkit.document()
    keys = {_name(key): key for key in document}
    if "version" not in keys:
        document.add(tomlkit.comment("Yardzee's settings. Restart the kiosk after editing them."))
        document["version"] = VERSION
    for name, field in Settings.model_fields.items():
        if name not in keys:
            options = ", ".join(tomlkit.item(choice).as_string() for choice in choices(name))
            document.add(tomlkit.nl()).add(
                tomlkit.comment(f"{field.description} {options and f'One of: {options}'}".strip())
            )
        if name in changed or name not in keys:
            document[keys.get(name, name)] = getattr(settings, name)
    write_safely(path, document.as_string().encode())
