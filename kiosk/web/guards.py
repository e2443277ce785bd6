"""What every request that changes something must pass: it is from our own page, and not one of too many."""

import asyncio
import ipaddress
import re
from collections import deque
from collections.abc import Callable
from enum import Enum

from aiohttp import web

from kiosk.language.catalogue import _, later
from kiosk.web.connections import Cap

TIMEOUT_S = 8  # for a phone that sends a few words, and for the kiosk that answers them
# No site on the internet can have such a name, and so none can point its own at the kiosk.
_LOCAL_NAME = re.compile(r"[^.]+(\.(local|lan|home|home\.arpa|internal|localdomain))?\.?", re.IGNORECASE)


class WebRefusal(Enum):
    """Each has its HTTP status, and its words for the page to show."""

    OTHER_SITE = 403, later("Scan the QR code on the kiosk, and use the page that it opens.")
    WRONG_TYPE = 415, later("That did not come from the kiosk's own page.")
    TOO_LARGE = 413, later("That is too large.")
    NOT_WHOLE = 400, later("Part of that got lost. Try again.")
    NO_ANSWER = 504, later("The kiosk has not answered. Try again.")
    WRONG_CODE = 403, later("That is not the code. Look under the QR code on the kiosk.")
    TOO_MANY_CODES = 429, later("Too many tries. Wait ten minutes, or scan the QR code.")
    TOO_MANY_NAMES = 429, later("Too many names at once. Try again in a minute.")
    TOO_MANY_JOINS = 429, later("Too many kiosks are asking at once.")
    TOO_MANY_WAITING = 429, later("Too many names from this phone are waiting. Ask at the kiosk.")


class RequestRefusedError(Exception):
    def __init__(self, status: int, words: str) -> None:
        self.status, self.words = status, words

    @classmethod
    def of(cls, refusal: WebRefusal) -> "RequestRefusedError":
        status, words = refusal.value
        return cls(status, _(words))

    def response(self, **more: str) -> web.Response:
        response = web.json_response(
            more | {"refusal": f"{self.words.removesuffix('.')}."}, status=self.status
        )
        response.force_close()  # the request's body may be unread
        return response


def has_a_local_name(request: web.Request) -> bool:
    host = re.sub(r":\d+$", "", request.headers.get("Host", ""))
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return bool(_LOCAL_NAME.fullmatch(host))
    return True


def check_source(request: web.Request, content_type: str = "application/json") -> None:
    """No other site's form can send either of the types that we take."""
    own, headers = f"http://{request.headers.get('Host', '')}".lower(), request.headers
    is_own_origin = headers.get("Origin", own).lower() == own
    if (
        not (has_a_local_name(request) and is_own_origin)
        or headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        raise RequestRefusedError.of(WebRefusal.OTHER_SITE)
    if request.content_type != content_type:
        raise RequestRefusedError.of(WebRefusal.WRONG_TYPE)


async def body_of(request: web.Request, max_bytes: int, timeout_s: float = TIMEOUT_S) -> bytes:
    try:
        async with asyncio.timeout(timeout_s):
            return await request.clone(client_max_size=max_bytes).read()
    except web.HTTPRequestEntityTooLarge:
        raise RequestRefusedError.of(WebRefusal.TOO_LARGE) from None
    except (TimeoutError, web.RequestPayloadError):
        raise RequestRefusedError.of(WebRefusal.NOT_WHOLE) from None


class RateLimit:
    """Allows so many tries in each stretch of time, in all and from one address."""

    def __init__(self, cap: Cap, stretch_s: float, clock: Callable[[], float]) -> None:
        self._cap, self._stretch_s, self._clock = cap, stretch_s, clock
        self._tries: deque[tuple[float, str]] = deque()  # when and from where, oldest first

    def check(self, address: str, refusal: WebRefusal) -> None:
        while self._tries and self._tries[0][0] < self._clock() - self._stretch_s:
            self._tries.popleft()
        own = sum(other == address for _at_s, other in self._tries)
        if own >= self._cap.per_address or len(self._tries) >= self._cap.total:
            raise RequestRefusedError.of(refusal)

    def count(self, address: str) -> None:
        self._tries.append((self._clock(), address))
