"""What is the host's takes a long press, and then the PIN if there is one."""

from dataclasses import dataclass, replace

from kiosk.admin.commands import CheckPin
from kiosk.admin.settings import LOST_PIN
from kiosk.admin.status import KioskStatus
from kiosk.language.catalogue import _, later
from kiosk.session.commands import Command
from kiosk.session.permissions import is_the_hosts
from kiosk.ui.common.dialogs import Notice, NoticePage
from kiosk.ui.common.keyboard import PinPadPage
from kiosk.ui.common.page import Go, Open, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, Style


def only_for_the_host() -> Say:
    """The answer to a short tap on what is the host's."""
    return Say(_("Only for the host, who presses and holds it"))


def _pin_is_lost() -> Notice:
    words = _(
        "To clear it, write clear_pin = yes in yardzee.txt on the Pi's card. "
        'On a laptop, write pin = "" in settings.toml. Then start the kiosk again.'
    )
    return Notice(_("The PIN is lost"), words)


@dataclass(frozen=True, kw_only=True)
class UnlockPage(PinPadPage):
    title = later("Host's PIN")

    then: TapAction

    def done(self) -> TapAction:
        return CheckPin(self.pin), Go.BACK, self.then


def behind_the_pin(status: KioskStatus, action: TapAction) -> TapAction:
    if status.settings.pin == LOST_PIN:
        return Open(NoticePage(_pin_is_lost()))
    return Open(UnlockPage(then=action)) if status.settings.pin else action


def for_the_host(status: KioskStatus, button: Button) -> Button:
    if button.action is None:
        return button
    note = button.note if button.style is Style.BAR else _("host only")  # a tool has no room for a note
    return replace(
        button, action=only_for_the_host(), note=note, long_action=behind_the_pin(status, button.action)
    )


def guarded(context: PageContext, button: Button, command: Command) -> Button:
    """A button that leads to this command, which as things stand may be the host's."""
    return for_the_host(context.status, button) if is_the_hosts(context.state, command) else button
