"""Plays tunes and says lines one after another on a thread of its own, and can be cut off."""

import io
import subprocess
import threading
import wave
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue

import numpy as np

from kiosk.language.sentence import Sentence, reworded
from kiosk.system import sound_cards
from kiosk.voice.announcements import Announcement
from kiosk.voice.speech_engines import Engine, Piper
from kiosk.voice.tunes import Tune, wav_of

_MAX_LINE_S = 20
FULL_VOLUME = 100


def _remade(wav: bytes, change: Callable[[bytes, int], bytes]) -> bytes:
    """`change` is given the 16-bit samples and how many of them make a second, and returns others."""
    with suppress(wave.Error, EOFError, ValueError), wave.open(io.BytesIO(wav)) as old:
        samples = change(old.readframes(old.getnframes()), old.getframerate() * old.getnchannels())
        with wave.open(saved := io.BytesIO(), "wb") as new:
            new.setparams(old.getparams()._replace(nframes=0))
            new.writeframes(samples)
        return saved.getvalue()
    return wav


def at_volume(wav: bytes, percent: int) -> bytes:
    """The same sound, quieter. It is done here as many USB speakers have no volume of their own."""
    if percent >= FULL_VOLUME:
        return wav
    gain = (percent / FULL_VOLUME) ** 2  # so that each step sounds about as large as the last
    return _remade(wav, lambda samples, _: (np.frombuffer(samples, "<i2") * gain).astype("<i2").tobytes())


def after_silence(wav: bytes, seconds: float) -> bytes:
    """The same sound, later."""
    return _remade(wav, lambda samples, a_second: b"\0\0" * round(seconds * a_second) + samples)


class Speaker:
    """The caller's voice and band. With no engine it only plays. None of its methods waits for a sound."""

    def __init__(self, engine: Engine | None, player: Sequence[str]) -> None:
        self._engine, self._player = engine, player
        self._piper = engine if isinstance(engine, Piper) else None
        self.fault: str | None = None  # a sentence for the host
        self._card_id, self._volume = "", FULL_VOLUME
        self._opened: sound_cards.SoundCard | None = None
        self._failure: str | None = None  # of the last sound
        self._lines: SimpleQueue[tuple[int, Tune | str]] = SimpleQueue()
        self._era = 0  # lines from an earlier era are stale
        self._lock = threading.Lock()
        self._playing: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def poll(self, now_s: float) -> bool:
        """Call it every frame, or Piper says nothing. True if the fault has changed."""
        if self._piper:
            self._piper.poll(now_s)
        before, self.fault = (
            self.fault,
            self._failure or (self._piper.supervisor.fault if self._piper else None),
        )
        return self.fault != before

    def use(self, card_id: str, volume: int) -> None:
        """Play through this card, or through the likeliest if it is not there. Any fault is forgotten."""
        self._card_id, self._volume, self._failure = card_id, volume, None

    def say(self, call: Announcement) -> None:
        """Queue the call's tune and lines."""
        if call.interrupts:
            self.hush()
        if call.tune:
            self._lines.put((self._era, call.tune))
        for line in call.lines:
            self._lines.put((self._era, line))

    def hush(self) -> None:
        """Cut off the tune or line being played, and drop those that wait."""
        with self._lock:
            self._era += 1
            if self._playing:
                self._playing.kill()

    def stop(self) -> None:
        """Hush, and end Piper's process for good."""
        self.hush()
        if self._piper:
            self._piper.supervisor.stop()

    def _sound_of(self, line: Tune | str) -> bytes:
        if isinstance(line, Tune):
            return wav_of(line)
        return self._engine(reworded(line)) if self._engine else b""

    def _work(self) -> None:
        while True:
            era, line = self._lines.get()
            if wav := self._sound_of(line) if era == self._era else b"":
                with suppress(OSError, subprocess.SubprocessError):
                    self._play(era, at_volume(wav, self._volume))

    def _play(self, era: int, wav: bytes) -> None:
        # The card is looked for each time, as a speaker may be plugged in at any moment.
        is_routed = sound_cards.is_routed(self._player)
        card = sound_cards.chosen(self._card_id) if is_routed else None
        if card and card != self._opened:
            sound_cards.open_up(card)
        self._opened = card
        if card and card.waking_s:
            wav = after_silence(wav, card.waking_s)
        command = [*self._player, *(("--device", card.device) if card else ())]
        with self._lock:
            if era != self._era:
                return
            self._playing = playing = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        try:
            said = playing.communicate(wav, _MAX_LINE_S)[1]
        finally:
            playing.kill()
            playing.wait()
        if playing.returncode == 0:
            self._failure = None
        elif era == self._era:  # or else it was hushed
            self._failure = (
                Sentence(sound_cards.NO_SPEAKER)
                if is_routed and not card
                else sound_cards.complaint(card, said)
            )
