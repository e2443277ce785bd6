"""Finds the guests in a table. Plain rules settle the clear cases, and the rest is marked for the host."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kiosk.game.actions import COMPUTER_NAMES
from kiosk.party.guest_cells import (
    ADDRESS,
    ImportDoubt,
    ImportedGuest,
    fitted_name,
    guests_in_cell,
    has_words,
    is_surname_first,
)
from kiosk.party.guest_table import Table, TableRow
from kiosk.party.guest_words import (
    ColumnKind,
    is_coming,
    kind_of,
    plain_words,
    says_declined,
)

_MAX_TITLE_ROWS = 10
_MAX_KINDS_OF_REPLY = 4
_NAME_KINDS = (ColumnKind.FIRST_NAME, ColumnKind.NAME, ColumnKind.LAST_NAME)

# Each group of columns makes one name, as a first and a last name do.
NameColumns = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class GuestSheet:
    """The rows that may hold guests, and the headings above them, if any were found."""

    header: TableRow
    rows: Table
    sheets: int = 1  # how many lists its workbook has
    number: int = 0  # which of them it is

    @classmethod
    def from_table(cls, table: Table, chosen_headings: Sequence[str] = ()) -> "GuestSheet":
        """Rows above the headings are titles, and are left out."""
        chosen = {heading.casefold() for heading in chosen_headings}
        top = list(enumerate(table[:_MAX_TITLE_ROWS]))
        places = [place for place, row in top if chosen & {cell.casefold() for cell in row.filled}]
        places += [place for place, row in top if len(row.filled) > 1 and _is_header(table, place)]
        places += [place for place, _ in top[:2] if _is_header(table, place)]
        if places:
            header = table[places[0]]
            return cls(header, tuple(row for row in table[places[0] + 1 :] if row.cells != header.cells))
        if len(table) == 1 and len(table[0].filled) > 2:  # names typed one after another
            table = tuple(TableRow(table[0].line, (cell,)) for cell in table[0].filled)
        return cls(TableRow(0, ()), table)

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    @cached_property
    def worded_columns(self) -> list[int]:
        """Those with more than numbers and addresses in them."""
        return [column for column in range(self.width) if any(map(has_words, self.cells_in(column)))]

    @cached_property
    def telling_columns(self) -> list[int]:
        """Those that may hold names or replies. Numbers may be replies if they are small and not serial."""

        def is_counted(cells: list[str]) -> bool:
            is_serial = cells == [str(number) for number in range(1, len(self.rows) + 1)]
            return bool(cells) and not is_serial and all(len(cell) == 1 for cell in cells)

        columns = range(self.width)
        return [c for c in columns if c in self.worded_columns or is_counted(self.cells_in(c))]

    @property
    def _is_our_export(self) -> bool:
        return {"game", "rules", "yardzee_bonus"} <= set(self.header.cells)

    def cells_in(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows if row.at(column)]

    def _kind(self, column: int) -> ColumnKind:
        return kind_of(self.header.at(column))

    def _columns(self, *kinds: ColumnKind) -> list[int]:
        return [column for column in self.telling_columns if self._kind(column) in kinds]

    @cached_property
    def clear_columns(self) -> NameColumns | None:
        """The columns that hold the names, or None if the host must be asked."""
        if self.sheets > 1:
            return None
        columns = [c for c in self.worded_columns if self._kind(c) in _NAME_KINDS or not self.header.cells]
        unknown = self._columns(ColumnKind.MAYBE_PEOPLE, ColumnKind.UNKNOWN)
        others = [column for column in unknown if column not in (*columns, *self._reply_columns)]
        groups = self.grouped(columns)
        if len(groups) != 1 or columns == self._columns(ColumnKind.LAST_NAME):
            return None
        return groups if self._is_our_export or not any(map(self._may_matter, others)) else None

    def _may_matter(self, column: int) -> bool:
        """Whether a column that is not understood may hold more guests, or the only replies."""
        cells, heading = self.cells_in(column), self.header.at(column)
        answers = set(map(is_coming, cells))
        if not heading:
            return column in self.worded_columns or False in answers
        if is_coming(heading) is False or (not self._reply_columns and answers != {True}):
            return True
        are_capitalised = all(word[0].isupper() for cell in cells for word in cell.split())
        are_like_names = len(set(cells)) == len(cells) and are_capitalised
        return None in answers and (are_like_names or self._kind(column) is ColumnKind.MAYBE_PEOPLE)

    def grouped(self, columns: Sequence[int]) -> NameColumns:
        """Each column is a guest of its own, unless the headings say that they are parts of one name."""
        first, whole, last = ([c for c in columns if self._kind(c) is kind] for kind in _NAME_KINDS)
        if not all(self._goes_with(column, first + last) for column in whole):
            whole = []
        parts = (*first, *whole, *last) if max(len(first), len(whole), len(last)) == 1 else ()
        singles = [(column,) for column in columns if column not in parts]
        return tuple(sorted([parts, *singles] if parts else singles))

    def _goes_with(self, whole: int, halves: list[int]) -> bool:
        """Beside a first or last name, "Name" is the same person, but "Guest" may be another."""
        pairs = [(row.at(whole), row.at(half)) for row in self.rows for half in halves if row.at(whole)]
        is_plain = re.fullmatch("name|naam|nom(e|bre)?", plain_words(self.header.at(whole)))
        return bool(is_plain) or all(half in name for name, half in pairs)

    @cached_property
    def _reply_columns(self) -> list[int]:
        headed = [column for column in range(self.width) if self._kind(column) is ColumnKind.REPLY]
        others = self._columns(ColumnKind.UNKNOWN, ColumnKind.MAYBE_PEOPLE, ColumnKind.OTHER)
        with_refusals = [column for column in others if any(map(says_declined, self.cells_in(column)))]
        return headed or self._columns(ColumnKind.MAYBE_REPLY) or with_refusals

    def guests(self, columns: NameColumns) -> list[ImportedGuest]:
        """Everyone in these columns, in the file's order, those who have declined included.

        A column of yeses and noes among them is taken for the replies.
        """
        if self._is_our_export:
            return self._exported_guests()
        taken = {column for group in columns for column in group}
        replies = [column for column in taken if self.holds_replies(column)]
        groups = [[column for column in group if column not in replies] for group in columns]
        replies = replies or [column for column in self._reply_columns if column not in taken]
        cells = [(row, self._name_in(row, group)) for row in self.rows for group in groups]
        cells = [(row, cell) for row, cell in cells if any(map(str.isalpha, cell))]
        is_reversed = all(is_surname_first(cell) for _, cell in cells)
        titles, section = self._title_lines(), ""
        guests: list[tuple[TableRow, ImportedGuest]] = []
        for row, cell in cells:
            if is_reversed:
                cell = " ".join(reversed(re.split(", ?", cell)))
            for guest in guests_in_cell(cell, row.line, [self._reply_in(row, column) for column in replies]):
                if row.line in titles or guest.doubt is ImportDoubt.NOT_A_NAME:
                    guest = replace(guest, doubt=ImportDoubt.NOT_A_NAME)
                    section = cell if is_coming(cell) is False else ""
                elif section:
                    guest = replace(guest, is_coming=False, written=section, doubt=ImportDoubt.UNDER_A_NO)
                guests.append((row, guest))
        return self._once_each(guests)

    def _once_each(self, guests: list[tuple[TableRow, ImportedGuest]]) -> list[ImportedGuest]:
        """The same name at the same address is one guest. If the answers differ, the host is asked."""
        is_form = any(re.match("(?i)timestamp|start time", heading) for heading in self.header.cells)
        found: dict[object, ImportedGuest] = {}
        for row, guest in guests:
            addresses = ADDRESS.findall(" ".join(row.cells).casefold())
            key: object = (guest.name.casefold(), *addresses)
            if earlier := found.get(key):
                if earlier.is_coming != guest.is_coming or earlier.doubt or (is_form and not addresses):
                    guest = replace(guest, doubt=ImportDoubt.REPEATED)
                key = key if addresses else len(found)
            found[key] = guest
        return list(found.values())

    def holds_replies(self, column: int) -> bool:
        """Whether most of its cells are yeses and noes, or are the same few words, as names are not."""
        cells = self.cells_in(column)
        is_repetitive = len(set(cells)) <= min(_MAX_KINDS_OF_REPLY, len(cells) - 1)
        if is_repetitive and self.header.at(column) and self._kind(column) not in _NAME_KINDS:
            return True
        return 2 * sum(is_coming(cell) is not None for cell in cells) > len(cells)

    def _reply_in(self, row: TableRow, column: int) -> str:
        reply, heading = row.at(column), self.header.at(column)
        if says_declined(heading):  # a mark here means no
            return heading if reply and is_coming(reply) else ""
        if reply.lower() == "x" and column in self._columns_with_ticks:
            return "❌"
        return reply

    @cached_property
    def _columns_with_ticks(self) -> list[int]:
        """By itself an x marks a yes. Beside a tick, it is a cross."""
        return [c for c in range(self.width) if re.search("[✅✓✔]", "".join(self.cells_in(c)))]

    def _name_in(self, row: TableRow, columns: Sequence[int]) -> str:
        """Beside a first or last name, "Name" may be the whole name or only its other half."""
        parts = [row.at(column) for column in columns if row.at(column)]
        whole = next((row.at(column) for column in columns if self._kind(column) is ColumnKind.NAME), "")
        has_all = all(f" {part} " in f" {whole} ".replace(",", " ") for part in parts if part != whole)
        return whole if whole and (has_all or len(columns) == len(_NAME_KINDS)) else " ".join(parts)

    def _title_lines(self) -> set[int]:
        """The lines of a typed list that are set apart from its names."""
        if any(row.has_bullet for row in self.rows):
            return {row.line for row in self.rows if not row.has_bullet}
        if self.header.cells or len(self.rows) < 3:
            return set()
        first, second, third = self.rows[:3]
        is_above_a_gap = second.line - first.line > max(1, third.line - second.line)
        is_a_phrase = first.filled[0].split()[-1].islower() and second.filled[0].istitle()
        is_a_heading = [row for row in self.rows if " " not in row.filled[0]] == [first]
        return {first.line} if is_above_a_gap or is_a_phrase or is_a_heading else set()

    def _exported_guests(self) -> list[ImportedGuest]:
        """Our own export has a row for each card, and `shown_as` tells namesakes apart."""
        found: dict[tuple[str, int], ImportedGuest] = {}
        seats: Counter[tuple[str, str]] = Counter()
        for row in self.rows:
            card = dict(zip(self.header.cells, row.cells, strict=False))
            number = re.search(r"\((\d+)\)$", card.get("shown_as", ""))
            names = re.sub("^'(?=[-=+@])", "", card.get("name", "")).split(" & ")  # or a team's members
            for name in filter(str.strip, names):
                seats[row.at(0), name] += 1
                key = name, int(number[1]) if number else seats[row.at(0), name]
                found.setdefault(key, ImportedGuest(fitted_name(name), row.line, name))
        return [guest for guest in found.values() if guest.name not in COMPUTER_NAMES.values()]


def _is_header(table: Table, place: int) -> bool:
    row, above = table[place], table[:place]
    kinds = [kind_of(cell) for cell in row.filled]
    if row.has_bullet or any(map(ADDRESS.search, row.filled)):
        return False
    if len(kinds) == 1:  # in a typed list, "Guests" below a name may only begin its next part
        return kinds[0] in _NAME_KINDS and (not above or "name" in row.filled[0].lower())
    is_below_titles = all(len(other.filled) < len(kinds) for other in above) or above[-1].line < row.line - 1
    is_known = any(kind in _NAME_KINDS for kind in kinds) or any(
        re.fullmatch("(?i)timestamp|e-?mail( address)?|rsvp", cell) for cell in row.filled
    )
    return is_known and is_below_titles
