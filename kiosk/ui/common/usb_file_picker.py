"""Choosing a file on a USB stick."""

from pathlib import Path
from typing import ClassVar

from kiosk.admin.commands import ListUsbFiles
from kiosk.language.catalogue import _
from kiosk.ui.common.page import Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, Row


class UsbFilePickerPage(Page):
    """A subclass gives a `later` title and the endings, and says in `chosen` what a tap on a file does."""

    title: ClassVar[str]
    endings: ClassVar[tuple[str, ...]]
    icon: ClassVar[str] = "file-text"

    def chosen(self, file: Path) -> TapAction:
        raise NotImplementedError

    def on_open(self) -> ListUsbFiles:
        return ListUsbFiles(self.endings)

    def view(self, context: PageContext) -> ListView:
        files, words = context.status.usb_files, ""
        if files is None:
            words = _("Plug in a USB stick, then look again.")
        elif not files:
            words = _("The stick has no file of these kinds: {endings}", endings=", ".join(self.endings[:3]))
        rows = (
            Row(f"file:{f.name}", f.name, f.folder, action=self.chosen(f.path), icon=self.icon)
            for f in files or ()
        )
        again = Button("look", _("Look again"), self.on_open(), icon="arrows-clockwise")
        return ListView(_(self.title), tuple(rows), words=words, buttons=(again,))
