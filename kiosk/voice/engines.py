"""Text to sound: Piper if it is installed and has a voice, else espeak-ng, else nothing."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

Engine = Callable[[str], bytes]  # text to a WAV file, which is empty on failure
_PLAYERS = (("aplay", "-q"), ("paplay",))
_log = logging.getLogger(__name__)


def plain(text: str) -> str:
    """Both engines take [[...]] as phonemes and control characters as commands."""
    return " ".join("".join(c if c.isprintable() and c not in "[]<>" else " " for c in text).split())


def espeak(text: str) -> bytes:
    # The text goes in on standard input, where it can never be an option.
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-s", "165"]
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, input=plain(text).encode(), capture_output=True, timeout=10).stdout
    return b""


class Piper:
    """Keeps the model loaded in a process of its own."""

    def __init__(self, model: Path) -> None:
        self._command = [sys.executable, "-m", "kiosk.voice.piper_process", str(model)]
        self._process: subprocess.Popen[bytes] | None = None

    def __call__(self, text: str) -> bytes:
        with suppress(OSError):
            self._process = self._process or subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
            assert self._process.stdin and self._process.stdout
            self._process.stdin.write(plain(text).encode() + b"\n")
            self._process.stdin.flush()
            if sound := self._process.stdout.read(int.from_bytes(self._process.stdout.read(4), "big")):
                return sound
        _log.warning("Piper has failed, so espeak-ng speaks instead")
        return espeak(text)


def best_engine(voices: Path) -> Engine | None:
    models = sorted(voices.glob("*.onnx"))
    if models and find_spec("piper"):
        return Piper(models[0])
    return espeak if shutil.which("espeak-ng") else None


def player_command() -> tuple[str, ...] | None:
    return next((command for command in _PLAYERS if shutil.which(command[0])), None)
