"""Time-outs for connections, and caps on how many there may be, in all and from one address."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

TIMEOUT_S = 20.0  # for a client that asks nothing, or takes nothing of what is sent
_MAX_UNSENT_BYTES = 16 * 1024  # in the kernel, for one client; more would only be stale boards


class Cap(NamedTuple):
    """One address gets a large share, as a router may hide a whole party behind it, but never all."""

    total: int
    per_address: int


# With a burst of as many again, the total is still under the usual limit of 1,024 open files.
MAX_CONNECTIONS = Cap(total=400, per_address=300)


class Limiter:
    """Counts what each address is using of something that has a cap."""

    def __init__(self, cap: Cap) -> None:
        self._cap = cap
        self._in_use: Counter[str] = Counter()

    @property
    def count(self) -> int:
        return self._in_use.total()

    def acquire(self, address: str) -> bool:
        """Take one for this address, unless that would pass the cap."""
        if self.count >= self._cap.total or self._in_use[address] >= self._cap.per_address:
            return False
        self._in_use[address] += 1
        return True

    def release(self, address: str) -> None:
        self._in_use -= Counter([address])


class ClientConnection(asyncio.Protocol):
    """Stands between a socket and aiohttp, which has no cap on connections and waits for ever."""

    def __init__(self, http: asyncio.Protocol, limiter: Limiter, timeout_s: float) -> None:
        self._http, self._limiter, self._timeout_s = http, limiter, timeout_s

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address: str = (transport.get_extra_info("peername") or ("",))[0]
        self._is_admitted = self._limiter.acquire(self.address)
        if not self._is_admitted:
            self.abort()
            return
        # Only the kernel knows when sent bytes stop being taken, so it keeps that time-out.
        tcp = transport.get_extra_info("socket")
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(self._timeout_s * 1000))
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MAX_UNSENT_BYTES)
        self._transport.set_write_buffer_limits(0)
        self._start_idle_timer()
        self._http.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        if self._is_admitted:
            self._idle_timer.cancel()
            self._limiter.release(self.address)
            self._http.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def abort(self) -> None:
        """Close at once, whatever is still unsent."""
        self._transport.abort()

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Stops the idle timer while a request is being answered."""
        self._idle_timer.cancel()
        try:
            yield
        finally:
            if not self._transport.is_closing():
                self._start_idle_timer()

    def _start_idle_timer(self) -> None:
        self._idle_timer = asyncio.get_running_loop().call_later(self._timeout_s, self._transport.close)
