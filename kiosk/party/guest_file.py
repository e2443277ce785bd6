"""The names in a guest list: a typed list, or a table from a spreadsheet or a form."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.errors import Refusal, RuleError
from kiosk.game.moves import MAX_NAME_LENGTH, clean_name
from kiosk.party.guest_text import text_of

MOST_NAMES = 200
MOST_BYTES = 1_000_000
_MOST_ROWS = 5 * MOST_NAMES  # room for headings and remarks
_MOST_COLUMNS = 5 * MOST_NAMES
_LONGEST_CELL = 200  # letters that are looked at: no name is longer
_MOST_TITLES = 4  # rows above a header
_TOO_MANY = f"A guest list has at most {MOST_NAMES} names"

_BULLET = re.compile(
    r"^[ \t]*(?:\(?\d{1,3}(?:[.):]|\s+-)(?![\d,;])|[-*+\u2013\u2014](?![,;])|[•◦▪●○·‣\u2043☐☑✓✔\uf0b7])"
    r"[ \t]*(?:\[[ xX]?\][ \t]*)?",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"[<(]?[^\s<(@]+@\S+\.\S+|https?://\S+")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|phd|md)\.?", re.IGNORECASE)
_TITLE = re.compile(r"(mr|mrs|ms|miss|dr|prof|rev|aunt|auntie|uncle|grandma|grandpa)\.?", re.IGNORECASE)
_NO = {"no", "n", "false", "declined", "not attending", "not coming", "not going", "regrets"}
_ANSWERS = _NO | {"yes", "y", "x", "true", "maybe", "accepted", "attending", "coming", "going", "n/a"}

# A heading is known by its words, less those that only make it a phrase.
_FILLER = re.compile(r"\b(what|is|s|your|the|of|our|my|please|enter|list|party|full|display|address)\b")
_PERSON = "guests?|players?|attendees?|invitees?|participants?|people|child|who|gaste?|invites|invitados"
_WHOLE = re.compile(f"({_PERSON})?(names?|namen|nom|nombre|nome|naam|姓名|名字|名前|氏名)?({_PERSON})?")
_FIRST = re.compile(f"({_PERSON})?((first|given|fore)(names?)?|vorname|prenom|voornaam)")
_LAST = re.compile(f"({_PERSON})?((last|family|sur)(names?)?|nachname|apellidos?|cognome|achternaam)")
_REPLY = re.compile("rsvp(status)?|attending|coming|reply|response")
_OTHER = re.compile("email|phone(number)?|timestamp")


@dataclass(frozen=True)
class GuestFile:
    """The names in the file's order, and a sentence for each thing that the host should check."""

    names: tuple[str, ...]
    notes: tuple[str, ...] = ()


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def _separated(text: str) -> tuple[str, str]:
    """The text without Excel's `sep=` line, and what parts its cells."""
    if stated := re.match(r'"?sep=([,;\t|])"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        return text[stated.end() :], stated[1]
    lines = [line.strip(" ").lstrip("\t") for line in re.sub(r'"[^"\n]*"', "", text).split("\n")]
    return text, max("\t;,", key=lambda sign: sum(sign in line for line in lines))


def _cells_alone(line: str, separator: str) -> list[str]:
    if line.count('"') % 2:
        line = line.replace('"', "")
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])


def _rows(text: str, separator: str) -> list[_Row]:
    lines = text.split("\n")
    if sum(bool(line.strip(' \t,;"')) for line in lines) > _MOST_ROWS:
        raise RuleError(Refusal.BAD_GUEST_FILE, cause=_TOO_MANY)
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        found = [(reader.line_num, cells) for cells in reader if any(cells)]
    except csv.Error:  # a stray quote must not swallow the lines after it
        found = [(number, _cells_alone(line, separator)) for number, line in enumerate(lines, 1) if line]
    rows = [
        _Row(number, [" ".join(cell[:_LONGEST_CELL].split()) for cell in cells[:_MOST_COLUMNS]])
        for number, cells in found
    ]
    return [row for row in rows if row.filled]


def _is_headed(cell: str, heading: re.Pattern[str]) -> bool:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", cell.lower()))
    words = re.sub(r"\W", "", _FILLER.sub("", re.sub(r"\(.*\)|_", " ", plain)))
    return bool(words and heading.fullmatch(words))


def _column(header: _Row, heading: re.Pattern[str]) -> int | None:
    columns = [column for column, cell in enumerate(header.cells) if _is_headed(cell, heading)]
    # "Guests" may be a count, so a heading that says "name" comes first.
    return min(columns, key=lambda column: "name" not in header.cells[column].lower(), default=None)


def _header(rows: list[_Row]) -> int | None:
    """Which row names the columns. Only titles may be above it."""
    found = None
    for number, row in enumerate(rows[: _MOST_TITLES + 1]):
        if any(_column(row, heading) is not None for heading in (_WHOLE, _FIRST, _LAST, _OTHER)):
            if found is None or number == found + 1 or len(row.filled) > 1:
                found = number
            if len(row.filled) > 1:
                break
        elif len(row.filled) >= max(2, *(len(other.filled) for other in rows)):
            break
    return found


def _could_be_name(cell: str) -> bool:
    return any(map(str.isalpha, _ADDRESS.sub("", cell))) and cell.lower() not in _ANSWERS


def _name_columns(rows: list[_Row], header: _Row | None) -> list[int]:
    """The column of the name, or those of its two halves."""
    named = [
        column
        for column in range(max(len(row.cells) for row in rows))
        if 2 * sum(_could_be_name(row.at(column)) for row in rows) >= len(rows)
    ]
    if header:
        whole, first, last = (_column(header, heading) for heading in (_WHOLE, _FIRST, _LAST))
        whole = whole if whole in named else None
        # Beside a first name, a German "Name" or a French "Nom" is the surname.
        if first is not None and last is None and whole is not None:
            repeats = any(row.at(first) and row.at(first) in row.at(whole).split() for row in rows)
            return [whole] if repeats else [first, whole]
        halves = [column for column in (whole if first is None else first, last) if column is not None]
        return halves or named[:1]
    if len(named) > 1 and named[1] == named[0] + 1:
        firsts, seconds = ([row.at(column) for row in rows] for column in named[:2])
        one_word = 2 * sum(" " not in first for first in firsts) > len(rows)
        if one_word and 2 * sum(second != second.lower() for second in seconds) >= len(rows):
            return named[:2]
    return named[:1]


def _from_table(rows: list[_Row], header: _Row | None, notes: list[str]) -> Iterator[tuple[int, str]]:
    width = max(len(row.filled) for row in rows)
    columns = _name_columns(rows, header) if width > 1 or header else []
    reply = _column(header, _REPLY) if header else None
    if len(columns) > 1 and not header:
        notes.append("The first two parts of each line were taken as one guest's first and last name.")
    for row in rows:
        if header and row.filled == header.filled:
            continue
        name = (
            " ".join(filter(None, map(row.at, columns))) if header or len(row.filled) > 1 else row.filled[0]
        )
        if header and len(header.filled) == len(header.cells) == 1:
            name = " ".join(filter(_could_be_name, row.cells)) or name  # a comma that nobody quoted
        if reply is not None and name and row.at(reply).lower() in _NO:
            notes.append(f"Line {row.line}: {name} answered no, but is on the list.")
        yield row.line, name


def _is_run_on(text: str, separator: str, rows: list[_Row]) -> bool:
    """Whether each cell is a guest, as when names are typed one after another."""
    counts = {sum(map(_could_be_name, row.cells)) for row in rows}
    typed = separator != "\t" and text.count(f"{separator} ") > len(re.findall(f"[{separator}]\\S", text))
    return len(rows) == 1 or (typed and counts != {2})


def _from_run_on(rows: list[_Row]) -> Iterator[tuple[int, str]]:
    for row in rows:
        names: list[str] = []
        for cell in filter(_could_be_name, row.cells):
            if names and _SUFFIX.fullmatch(cell):
                names[-1] += f" {cell}"
            else:
                names.append(cell)
        if len(names) > 1:
            names[0] = names[0].rpartition(": ")[2]
            names[-1:] = filter(None, re.split(r"(?:^| )(?:and|&) ", names[-1]))
        yield from ((row.line, name) for name in names or row.filled[:1])


def _shorter_forms(name: str) -> Iterator[str]:
    """Remarks go first, then middle names, then the surname down to its initial."""
    name = re.sub(r"\(.*?\)| [-\u2013] .*", " ", name).strip() or name
    yield name
    surname, comma, given = name.partition(", ")
    words = (f"{given} {surname}" if comma and not _SUFFIX.fullmatch(given) else name).split()
    words = [word.rstrip(",") for word in words if not _SUFFIX.fullmatch(word)] or words
    if len(words) > 2 and _TITLE.fullmatch(words[0]):
        words[:2] = [" ".join(words[:2])]
    if len(words) > 1:
        yield f"{words[0]} {words[-1]}"
        yield f"{words[0]} {words[-1][0]}."
    yield words[0]
    yield words[0][:MAX_NAME_LENGTH]


def _fitted(name: str) -> str | None:
    for form in (name, *_shorter_forms(name)):
        try:
            return clean_name(form)
        except RuleError:
            continue
    return None


def _guests(entries: Iterator[tuple[int, str]], notes: list[str]) -> Iterator[str]:
    for line, entry in entries:
        written = " ".join(unicodedata.normalize("NFC", _ADDRESS.sub("", entry)).split()).strip(" ,;-")
        is_remark = written.startswith(("#", "//")) or written.endswith(":") or written.lower() == "total"
        name = _fitted(written) if any(map(str.isalpha, written)) and not is_remark else None
        if name is None:
            notes.append(
                f"Line {line} was passed over: {f'{entry!r} is not a' if entry else 'it has no'} name."
            )
            continue
        if len(written) > MAX_NAME_LENGTH and name != written:
            notes.append(f"Line {line}: {written} was shortened to {name}.")
        yield name


def names_in(data: bytes) -> GuestFile:
    """Raises RuleError, with the cause, for what cannot be a guest list."""
    if len(data) > MOST_BYTES:
        raise RuleError(Refusal.BAD_GUEST_FILE, cause=f"A guest list is at most {MOST_BYTES // 1_000_000} MB")
    text, guessed = text_of(data)
    notes = ["The file is not UTF-8, so its alphabet was guessed. Check the names."] if guessed else []
    text, separator = _separated(_BULLET.sub("", re.sub("[\u3001\uff0c]", ", ", text)))
    rows, header = _rows(text, separator), None
    if (place := _header(rows)) is not None:
        notes += [f"Line {row.line} was passed over: it is above the headings." for row in rows[:place]]
        header, rows = rows[place], rows[place + 1 :]
    if not rows:
        raise RuleError(Refusal.BAD_GUEST_FILE, cause="The file has no names in it")
    is_table = header is not None and len(header.cells) > 1
    run_on = not is_table and _is_run_on(text, separator, rows)
    names: list[str] = []
    for name in _guests(_from_run_on(rows) if run_on else _from_table(rows, header, notes), notes):
        names.append(name)
        if len(names) > MOST_NAMES:
            raise RuleError(Refusal.BAD_GUEST_FILE, cause=_TOO_MANY)
    if not names:
        raise RuleError(Refusal.BAD_GUEST_FILE, cause="The file has no names in it")
    return GuestFile(tuple(names), tuple(notes))
