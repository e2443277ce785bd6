"""What a guest may want in the middle of a game, and the host's menu."""

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.storage.settings import Settings, choices
from kiosk.views.guests import waiting_tile
from kiosk.views.house import House
from kiosk.views.machine import OWN_SETTINGS, machine_tile
from kiosk.views.players import HINTS
from kiosk.views.tiles import (
    Change,
    Deed,
    Go,
    MenuView,
    Notice,
    Open,
    Say,
    Style,
    Tile,
    To,
    confirm,
    counted,
)


def host_tile(house: House, style: Style = Style.PLAIN) -> Tile:
    door = Open(To.PIN if house.settings.pin else To.HOST)
    return Tile(
        "host", "Host", Say("Keep your finger on it for two seconds"), style, "press and hold", long_deed=door
    )


def menu_view(situation: Situation, house: House) -> MenuView:
    game = situation.game
    assert game.current is not None
    name, is_paused = game.names[game.current], situation.is_paused
    pause: Deed | None = (commands.Pause(not is_paused), Go.HOME) if situation.camera.exists else None
    words = "This round is played out, and the totals as they stand give the places. It sets no best score."
    last_round = (
        confirm("Call the last round", words, (commands.LastRound(), Go.HOME), Style.MAIN)
        if game.round < game.rounds
        else None
    )
    tiles = (
        Tile("players", "Players", Open(To.PLAYERS), note="join, leave, order, hints"),
        Tile("skip", "Skip this turn", (commands.Skip(), Go.HOME), note=f"{name} makes it up later"),
        Tile(
            "hints",
            HINTS[situation.hints_for(game.current)],
            commands.NextHints(game.current),
            note=f"for {name}: tap to change",
        ),
        Tile(
            "pause",
            "Resume camera" if is_paused else "Pause camera",
            pause,
            note="while dice are played with",
        ),
        Tile("rules", "Rules", Open(To.RULES), note="with pictures"),
        Tile("phones", "Follow on a phone", Open(To.PHONES), note="scan a code"),
        Tile("leaderboard", "Leaderboard", Open(To.LEADERBOARD), note=house.settings.event),
        Tile("last-round", "Last round", last_round, note="when time is short"),
        *[Tile("tournament", "Tournament", Open(To.TOURNAMENT), note="who plays when")]
        * bool(situation.live_draw),
        *waiting_tile(situation.party),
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


def _setting(settings: Settings, name: str) -> Tile:
    value, options = getattr(settings, name), choices(name)
    deed: Deed = Open(To.NEW_PIN)
    if options:
        deed = Change(name, options[(options.index(value) + 1) % len(options)])
    return Tile(
        f"setting:{name}", Settings.model_fields[name].title or name, deed, note=_in_words(name, value)
    )


def settings_view(settings: Settings) -> MenuView:
    return MenuView(
        "Settings",
        tuple(
            _setting(settings, name) for name in Settings.model_fields if name not in ("event", *OWN_SETTINGS)
        ),
    )


def _health(situation: Situation, house: House) -> Tile:
    fine = "Power, heat, disk and camera are all fine."
    if not situation.camera.exists:
        fine = "Power, heat and disk are fine. There is no camera, so rolls are entered by touch."
    words = " ".join(house.warnings) or fine
    shown = words if len(house.warnings) < 2 else f"{len(house.warnings)} things need you. Tap to read them."
    return Tile(
        "health",
        shown,
        Open(To.NOTICE, (Notice("This kiosk", words),)),
        Style.TIP if house.warnings else Style.PLAIN,
    )


def host_view(situation: Situation, house: House) -> MenuView:
    party = situation.party
    off = "Shut down" if house.can_power_off else "Quit"
    end = confirm(
        "End the game",
        "It is kept as an unfinished game, and is not ranked.",
        (commands.Abandon(), commands.PutAway(), Go.HOME),
    )
    tiles = (
        Tile("set-up", "Set the camera up", Open(To.SETUP) if situation.camera.exists else None, Style.MAIN),
        Tile("guests", "Guests", Open(To.GUESTS), note=counted(len(party.people), "name")),
        Tile(
            "tournament",
            "Tournament",
            Open(To.TOURNAMENT, (True,)) if situation.live_draw else Open(To.MINUTES),
            note="is on" if situation.live_draw else "heats and a final",
        ),
        Tile("event", "Event", Open(To.EVENT), note=house.settings.event),
        Tile("results", "Results", Open(To.LEADERBOARD, (True,)), note="amend or remove"),
        Tile("settings", "Settings", Open(To.SETTINGS)),
        machine_tile(),
        Tile("lawn-check", "Lawn check", Open(To.PROVING), note="five minutes"),
        Tile("touch-test", "Touch test", Open(To.TOUCH_TEST)),
        Tile("end-game", "End the game", end if situation.is_playing else None, Style.DANGER),
        Tile(
            "shut-down",
            off,
            confirm(off, "Any game in play is saved, and goes on at the next start.", Go.SHUT_DOWN),
            Style.DANGER,
        ),
    )
    return MenuView("Host's menu", tiles, footer=_health(situation, house))
