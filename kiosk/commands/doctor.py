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
from kiosk.commands import flags
from kiosk.commands.output import tell
from kiosk.storage.faults import DamageError, explained
from kiosk.storage.folder import Folder
from kiosk.storage.recovery import check_scores
from kiosk.storage.settings import load_settings
from kiosk.storage.survey import Survey
from kiosk.system import fonts, health, lettering
from kiosk.system.errors import KioskError
from kiosk.voice.engines import Piper, best_engine, player_command
from vision.errors import InputError

DEV = Path("/dev")
_PATIENCE_S = 30
_LEAST = {"numpy": (1, 24), "opencv-python-headless": (4, 11), "kivy": (2, 3)}
_GROUPS = {"video": "the camera", "render": "fast drawing", "input": "touch"}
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
from kiosk.screens.window import open_window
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
class Finding:
    check: str
    level: Level
    detail: str


def attempt(code: str) -> tuple[bool, str]:
    """Drivers can hang or crash, so they are tried in a process that can be killed."""
    try:
        done = subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, timeout=_PATIENCE_S
        )
    except subprocess.TimeoutExpired:
        return False, f"It did not answer in {_PATIENCE_S} s. Switch off and check its cable."
    lines = (done.stderr if done.returncode else done.stdout).strip().splitlines()
    return done.returncode == 0, lines[-1] if lines else ""


def _worst(faults: list[str], fine: str) -> Diagnosis:
    return ("fault", " ".join(faults)) if faults else ("ok", fine)


def _libraries() -> Diagnosis:
    found, faults = [], []
    for name, least in _LEAST.items():
        try:
            found.append(f"{name} {version(name)}")
            if tuple(int(part) for part in version(name).split(".")[:2]) < least:
                faults.append(f"{found[-1]} is too old: install Yardzee again.")
        except PackageNotFoundError:
            faults.append(f"{name} is missing: install Yardzee again.")
    loads, error = attempt("import picamera2")
    if not loads and "dtype size changed" in error:
        faults.append(
            "picamera2 cannot load, as numpy is not the system's version. Run systemd/install.sh again, "
            "which pins it."
        )
    return _worst(faults, ", ".join(found))


def _camera() -> Diagnosis:
    works, words = attempt(_TRY_CAMERA)
    busy = " Stop the kiosk first: sudo systemctl stop yardzee" if "busy" in words else ""
    return ("ok", words) if works else ("fault", f"{words}{busy} Until then, rolls can be entered by touch.")


def _display() -> Diagnosis:
    if missing := [name for name in ("GL", "EGL") if not ctypes.util.find_library(name)]:
        return (
            "fault",
            f"lib{missing[0]} is missing: sudo apt install libgl1 libegl1 libgles2 libgbm1 libgl1-mesa-dri",
        )
    if not os.environ.get("DISPLAY") and not list(DEV.glob("dri/card*")):
        return "fault", "There is no screen. Check the display's cable, or set DISPLAY to use a desktop."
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
    panels = health.touch_panels()
    return (
        ("ok", ", ".join(panels))
        if panels
        else ("fault", "No touch panel was found. Switch off and check the display's cables.")
    )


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
    with explained(), Survey(folder.games) as survey:
        survey.check_all()
        unplayable = check_scores(survey)
        faults = survey.complaints()
        if any(isinstance(fault, DamageError) for fault in (survey.fault, survey.copy.fault)) and faults:
            faults.append("Start the kiosk, which keeps the damaged file and makes a sound one.")
    return faults + unplayable


def _files(folder: Folder) -> Diagnosis:
    faults = load_settings(folder.settings)[1]
    try:
        if os.path.exists(folder.calibration):
            load_calibration(folder.calibration)
    except InputError as error:
        faults.append(str(error))
    try:
        faults += _games(folder)
    except KioskError as error:
        faults.append(str(error))
    return _worst(faults, f"settings, calibration and games in {folder.path} can be read")


def _voice(folder: Folder) -> Diagnosis:
    engine = best_engine(folder.voices)
    if engine is None or player_command() is None:
        return "note", "The caller is silent: sudo apt install espeak-ng alsa-utils"
    return "ok", "Piper" if isinstance(engine, Piper) else "espeak-ng"


def _fonts() -> Diagnosis:
    if unshown := lettering.unshown_scripts():
        return "note", f"Names in {', '.join(unshown)} will not show: sudo apt install {fonts.PACKAGES}"
    return "ok", "names in other scripts can be shown"


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_json(parser)


def run(arguments: Namespace) -> int:
    folder = Folder.chosen(arguments.data)
    checks: dict[str, Callable[[], Diagnosis]] = {
        "libraries": _libraries,
        "camera": _camera,
        "display": _display,
        "touch": _touch,
        "groups": _groups,
        "disk": lambda: _worst(health.disk_faults(folder.path), "writable, with room"),
        "power": _power,
        "clock": lambda: (
            ("note", faults[0])
            if (faults := health.clock_faults(date.today()))
            else ("ok", str(date.today()))
        ),
        "files": lambda: _files(folder),
        "voice": lambda: _voice(folder),
        "fonts": _fonts,
    }
    status = 0
    for name, check in checks.items():
        finding = Finding(name, *check())
        tell(arguments.json, asdict(finding), f"{finding.level.upper():6}{name:10}{finding.detail}")
        status |= finding.level == "fault"
    return status
