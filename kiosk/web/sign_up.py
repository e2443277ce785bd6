"""Signing up by phone. It is all that a phone can change without being paired, and only makes a name wait."""

import hashlib
import json
import re
import time
from collections.abc import Callable

from aiohttp import web

from kiosk.game.moves import clean_name
from kiosk.language.catalogue import _
from kiosk.presentation.party_json import key_of
from kiosk.refusals import Refusal, RuleError
from kiosk.web.board_stream import BoardStream
from kiosk.web.connections import Cap
from kiosk.web.guards import TIMEOUT_S, RateLimit, RequestRefusedError, WebRefusal, body_of, check_source
from kiosk.web.kiosk_calls import KioskCalls
from kiosk.web.messages import SignUpRequest

ROUTE = "/api/sign-up"
MAX_BYTES = 1024  # of a request's body: a name is under 400, even with every letter escaped
MAX_WAITING_PER_ADDRESS = 12  # a large family on one phone
MAX_TRIES, _MINUTE_S = Cap(total=200, per_address=30), 60
_SECRET = re.compile(r"[A-Za-z0-9_-]{16,64}")


async def _form_of(request: web.Request) -> tuple[str, str]:
    """The guest's id and name. The id is a hash, so that a phone cannot choose it."""
    try:
        form = json.loads(await body_of(request, MAX_BYTES))
    except (ValueError, RecursionError):
        form = None
    match form:
        case {"phone": str(secret), "name": str(name)} if _SECRET.fullmatch(secret):
            try:
                return hashlib.sha256(secret.encode()).hexdigest()[:32], clean_name(name)
            except RuleError as error:
                raise RequestRefusedError(400, str(error)) from None
    raise RequestRefusedError.of(WebRefusal.NOT_WHOLE)


class SignUpHandler:
    """Passes names on to the kiosk, within limits, and tells each phone what the kiosk said."""

    def __init__(
        self, boards: BoardStream, kiosk: KioskCalls, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._boards, self._kiosk, self._clock = boards, kiosk, clock
        self._tries = RateLimit(MAX_TRIES, _MINUTE_S, clock)
        self._sent: dict[str, tuple[float, str]] = {}  # when and from where, for each key that may be waiting

    async def post(self, request: web.Request) -> web.Response:
        """Gives the key under which the page can follow the name. Sent twice, a name waits once."""
        reply, address = {}, request.remote or ""
        try:
            if not self._boards.board["sign_up"]:
                raise RequestRefusedError(403, _(Refusal.SIGN_UP_IS_OFF.value))
            check_source(request)
            self._tries.check(address, WebRefusal.TOO_MANY_NAMES)
            self._tries.count(address)
            guest, name = await _form_of(request)
            reply["key"] = key_of(guest)
            if reply["key"] not in self._settled() | set(self._boards.board["guests"]["waiting"]):
                await self._pass_on(guest, name, address)
        except RequestRefusedError as refused:
            return refused.response(**reply)
        return web.json_response(reply, status=202)

    def _settled(self) -> set[str]:
        guests = self._boards.board["guests"]
        return {key for guest in guests["listed"] for key in guest["keys"]}.union(guests["turned_away"])

    def _waiting_from(self, address: str) -> int:
        waiting, settled = self._boards.board["guests"]["waiting"], self._settled()
        self._sent = {
            key: (at_s, source)
            for key, (at_s, source) in self._sent.items()
            # The board may not yet show a name that has only just been sent.
            if key in waiting or (key not in settled and at_s > self._clock() - TIMEOUT_S)
        }
        return sum(source == address for _at_s, source in self._sent.values())

    async def _pass_on(self, guest: str, name: str, address: str) -> None:
        if self._waiting_from(address) >= MAX_WAITING_PER_ADDRESS:
            raise RequestRefusedError.of(WebRefusal.TOO_MANY_WAITING)
        is_repeat = key_of(guest) in self._sent
        self._sent[key_of(guest)] = self._clock(), address
        try:
            await self._kiosk.ask(SignUpRequest(guest, name))
        except RequestRefusedError as refused:
            if refused.status == 409 and not is_repeat:
                self._sent.pop(key_of(guest), None)
            raise
