"""The HTTP routes. They only read, and only a fixed list of files is served."""

import asyncio
import json
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from importlib.resources import files
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from kiosk.game.state import Game
from kiosk.storage.archive import Archive, StoreError, reading
from kiosk.storage.export import as_csv, as_json
from kiosk.views.board import board_for

T = TypeVar("T")

MOST_VIEWERS = 250
MOST_CONNECTIONS = 400
MOST_DOWNLOADS = 8  # waiting or under way
LONGEST_LINE = 4096  # bytes, for the request line and for each header
PATIENCE_S = 20  # with a viewer who takes nothing, or a caller who asks nothing
_PING_S = 5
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
    def __init__(self, games: Path) -> None:
        self._games = games
        self._viewers: set[asyncio.Event] = set()
        self._downloads = 0
        self._one_at_a_time = asyncio.Lock()
        self.heard: set[object] = set()  # connections that have made a request
        self.show(board_for("Yardzee", None, None, {}, []))

    def show(self, board: dict[str, Any]) -> None:
        self._board, self._event = board, f"data: {json.dumps(board)}\n\n".encode()
        for viewer in self._viewers:
            viewer.set()

    def application(self) -> web.Application:
        @web.middleware
        async def only_reading(request: web.Request, handler: Handler) -> web.StreamResponse:
            self.heard.add(request.protocol)
            if request.can_read_body:
                refusal = web.Response(
                    status=405 if request.method != "GET" else 413, text="The scoreboard is read-only."
                )
                refusal.force_close()
                return refusal
            return await handler(request)

        async def secure(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        application = web.Application(middlewares=[only_reading])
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
        return web.json_response(self._board["game"])

    async def _updates(self, news: asyncio.Event) -> AsyncIterator[bytes]:
        """Only ever the newest board, so a slow viewer builds up no queue."""
        yield b"retry: 1000\n\n"
        while True:
            news.clear()
            yield self._event
            while not news.is_set():
                try:
                    await asyncio.wait_for(news.wait(), _PING_S)
                except TimeoutError:
                    yield b"event: ping\ndata:\n\n"

    async def _events(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"The limit of {MOST_VIEWERS} viewers has been reached.")
        response, news = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), asyncio.Event()
        self._viewers.add(news)
        try:
            with suppress(ConnectionError, TimeoutError):
                await response.prepare(request)
                async for update in self._updates(news):
                    await asyncio.wait_for(response.write(update), PATIENCE_S)
        finally:
            self._viewers.discard(news)
            if request.transport:
                request.transport.abort()
        return response

    async def _stored(self, ask: Callable[[Archive, str], T], nothing: T) -> T:
        def read() -> T:
            with reading(self._games) as archive:
                return ask(archive, self._board["event"]) if archive else nothing

        if self._downloads >= MOST_DOWNLOADS:
            raise web.HTTPTooManyRequests(text="Too many downloads at once. Try again in a moment.")
        self._downloads += 1
        try:
            async with self._one_at_a_time:
                return await asyncio.to_thread(read)
        except StoreError as error:
            raise web.HTTPServiceUnavailable(text="The stored games cannot be read just now.") from error
        finally:
            self._downloads -= 1

    async def _history(self, request: web.Request) -> web.Response:
        name = request.query.get("name")
        return web.json_response(
            await self._stored(lambda a, event: [asdict(r) for r in a.results(event, name, 100)], [])
        )

    async def _results_json(self, _: web.Request) -> web.Response:
        games: list[Any] = await self._stored(
            lambda a, event: [as_json(*game) for game in _games_of(a, event)], []
        )
        return web.json_response({"event": self._board["event"], "games": games}, headers=_download("json"))

    async def _results_csv(self, _: web.Request) -> web.Response:
        text = await self._stored(lambda a, event: "".join(as_csv(_games_of(a, event))), "".join(as_csv([])))
        # Without the mark, Excel garbles every accent.
        return web.Response(text="\ufeff" + text, content_type="text/csv", headers=_download("csv"))

    async def _card(self, request: web.Request) -> web.Response:
        def draw(archive: Archive, event: str) -> bytes:
            from kiosk.web.picture import draw_scorecard  # Pillow is loaded only if it is wanted

            number = int(request.match_info["game"])
            game = archive.history(number).game if number in archive.game_ids(event) else None
            return draw_scorecard(event, game) if game and game.finished else b""

        picture = await self._stored(draw, b"")
        if not picture:
            raise web.HTTPNotFound(text="There is no such finished game.")
        return web.Response(body=picture, content_type="image/png")


@lru_cache
def _page_text(name: str) -> str:
    return (files("kiosk.web") / "page" / name).read_text(encoding="utf-8")


def _download(ending: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="yardzee-results.{ending}"'}


def _games_of(archive: Archive, event: str) -> Iterator[tuple[int, Game]]:
    for number in archive.game_ids(event):
        with suppress(StoreError):
            yield number, archive.history(number).game


async def _run(pipe: Connection, listener: socket.socket, games: Path) -> None:
    loop, scoreboard = asyncio.get_running_loop(), Scoreboard(games)
    runner = web.AppRunner(
        scoreboard.application(), access_log=None, handler_cancellation=True, keepalive_timeout=PATIENCE_S,
        max_line_size=LONGEST_LINE, max_field_size=LONGEST_LINE, lingering_time=0,
    )  # fmt: skip
    await runner.setup()
    server = runner.server
    assert server

    class Refusal(asyncio.Protocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            transport.close()

    def welcome() -> asyncio.BaseProtocol:
        if len(server.connections) >= MOST_CONNECTIONS:
            return Refusal()
        handler = server()
        loop.call_later(PATIENCE_S, lambda: None if handler in scoreboard.heard else handler.force_close())
        scoreboard.heard &= set(server.connections)
        return handler

    scoreboard.show(pipe.recv())  # never show an empty board while a game is on
    await loop.create_server(welcome, sock=listener, backlog=MOST_CONNECTIONS)
    pipe.send(listener.getsockname()[1])

    def hear() -> None:
        try:
            scoreboard.show(pipe.recv())
        except (EOFError, OSError):
            os._exit(0)

    loop.add_reader(pipe.fileno(), hear)
    await asyncio.Event().wait()


def serve(pipe: Connection, port: int, games: Path) -> None:
    """Sends the port once it is serving, or a sentence on why it cannot."""
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # a guest's bad request is not the host's news
    try:
        listener = socket.create_server(("", port))
    except OSError as error:
        pipe.send(f"Phones cannot follow the game: port {port}: {os.strerror(error.errno or 0).lower()}.")
        return
    asyncio.run(_run(pipe, listener, games))
