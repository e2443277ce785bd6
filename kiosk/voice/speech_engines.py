"""Text to sound: Piper if it is installed and has a voice, else espeak-ng, else nothing."""

import json
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue

from kiosk.language.catalogue import current_language, later
from kiosk.system.supervisor import Lost, Supervisor, Timeouts
from kiosk.voice.piper_process import FromPiper, SpeechRequest, Spoken, ToPiper, speak

Engine = Callable[[str], bytes]  # text to a WAV file, which is empty on failure
_PLAYERS = (("aplay", "-q"), ("paplay",))
TIMEOUTS = Timeouts(
    starting_s=30,  # a Pi 4 loads a voice in several seconds
    silence_s=10,  # and makes a line in a few
    retry_s=(1, 5, 15, 60),
)


def plain(text: str) -> str:
    """Both engines take [[...]] as phonemes and control characters as commands."""
    return " ".join("".join(c if c.isprintable() and c not in "[]<>" else " " for c in text).split())


def espeak(text: str) -> bytes:
    """The plain voice, which needs no model, in the language that is being spoken."""
    # The text goes in on standard input, where it can never be an option.
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-s", "165", "-v", current_language()]
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, input=plain(text).encode(), capture_output=True, timeout=10).stdout
    return b""


def language_of(model: Path) -> str:
    """As the file beside it says, or else its name, such as de_DE-thorsten-medium. Any other is English."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(json.loads(Path(f"{model}.json").read_bytes())["espeak"]["voice"]).partition("-")[0]
    named = re.match("([a-z]{2,3})_[A-Z]{2}", model.name)
    return named[1] if named else "en"


class Piper:
    """The natural voice, in a supervised process that starts with the first line.

    The speaker's thread calls it and waits, while the screen's thread polls it. espeak-ng says any line
    that Piper cannot, and every line in a language for which there is no model.
    """

    def __init__(self, *models: Path) -> None:
        self.models = {language_of(model): model for model in reversed(models)}  # the first of each
        self.supervisor: Supervisor[ToPiper, FromPiper] = Supervisor(
            later("The natural voice"), TIMEOUTS, partial(speak, models[0])
        )
        self._loaded: Path | None = None
        self._lines: SimpleQueue[tuple[Path, str]] = SimpleQueue()
        self._sounds: SimpleQueue[bytes] = SimpleQueue()
        self._is_saying = False

    def __call__(self, text: str) -> bytes:
        if (model := self.models.get(current_language())) is None:
            return espeak(text)
        self._lines.put((model, plain(text)))
        return self._sounds.get() or espeak(text)

    def poll(self, now_s: float) -> None:
        """Pass the waiting line to the process, and its sound back."""
        model, line = (None, "") if self._lines.empty() else self._lines.get()
        if model and model != self._loaded:
            self._loaded, self.supervisor.work = model, partial(speak, model)
            self.supervisor.start()
        for news in self.supervisor.poll(now_s):
            if isinstance(news, Spoken | Lost) and self._is_saying:
                self._is_saying = False
                self._sounds.put(news.wav if isinstance(news, Spoken) else b"")
        if model:
            if self.supervisor.fault:
                self._sounds.put(b"")
            else:
                self._is_saying = True
                self.supervisor.send(SpeechRequest(line))


def best_engine(voices: Path) -> Engine | None:
    """The best voice that this machine has. Nothing is started yet."""
    models = sorted(voices.glob("*.onnx"))
    if models and find_spec("piper"):
        return Piper(*models)
    return espeak if shutil.which("espeak-ng") else None


def player_command() -> tuple[str, ...] | None:
    """The command that plays a WAV file from its standard input."""
    return next((command for command in _PLAYERS if shutil.which(command[0])), None)
