"""Turns a guest list, typed or saved from a spreadsheet, into rows of cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

MAX_ROWS = 5000  # our own export has a row for every card
MAX_COLUMNS = 250
_MAX_CELL_LETTERS = 1000
_CROSS = re.compile("[✗✘✕✖❎☒⛔🚫👎]\ufe0f?|\u00d7(?! ?\\d)")  # all are read as ❌
_COLUMN_GAP = re.compile(r"(?<=\S) {3,}(?=\S)")
# Control codes, and the marks that chat apps put round their list numbers.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NUMBER = r"\(?\d{1,3}([.):]|\s*-|\ufe0f?\u20e3)(?![\d,;])"
_SYMBOL = r"[-\u2013\u2014](?![,;])|[•◦·☐☑✓✔✅]\ufe0f?|[*+]\s|[^\w\s!-~❌]{1,2}\s"
_BULLET = re.compile(rf"\s*({_NUMBER}|{_SYMBOL})\s*(\[[ xX]?\]\s*)?")
_SURNAME_FIRST = re.compile(r"^(?![^,]*\w \w[^,]*,[^<]*\w \w)([^,<]+),([^,<]+)(?![^<]*,)")
_TWO_RECIPIENTS = re.compile(r"@[^\s>]{1,99}>\s*[,;]\s*[^@\n]{0,99}<[^\s@]{1,99}@")


class TableRow(NamedTuple):
    line: int
    cells: tuple[str, ...]
    has_bullet: bool = False

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


Table = tuple[TableRow, ...]


def table_of(rows: Iterable[tuple[int, Sequence[str]]]) -> Table:
    """Tidies numbered rows, and drops the empty ones. It stops one row past the limit."""
    tidied = (TableRow(line, tuple(map(_tidy, cells[:MAX_COLUMNS]))) for line, cells in rows)
    return tuple(islice((row for row in tidied if row.filled), MAX_ROWS + 1))


def _tidy(cell: str) -> str:
    """Lines within a cell stay apart, as each may be a name."""
    if len(cell) > _MAX_CELL_LETTERS:
        cell = f"{cell[:_MAX_CELL_LETTERS]}…"  # which no name has, so the host is asked
    text = unicodedata.normalize("NFC", _CROSS.sub("❌", _INVISIBLE.sub("", cell)))
    return " / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def parse_table(text: str) -> Table:
    """Raises `csv.Error` for a quote that is never closed, which would swallow the lines after it."""
    text = _CROSS.sub("❌", _INVISIBLE.sub("", text))
    if _TWO_RECIPIENTS.search(text):
        return _recipients(text)
    lines = text.split("\n")
    bulleted = {number for number, line in enumerate(lines, 1) if _BULLET.match(line)}
    lines = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
    unquoted = [re.sub(r'"[^"]*"', "", line).lstrip() for line in lines[:MAX_ROWS]]
    separator = max("\t;,|", key=lambda sign: sum(sign in line for line in unquoted))
    if not any(separator in line for line in unquoted):  # columns may have been lined up with spaces
        lines = [_COLUMN_GAP.sub(separator, line) for line in lines]
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=separator, skipinitialspace=True)
    table = table_of((reader.line_num, cells) for cells in reader)
    if table and table[-1].line > len(lines):
        raise csv.Error("a quote is never closed")
    return tuple(row._replace(has_bullet=row.line in bulleted) for row in table)


def _recipients(text: str) -> Table:
    """An e-mail's To line. One address is one person, so "Ruiz, Ana" before it is Ana Ruiz."""
    entries = re.findall(r"([^@]*@[^\s,;]*|[^@]+)[\s,;]*", re.sub(r"(?i)^\s*to:", "", text))
    named = (_SURNAME_FIRST.sub(r"\2 \1 ", entry.replace('"', "")) for entry in entries)
    return table_of(enumerate(([entry] for entry in named), 1))
