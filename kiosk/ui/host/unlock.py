"""The way into the host's menu."""

from kiosk.admin.status import KioskStatus
from kiosk.language.catalogue import _
from kiosk.ui.common.host_gate import behind_the_pin
from kiosk.ui.common.page import Open, Say
from kiosk.ui.common.views import Button
from kiosk.ui.host.menu import HostMenuPage


def host_button(status: KioskStatus) -> Button:
    hint, way_in = (
        Say(_("Keep your finger on it for two seconds")),
        behind_the_pin(status, Open(HostMenuPage())),
    )
    return Button("host", _("Host"), hint, note=_("press and hold"), long_action=way_in)
