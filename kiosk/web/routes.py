"""The HTTP routes. They only read, and only a fixed list of files is served."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import lru_cache
from importlib.resources import files
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from kiosk.control.records import Records
from kiosk.system.errors import KioskError
from kiosk.web.callers import Caller, Places
from kiosk.web.viewers import MOST_VIEWERS, Viewers

MOST_DOWNLOADS = 8  # waiting, being made or being sent
_JSON, _CSV = "application/json; charset=utf-8", "text/csv; charset=utf-8"
_PAGES = {
    "/": ("index.html", "text/html"),
    "/tv": ("index.html", "text/html"),
    "/board.js": ("board.js", "text/javascript"),
    "/board.css": ("board.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Scoreboard:
    """Answers each route, from the newest board or from the records."""

    def __init__(self, viewers: Viewers, records: Records) -> None:
        self._viewers, self._records = viewers, records
        self._downloads = Places(MOST_DOWNLOADS)
        # A thread cannot be cancelled. With only one, an abandoned download still keeps the next waiting.
        self._clerk = ThreadPoolExecutor(max_workers=1)

    def application(self) -> web.Application:
        """The routes, to be served through a `Door`."""

        async def secure(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        application = web.Application(middlewares=[_only_reading])
        application.on_response_prepare.append(secure)
        application.add_routes([web.get(route, self._page) for route in _PAGES])
        application.add_routes(
            [
                web.get("/events", self._events, allow_head=False),
                web.get("/api/game", self._game),
                web.get("/api/history", self._history),
                web.get("/results.json", self._results_json),
                web.get("/results.csv", self._results_csv),
                web.get("/cards/{game:[0-9]{1,9}}.png", self._card),
            ]
        )
        return application

    async def _page(self, request: web.Request) -> web.Response:
        name, kind = _PAGES[request.path]
        return web.Response(text=_page_text(name), content_type=kind)

    async def _game(self, _: web.Request) -> web.Response:
        return web.json_response(self._viewers.board["game"])

    async def _events(self, request: web.Request) -> web.StreamResponse:
        caller, viewers = _caller_of(request), self._viewers
        if not viewers.places.take(caller):
            raise web.HTTPServiceUnavailable(text=f"The limit of {MOST_VIEWERS} viewers has been reached.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                async with aclosing(viewers.updates(caller.address)) as updates:
                    async for update in updates:
                        await response.write(update)
                        await request.writer.drain()
        finally:
            viewers.places.leave(caller)
            caller.hang_up()
        return response

    async def _download(
        self, request: web.Request, make: Callable[[str], bytes], kind: str, save_as: str | None = None
    ) -> web.Response:
        """Send what `make` reads for the event. Nothing at all is a game that is not there."""
        caller, loop = _caller_of(request), asyncio.get_running_loop()
        if not self._downloads.take(caller):
            raise web.HTTPTooManyRequests(text="Too many downloads at once. Try again in a moment.")
        try:
            body = await loop.run_in_executor(self._clerk, make, self._viewers.board["event"])
            if not body:
                raise web.HTTPNotFound(text="There is no such finished game.")
            response = web.Response(body=body, headers={"Content-Type": kind})
            if save_as:
                response.headers["Content-Disposition"] = f'attachment; filename="{save_as}"'
            with suppress(ConnectionError):  # sent from here, as it fills memory until it has been taken
                await response.prepare(request)
                await response.write_eof()
            return response
        except KioskError as error:
            raise web.HTTPServiceUnavailable(text="The stored games cannot be read just now.") from error
        finally:
            self._downloads.leave(caller)

    async def _history(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            return json.dumps(self._records.history(event, request.query.get("name"))).encode()

        return await self._download(request, make, _JSON)

    async def _results_json(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            return json.dumps({"event": event, "games": self._records.results(event)}).encode()

        return await self._download(request, make, _JSON, "yardzee-results.json")

    async def _results_csv(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            # Without the mark, Excel garbles every accent.
            return self._records.results_csv(event).encode("utf-8-sig")

        return await self._download(request, make, _CSV, "yardzee-results.csv")

    async def _card(self, request: web.Request) -> web.Response:
        def make(event: str) -> bytes:
            from kiosk.web.picture import draw_scorecard  # Pillow is loaded only if it is wanted

            game = self._records.finished_game(event, int(request.match_info["game"]))
            return draw_scorecard(event, game) if game else b""

        return await self._download(request, make, "image/png")


@web.middleware
async def _only_reading(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.can_read_body:
        refusal = web.Response(
            status=405 if request.method != "GET" else 413, text="The scoreboard is read-only."
        )
        refusal.force_close()
        return refusal
    with _caller_of(request).served():
        return await handler(request)


def _caller_of(request: web.Request) -> Caller:
    if request.transport is None or request.transport.is_closing():
        raise web.HTTPRequestTimeout()  # it has hung up, so nobody sees this
    return cast(Caller, request.transport.get_protocol())


@lru_cache
def _page_text(name: str) -> str:
    return (files("kiosk.web") / "page" / name).read_text(encoding="utf-8")
