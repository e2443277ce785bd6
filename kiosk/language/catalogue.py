"""gettext for the language that is being spoken. That is English, unless a kiosk or a phone has its own."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, Literal

Language = Literal["en", "de", "es", "fr"]
LANGUAGES: dict[Language, str] = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}

_kiosks: Language = "en"
_guests: ContextVar[Language | None] = ContextVar("language", default=None)


def set_language(language: Language) -> None:
    """The kiosk's own, which all of its threads speak."""
    global _kiosks
    _kiosks = language


def current_language() -> Language:
    return _guests.get() or _kiosks


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak another language within this block, such as that of one guest's phone."""
    token = _guests.set(language)
    try:
        yield
    finally:
        _guests.reset(token)


def _catalogue(language: Language) -> Any:
    import polib  # an English kiosk never needs it

    return polib.pofile((files("kiosk.language") / f"{language}.po").read_text("utf-8"))


@cache
def translations(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_catalogue(language).to_binary()))


@cache
def script_messages(language: Language) -> dict[str, list[str]]:
    """The forms of each message that a page's script uses. A context is joined on as gettext joins it."""
    entries = [] if language == "en" else _catalogue(language).translated_entries()
    return {
        entry.msgid_with_context: list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in entries
        if any(file.endswith(".js") for file, _line in entry.occurrences)
    }


def _(message: str, /, **details: object) -> str:
    """A whole sentence or label. `details` fill its gaps, which are written as `{name}`."""
    return translations(current_language()).gettext(message).format_map(details) if message else ""


def ngettext(one: str, many: str, count: int, /, **details: object) -> str:
    """The form that suits `count`, which also fills the gap `{count}`."""
    return translations(current_language()).ngettext(one, many, count).format(count=count, **details)


def pgettext(context: str, message: str, /, **details: object) -> str:
    """For a word that means two things in English, such as "Roll" on a button and in a heading."""
    return translations(current_language()).pgettext(context, message).format_map(details)


def later(message: str) -> str:
    """Marks a constant for the catalogue. Pass it through `_` where it is shown."""
    return message
