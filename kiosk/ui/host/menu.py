"""What a guest may want in the middle of a game, and the host's menu."""

from kiosk.admin.settings import Settings, choices
from kiosk.admin.status import KioskStatus
from kiosk.presentation.phrases import counted
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.views import (
    Button,
    Change,
    Go,
    MenuView,
    Notice,
    Open,
    Say,
    Style,
    TapAction,
    To,
    confirm,
)
from kiosk.ui.host.wifi_and_speaker import OWN_SETTINGS, machine_tile
from kiosk.ui.party.guests import waiting_tile
from kiosk.ui.turn.players import HINTS


def host_tile(house: KioskStatus, style: Style = Style.PLAIN) -> Button:
    door = Open(To.PIN if house.settings.pin else To.HOST)
    return Button(
        "host",
        "Host",
        Say("Keep your finger on it for two seconds"),
        style,
        "press and hold",
        long_action=door,
    )


def menu_view(state: SessionState, house: KioskStatus) -> MenuView:
    game = state.game
    assert game.current is not None
    name, is_paused = game.names[game.current], state.is_paused
    pause: TapAction | None = (commands.Pause(not is_paused), Go.HOME) if state.camera.exists else None
    words = "This round is played out, and the totals as they stand give the places. It sets no best score."
    last_round = (
        confirm("Call the last round", words, (commands.LastRound(), Go.HOME), Style.MAIN)
        if game.round < game.rounds
        else None
    )
    tiles = (
        Button("players", "Players", Open(To.PLAYERS), note="join, leave, order, hints"),
        Button("skip", "Skip this turn", (commands.Skip(), Go.HOME), note=f"{name} makes it up later"),
        Button(
            "hints",
            HINTS[state.hints_for(game.current)],
            commands.NextHints(game.current),
            note=f"for {name}: tap to change",
        ),
        Button(
            "pause",
            "Resume camera" if is_paused else "Pause camera",
            pause,
            note="while dice are played with",
        ),
        Button("rules", "Rules", Open(To.RULES), note="with pictures"),
        Button("phones", "Follow on a phone", Open(To.PHONES), note="scan a code"),
        Button("leaderboard", "Leaderboard", Open(To.LEADERBOARD), note=house.settings.event),
        Button("last-round", "Last round", last_round, note="when time is short"),
        *[Button("tournament", "Tournament", Open(To.TOURNAMENT), note="who plays when")]
        * bool(state.live_draw),
        *waiting_tile(state.party),
        host_tile(house),
    )
    return MenuView("Menu", tiles, f"Tell the host: {house.warnings[0]}" if house.needs_the_host else "")


def _in_words(name: str, value: object) -> str:
    match name:
        case "rotation":
            return f"{value}\u00b0"
        case "mains_hz" if value:
            return f"{value} Hz"
        case "rules" | "theme":
            return str(value).capitalize()
    return "On" if value else "Off"


def _setting(settings: Settings, name: str) -> Button:
    value, options = getattr(settings, name), choices(name)
    action: TapAction = Open(To.NEW_PIN)
    if options:
        action = Change(name, options[(options.index(value) + 1) % len(options)])
    return Button(
        f"setting:{name}", Settings.model_fields[name].title or name, action, note=_in_words(name, value)
    )


def settings_view(settings: Settings) -> MenuView:
    return MenuView(
        "Settings",
        tuple(
            _setting(settings, name) for name in Settings.model_fields if name not in ("event", *OWN_SETTINGS)
        ),
    )


def _health(state: SessionState, house: KioskStatus) -> Button:
    fine = "Power, heat, disk and camera are all fine."
    if not state.camera.exists:
        fine = "Power, heat and disk are fine. There is no camera, so rolls are entered by touch."
    words = " ".join(house.warnings) or fine
    shown = words if len(house.warnings) < 2 else f"{len(house.warnings)} things need you. Tap to read them."
    return Button(
        "health",
        shown,
        Open(To.NOTICE, (Notice("This kiosk", words),)),
        Style.TIP if house.warnings else Style.PLAIN,
    )


def host_view(state: SessionState, house: KioskStatus) -> MenuView:
    party = state.party
    off = "Shut down" if house.can_power_off else "Quit"
    end = confirm(
        "End the game",
        "It is kept as an unfinished game, and is not ranked.",
        (commands.Abandon(), commands.PutAway(), Go.HOME),
    )
    tiles = (
        Button("set-up", "Set the camera up", Open(To.SETUP) if state.camera.exists else None, Style.MAIN),
        Button("guests", "Guests", Open(To.GUESTS), note=counted(len(party.people), "name")),
        Button(
            "tournament",
            "Tournament",
            Open(To.TOURNAMENT, (True,)) if state.live_draw else Open(To.MINUTES),
            note="is on" if state.live_draw else "heats and a final",
        ),
        Button("event", "Event", Open(To.EVENT), note=house.settings.event),
        Button("results", "Results", Open(To.LEADERBOARD, (True,)), note="amend or remove"),
        Button("settings", "Settings", Open(To.SETTINGS)),
        machine_tile(),
        Button("lawn-check", "Lawn check", Open(To.PROVING), note="five minutes"),
        Button("touch-test", "Touch test", Open(To.TOUCH_TEST)),
        Button("end-game", "End the game", end if state.is_playing else None, Style.DANGER),
        Button(
            "shut-down",
            off,
            confirm(off, "Any game in play is saved, and goes on at the next start.", Go.SHUT_DOWN),
            Style.DANGER,
        ),
    )
    return MenuView("Host's menu", tiles, footer=_health(state, house))
