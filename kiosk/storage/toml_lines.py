"""Reads flat TOML a line at a time, as people type it, so that a bad line spoils no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from kiosk.storage.text import GARBLED

_LONGEST_PAIR = 1000  # characters; no setting comes near, and a long line is slow to match
_MOST_SPANNED = 4  # lines, for a value in triple quotes
_ODD_SPACES = re.compile("[\u00a0\u200b\u202f\ufeff]")
_TYPED = re.compile(
    r"(?P<name>[\w -]+?)\s*[=:]\s*"
    r"(?:[\"'\u201c\u201e\u2018](?P<quoted>.*)[\"'\u201c\u201d\u2019]|(?P<bare>[^#\s\"'\u201c][^#]*?))"
    r"\s*(?P<comment>#.*)?"
)


class Kind(Enum):
    """What a line turned out to be."""

    COMMENT = auto()  # or a blank
    PAIR = auto()
    SECTION = auto()
    GARBLED = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Line:
    """One line. A pair's text is good TOML, and its name is its key in lower case with underscores."""

    number: int
    kind: Kind
    text: str
    name: str = ""
    value: Any = None


def _pair(number: int, text: str) -> Line | None:
    if len(text) > _LONGEST_PAIR or "=" not in text or text.lstrip().startswith("["):
        return None
    try:
        ((key, value),) = tomlkit.parse(text).unwrap().items()
    except (TOMLKitError, ValueError, RecursionError):
        return None
    return Line(number, Kind.PAIR, text, key.lower().replace("-", "_"), value)


def _mended(text: str) -> str:
    """Make TOML of curly quotes, no quotes or a colon."""
    typed = _TYPED.fullmatch(text) if len(text) <= _LONGEST_PAIR else None
    if typed is None:
        return text
    value = tomlkit.string(typed["quoted"] or typed["bare"] or "").as_string()
    return f"{typed['name'].replace(' ', '_')} = {value} {typed['comment'] or ''}".rstrip()


def _line(number: int, text: str) -> Line:
    plain = _ODD_SPACES.sub(" ", text).strip()
    if not plain or plain.startswith("#"):
        return Line(number, Kind.COMMENT, plain)
    pair = _pair(number, text) or _pair(number, plain) or _pair(number, _mended(plain))
    return pair or Line(number, Kind.SECTION if re.match(r"\[.*\]", plain) else Kind.UNCLEAR, plain)


def _around_damage(number: int, text: str) -> Iterator[Line]:
    """Damage that took a line's end may leave whole settings on either side. A number may be cut short."""
    yield Line(number, Kind.GARBLED, GARBLED.sub("?", text))
    for piece in GARBLED.split(text):
        if (pair := _pair(number, piece)) and isinstance(pair.value, str | bool):
            yield pair


def _spanning(number: int, texts: list[str]) -> Line | None:
    if '"""' not in texts[0] and "'''" not in texts[0]:
        return None
    spans = (_pair(number, "\n".join(texts[:count])) for count in range(1, len(texts) + 1))
    return next(filter(None, spans), None)


def parse_lines(texts: list[str]) -> list[Line]:
    """What each line is, in order. A garbled line may be followed by pairs that were saved from it."""
    lines: list[Line] = []
    at = 0
    while at < len(texts):
        if GARBLED.search(texts[at]):
            lines += _around_damage(at + 1, texts[at])
        else:
            lines.append(_spanning(at + 1, texts[at : at + _MOST_SPANNED]) or _line(at + 1, texts[at]))
        at += 1 + lines[-1].text.count("\n")
    return lines


def with_value(line: Line, value: Any) -> str:
    """A pair's text with another value, and its own spelling and comment."""
    document = tomlkit.parse(line.text)
    document[next(iter(document))] = value
    return document.as_string()
