"""Another kiosk asks to join. It needs no key, and all that it can do is wait for the host's tap."""

import json
import time
from collections.abc import Callable

from aiohttp import web

from kiosk.cluster.joining import JoinRequest
from kiosk.web.connections import Cap
from kiosk.web.guards import RateLimit, RequestRefusedError, WebRefusal, body_of, check_source
from kiosk.web.kiosk_calls import KioskCalls

MAX_BYTES = 512
MAX_TRIES, _STRETCH_S = Cap(total=300, per_address=100), 10  # a kiosk asks once a second


class JoinHandler:
    def __init__(self, kiosk: KioskCalls, clock: Callable[[], float] = time.monotonic) -> None:
        self._kiosk, self._tries = kiosk, RateLimit(MAX_TRIES, _STRETCH_S, clock)

    async def post(self, request: web.Request) -> web.Response:
        check_source(request)
        self._tries.check(request.remote or "", WebRefusal.TOO_MANY_JOINS)
        self._tries.count(request.remote or "")
        return web.json_response(await self._kiosk.ask(await _request_in(request)))


async def _request_in(request: web.Request) -> JoinRequest:
    try:
        form = json.loads(await body_of(request, MAX_BYTES))
    except ValueError:
        form = None
    match form:
        case {"basket": str(basket), "password": str(password), "version": str(version), "lead": str(lead)}:
            return JoinRequest(basket, password, version, lead)
    raise RequestRefusedError.of(WebRefusal.NOT_WHOLE)
