"""The `name = value` lines of settings.toml and yardzee.txt.

Each line is parsed on its own, so that a slip in one costs no other. A value is a TOML string, or else
is taken as it was typed, because people leave the quotes out.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import String

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.refusals import RuleError

MAX_BYTES = 64_000
_MAX_LINE_LETTERS = 1000
_MAX_SLIPS_TOLD = 8  # the host has to tap each one away
_PAIR = re.compile(r"""["']?([A-Za-z][\w -]*?)["']? *[=:] *(.*)""")
QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019"  # word processors curl them
_QUOTED = re.compile(f"[{QUOTES}](.*?)[{QUOTES}] *( #.*)?")


class SettingSlip(Enum):
    NOT_A_SETTING = later("write a setting as name = value, and start a note with #")
    OPEN_QUOTE = later("a quote is not closed")
    UNKNOWN_NAME = later("there is no setting called {name}")
    BAD_VALUE = later("{name} cannot be {value}. Use: {advice}")
    BAD_PIN = later("pin cannot be that. Use: 4 to 8 digits, or none")
    REPEATED = later("{name} is also on line {line}, which counts")


class TypedValue(NamedTuple):
    text: str
    note: str  # from the # on
    is_quoted: bool

    @property
    def with_note(self) -> str:
        return self.text if self.is_quoted else self.text + self.note


def _parse_value(typed: str) -> TypedValue:
    """What follows the = sign."""
    with suppress(TOMLKitError, RecursionError):
        if isinstance(item := tomlkit.parse(f"value = {typed}").item("value"), String):
            return TypedValue(str(item), item.trivia.comment_ws + item.trivia.comment, is_quoted=True)
    if quoted := _QUOTED.fullmatch(typed):
        return TypedValue(quoted[1], quoted[2] or "", is_quoted=True)
    if typed.startswith(tuple(QUOTES)):
        raise RuleError(SettingSlip.OPEN_QUOTE)
    text = typed.partition("#")[0].rstrip()
    return TypedValue(text, typed[len(text) :], is_quoted=False)


class SettingsFile:
    """`readers` has a function for each setting, which gives its value or raises ValueError."""

    def __init__(self, text: str, readers: Mapping[str, Callable[[TypedValue], Any]]) -> None:
        self.lines = text.rstrip("\n").split("\n") if text.strip() else []
        self.names: dict[int, str] = {}  # of each line that names a setting, with a good value or not
        self.good_lines: dict[int, Any] = {}
        self.slips: dict[int, ValueError] = {}
        self._notes: dict[int, str] = {}
        for number, line in enumerate(self.lines, 1):
            line = re.sub("[\t\u00a0\u202f]", " ", re.sub("[\u200b\ufeff]", "", line)).strip()
            try:
                if line and not line.startswith("#"):
                    self._take(number, line, readers)
            except ValueError as slip:
                self.slips[number] = slip
        # People add their line at the end, so the later of two counts.
        self.values = {self.names[number]: value for number, value in self.good_lines.items()}

    def _take(self, number: int, line: str, readers: Mapping[str, Callable[[TypedValue], Any]]) -> None:
        pair = _PAIR.fullmatch(line) if len(line) <= _MAX_LINE_LETTERS else None
        if pair is None:
            raise RuleError(SettingSlip.NOT_A_SETTING)
        name = re.sub("[ -]+", "_", pair[1].lower())
        if name not in readers:
            raise RuleError(SettingSlip.UNKNOWN_NAME, name=repr(name)[:40])
        self.names[number] = name
        typed = _parse_value(pair[2])
        self._notes[number] = typed.note
        self.good_lines[number] = readers[name](typed)

    def lines_of(self, name: str) -> list[int]:
        return [number for number, own in self.names.items() if own == name]

    def described_slips(self) -> list[str]:
        """A sentence for each of the first few, which starts with its line."""
        slips = dict(self.slips)
        for name, value in self.values.items():
            good = [number for number in self.lines_of(name) if number in self.good_lines]
            counted = max(number for number in good if self.good_lines[number] == value)
            repeat = RuleError(SettingSlip.REPEATED, name=name, line=counted)
            slips |= {number: repeat for number in good if self.good_lines[number] != value}
        first = sorted(slips)[:_MAX_SLIPS_TOLD]
        return [Sentence(later("line {line}: {slip}."), line=line, slip=slips[line]) for line in first]

    def put(self, name: str, value: str, explanation: str, *, keep_note: bool = True) -> None:
        """Rewrite the lines of this setting, or add one. Every other line stays as the host wrote it."""
        for number in self.lines_of(name):
            note = self._notes.get(number, "") if keep_note else ""
            self.lines[number - 1] = f"{name} = {value}{note}".rstrip()
        if not self.lines_of(name):
            self.lines += ["", f"# {explanation}", f"{name} = {value}".rstrip()]
