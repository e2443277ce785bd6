"""A spawned helper process that can never block the screen, and never outlives the kiosk."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

_STOP = object()


def _live(work: Callable[..., None], pipe: Connection, *arguments: Any) -> None:
    def follow_parent() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(0)  # even from inside a camera driver that has hung

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        work(pipe, *arguments)


class Child:
    """Runs `work(pipe, *arguments)`. Threads do the waiting on this end of the pipe."""

    def __init__(self, work: Callable[..., None], *arguments: Any) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_live, args=(work, theirs, *arguments), daemon=True)
        self._process.start()
        theirs.close()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._outbox: SimpleQueue[Any] = SimpleQueue()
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
    def pid(self) -> int | None:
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
        self._process.join(0.2)
