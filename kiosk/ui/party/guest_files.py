"""Bringing a guest list in from a USB stick."""

from pathlib import Path

from kiosk.admin.commands import ImportGuests
from kiosk.admin.usb_files import GUEST_FILES
from kiosk.ui.common.page import Go, TapAction
from kiosk.ui.common.usb_file_picker import UsbFilePickerPage


class GuestFilesPage(UsbFilePickerPage):
    title = "Which guest list?"
    endings = GUEST_FILES

    def chosen(self, file: Path) -> TapAction:
        return ImportGuests(file), Go.BACK
