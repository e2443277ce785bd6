"""The way into the host's menu: a long press, and the PIN if there is one."""

from kiosk.admin.commands import CheckPin
from kiosk.admin.settings import LOST_PIN
from kiosk.admin.status import KioskStatus
from kiosk.ui.common.dialogs import Notice, NoticePage
from kiosk.ui.common.keyboard import PinPadPage
from kiosk.ui.common.page import Go, Open, Say, TapAction
from kiosk.ui.common.views import Button
from kiosk.ui.host.menu import HostMenuPage

_LOCKED = Notice(
    "The PIN is lost",
    "To clear it, write clear_pin = yes in yardzee.txt on the Pi's card. "
    'On a laptop, write pin = "" in settings.toml. Then start the kiosk again.',
)


def host_button(status: KioskStatus) -> Button:
    way_in = Open(UnlockPage() if status.settings.pin else HostMenuPage())
    if status.settings.pin == LOST_PIN:
        way_in = Open(NoticePage(_LOCKED))
    hint = Say("Keep your finger on it for two seconds")
    return Button("host", "Host", hint, note="press and hold", long_action=way_in)


class UnlockPage(PinPadPage):
    title = "Host's PIN"

    def done(self) -> TapAction:
        return CheckPin(self.pin), Go.BACK, Open(HostMenuPage())
