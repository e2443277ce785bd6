"""The HTTP routes. Only a fixed list of files is served, and names only to those whom the gate admits."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import Any, cast

from aiohttp import web
from aiohttp.typedefs import Handler

from kiosk.admin.results_for_phones import StoredResults
from kiosk.cluster import joining
from kiosk.language.catalogue import _, current_language, speaking
from kiosk.presentation.party_json import history_line
from kiosk.system.errors import KioskError
from kiosk.web import pages, sign_up
from kiosk.web.board_stream import BoardStream
from kiosk.web.camera_stream import CameraStream
from kiosk.web.connections import Cap, ClientConnection, Limiter
from kiosk.web.gate import Gate
from kiosk.web.guards import RequestRefusedError
from kiosk.web.host_routes import HostRoutes
from kiosk.web.invitation import invitation
from kiosk.web.join_route import JoinHandler
from kiosk.web.keepsakes.contents import keepsake_of
from kiosk.web.keepsakes.summary import summary_of
from kiosk.web.kiosk_calls import KioskCalls

# These count what is waiting, being made or being sent.
MAX_DOWNLOADS = Cap(total=8, per_address=4)  # of the whole event's results
MAX_CARDS = Cap(total=64, per_address=48)  # and histories, which a whole party wants at the same moment
_JSON, _CSV = "application/json; charset=utf-8", "text/csv; charset=utf-8"
_PUBLIC = {*pages.ASSETS, "/host", "/api/code", joining.ROUTE}
_RETRY_SOON = {"Retry-After": "2", "Refresh": "2"}  # the second has a browser try again by itself
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Routes:
    """Answers each route, from the newest board or from the records."""

    def __init__(
        self,
        boards: BoardStream,
        camera: CameraStream,
        kiosk: KioskCalls,
        records: StoredResults,
    ) -> None:
        self._boards, self._camera, self._kiosk, self._stored = boards, camera, kiosk, records
        self._gate, self._sign_ups = Gate(boards), sign_up.SignUpHandler(boards, kiosk)
        self._downloads, self._cards = Limiter(MAX_DOWNLOADS), Limiter(MAX_CARDS)
        # A thread cannot be cancelled. With only one, an abandoned download still keeps the next waiting.
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._host = HostRoutes(self._gate, kiosk, self._worker)

    def application(self) -> web.Application:
        """The routes, to be served over a `ClientConnection`."""

        async def secure(_request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-store")

        application = web.Application(middlewares=[self._in_its_language, self._guarded])
        application.on_response_prepare.append(secure)
        application.add_routes([web.get(route, self._page) for route in pages.PAGES])
        application.add_routes([web.get(route, pages.asset) for route in pages.ASSETS])
        application.add_routes(
            [
                web.get("/events", self._events, allow_head=False),
                web.get("/pictures", self._pictures, allow_head=False),
                web.get("/api/invitation", self._invitation),
                web.get("/icons/{name}.png", pages.icon),
                web.get("/event.png", self._event_picture),
                web.post("/api/code", self._gate.take_code),
                *self._host.routes(),
                web.post(sign_up.ROUTE, self._sign_ups.post),
                web.post(joining.ROUTE, JoinHandler(self._kiosk).post),
                web.get("/api/game", self._game),
                web.get("/api/history", self._history),
                web.get("/api/summary", self._summary),
                web.get("/results.json", self._results_json),
                web.get("/results.csv", self._results_csv),
                web.get("/cards/{game:[0-9]{1,9}}.png", self._card),
            ]
        )
        return application

    @web.middleware
    async def _in_its_language(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        with speaking(pages.language_of(request, self._boards.board["language"])):
            return await handler(request)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A route needs the key unless it is named here. Those of the host's phone need more."""
        path = request.path
        is_the_hosts = path.startswith("/api/host/")
        is_a_form = is_the_hosts or path in ("/api/code", sign_up.ROUTE, joining.ROUTE)
        if request.can_read_body and not (is_a_form and request.method == "POST"):
            status = 413 if request.method == "GET" else 405
            return RequestRefusedError(status, _("The scoreboard is only for looking at.")).response()
        with _client_of(request).busy():
            if is_the_hosts or path in _PUBLIC or self._gate.admits(request):
                try:
                    return await handler(request)
                except RequestRefusedError as refused:
                    return refused.response()
            if path in pages.PAGES:
                return self._html(pages.CODE_PAGE, 403)
            words = _("This needs the event's key. Scan the code on the kiosk, or add ?key=… to the address.")
            return RequestRefusedError(403, words).response()

    def _records_for(self, request: web.Request) -> StoredResults:
        first_names = self._boards.access.first_names and not self._gate.is_the_host(request)
        return replace(self._stored, first_names=True) if first_names else self._stored

    def _html(self, file: str, status: int = 200) -> web.Response:
        board = self._boards.board
        text = pages.page_text(file, current_language(), board["language"], board["colours"])
        return web.Response(status=status, text=text, content_type="text/html")

    async def _page(self, request: web.Request) -> web.Response:
        self._kiosk.want(current_language())
        response = self._html(pages.PAGES[request.path])
        if self._gate.brings_the_key(request):
            self._gate.give_key(response)
        return response

    async def _game(self, _request: web.Request) -> web.Response:
        return web.json_response(self._boards.board["game"])

    async def _invitation(self, request: web.Request) -> web.Response:
        return web.json_response(invitation(self._boards.access, has_the_key=self._gate.has_the_key(request)))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        self._kiosk.want(language := current_language())
        return await _stream(request, self._gate, self._boards.viewers, self._boards.updates(language))

    async def _pictures(self, request: web.Request) -> web.StreamResponse:
        camera, is_tv = self._camera, "tv" in request.query
        if not camera.is_allowed:
            raise web.HTTPNotFound(text=_("The host has not turned pictures on."))
        limiter = camera.tvs if is_tv else camera.phones
        return await _stream(request, self._gate, limiter, camera.updates(is_tv=is_tv))

    async def _download(
        self, request: web.Request, make: Callable[[str], bytes], kind: str, save_as: str | None = None
    ) -> web.Response:
        """Send what `make` reads for the event. Nothing at all is something that is not there."""
        client, loop = _client_of(request), asyncio.get_running_loop()
        limiter = self._downloads if save_as else self._cards
        if not limiter.acquire(client.address):
            raise web.HTTPTooManyRequests(
                text=_("Too many downloads at once. Try again in a moment."), headers=_RETRY_SOON
            )
        try:
            body = await loop.run_in_executor(self._worker, make, self._boards.board["event"])
            if not body:
                raise web.HTTPNotFound(text=_("There is no such finished game or picture."))
            response = web.Response(body=body, headers={"Content-Type": kind})
            if save_as:
                response.headers["Content-Disposition"] = f'attachment; filename="{save_as}"'
            with suppress(ConnectionError):  # sent from here, as it fills memory until it has been taken
                await response.prepare(request)
                await response.write_eof()
            return response
        except KioskError as error:
            raise web.HTTPServiceUnavailable(text=_("The saved games cannot be read just now.")) from error
        finally:
            limiter.release(client.address)

    async def _event_picture(self, request: web.Request) -> web.Response:
        file = self._boards.board["picture"]
        if not file:
            raise web.HTTPNotFound(text=_("The event has no logo."))
        return await self._download(request, lambda event: self._stored.picture(file), "image/png")

    async def _history(self, request: web.Request) -> web.Response:
        language = current_language()

        def make(event: str) -> bytes:
            cards = self._records_for(request).history(event, request.query.get("name"))
            with speaking(language):
                return json.dumps(list(map(history_line, cards))).encode()

        return await self._download(request, make, _JSON)

    async def _results_json(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            return json.dumps({"event": event, "games": self._records_for(request).results(event)}).encode()

        return await self._download(request, make, _JSON, "yardzee-results.json")

    async def _results_csv(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            # Without the mark, Excel garbles every accent.
            return self._records_for(request).results_csv(event).encode("utf-8-sig")

        return await self._download(request, make, _CSV, "yardzee-results.csv")

    async def _card(self, request: web.Request) -> web.Response:
        number, board, language = int(request.match_info["game"]), self._boards.board, current_language()

        def make(event: str) -> bytes:
            from kiosk.web.keepsakes.card import draw_card  # Pillow is loaded only if it is wanted

            if (found := self._records_for(request).finished_game(event, number)) is None:
                return b""
            logo = self._stored.picture(board["picture"]) if board["picture"] else b""
            with speaking(language):
                keepsake = keepsake_of(event, found, _in_play(board), request.query.get("name"))
            return draw_card(keepsake, logo) if keepsake else b""

        return await self._download(request, make, "image/png")

    async def _summary(self, request: web.Request) -> web.Response:
        board, language = self._boards.board, current_language()

        def make(event: str) -> bytes:
            party, starts = self._records_for(request).whole_event(event)
            with speaking(language):
                return json.dumps(summary_of(event, party, starts, _in_play(board))).encode()

        return await self._download(request, make, _JSON)


def _in_play(board: dict[str, Any]) -> int | None:
    return board["game"]["game"] if board["turn"] else None


def _client_of(request: web.Request) -> ClientConnection:
    if request.transport is None or request.transport.is_closing():
        raise web.HTTPRequestTimeout()  # it has hung up, so nobody sees this
    return cast(ClientConnection, request.transport.get_protocol())


async def _stream(
    request: web.Request, gate: Gate, limiter: Limiter, updates: AsyncGenerator[bytes, None]
) -> web.StreamResponse:
    client = _client_of(request)
    if not limiter.acquire(client.address):
        raise web.HTTPServiceUnavailable(text=_("Too many are watching just now."))
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    try:
        with suppress(ConnectionError):
            await response.prepare(request)
            async with aclosing(updates):
                async for update in updates:
                    if not gate.admits(request):  # the next event has begun, or the board was closed
                        break
                    await response.write(update)
                    await request.writer.drain()
    finally:
        limiter.release(client.address)
        client.abort()
    return response
