"""Connections, and the limited places that they take. No address can keep another out."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import cast

MOST_CONNECTIONS = 400  # with a burst of as many again, still under the usual limit of 1,024 open files
PATIENCE_S = 20.0  # with a caller who asks nothing, or takes nothing
_MOST_UNSENT = 16 * 1024  # bytes in the kernel for one caller; more would only be stale boards


class Caller(asyncio.Protocol):
    """One connection. It stands between the socket and the HTTP protocol, and hangs up on the idle."""

    def __init__(self, door: "Door", http: asyncio.Protocol) -> None:
        self._door, self._http = door, http
        self.address = ""
        self.is_busy = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        # Only the kernel knows when sent bytes stop being taken, so it does that hanging up.
        line = transport.get_extra_info("socket")
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(self._door.patience_s * 1000))
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_UNSENT)
        self._transport.set_write_buffer_limits(0)
        self._await_request()
        self._http.connection_made(transport)
        self._door.admit(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._deadline.cancel()
        self._door.forget(self)
        self._http.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def hang_up(self) -> None:
        """Close at once, whatever is still unsent."""
        self._transport.abort()

    @contextmanager
    def served(self) -> Iterator[None]:
        """While a request is being answered, the caller is not idle."""
        self._deadline.cancel()
        self.is_busy = True
        try:
            yield
        finally:
            self.is_busy = False
            if not self._transport.is_closing():
                self._await_request()

    def _await_request(self) -> None:
        self._deadline = asyncio.get_running_loop().call_later(self._door.patience_s, self._transport.close)


def _oldest_of_greediest(callers: Collection[Caller]) -> Caller:
    [(address, _)] = Counter(caller.address for caller in callers).most_common(1)
    return next(caller for caller in callers if caller.address == address)


class Door:
    """Lets every new connection in. When there are too many, an idle one makes way."""

    def __init__(self, http: Callable[[], asyncio.Protocol], patience_s: float) -> None:
        self._http, self.patience_s = http, patience_s
        self._callers: dict[Caller, None] = {}  # oldest first

    def __call__(self) -> Caller:
        return Caller(self, self._http())

    def admit(self, caller: Caller) -> None:
        self._callers[caller] = None
        if len(self._callers) > MOST_CONNECTIONS:
            leaver = _oldest_of_greediest([other for other in self._callers if not other.is_busy])
            self.forget(leaver)
            leaver.hang_up()

    def forget(self, caller: Caller) -> None:
        self._callers.pop(caller, None)


class Places:
    """A limited number of places. One address may fill them all, as a router may hide a crowd behind it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._holders: list[Caller] = []  # oldest first
        self._held: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._holders)

    def held_by(self, address: str) -> int:
        return self._held[address]

    def take(self, caller: Caller) -> bool:
        """Whether the caller got a place. If none is free, a greedier address loses one."""
        if len(self) >= self._most:
            leaver = _oldest_of_greediest(self._holders)
            # With only one more, the two addresses would take the place from each other for ever.
            if self.held_by(leaver.address) < self.held_by(caller.address) + 2:
                return False
            self.leave(leaver)
            leaver.hang_up()
        self._holders.append(caller)
        self._held[caller.address] += 1
        return True

    def leave(self, caller: Caller) -> None:
        if caller in self._holders:
            self._holders.remove(caller)
            self._held -= Counter([caller.address])
