"""`doctor`: checks this machine, and says how to mend each fault."""

import ctypes.util
import grp
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Literal

from calibration.file import load_calibration
from kiosk.admin.settings import load_settings
from kiosk.cli import arguments as flags
from kiosk.cli.output import tell
from kiosk.storage.archive import read_archive
from kiosk.storage.folder import Folder
from kiosk.system import displays, fonts, health, sound_cards, text_shaping, touch_panels
from kiosk.system.errors import KioskError
from kiosk.system.installed_service import Service, running_kiosk
from kiosk.system.privileged import hotspot
from kiosk.voice.speech_engines import Piper, best_engine, player_command
from vision.errors import InputError

DEV = Path("/dev")
_TIMEOUT_S = 30
_MIN_VERSIONS = {"numpy": (1, 24), "opencv-python-headless": (4, 11), "kivy": (2, 3)}
_GROUPS = {"video": "the camera", "render": "fast drawing", "input": "touch"}
_SILENCE = ("--format", "S16_LE", "--rate", "22050", "--samples", "2000", "/dev/zero")
_TRY_PICAMERA2 = """
from vision.sources.pi import library_fault
raise SystemExit(library_fault())
"""
_TRY_CAMERA = """
from vision.errors import InputError
from vision.sources import open_source
try:
    with open_source("auto") as camera:
        height, width, _ = next(camera.frames()).picture.shape
    print(f"gives {width}x{height} pictures")
except InputError as error:
    raise SystemExit(str(error))
"""
_TRY_WINDOW = """
from kiosk.system.errors import KioskError
from kiosk.ui.window import open_window
try:
    open_window(0, (320, 320))
except KioskError:
    raise SystemExit(1)
from kivy.graphics.opengl import GL_RENDERER, glGetString
print(glGetString(GL_RENDERER).decode())
"""

Level = Literal["ok", "note", "fault"]
Diagnosis = tuple[Level, str]


@dataclass(frozen=True)
class CheckResult:
    check: str
    level: Level
    detail: str


def attempt(code: str) -> tuple[bool, str]:
    """Drivers can hang or crash, so they are tried in a process that can be killed."""
    try:
        done = subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, timeout=_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        return False, f"It did not answer in {_TIMEOUT_S} s. Switch off and check its cable."
    lines = (done.stderr if done.returncode else done.stdout).strip().splitlines()
    return done.returncode == 0, lines[-1] if lines else ""


def _worst(faults: list[str], fine: str) -> Diagnosis:
    return ("fault", " ".join(faults)) if faults else ("ok", fine)


def _libraries() -> Diagnosis:
    found, faults = [], []
    for name, least in _MIN_VERSIONS.items():
        try:
            found.append(f"{name} {version(name)}")
            if tuple(int(part) for part in version(name).split(".")[:2]) < least:
                faults.append(f"{found[-1]} is too old: install Yardzee again.")
        except PackageNotFoundError:
            faults.append(f"{name} is missing: install Yardzee again.")
    is_sound, error = attempt(_TRY_PICAMERA2)
    if not is_sound:
        faults.append(error or "picamera2 crashes as it loads. Run sudo apt full-upgrade.")
    return _worst(faults, ", ".join(found))


def _camera() -> Diagnosis:
    works, words = attempt(_TRY_CAMERA)
    busy = " Stop the kiosk first: sudo systemctl stop yardzee" if "busy" in words else ""
    return ("ok", words) if works else ("fault", f"{words}{busy} Until then, rolls can be entered by touch.")


def _screens() -> Diagnosis:
    screens = displays.connected()
    if not screens:
        return "fault", "No screen is connected. Switch off, and check both ends of the display's cable."
    own = displays.panel() or screens[0]
    others = "".join(f", and not {screen.name}" for screen in screens if screen != own)
    return "ok", f"the kiosk is on {own.name}{others}"


def _display(kiosk: Service | None) -> Diagnosis:
    if missing := [name for name in ("GL", "EGL") if not ctypes.util.find_library(name)]:
        return (
            "fault",
            f"lib{missing[0]} is missing: sudo apt install libgl1 libegl1 libgles2 libgbm1 libgl1-mesa-dri",
        )
    if not os.environ.get("DISPLAY") and not list(DEV.glob("dri/card*")):
        return "fault", "There is no screen. Check the display's cable, or set DISPLAY to use a desktop."
    if kiosk:  # a second window could take the screen from it
        return _screens()
    works, renderer = attempt(_TRY_WINDOW)
    if not works:
        return (
            "fault",
            "No window can be opened. Stop whatever has the screen (a desktop, or the kiosk itself), or "
            "use its DISPLAY.",
        )
    if "llvmpipe" in renderer:
        return "note", "Drawing has no GPU. On a Pi, add this user to group render."
    return "ok", renderer


def _touch() -> Diagnosis:
    if os.environ.get("DISPLAY"):
        return "ok", "taps and clicks come through the desktop"
    if not ctypes.util.find_library("mtdev"):
        return (
            "fault",
            "libmtdev is missing, so touch is dead: sudo apt install libmtdev1 (libmtdev1t64 on Trixie)",
        )
    fault = touch_panels.fault()
    return ("fault", fault) if fault else ("ok", ", ".join(touch_panels.usable()))


def _groups() -> Diagnosis:
    own = {group.gr_name for group in grp.getgrall() if group.gr_gid in (os.getegid(), *os.getgroups())}
    missing = [name for name in _GROUPS if name not in own and os.geteuid() != 0]
    if not missing:
        return "ok", "this user may use the camera, screen and touch"
    needs = ", ".join(f"{name} for {_GROUPS[name]}" for name in missing)
    return "note" if os.environ.get(
        "DISPLAY"
    ) else "fault", f"This user needs group {needs}: sudo usermod -aG {','.join(missing)} $USER"


def _power() -> Diagnosis:
    flags = health.throttled()
    return _worst(
        health.power_faults(flags),
        "not a Pi, so only heat was checked" if flags is None else "steady and cool",
    )


def _games(folder: Folder) -> list[str]:
    archive, notices = read_archive(folder.games)
    for _ in archive.entries(None, notices):
        pass
    return [f"{folder.path}: {notice}" for notice in notices]


def _files(folder: Folder, *, is_in_use: bool = False) -> Diagnosis:
    faults = load_settings(folder.settings, is_in_use=os.path.exists(folder.games))[1]
    try:
        if os.path.exists(folder.calibration):
            load_calibration(folder.calibration)
    except InputError as error:
        faults.append(str(error))
    try:
        faults += [] if is_in_use else _games(folder)  # a running kiosk checks its games itself
    except KioskError as error:
        faults.append(str(error))
    checked = "settings and calibration" if is_in_use else "settings, calibration and games"
    return _worst(faults, f"{checked} in {folder.path} can be read")


def _voice(folder: Folder) -> Diagnosis:
    engine = best_engine(folder.voices)
    if engine is None or player_command() is None:
        return "note", "The caller is silent: sudo apt install espeak-ng alsa-utils"
    if not isinstance(engine, Piper):
        return "ok", "espeak-ng"
    language = load_settings(folder.settings)[0].language
    if language not in engine.models:
        return (
            "note",
            f"espeak-ng speaks, as no Piper voice in {folder.voices} is for the language {language}",
        )
    return "ok", "Piper"


def _speaker(folder: Folder, kiosk: Service | None) -> Diagnosis:
    settings, player = load_settings(folder.settings)[0], player_command()
    if player is None:
        return "note", "Nothing can be played: sudo apt install alsa-utils"
    if not sound_cards.is_routed(player):
        return "ok", "sound goes through the desktop"
    card = sound_cards.chosen(settings.speaker)
    if card is None:
        return "fault" if settings.sound else "note", sound_cards.NO_SPEAKER
    if not kiosk:
        try:
            command = [*player, "--device", card.device, *_SILENCE]
            tried = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            return "fault", sound_cards.complaint(card, b"it does not answer")
        if tried.returncode:
            return "fault", sound_cards.complaint(card, tried.stderr)
    if card.socket is sound_cards.Socket.JACK:
        return (
            "note",
            "Sound goes to the headphone socket. A USB speaker is used as soon as it is plugged in.",
        )
    return "ok", card.name


def _hotspot() -> Diagnosis:
    path = hotspot.state_path()
    state = hotspot.read_state(path) if path else hotspot.HotspotState()
    if state.complaints:
        return "fault", " ".join(state.complaints)
    if not state.hotspot:
        return "ok", "off"
    when = "is on" if state.is_up else "starts at the next boot"
    return "ok", f"{state.hotspot_name} {when}, for {hotspot.PHONES}"


def _kiosk(kiosk: Service) -> Diagnosis:
    if kiosk.is_up:
        return ("fault", f"It runs, and says: {kiosk.warnings}") if kiosk.warnings else ("ok", "it runs")
    if kiosk.has_failed:
        return "fault", "It keeps failing to start. For its reason: journalctl -u yardzee"
    return "note", "It is starting."


def _fonts() -> Diagnosis:
    if unshown := text_shaping.unshown_scripts():
        return "note", f"Names in {', '.join(unshown)} will not show: sudo apt install {fonts.PACKAGES}"
    return "ok", "names in other scripts can be shown"


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_json(parser)


def run(arguments: Namespace) -> int:
    folder = Folder.chosen(arguments.data)
    kiosk = running_kiosk()
    is_installed = hotspot.state_path() is not None and arguments.data is None
    checks: dict[str, Callable[[], Diagnosis]] = {
        "libraries": _libraries,
        "camera": (lambda: ("note", "The kiosk has it, and names any fault.")) if kiosk else _camera,
        "display": lambda: _display(kiosk),
        "touch": _touch,
        "groups": _groups,
        "disk": lambda: _worst(health.disk_faults(folder.path), "writable, with room"),
        "power": _power,
        "clock": lambda: (
            ("note", faults[0])
            if (faults := health.clock_faults(date.today()))
            else ("ok", str(date.today()))
        ),
        "files": lambda: _files(folder, is_in_use=is_installed and bool(kiosk and kiosk.is_up)),
        "voice": lambda: _voice(folder),
        "speaker": lambda: _speaker(folder, kiosk),
        "fonts": _fonts,
        "hotspot": _hotspot,
    }
    if kiosk:
        checks["kiosk"] = lambda: _kiosk(kiosk)
    status = 0
    for name, check in checks.items():
        finding = CheckResult(name, *check())
        tell(arguments.json, asdict(finding), f"{finding.level.upper():6}{name:10}{finding.detail}")
        status |= finding.level == "fault"
    return status
