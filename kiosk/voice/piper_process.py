"""The process that keeps Piper's model loaded, and what the kiosk and it say to each other."""

import io
import os
import wave
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from kiosk.system.supervisor import HEARTBEAT_S, Heartbeat


@dataclass(frozen=True)
class SpeechRequest:
    """Make the sound of this line."""

    text: str


@dataclass(frozen=True)
class Spoken:
    """The sound of the last line."""

    wav: bytes


ToPiper = SpeechRequest
FromPiper = Spoken | Heartbeat


def speak(model: Path, pipe: "Connection[FromPiper, ToPiper]") -> None:
    """Load the model, then answer each line with its sound."""
    from piper import PiperVoice  # only the child loads onnxruntime

    os.nice(5)
    voice = PiperVoice.load(str(model))
    while True:
        pipe.send(Heartbeat())
        if pipe.poll(HEARTBEAT_S):
            sound, text = io.BytesIO(), pipe.recv().text
            with wave.open(sound, "wb") as file:
                voice.synthesize_wav(text, file)
            pipe.send(Spoken(sound.getvalue()))
