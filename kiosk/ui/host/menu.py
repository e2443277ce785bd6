"""The host's menu."""

from kiosk.admin.commands import HostTap
from kiosk.language.catalogue import _, ngettext
from kiosk.session import commands
from kiosk.ui.common.dialogs import AlertPage, Notice, NoticePage, confirm
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, MenuView, Style
from kiosk.ui.host.baskets import baskets_button
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.events import EventPage
from kiosk.ui.host.lawn_check import LawnCheckPage
from kiosk.ui.host.phone import HostPhonePage
from kiosk.ui.host.settings import SettingsPage
from kiosk.ui.host.touch_test import TouchTestPage
from kiosk.ui.host.upgrade import upgrade_button
from kiosk.ui.host.wifi_and_speaker import WifiAndSpeakerPage
from kiosk.ui.party.guests import GuestListPage
from kiosk.ui.party.planning import plan_or_manage
from kiosk.ui.results.leaderboard import LeaderboardPage


def _health_button(context: PageContext) -> Button:
    warnings = context.status.warnings
    if warnings:
        words = " ".join(warnings)
    elif context.state.camera.exists:
        words = _("Power, heat, disk and camera are all fine.")
    else:
        words = _("Power, heat and disk are fine. There is no camera, so rolls are entered by touch.")
    read = Open(NoticePage(Notice(_("This kiosk"), words)))
    if not warnings:
        return Button("health", words, read, icon="heartbeat")
    several = ngettext(
        "{count} thing needs you. Tap to read it.",
        "{count} things need you. Tap to read them.",
        len(warnings),
    )
    return Button("health", several if warnings[1:] else words, read, Style.DANGER, icon="warning")


def _shut_down_button(context: PageContext) -> Button:
    action: TapAction
    if context.status.can_power_off:
        wait = Notice(_("Shutting down"), _("Wait until the screen goes dark, then unplug."), ())
        label, action = _("Shut down"), (HostTap.SHUT_DOWN, Open(AlertPage(wait)))
    else:
        label, action = _("Quit"), Go.QUIT
    words = _("Any game in play is saved, and carries on at the next start.")
    return Button("shut-down", label, confirm(label, words, action), Style.DANGER, icon="power")


def _end_game_button(context: PageContext) -> Button:
    label, words = _("End the game"), _("It is kept as an unfinished game, and nobody gets a place.")
    end = confirm(label, words, (commands.Abandon(), commands.PutAway(), Go.HOME))
    return Button(
        "end-game", label, end if context.state.is_playing else None, Style.DANGER, icon="stop-circle"
    )


def _for_the_party(context: PageContext) -> tuple[Button, ...]:
    party, status = context.state.party, context.status
    names = ngettext("{count} name", "{count} names", len(party.people))
    tournament = _("under way") if context.state.live_draw else _("heats and a final")
    results = Open(LeaderboardPage(is_hosting=True))
    paired = ngettext("{count} paired", "{count} paired", status.paired_phones)
    return (
        Button("guests", _("Guests"), Open(GuestListPage()), note=names, icon="users-three"),
        Button("tournament", _("Tournament"), plan_or_manage(party), note=tournament, icon="trophy"),
        Button("event", _("Event"), Open(EventPage()), note=_("name, colour, logo"), icon="confetti"),
        Button("results", _("Results"), results, note=_("fix or remove"), icon="ranking"),
        Button("phone", _("Host's phone"), Open(HostPhonePage()), note=paired, icon="device-mobile"),
        Button("settings", _("Settings"), Open(SettingsPage()), icon="gear-six"),
    )


def _for_the_kiosk(context: PageContext) -> tuple[Button, ...]:
    set_up = Open(CameraSetupPage()) if context.state.camera.exists else None
    style = Style.MAIN if context.status.needs_set_up else Style.PLAIN
    return (
        Button("set-up", _("Set the camera up"), set_up, style, icon="camera"),
        Button(
            "lawn-check", _("Lawn check"), Open(LawnCheckPage()), note=_("five minutes"), icon="list-checks"
        ),
        Button("machine", _("Wi-Fi and speaker"), Open(WifiAndSpeakerPage()), icon="wifi-high"),
        baskets_button(context),
        Button("touch-test", _("Touch test"), Open(TouchTestPage()), icon="hand-tap"),
        upgrade_button(context),
        _end_game_button(context),
        _shut_down_button(context),
    )


class HostMenuPage(Page):
    def view(self, context: PageContext) -> MenuView:
        buttons = *_for_the_party(context), *_for_the_kiosk(context)
        return MenuView(_("Host's menu"), buttons, footer=_health_button(context))
