"""Pairing the host's phone, and ending that."""

from kiosk.admin.commands import HostTap
from kiosk.presentation.phrases import counted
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
        status, title = context.status, "The host's phone"
        revoke = HostTap.UNPAIR_PHONES if status.paired_phones else None
        buttons = (
            Button("unpair", f"Unpair {counted(status.paired_phones, 'phone')}", revoke, Style.DANGER),
        )
        if status.address is None:
            return PhonesView((), no_address(status), title, buttons)
        if not (code := status.pairing_code):
            words = "That code has been used. To pair another phone, open this page again."
            return PhonesView((), words, title, buttons)
        pairing = QrCard("Pair your phone", f"{status.address}host#{code}", f"Code {code[:4]} {code[4:]}")
        words = f"Or open {status.address}host, and type the code. Let no guest scan it."
        return PhonesView((*wifi_code(status), pairing), words, title, buttons)
