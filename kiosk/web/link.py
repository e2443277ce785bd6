"""The kiosk's end of the web process."""

import fcntl
import socket
import struct
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from kiosk.system.child import Child

_RETRY_S = 15.0
_SIOCGIFADDR = 0x8915


def _work(pipe: Connection, port: int, games: Path) -> None:
    from kiosk.web.server import serve  # only the child loads aiohttp

    serve(pipe, port, games)


def own_address() -> str:
    """This machine's address, on Wi-Fi for choice. It asks the kernel, and sends nothing."""
    names = sorted(
        (name for _, name in socket.if_nameindex() if name != "lo"),
        key=lambda name: name[0] not in "we" or -ord(name[0]),
    )
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        for name in names:
            with suppress(OSError):
                return socket.inet_ntoa(
                    fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24]
                )
    return "localhost"


class WebLink:
    def __init__(self, port: int, games: Path) -> None:
        self._port, self._games = port, games
        self.child: Child | None = None
        self.address: str | None = None
        self.fault: str | None = None
        self.revision = 0
        self._on = False
        self._due_s = 0.0
        self._serving: int | None = None
        self._board: dict[str, Any] | None = None
        self._sent: dict[str, Any] | None = None

    def switch(self, on: bool) -> None:
        self._on, self._due_s = on, 0.0
        if not on:
            self._stop(None)

    def _stop(self, fault: str | None) -> None:
        if self.child:
            self.child.stop()
        self.child = self.address = self._serving = self._sent = None
        self.fault = fault
        self.revision += 1

    def publish(self, board: dict[str, Any]) -> None:
        self._board = board
        if self.child and board != self._sent and not self.child.unsent:
            self._sent = board
            self.child.send(board)

    def poll(self, now: float) -> None:
        if self.child is None and self._on and now >= self._due_s:
            self.child = Child(_work, self._port, self._games)
        if self.child is None:
            return
        if self._board:
            self.publish(self._board)
        for message in list(self.child.messages()):
            if isinstance(message, int):
                self._serving, self.fault, self._due_s = message, None, 0.0
            else:
                self._stop(message)
                self._due_s = now + _RETRY_S
        if self.child and self.child.has_ended:
            self._stop("The scoreboard for phones has stopped, and will start again.")
            self._due_s = now + 2
        if self._serving and now >= self._due_s:  # a hotspot may come up after the kiosk does
            address, self._due_s = f"http://{own_address()}:{self._serving}/", now + _RETRY_S
            self.revision += address != self.address
            self.address = address
