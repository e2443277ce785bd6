"""Pairing the host's phone, ending that, and leading the phone to the lawn check's rolls."""

from dataclasses import dataclass

from kiosk.admin.commands import HostTap
from kiosk.admin.status import KioskStatus
from kiosk.language.catalogue import _, ngettext
from kiosk.ui.common.page import IDLE_S, Open, Page, PageContext
from kiosk.ui.common.views import Button, QrCard, Style
from kiosk.ui.help.phones import PhonesView, no_address, wifi_code


def _pairing_card(status: KioskStatus) -> QrCard:
    code = status.pairing_code
    return QrCard(
        _("Pair your phone"), f"{status.address}host#{code}", _("Code {code}", code=f"{code[:4]} {code[4:]}")
    )


def _how_to_pair(status: KioskStatus) -> str:
    return _("Or open {address}, and type the code. Let no guest scan it.", address=f"{status.address}host")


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
        if not status.pairing_code:
            words = _("That code has been used. To pair another phone, open this page again.")
            return PhonesView((), words, title, buttons)
        return PhonesView((*wifi_code(status), _pairing_card(status)), _how_to_pair(status), title, buttons)


@dataclass(frozen=True)
class RollsOnPhonePage(Page):
    """Either code opens the host's page on the phone, where the lawn check's file comes first."""

    idle_s = 2 * IDLE_S

    pairs: bool  # there is no paired phone yet

    def on_open(self) -> HostTap | None:
        return HostTap.OFFER_PAIRING if self.pairs else None

    def on_close(self) -> HostTap:
        return HostTap.WITHDRAW_PAIRING

    def view(self, context: PageContext) -> PhonesView:
        status, title = context.status, _("Save to your phone")
        if status.address is None:
            return PhonesView((), no_address(status), title)
        if status.pairing_code:
            return PhonesView((*wifi_code(status), _pairing_card(status)), _how_to_pair(status), title)
        page = QrCard(_("Scan with your paired phone"), f"{status.address}host", f"{status.address}host")
        pair = Button("pair", _("Pair another phone"), Open(HostPhonePage()), icon="device-mobile")
        words = _("On the phone, tap Download the rolls.")
        return PhonesView((*wifi_code(status), page), words, title, (pair,))
