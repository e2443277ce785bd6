"""A helper process that can never block the screen, and never outlives the kiosk.

It is a fresh interpreter. multiprocessing's would cost a tracker process, and import the main script again.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from queue import SimpleQueue
from typing import Any

_STOP = object()
_BOOT = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import live; live(int(sys.argv[1]))"


def live(descriptor: int) -> None:
    def follow_parent() -> None:
        os.read(0, 1)  # the parent writes nothing here, so this waits for its end
        os._exit(0)  # even from inside a camera driver that has hung

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    os.set_inheritable(descriptor, False)
    pipe: Connection = Connection(descriptor)
    with suppress(EOFError, ConnectionError):
        work, arguments = pipe.recv()
        work(pipe, *arguments)


class ChildProcess:
    """Runs `work(pipe, *arguments)`. Threads do the waiting on this end of the pipe."""

    def __init__(self, work: Callable[..., None], *arguments: Any) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-c", _BOOT, str(theirs.fileno()), *sys.path]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()])
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._outbox: SimpleQueue[Any] = SimpleQueue()
        self.send((work, arguments))
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._speak, daemon=True).start()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._inbox.put(self._pipe.recv())

    def _speak(self) -> None:
        with suppress(OSError):
            while (message := self._outbox.get()) is not _STOP:
                self._pipe.send(message)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def has_ended(self) -> bool:
        """True only once its last message has been taken."""
        return not self._listener.is_alive() and self._inbox.empty()

    @property
    def unsent(self) -> int:
        return self._outbox.qsize()

    def send(self, message: Any) -> None:
        self._outbox.put(message)

    def messages(self) -> Iterator[Any]:
        while not self._inbox.empty():
            yield self._inbox.get()

    def stop(self) -> None:
        self._outbox.put(_STOP)
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):  # a driver may hold it back
            self._process.communicate(timeout=0.2)
