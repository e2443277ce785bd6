"""Pairing the host's phone, and ending that."""

from kiosk.admin.commands import HostTap
from kiosk.language.catalogue import _, ngettext
from kiosk.ui.common.page import IDLE_S, Page, PageContext
from kiosk.ui.common.views import Button, QrCard, Style
from kiosk.ui.help.phones import PhonesView, no_address, wifi_code


class HostPhonePage(Page):
    idle_s = 2 * IDLE_S

    def on_open(self) -> HostTap:
        return HostTap.OFFER_PAIRING

    def on_close(self) -> HostTap:
        return HostTap.WITHDRAW_PAIRING

    def view(self, context: PageContext) -> PhonesView:
        status, title = context.status, _("Host's phone")
        revoke = HostTap.UNPAIR_PHONES if status.paired_phones else None
        label = ngettext("Unpair {count} phone", "Unpair {count} phones", status.paired_phones)
        buttons = (Button("unpair", label, revoke, Style.DANGER, icon="link-break"),) if revoke else ()
        if status.address is None:
            return PhonesView((), no_address(status), title, buttons)
        if not (code := status.pairing_code):
            words = _("That code has been used. To pair another phone, open this page again.")
            return PhonesView((), words, title, buttons)
        pairing = QrCard(
            _("Pair your phone"),
            f"{status.address}host#{code}",
            _("Code {code}", code=f"{code[:4]} {code[4:]}"),
        )
        words = _(
            "Or open {address}, and type the code. Let no guest scan it.", address=f"{status.address}host"
        )
        return PhonesView((*wifi_code(status), pairing), words, title, buttons)
