"""Signing up by phone: the one request that changes anything. All it can do is make a name wait."""

import asyncio
import hashlib
import ipaddress
import json
import re
import time
from collections import deque
from collections.abc import Callable
from itertools import count

from aiohttp import web

from kiosk.game.moves import clean_name
from kiosk.presentation.party_json import key_of
from kiosk.refusals import RuleError
from kiosk.web.board_stream import BoardStream
from kiosk.web.messages import SIGN_UP_IS_OFF, SignUpRequest, SignUpResponse

ROUTE = "/api/sign-up"
MAX_BYTES = 1024  # of a request's body: a name is under 400, even with every letter escaped
MAX_WAITING_PER_ADDRESS = 12  # a large family on one phone
MAX_TRIES_PER_ADDRESS, MAX_TRIES = 30, 200  # in a minute
_MINUTE_S = 60
_TIMEOUT_S = 8  # with a phone that sends its name, and with the kiosk that stores it
_SECRET = re.compile(r"[A-Za-z0-9_-]{16,64}")
# No site on the internet can have such a name, and so none can point its own at the kiosk.
_LOCAL_NAME = re.compile(r"[^.]+(\.(local|lan|home|home\.arpa|internal|localdomain))?\.?", re.IGNORECASE)


class _SignUpError(Exception):
    def __init__(self, status: int, words: str) -> None:
        self.status, self.words = status, words


def _is_local(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return bool(_LOCAL_NAME.fullmatch(host))
    return True


def _check_source(request: web.Request) -> None:
    host, headers = request.headers.get("Host", ""), request.headers
    if (
        not _is_local(re.sub(r":\d+$", "", host))
        or headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower()
        or headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        raise _SignUpError(403, "Sign up on the kiosk's own page: scan its code")
    if request.content_type != "application/json":  # which no other site's form can send
        raise _SignUpError(415, "Send the name as JSON")


async def _form_of(request: web.Request) -> tuple[str, str]:
    """The guest's id and name. The id is a hash, so that a phone cannot choose it."""
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            form = json.loads(await request.read())
    except web.HTTPRequestEntityTooLarge:
        raise _SignUpError(413, "That is far too long for a name") from None
    except (ValueError, TimeoutError, RecursionError, web.RequestPayloadError):
        form = None
    match form:
        case {"phone": str(secret), "name": str(name)} if _SECRET.fullmatch(secret):
            try:
                return hashlib.sha256(secret.encode()).hexdigest()[:32], clean_name(name)
            except RuleError as error:
                raise _SignUpError(400, str(error)) from None
    raise _SignUpError(400, "The name did not arrive whole. Try again")


class SignUpHandler:
    """Passes names on to the kiosk, within limits, and tells each phone what the kiosk said."""

    def __init__(
        self,
        boards: BoardStream,
        ask_kiosk: Callable[[SignUpRequest], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._boards, self._ask_kiosk, self._clock = boards, ask_kiosk, clock
        self._tries: deque[tuple[float, str]] = deque()  # when and from where, oldest first
        self._sent: dict[str, tuple[float, str]] = {}  # the same for each name that may be waiting, by key
        self._numbers = count()
        self._answers: dict[int, asyncio.Future[str | None]] = {}

    def hear(self, answer: SignUpResponse) -> None:
        if (awaited := self._answers.get(answer.number)) and not awaited.done():
            awaited.set_result(answer.refusal)

    async def post(self, request: web.Request) -> web.Response:
        """Gives the key under which the page can follow the name. Sent twice, a name waits once."""
        reply, address = {}, request.remote or ""
        try:
            if not self._boards.board["sign_up"]:
                raise _SignUpError(403, SIGN_UP_IS_OFF)
            _check_source(request)
            self._count_try(address)
            guest, name = await _form_of(request)
            reply["key"] = key_of(guest)
            if reply["key"] not in self._settled() | set(self._boards.board["guests"]["waiting"]):
                await self._pass_on(guest, name, address)
        except _SignUpError as refused:
            response = web.json_response(reply | {"refusal": f"{refused.words}."}, status=refused.status)
            response.force_close()  # its body may be unread
            return response
        return web.json_response(reply, status=202)

    def _settled(self) -> set[str]:
        guests = self._boards.board["guests"]
        return {key for guest in guests["listed"] for key in guest["keys"]}.union(guests["turned_away"])

    def _count_try(self, address: str) -> None:
        while self._tries and self._tries[0][0] < self._clock() - _MINUTE_S:
            self._tries.popleft()
        own = sum(other == address for _, other in self._tries)
        if own >= MAX_TRIES_PER_ADDRESS or len(self._tries) >= MAX_TRIES:
            raise _SignUpError(429, "Too many names at once. Try again in a minute")
        self._tries.append((self._clock(), address))

    def _waiting_from(self, address: str) -> int:
        waiting, settled = self._boards.board["guests"]["waiting"], self._settled()
        self._sent = {
            key: (at_s, source)
            for key, (at_s, source) in self._sent.items()
            # The board may not yet show a name that has only just been sent.
            if key in waiting or (key not in settled and at_s > self._clock() - _TIMEOUT_S)
        }
        return sum(source == address for _, source in self._sent.values())

    async def _pass_on(self, guest: str, name: str, address: str) -> None:
        if self._waiting_from(address) >= MAX_WAITING_PER_ADDRESS:
            raise _SignUpError(429, "Too many names from this phone are waiting. Ask at the kiosk")
        number, is_repeat = next(self._numbers), key_of(guest) in self._sent
        self._sent[key_of(guest)] = self._clock(), address
        self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            self._ask_kiosk(SignUpRequest(number, guest, name))
            refusal = await asyncio.wait_for(self._answers[number], _TIMEOUT_S)
        except TimeoutError:
            raise _SignUpError(504, "The kiosk has not answered. Try again") from None
        finally:
            del self._answers[number]
        if refusal:
            if not is_repeat:
                self._sent.pop(key_of(guest), None)
            raise _SignUpError(409, refusal)
