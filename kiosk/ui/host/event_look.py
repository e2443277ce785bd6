"""The event's own colour and logo, which the kiosk, the TV, phones and the keepsakes all wear."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.admin.commands import ImportEventPicture
from kiosk.admin.usb_search import PICTURE_FILES
from kiosk.language.catalogue import _, later
from kiosk.presentation.badges import COLOUR_NAMES, EVENT_COLOURS, event_colours
from kiosk.session.party_commands import SetColour, SetPicture
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.usb_file_picker import UsbFilePickerPage
from kiosk.ui.common.views import Button


@dataclass(frozen=True)
class Swatch:
    key: str
    label: str
    colours: tuple[str, str]  # deep, and brighter
    action: TapAction
    is_chosen: bool


@dataclass(frozen=True)
class EventLookView:
    layout = "EventLookScreen"

    title: str
    swatches: tuple[Swatch, ...]
    event: str
    logo: str  # its file, if there is one
    buttons: tuple[Button, ...]


class EventLookPage(Page):
    def view(self, context: PageContext) -> EventLookView:
        status, now = context.status, event_colours(context.state.party.colour)
        swatches = tuple(
            Swatch(f"colour:{name}", _(COLOUR_NAMES[name]), colours, SetColour(name), colours == now)
            for name, colours in EVENT_COLOURS.items()
        )
        buttons = (
            Button("picture", _("Logo from a USB stick"), Open(EventLogoPage()), icon="usb"),
            Button("no-picture", _("No logo"), SetPicture("") if status.event_picture else None, icon="x"),
        )
        return EventLookView(
            _("Colour and logo"), swatches, status.settings.event, status.event_picture, buttons
        )


class EventLogoPage(UsbFilePickerPage):
    title = later("Which logo?")
    endings = PICTURE_FILES
    icon = "image"

    def chosen(self, file: Path) -> TapAction:
        return ImportEventPicture(file), Go.BACK
