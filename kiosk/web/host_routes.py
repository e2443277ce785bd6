"""The routes of the host's phone. The kiosk itself checks each request's secret, and carries it out."""

import asyncio
import re
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import copy_context

from aiohttp import web

from kiosk.language.catalogue import _
from kiosk.refusals import Refusal
from kiosk.system.errors import KioskError
from kiosk.web.gate import COOKIE_S, HOST_COOKIE, Gate
from kiosk.web.guards import RequestRefusedError, body_of, check_source
from kiosk.web.kiosk_calls import KioskCalls
from kiosk.web.messages import LAWN_CHECK_FILE, PICTURE, HostRequest, PairRequest

MAX_COMMAND_BYTES = 64_000  # 200 long names
MAX_UPLOAD_BYTES = {"guests": 1_000_000, "picture": 25_000_000}
_UPLOAD_S = 60
_AS_A_ZIP = {
    "Content-Type": "application/zip",
    "Content-Disposition": 'attachment; filename="yardzee-check.zip"',
}


class HostRoutes:
    def __init__(self, gate: Gate, kiosk: KioskCalls, worker: Executor) -> None:
        self._gate, self._kiosk, self._worker = gate, kiosk, worker

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/host/pair", self._pair),
            web.post("/api/host/upload/{kind:guests|picture}", self._upload),
            web.get("/api/host/lawn-check.zip", self._lawn_check, allow_head=False),
            web.post("/api/host/{name:[A-Za-z]{1,40}}", self._command),
        ]

    def _secret_of(self, request: web.Request, content_type: str) -> str:
        """Nothing that an unpaired phone sends is read."""
        check_source(request, content_type)
        return self._paired_secret(request)

    def _paired_secret(self, request: web.Request) -> str:
        if not self._gate.is_the_host(request):
            raise RequestRefusedError(401, _(Refusal.NOT_PAIRED.value))
        return request.cookies[HOST_COOKIE]

    async def _pair(self, request: web.Request) -> web.Response:
        check_source(request)
        code = re.sub(r"\D", "", (await body_of(request, 64)).decode(errors="replace"))
        secret, response = await self._kiosk.ask(PairRequest(code)), web.json_response({})
        response.set_cookie(HOST_COOKIE, str(secret), max_age=COOKIE_S, httponly=True, samesite="Strict")
        return response

    async def _command(self, request: web.Request) -> web.Response:
        secret = self._secret_of(request, "application/json")
        asked = HostRequest(secret, request.match_info["name"], await body_of(request, MAX_COMMAND_BYTES))
        return web.json_response(await self._kiosk.ask(asked))

    async def _lawn_check(self, request: web.Request) -> web.Response:
        file = await self._kiosk.ask(HostRequest(self._paired_secret(request), LAWN_CHECK_FILE, b""))
        assert isinstance(file, bytes)
        response = web.Response(body=file, headers=_AS_A_ZIP)
        with suppress(ConnectionError):  # sent from here, or a slow phone would be closed as an idle one
            await response.prepare(request)
            await response.write_eof()
        return response

    async def _upload(self, request: web.Request) -> web.Response:
        """A file is taken apart here, so that a large one never holds up the kiosk's screen."""
        from kiosk.admin import uploads  # its libraries are loaded only if they are wanted

        secret, kind = self._secret_of(request, "application/octet-stream"), request.match_info["kind"]
        data, run = (
            await body_of(request, MAX_UPLOAD_BYTES[kind], _UPLOAD_S),
            asyncio.get_running_loop().run_in_executor,
        )
        in_its_language = copy_context().run
        try:
            if kind == "picture":
                png = await run(self._worker, in_its_language, uploads.event_image_in, data)
                return web.json_response(await self._kiosk.ask(HostRequest(secret, PICTURE, png)))
            sheet, *columns = map(int, re.findall(r"\d{1,3}", request.query.get("choice", "")) or [0])
            return web.json_response(
                await run(self._worker, in_its_language, uploads.guests_in, data, sheet, columns)
            )
        except KioskError as error:
            raise RequestRefusedError(400, str(error)) from None
