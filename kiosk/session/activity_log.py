"""A log of rests, taps and decisions, from which a bad afternoon can be diagnosed."""

import json
import time
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any

from kiosk.camera.messages import CameraFault
from kiosk.language.sentence import in_english
from kiosk.session import commands, events
from kiosk.session.state import SessionState
from vision.events import Rest
from vision.reading import Die

MAX_BYTES = 2_000_000  # in each of two files; a game of four fills about a tenth of one


class ActivityLog:
    """Subscribe it to the controller. A disk that refuses a line never stops the game."""

    def __init__(self, path: Path) -> None:
        self._path, self._started_s = path, time.monotonic()
        self._shown: dict[str, Any] | None = None
        self._write("start", {})

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.Heard(Rest() as rest):
                self._write("rest", _about_rest(rest))
            case events.Heard(CameraFault(message)):
                self._write("camera", {"fault": in_english(message)})
            case events.Commanded(command):
                self.note_tap(command)
            case events.Refused(command, reason):
                is_nameless = isinstance(command, commands.GameCommand) and not isinstance(
                    command, commands.Join | commands.Sign
                )
                self._write("refused", {"reason": in_english(reason)} if is_nameless else {})
            case events.Committed(_, actions):
                for action in actions:
                    self._write("action", _about(action))
            case events.Changed(state) if (shown := _about_turn(state)) != self._shown:
                self._shown = shown
                self._write("turn", shown)

    def note_tap(self, command: object) -> None:
        """Commands that are not the controller's are logged through this."""
        self._write("tap", {"is": str(command)} if isinstance(command, Enum) else _about(command))

    def note_bad_message(self, basket: str, reason: str) -> None:
        self._write("bad_message", {"from": basket or "the lead", "reason": reason})

    def _write(self, kind: str, about: dict[str, Any]) -> None:
        when = {
            "time": datetime.now().isoformat(timespec="seconds"),
            "up_s": round(time.monotonic() - self._started_s, 2),
        }
        line = json.dumps(when | {"log": kind} | about, separators=(",", ":"), default=sorted) + "\n"
        with suppress(OSError):
            with self._path.open("a") as file:
                file.write(line)
                is_full = file.tell() >= MAX_BYTES
            if is_full:
                self._path.replace(f"{self._path}.1")


def _about(value: Any) -> dict[str, Any]:
    """Any text may be a name, so only numbers and codes are logged, and the log can be passed on."""
    said = {field.name: _without_text(getattr(value, field.name)) for field in fields(value)}
    return {"is": type(value).__name__} | {name: each for name, each in said.items() if each is not None}


def _without_text(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list | frozenset):
        return [_without_text(each) for each in value]
    if is_dataclass(value):
        return _about(value)
    return value if isinstance(value, int | float) else None


def _about_die(die: Die) -> dict[str, Any]:
    about = {"value": die.value, "x": round(die.x), "y": round(die.y), "size": round(die.size)}
    return about | {"confidence": round(die.confidence, 3)} | ({"doubt": die.doubt} if die.doubt else {})


def _about_rest(rest: Rest) -> dict[str, Any]:
    """Only the fields that say something."""
    about: dict[str, Any] = {}
    for field in fields(rest):
        value = getattr(rest, field.name)
        if field.name in ("basket", "beside"):
            about[field.name] = {key: _about_die(die) for key, die in value.items()}
        elif value and field.name not in ("vacated", "next_id"):
            about[field.name] = value
    return about


def _about_turn(state: SessionState) -> dict[str, Any]:
    following = state.following
    about: dict[str, Any] = {
        "game": state.game_id,
        "phase": following.phase.name,
        "question": following.question,
        "waiting_rests": len(following.backlog),
        "paused": following.is_paused,
    }
    if state.is_playing:
        turn = state.game.turn
        about |= {"player": state.game.current, "roll": len(turn.rolls), "asking": state.is_asking}
        about |= {"hand": turn.roll.dice if turn.roll else (), "held": turn.held}
    return about
