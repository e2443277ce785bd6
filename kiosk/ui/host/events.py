"""The present event and earlier ones, and what is brought in or taken home on a USB stick."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kiosk.admin import usb_files
from kiosk.admin.event_manager import EventManager
from kiosk.admin.guest_file import read_guest_sheet
from kiosk.admin.settings import LONGEST_EVENT, Settings
from kiosk.admin.status import KioskStatus
from kiosk.presentation.phrases import counted
from kiosk.session import party_commands
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import (
    Button,
    Go,
    ListView,
    MenuView,
    Notice,
    Open,
    Row,
    Say,
    Style,
    TapAction,
    To,
    confirm,
)


def name_form(keeper: EventManager, settings: Settings) -> NameForm:
    usual = Settings().event
    typed = "" if settings.event == usual else settings.event
    return NameForm(
        "Event's name", lambda name: keeper.rename(name.strip() or usual), typed, LONGEST_EVENT, len
    )


def _export(keeper: EventManager, event: str) -> TapAction:
    name = keeper.export(event, usb_files.first_stick())
    return Open(
        To.NOTICE, (Notice("Saved", f"{name}.csv and .json are on the stick, which you can pull out."),)
    )


def _start_next(keeper: EventManager) -> TapAction:
    keeper.start_next()
    return Say("A clean start. The last event is under Earlier events")


def event_view(keeper: EventManager, house: KioskStatus, earlier: int) -> MenuView:
    event = house.settings.event
    tiles = (
        Button("setting:event", "Rename it", Open(To.EVENT_NAME), note="it keeps its games"),
        Button("picture", "Picture", Open(To.PICTURE_FILES), note="from a USB stick"),
        Button("export", "Save the results", partial(_export, keeper, event), note="to a USB stick"),
        Button("no-picture", "No picture", party_commands.SetPicture("") if house.picture else None),
        Button(
            "earlier",
            "Earlier events",
            Open(To.EARLIER_EVENTS) if earlier else None,
            note=str(earlier or "none"),
        ),
        Button(
            "next-event",
            "Start the next event",
            partial(_start_next, keeper),
            Style.MAIN,
            "with no names from this one",
        ),
    )
    return MenuView(event, tiles)


def earlier_view(events: dict[str, int]) -> ListView:
    rows = tuple(
        Row(f"event:{event}", event, counted(games, "game"), action=Open(To.EARLIER_EVENT, (event,)))
        for event, games in events.items()
    )
    return ListView("Earlier events", rows, words="" if rows else "There are none.")


def earlier_event_view(keeper: EventManager, event: str) -> MenuView:
    words = f"The games, names and picture of {event} will be gone for good. "
    words += "So will the log, and old or damaged copies."
    erase = confirm("Erase it", words, (partial(keeper.erase, event), Go.BACK, Say("It is erased")))
    tiles = (
        Button("reopen", "Reopen it", (partial(keeper.reopen, event), Go.BACK, Go.BACK), Style.MAIN),
        Button("export", "Save the results", partial(_export, keeper, event), note="to a USB stick"),
        Button("erase", "Erase it for good", erase, Style.DANGER),
    )
    return MenuView(event, tiles)


def read_guests(file: Path) -> TapAction:
    sheet = read_guest_sheet(file)
    guests = sheet.guests(sheet.clear_columns() or ())
    if not guests or any(guest.doubt for guest in guests):
        return Say("That list is not clear. `yardzee guests` says why")
    names = tuple(guest.name for guest in guests if guest.is_coming)
    return party_commands.AddGuests(names, only_new=True), Go.BACK


class FilesForm:
    """Lists the files on any USB stick that have one of these endings."""

    def __init__(self, title: str, endings: Sequence[str], chosen: Callable[[Path], TapAction]) -> None:
        self._title, self._endings, self._chosen = title, endings, chosen
        self._look()

    def _look(self) -> None:
        self._files = usb_files.files_on_sticks(self._endings)

    def view(self) -> ListView:
        rows = tuple(
            Row(
                f"file:{file.name}",
                usb_files.readable(file.name),
                usb_files.readable(file.parent.name),
                action=partial(self._chosen, file),
            )
            for file in self._files or ()
        )
        kinds = ", ".join(self._endings[:3])
        words = (
            "Plug in a USB stick, then look again."
            if self._files is None
            else f"No {kinds} file is on the stick." * (not rows)
        )
        return ListView(self._title, rows, words=words, tiles=(Button("look", "Look again", self._look),))
