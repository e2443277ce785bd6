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
_NAME_KINDS = (ColumnKind.FIRST_NAME, ColumnKind.NAME, ColumnKind.LAST_NAME)

# Each group of columns makes one name, as a first and a last name do.
NameColumns = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class GuestSheet:
    """The rows that may hold guests, and the headings above them, if any were found."""

    header: TableRow
    rows: Table
    is_one_of_several: bool = False  # in a workbook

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

    @property
    def _is_our_export(self) -> bool:
        return {"game", "rules", "yardzee_bonus"} <= set(self.header.cells)

    def cells_in(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows if row.at(column)]

    def _kind(self, column: int) -> ColumnKind:
        return kind_of(self.header.at(column))

    def _columns(self, *kinds: ColumnKind) -> list[int]:
        return [column for column in self.worded_columns if self._kind(column) in kinds]

    @cached_property
    def clear_columns(self) -> NameColumns | None:
        """The columns that hold the names, or None if the host must be asked."""
        if self.is_one_of_several:
            return None
        columns = self._columns(*_NAME_KINDS) if self.header.cells else self.worded_columns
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
        if not heading or is_coming(heading) is False:
            return True
        if not self._reply_columns and answers != {True} and (answers != {None} or "?" in heading):
            return True
        are_like_names = len(set(cells)) == len(cells) and all(cell.istitle() for cell in cells)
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
        is_reversed = 2 * sum(map(is_surname_first, (cell for _, cell in cells))) > len(cells)
        is_form = any(re.match("(?i)timestamp|start time", heading) for heading in self.header.cells)
        titles = self._title_lines()
        found: dict[object, ImportedGuest] = {}
        for row, cell in cells:
            if is_reversed and cell.count(",") == 1:
                cell = " ".join(reversed(re.split(", ?", cell)))
            addresses = ADDRESS.findall(" ".join(row.cells).casefold())
            for guest in guests_in_cell(cell, row.line, [row.at(column) for column in replies]):
                # The same name at the same address is one guest, whose last answer counts.
                key = (guest.name.casefold(), *addresses) if addresses or is_form else len(found)
                if key in found and not addresses:
                    key, guest = len(found), replace(guest, doubt=ImportDoubt.REPEATED)
                if row.line in titles:
                    guest = replace(guest, doubt=ImportDoubt.NOT_A_NAME)
                found[key] = guest
        return list(found.values())

    def holds_replies(self, column: int) -> bool:
        cells = self.cells_in(column)
        return 2 * sum(is_coming(cell) is not None for cell in cells) > len(cells)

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
