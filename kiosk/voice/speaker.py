"""Plays tunes and says lines one after another on a thread of its own, and can be cut off."""

import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue

from kiosk.voice.caller import Call
from kiosk.voice.engines import Engine, Piper
from kiosk.voice.tunes import Tune, wav_of

_LONGEST_LINE_S = 20


class Speaker:
    """The caller's voice and band. With no engine it only plays. None of its methods waits for a sound."""

    def __init__(self, engine: Engine | None, player: Sequence[str]) -> None:
        self._engine, self._player = engine, player
        self._piper = engine if isinstance(engine, Piper) else None
        self.fault: str | None = None  # a sentence for the host
        self._lines: SimpleQueue[tuple[int, Tune | str]] = SimpleQueue()
        self._era = 0  # lines from an earlier era are stale
        self._lock = threading.Lock()
        self._playing: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def poll(self, now_s: float) -> bool:
        """Call it every frame, or Piper says nothing. True if the fault has changed."""
        if self._piper is None:
            return False
        self._piper.poll(now_s)
        before, self.fault = self.fault, self._piper.supervisor.fault
        return self.fault != before

    def say(self, call: Call) -> None:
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
        return self._engine(line) if self._engine else b""

    def _work(self) -> None:
        while True:
            era, line = self._lines.get()
            sound = self._sound_of(line) if era == self._era else b""
            with suppress(OSError, subprocess.SubprocessError):
                with self._lock:
                    if era != self._era or not sound:
                        continue
                    self._playing = playing = subprocess.Popen(
                        self._player, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
                    )
                try:
                    playing.communicate(sound, _LONGEST_LINE_S)
                finally:
                    playing.kill()
                    playing.wait()
