"""The web process: opens the port, hears the kiosk's boards and pictures, and shows that it is alive."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection

from aiohttp import web

from kiosk.control.records import Records
from kiosk.system.supervisor import PULSE_S, Pulse
from kiosk.web.callers import MOST_CONNECTIONS, PATIENCE_S, Door
from kiosk.web.camera import Watchers
from kiosk.web.messages import CannotServe, FromWeb, Publish, Serving, Show, SignUpAnswered, ToWeb
from kiosk.web.routes import Scoreboard
from kiosk.web.sign_up import SignUps
from kiosk.web.viewers import Viewers

LONGEST_LINE = 4096  # bytes, for the request line and for each header


@asynccontextmanager
async def serving(
    listener: socket.socket,
    viewers: Viewers,
    watchers: Watchers,
    sign_ups: SignUps,
    records: Records,
    patience_s: float = PATIENCE_S,
) -> AsyncIterator[None]:
    """Answer callers on this socket for as long as the block lasts."""
    runner = web.AppRunner(
        Scoreboard(viewers, watchers, sign_ups, records).application(),
        access_log=None,
        handler_cancellation=True,
        max_line_size=LONGEST_LINE,
        max_field_size=LONGEST_LINE,
        lingering_time=0,
        auto_decompress=False,
    )
    await runner.setup()
    assert runner.server
    door = Door(runner.server, patience_s)
    server = await asyncio.get_running_loop().create_server(door, sock=listener, backlog=MOST_CONNECTIONS)
    try:
        yield
    finally:
        server.close()


async def _run(pipe: "Connection[FromWeb, ToWeb]", listener: socket.socket, records: Records) -> None:
    first = pipe.recv()  # never show an empty board while a game is on
    assert isinstance(first, Publish)
    viewers, watchers = Viewers(first.board), Watchers()
    sign_ups = SignUps(viewers, pipe.send)
    watchers.allow(first.board["pictures"])

    def hear() -> None:
        try:
            order = pipe.recv()
        except (EOFError, OSError):
            os._exit(0)
        match order:
            case Publish(board):
                watchers.allow(board["pictures"])
                viewers.show(board)
            case Show(picture):
                watchers.show(picture)
            case SignUpAnswered():
                sign_ups.hear(order)

    async with serving(listener, viewers, watchers, sign_ups, records):
        asyncio.get_running_loop().add_reader(pipe.fileno(), hear)
        pipe.send(Serving(listener.getsockname()[1]))
        while True:
            await asyncio.sleep(PULSE_S)
            pipe.send(Pulse())


def serve(pipe: "Connection[FromWeb, ToWeb]", port: int, records: Records) -> None:
    """Serve until the kiosk ends, or say why that cannot be done."""
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # a guest's bad request is not the host's news
    try:
        listener = socket.create_server(("", port))
    except OSError as error:
        pipe.send(CannotServe(os.strerror(error.errno or 0).lower()))
        return
    asyncio.run(_run(pipe, listener, records))
