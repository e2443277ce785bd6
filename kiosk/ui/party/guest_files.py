"""Bringing a guest list in from a USB stick: choose the file, then its columns if need be, then the names."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from kiosk.admin.commands import ReadGuestFile
from kiosk.admin.usb_search import GUEST_FILES
from kiosk.language.catalogue import _, later, ngettext
from kiosk.party.guest_cells import ImportDoubt, ImportedGuest
from kiosk.party.guest_sheet import GuestSheet, NameColumns
from kiosk.party.moves import not_yet_listed
from kiosk.party.state import Party
from kiosk.session.party_commands import AddGuests
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.usb_file_picker import UsbFilePickerPage
from kiosk.ui.common.views import Button, ListView, Row, Style, chosen_if

_EXAMPLES = 3
_EXAMPLE_LETTERS, _LINE_LETTERS = 24, 36
_guests_in = lru_cache(maxsize=1)(GuestSheet.guests)  # the page is drawn again at every tap


class GuestFilesPage(UsbFilePickerPage):
    title = later("Which guest list?")
    endings = GUEST_FILES

    def chosen(self, file: Path) -> TapAction:
        return Open(ImportGuestsPage(file))


@dataclass(frozen=True)
class ImportGuestsPage(Page):
    """Shows the names in a file. It shows the columns first if they are not clear, or if the host asks."""

    idle_s = PATIENT_S

    file: Path
    is_choosing: bool = False
    picked: tuple[int, ...] = ()  # columns, in the order in which they were tapped
    is_one_name: bool = False
    ticked: frozenset[int] | None = None  # None until the host changes one

    def on_open(self) -> ReadGuestFile:
        return ReadGuestFile(self.file)

    def view(self, context: PageContext) -> ListView:
        sheet = context.status.guest_sheet
        assert sheet
        columns = self._picked_columns(sheet) if self.picked else sheet.clear_columns
        if self.is_choosing or columns is None:
            return self._columns_view(sheet)
        return self._names_view(_guests_in(sheet, columns), context.state.party)

    def _picked_columns(self, sheet: GuestSheet) -> NameColumns:
        return (self.picked,) if self.is_one_name else sheet.grouped(self.picked)

    def _columns_view(self, sheet: GuestSheet) -> ListView:
        page = replace(self, is_choosing=True, ticked=None)
        has_several = len(sheet.grouped([c for c in self.picked if not sheet.holds_replies(c)])) > 1

        def row(column: int) -> Row:
            is_picked = column in self.picked
            others = tuple(other for other in self.picked if other != column)
            return Row(
                f"column:{column + 1}",
                _short(sheet.header.at(column), _LINE_LETTERS) or _("Column {number}", number=column + 1),
                _examples(sheet.cells_in(column)),
                lead="☑" if is_picked else "☐",
                action=Update(replace(page, picked=others if is_picked else (*others, column))),
                is_lit=is_picked,
            )

        def tab(key: str, label: str, is_one_name: bool) -> Button:
            choice = Update(replace(page, is_one_name=is_one_name)) if has_several else None
            return Button(key, label, choice, chosen_if(has_several and is_one_name == self.is_one_name))

        names = (
            [guest.name for guest in _guests_in(sheet, self._picked_columns(sheet))] if self.picked else []
        )
        words = _("Tap the columns of names, and of replies.")
        show = Update(replace(page, is_choosing=False)) if names else None
        buttons = [Button("show-names", _("Show the names"), show, Style.MAIN)]
        if sheet.sheets > 1:
            turn = ReadGuestFile(self.file, sheet.number + 1), Update(ImportGuestsPage(self.file))
            buttons.insert(
                0,
                Button(
                    "sheet",
                    _("Next sheet"),
                    turn,
                    note=_("{count} of {total}", count=sheet.number + 1, total=sheet.sheets),
                ),
            )
        return ListView(
            _("Where are the names?"),
            tuple(map(row, sheet.telling_columns)),
            words=_examples(names) or words,
            buttons=tuple(buttons),
            has_long_notes=True,
            tabs=(tab("each", _("A guest in each"), False), tab("joined", _("They make one name"), True)),
        )

    def _names_view(self, guests: list[ImportedGuest], party: Party) -> ListView:
        wanted = [n for n, g in enumerate(guests) if g.is_coming and g.doubt is not ImportDoubt.NOT_A_NAME]
        new, usual = Counter(not_yet_listed(party, [guests[n].name for n in wanted])), frozenset[int]()
        for number in reversed(wanted):  # of two namesakes, the first is the one who is on the list already
            if new[guests[number].name] > 0:
                new[guests[number].name] -= 1
                usual |= {number}
        listed = set(wanted) - usual
        ticked = usual if self.ticked is None else self.ticked

        def row(number: int) -> Row:
            return Row(
                f"name:{number + 1}",
                guests[number].name,
                _("Was added before") if number in listed else _note(guests[number]),
                lead="☑" if number in ticked else "☐",
                action=Update(replace(self, ticked=ticked ^ {number})),
                is_lit=number in ticked,
            )

        names = tuple(guests[number].name for number in sorted(ticked))
        add = (AddGuests(names), Go.BACK, Go.BACK) if names else None
        tick_all = Update(replace(self, ticked=frozenset() if ticked else usual))
        buttons = (
            Button("columns", _("Columns"), Update(replace(self, is_choosing=True))),
            Button("tick-all", _("Untick all") if ticked else _("Tick all"), tick_all),
            Button("add-guests", _("Add {count}", count=len(names)), add, Style.MAIN),
        )
        doubtful_first = sorted(range(len(guests)), key=lambda number: guests[number].doubt is None)
        return ListView(
            ngettext("{count} name", "{count} names", len(guests)),
            tuple(map(row, doubtful_first)),
            buttons=buttons,
        )


def _note(guest: ImportedGuest) -> str:
    if guest.doubt:
        return replace(guest, written=_short(guest.written)).question
    if not guest.is_coming:
        return _("Has declined")
    return "" if guest.written == guest.name else _("From {text}", text=_short(guest.written, _LINE_LETTERS))


def _short(text: str, letters: int = _EXAMPLE_LETTERS) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def _examples(cells: list[str]) -> str:
    return "  ·  ".join(map(_short, cells[:_EXAMPLES]))
