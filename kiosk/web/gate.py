"""Who may see the event's names: the kiosk's own programs, the host's phones, and whoever has its key."""

import hmac
import ipaddress
import time
from collections.abc import Callable

from aiohttp import web

from kiosk.admin.access_codes import fingerprint, short_code
from kiosk.web.board_stream import BoardStream
from kiosk.web.connections import Cap
from kiosk.web.guards import (
    RateLimit,
    RequestRefusedError,
    WebRefusal,
    body_of,
    check_source,
    has_a_local_name,
)

KEY_COOKIE, HOST_COOKIE = "yardzee-key", "yardzee-host"
COOKIE_S = 30 * 24 * 3600
# In each stretch. At this rate, a day of guessing has less than one chance in a hundred.
MAX_WRONG_CODES, _STRETCH_S = Cap(total=50, per_address=10), 600


def _is_same(given: str, secret: str) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _is_the_kiosk_itself(request: web.Request) -> bool:
    own = request.transport.get_extra_info("sockname") if request.transport else None
    if not (own and request.remote and has_a_local_name(request)):
        return False
    return request.remote == own[0] or ipaddress.ip_address(request.remote).is_loopback


class Gate:
    def __init__(self, boards: BoardStream, clock: Callable[[], float] = time.monotonic) -> None:
        self._boards, self._wrong_codes = boards, RateLimit(MAX_WRONG_CODES, _STRETCH_S, clock)

    def is_the_host(self, request: web.Request) -> bool:
        return fingerprint(request.cookies.get(HOST_COOKIE, "")) in self._boards.access.host_phones

    def brings_the_key(self, request: web.Request) -> bool:
        return _is_same(request.query.get("key", ""), self._boards.access.key)

    def has_the_key(self, request: web.Request) -> bool:
        """Or has no need of it, however the board is set."""
        is_kept = _is_same(request.cookies.get(KEY_COOKIE, ""), self._boards.access.key)
        return (
            is_kept
            or self.brings_the_key(request)
            or _is_the_kiosk_itself(request)
            or self.is_the_host(request)
        )

    def admits(self, request: web.Request) -> bool:
        return self._boards.access.is_open or self.has_the_key(request)

    def give_key(self, response: web.StreamResponse) -> None:
        response.set_cookie(
            KEY_COOKIE, self._boards.access.key, max_age=COOKIE_S, httponly=True, samesite="Lax"
        )

    async def take_code(self, request: web.Request) -> web.Response:
        """The short code, as a JSON string, earns the key."""
        key, address = self._boards.access.key, request.remote or ""
        check_source(request)
        typed = "".join(filter(str.isdigit, (await body_of(request, 64)).decode(errors="replace")))
        self._wrong_codes.check(address, WebRefusal.TOO_MANY_CODES)
        if not _is_same(typed, key and short_code(key)):
            self._wrong_codes.count(address)
            raise RequestRefusedError.of(WebRefusal.WRONG_CODE)
        response = web.json_response({"key": key})
        self.give_key(response)
        return response
