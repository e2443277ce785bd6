"""The present event and earlier ones: naming, exporting, reopening and erasing them."""

from dataclasses import dataclass

from kiosk.admin.commands import (
    EraseEvent,
    ExportEvent,
    HostTap,
    RenameEvent,
    ReopenEvent,
)
from kiosk.admin.settings import MAX_EVENT_LENGTH, Settings
from kiosk.language.catalogue import _, later, ngettext
from kiosk.presentation.baskets import not_erased_words
from kiosk.ui.common.dialogs import Notice, NoticePage, confirm
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style
from kiosk.ui.host.event_look import EventLookPage


def rename_event(event: str) -> Open:
    """The keyboard starts empty unless the host has given the event a name."""
    return Open(EventNamePage(text="" if event == Settings().event else event))


def _export_button(event: str) -> Button:
    export = ExportEvent(event), Open(ExportedPage())
    return Button("export", _("Save the results"), export, note=_("to a USB stick"), icon="usb")


def _ask_to_start_the_next(context: PageContext) -> Open:
    """The guests would see their leaderboard vanish, so a stray tap must not do it."""
    done = Say(_("A fresh start! The last event is under Earlier events"))
    buttons = [Button("way:0", _("Cancel"), Go.BACK)]
    if context.state.party.people:
        keep_guests = Go.BACK, HostTap.START_NEXT_EVENT_WITH_GUESTS, done
        buttons.append(Button("next-event-with-guests", _("Same guests"), keep_guests))
    buttons.append(Button("way:1", _("Start afresh"), (Go.BACK, HostTap.START_NEXT_EVENT, done), Style.MAIN))
    words = _(
        "The leaderboard starts empty, and phones need a new code. {event} is kept under Earlier events.",
        event=context.status.settings.event,
    )
    return Open(NoticePage(Notice(_("Start the next event?"), words, tuple(buttons))))


class EventPage(Page):
    def view(self, context: PageContext) -> MenuView:
        event, earlier = context.status.settings.event, len(context.status.earlier_events)
        see_earlier = Open(EarlierEventsPage()) if earlier else None
        count = ngettext("{count} event", "{count} events", earlier)
        buttons = (
            Button(
                "setting:event",
                _("Rename it"),
                rename_event(event),
                note=_("it keeps its games"),
                icon="pencil-simple",
            ),
            Button("colours", _("Colour and logo"), Open(EventLookPage()), icon="palette"),
            _export_button(event),
            Button("earlier", _("Earlier events"), see_earlier, note=count, icon="clock-counter-clockwise"),
        )
        start_next = Button(
            "next-event", _("Start the next event"), _ask_to_start_the_next(context), icon="calendar-plus"
        )
        return MenuView(event, buttons, footer=start_next)


class EventNamePage(KeyboardPage):
    title = later("Event's name")
    max_length = MAX_EVENT_LENGTH

    def length_of(self, text: str) -> int:
        return len(text)

    def done(self, context: PageContext) -> TapAction:
        return RenameEvent(self.text.strip() or Settings().event), Go.BACK


class ExportedPage(Page):
    def view(self, context: PageContext) -> Notice:
        name = context.status.exported_as
        if context.status.settings.record:
            return Notice(_("Saved"), _("Saved as {name}. Leave the stick in while recording.", name=name))
        return Notice(
            _("Saved"), _("{name}.csv and .json are on the stick, which you can pull out.", name=name)
        )


class ErasedPage(Page):
    """It follows the baskets as they answer."""

    def view(self, context: PageContext) -> Notice:
        if not (still_at := not_erased_words(context.status.cluster.not_erased_at)):
            return Notice(_("It is erased"), _("No other basket has it."))
        more = _("A basket erases it once it is within reach. One that has left must erase it itself.")
        return Notice(_("It is erased here"), f"{still_at} {more}")


class EarlierEventsPage(Page):
    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(
                f"event:{event}",
                event,
                ngettext("{count} game", "{count} games", games),
                action=Open(EarlierEventPage(event)),
                icon="calendar-check",
            )
            for event, games in context.status.earlier_events.items()
        )
        return ListView(_("Earlier events"), rows, words="" if rows else _("There are none."))


@dataclass(frozen=True)
class EarlierEventPage(Page):
    event: str

    def view(self, context: PageContext) -> MenuView:
        words = _("The games, names and logo of {event} will be gone for good.", event=self.event)
        words += " " + _("So will the log, and old or damaged copies.")
        done = Open(ErasedPage()) if context.status.cluster.has_led else Say(_("It is erased"))
        erase = confirm(_("Erase it"), words, (EraseEvent(self.event), Go.BACK, done))
        buttons = (
            Button(
                "reopen",
                _("Reopen it"),
                (ReopenEvent(self.event), Go.BACK, Go.BACK),
                Style.MAIN,
                icon="folder-open",
            ),
            _export_button(self.event),
            Button("erase", _("Erase it for good"), erase, Style.DANGER, icon="trash"),
        )
        return MenuView(self.event, buttons)
