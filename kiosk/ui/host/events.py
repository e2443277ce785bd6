"""The present event and earlier ones: naming, exporting, reopening and erasing them."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.admin.commands import (
    EraseEvent,
    ExportEvent,
    HostTap,
    ImportEventPicture,
    RenameEvent,
    ReopenEvent,
)
from kiosk.admin.settings import MAX_EVENT_LENGTH, Settings
from kiosk.admin.usb_search import PICTURE_FILES
from kiosk.presentation.phrases import counted
from kiosk.session.party_commands import SetPicture
from kiosk.ui.common.dialogs import Notice, confirm
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.usb_file_picker import UsbFilePickerPage
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style


def rename_event(event: str) -> Open:
    """The keyboard starts empty unless the host has given the event a name."""
    return Open(EventNamePage(text="" if event == Settings().event else event))


def _export_button(event: str) -> Button:
    export = ExportEvent(event), Open(ExportedPage())
    return Button("export", "Save the results", export, note="to a USB stick")


class EventPage(Page):
    def view(self, context: PageContext) -> MenuView:
        status, event = context.status, context.status.settings.event
        earlier = len(status.earlier_events)
        see_earlier = Open(EarlierEventsPage()) if earlier else None
        start_next = HostTap.START_NEXT_EVENT, Say("A clean start. The last event is under Earlier events")
        keep_guests = HostTap.START_NEXT_EVENT_WITH_GUESTS if context.state.party.people else None
        buttons = (
            Button("setting:event", "Rename it", rename_event(event), note="it keeps its games"),
            Button("picture", "Picture", Open(EventPicturePage()), note="from a USB stick"),
            _export_button(event),
            Button("no-picture", "No picture", SetPicture("") if status.event_picture else None),
            Button("earlier", "Earlier events", see_earlier, note=str(earlier or "none")),
            Button(
                "next-event", "Start the next event", start_next, Style.MAIN, "with no names from this one"
            ),
            Button(
                "next-event-with-guests", "Next event, same guests", keep_guests, note="without their results"
            ),
        )
        return MenuView(event, buttons)


class EventNamePage(KeyboardPage):
    title = "Event's name"
    max_length = MAX_EVENT_LENGTH

    def length_of(self, text: str) -> int:
        return len(text)

    def done(self, context: PageContext) -> TapAction:
        return RenameEvent(self.text.strip() or Settings().event), Go.BACK


class EventPicturePage(UsbFilePickerPage):
    title = "Which picture?"
    endings = PICTURE_FILES

    def chosen(self, file: Path) -> TapAction:
        return ImportEventPicture(file), Go.BACK


class ExportedPage(Page):
    def view(self, context: PageContext) -> Notice:
        name = context.status.exported_as
        return Notice("Saved", f"{name}.csv and .json are on the stick, which you can pull out.")


class EarlierEventsPage(Page):
    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(f"event:{event}", event, counted(games, "game"), action=Open(EarlierEventPage(event)))
            for event, games in context.status.earlier_events.items()
        )
        return ListView("Earlier events", rows, words="" if rows else "There are none.")


@dataclass(frozen=True)
class EarlierEventPage(Page):
    event: str

    def view(self, context: PageContext) -> MenuView:
        words = f"The games, names and picture of {self.event} will be gone for good. "
        words += "So will the log, and old or damaged copies."
        erase = confirm("Erase it", words, (EraseEvent(self.event), Go.BACK, Say("It is erased")))
        buttons = (
            Button("reopen", "Reopen it", (ReopenEvent(self.event), Go.BACK, Go.BACK), Style.MAIN),
            _export_button(self.event),
            Button("erase", "Erase it for good", erase, Style.DANGER),
        )
        return MenuView(self.event, buttons)
