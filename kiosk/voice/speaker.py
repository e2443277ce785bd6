"""Says lines one after another on a thread of its own, and can be cut off."""

import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue

from kiosk.voice.caller import Call
from kiosk.voice.engines import Engine

_LONGEST_LINE_S = 20


class Speaker:
    def __init__(self, engine: Engine, player: Sequence[str]) -> None:
        self._engine, self._player = engine, player
        self._lines: SimpleQueue[tuple[int, str]] = SimpleQueue()
        self._era = 0  # lines from an earlier era are stale
        self._lock = threading.Lock()
        self._playing: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def say(self, call: Call) -> None:
        if call.interrupts:
            self.hush()
        for line in call.lines:
            self._lines.put((self._era, line))

    def hush(self) -> None:
        with self._lock:
            self._era += 1
            if self._playing:
                self._playing.kill()

    def _work(self) -> None:
        while True:
            era, line = self._lines.get()
            sound = self._engine(line) if era == self._era else b""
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
