"""The codes that bring a phone to the scoreboard."""

from dataclasses import dataclass, field

from segno.helpers import make_wifi_data

from kiosk.admin.access_codes import short_code
from kiosk.admin.status import KioskStatus
from kiosk.language.catalogue import _
from kiosk.ui.common.page import Page, PageContext
from kiosk.ui.common.views import Button, QrCard


@dataclass(frozen=True)
class PhonesView:
    layout = "PhonesScreen"

    codes: tuple[QrCard, ...]
    words: str
    title: str = field(default_factory=lambda: _("Phones and TV"))
    buttons: tuple[Button, ...] = ()


def wifi_code(status: KioskStatus) -> tuple[QrCard, ...]:
    if status.wifi is None:
        return ()
    name, password = status.wifi
    return (QrCard(_("1. Join the Wi-Fi"), make_wifi_data(name, password, "WPA"), f"{name} / {password}"),)


def codes(status: KioskStatus) -> tuple[QrCard, ...]:
    if status.address is None:
        return ()
    if status.wifi:
        heading = _("2. Sign up") if status.settings.sign_up else _("2. Follow the game")
    else:
        heading = _("Sign up on a phone") if status.settings.sign_up else _("Follow on a phone")
    words = (
        status.address if status.settings.open_board else _("Code {code}", code=short_code(status.event_key))
    )
    return *wifi_code(status), QrCard(heading, status.link_to(), words)


def no_address(status: KioskStatus) -> str:
    return status.address_fault or _("The scoreboard for phones is switched off in the host's menu.")


class PhonesPage(Page):
    closes_on_a_throw = True

    def view(self, context: PageContext) -> PhonesView:
        status = context.status
        if status.address is None:
            return PhonesView((), no_address(status))
        # On Wi-Fi with no internet, Android goes on using mobile data, and so never reaches the page.
        stay = _('If a phone finds no internet, choose "Stay connected".')
        first = stay if status.wifi else _("Use the same Wi-Fi as the kiosk.")
        return PhonesView(
            codes(status), first + " " + _("On a TV, open {address}", address=f"{status.address}tv")
        )
