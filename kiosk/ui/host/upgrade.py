"""Installing a newer Yardzee from a USB stick."""

from pathlib import Path

from kiosk.admin.commands import InstallUpgrade, OfferUpgrade
from kiosk.language.catalogue import _, later
from kiosk.system.privileged.package_file import as_shown
from kiosk.ui.common.dialogs import Notice
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.usb_file_picker import UsbFilePickerPage
from kiosk.ui.common.views import Button, Style


def upgrade_button(context: PageContext) -> Button:
    is_installed = context.status.machine.state is not None
    action = Open(PackageFilesPage()) if is_installed else None
    note = _("from a USB stick") if is_installed else _("Only once installed")
    return Button("upgrade", _("Upgrade"), action, note=note, icon="package")


class PackageFilesPage(UsbFilePickerPage):
    title = later("Upgrade")
    endings = (".deb",)
    icon = "package"
    idle_s = PATIENT_S

    def chosen(self, file: Path) -> TapAction:
        return OfferUpgrade(file), Open(UpgradeOfferPage())


class UpgradeOfferPage(Page):
    def applies(self, context: PageContext) -> bool:
        return context.status.machine.upgrade.offer is not None

    def view(self, context: PageContext) -> Notice:
        offer = context.status.machine.upgrade.offer
        assert offer
        sentences = [
            _("Installed: {version}.", version=as_shown(offer.installed)),
            _("On the stick: {version}.", version=as_shown(offer.offered)),
            _("The kiosk stops for a few minutes, and your games are kept."),
        ]
        if context.state.is_playing:
            sentences.append(_("The game in play is saved, and carries on afterwards."))
        install = InstallUpgrade(offer), Go.HOME, Open(UpgradingPage())
        buttons = Button("way:0", _("Cancel"), Go.BACK), Button("way:1", _("Install it"), install, Style.MAIN)
        return Notice(_("Install this version?"), " ".join(sentences), buttons)


class UpgradingPage(Page):
    """It stays until the kiosk is stopped, or the package is refused."""

    idle_s = None

    def applies(self, context: PageContext) -> bool:
        return context.status.machine.upgrade.is_installing

    def view(self, context: PageContext) -> Notice:
        words = _(
            "Leave the stick in too. The screen goes dark for a few minutes, and then the kiosk is back."
        )
        return Notice(_("Leave the power on"), words, ())
