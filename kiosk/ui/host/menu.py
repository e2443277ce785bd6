"""The host's menu."""

from kiosk.admin.commands import HostTap
from kiosk.presentation.phrases import counted
from kiosk.session import commands
from kiosk.ui.common.dialogs import AlertPage, Notice, NoticePage, confirm
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, MenuView, Style
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.events import EventPage
from kiosk.ui.host.lawn_check import LawnCheckPage
from kiosk.ui.host.phone import HostPhonePage
from kiosk.ui.host.settings import SettingsPage
from kiosk.ui.host.touch_test import TouchTestPage
from kiosk.ui.host.wifi_and_speaker import WifiAndSpeakerPage
from kiosk.ui.party.guests import GuestListPage
from kiosk.ui.party.planning import plan_or_manage
from kiosk.ui.results.leaderboard import LeaderboardPage

_SHUTTING_DOWN = Notice("Shutting down", "Wait until the screen goes dark, then unplug.", ())


def _health_button(context: PageContext) -> Button:
    warnings = context.status.warnings
    if warnings:
        words = " ".join(warnings)
    elif context.state.camera.exists:
        words = "Power, heat, disk and camera are all fine."
    else:
        words = "Power, heat and disk are fine. There is no camera, so rolls are entered by touch."
    label = words if len(warnings) < 2 else f"{len(warnings)} things need you. Tap to read them."
    read = Open(NoticePage(Notice("This kiosk", words)))
    return Button("health", label, read, Style.TIP if warnings else Style.PLAIN)


def _shut_down_button(context: PageContext) -> Button:
    action: TapAction
    if context.status.can_power_off:
        label, action = "Shut down", (HostTap.SHUT_DOWN, Open(AlertPage(_SHUTTING_DOWN)))
    else:
        label, action = "Quit", Go.QUIT
    words = "Any game in play is saved, and goes on at the next start."
    return Button("shut-down", label, confirm(label, words, action), Style.DANGER)


class HostMenuPage(Page):
    def view(self, context: PageContext) -> MenuView:
        state, party = context.state, context.state.party
        words = "It is kept as an unfinished game, and is not ranked."
        end = confirm("End the game", words, (commands.Abandon(), commands.PutAway(), Go.HOME))
        set_up = Open(CameraSetupPage()) if state.camera.exists else None
        tournament = "is on" if state.live_draw else "heats and a final"
        buttons = (
            Button("set-up", "Set the camera up", set_up, Style.MAIN),
            Button("guests", "Guests", Open(GuestListPage()), note=counted(len(party.people), "name")),
            Button("tournament", "Tournament", plan_or_manage(party), note=tournament),
            Button("event", "Event", Open(EventPage()), note=context.status.settings.event),
            Button("results", "Results", Open(LeaderboardPage(is_hosting=True)), note="amend or remove"),
            Button(
                "phone", "Host's phone", Open(HostPhonePage()), note=f"{context.status.paired_phones} paired"
            ),
            Button("settings", "Settings", Open(SettingsPage())),
            Button("machine", "Wi-Fi and speaker", Open(WifiAndSpeakerPage())),
            Button("lawn-check", "Lawn check", Open(LawnCheckPage()), note="five minutes"),
            Button("touch-test", "Touch test", Open(TouchTestPage())),
            Button("end-game", "End the game", end if state.is_playing else None, Style.DANGER),
            _shut_down_button(context),
        )
        return MenuView("Host's menu", buttons, footer=_health_button(context))
