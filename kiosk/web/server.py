"""The web process: opens the port, hears the kiosk's boards and pictures, and shows that it is alive."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection

from aiohttp import web

from kiosk.admin.results_for_phones import StoredResults
from kiosk.system.supervisor import HEARTBEAT_S, Heartbeat
from kiosk.web.board_stream import BoardStream
from kiosk.web.camera_stream import CameraStream
from kiosk.web.connections import MAX_CONNECTIONS, TIMEOUT_S, ClientConnection, Limiter
from kiosk.web.kiosk_calls import KioskCalls
from kiosk.web.messages import (
    CallAnswer,
    CannotServe,
    FromWeb,
    PublishBoard,
    PublishFrame,
    Serving,
    ToWeb,
)
from kiosk.web.routes import Routes

MAX_LINE_BYTES = 4096  # bytes, for the request line and for each header


@asynccontextmanager
async def serving(
    listener: socket.socket,
    boards: BoardStream,
    camera: CameraStream,
    kiosk: KioskCalls,
    records: StoredResults,
    timeout_s: float = TIMEOUT_S,
) -> AsyncIterator[None]:
    """Answer requests on this socket for as long as the block lasts."""
    runner = web.AppRunner(
        Routes(boards, camera, kiosk, records).application(),
        access_log=None,
        handler_cancellation=True,
        max_line_size=MAX_LINE_BYTES,
        max_field_size=MAX_LINE_BYTES,
        lingering_time=0,
        auto_decompress=False,
    )
    await runner.setup()
    http, limiter = runner.server, Limiter(MAX_CONNECTIONS)
    assert http
    server = await asyncio.get_running_loop().create_server(
        lambda: ClientConnection(http(), limiter, timeout_s), sock=listener, backlog=MAX_CONNECTIONS.total
    )
    try:
        yield
    finally:
        server.close()


async def _run(pipe: "Connection[FromWeb, ToWeb]", listener: socket.socket, records: StoredResults) -> None:
    first = pipe.recv()  # never show an empty board while a game is on
    assert isinstance(first, PublishBoard)
    boards, camera = BoardStream(first.board, first.access), CameraStream()
    kiosk = KioskCalls(pipe.send)
    camera.allow(first.board["pictures"])

    def hear() -> None:
        try:
            message = pipe.recv()
        except (EOFError, OSError):
            os._exit(0)
        match message:
            case PublishBoard(board, access):
                camera.allow(board["pictures"])
                boards.show(board, access)
            case PublishFrame(picture):
                camera.show(picture)
            case CallAnswer():
                kiosk.hear(message)

    async with serving(listener, boards, camera, kiosk, records):
        asyncio.get_running_loop().add_reader(pipe.fileno(), hear)
        pipe.send(Serving(listener.getsockname()[1]))
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            pipe.send(Heartbeat())


def serve(pipe: "Connection[FromWeb, ToWeb]", port: int, records: StoredResults) -> None:
    """Serve until the kiosk ends, or say why that cannot be done."""
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # a guest's bad request is not the host's news
    try:
        listener = socket.create_server(("", port))
    except OSError as error:
        pipe.send(CannotServe(os.strerror(error.errno or 0).lower()))
        return
    asyncio.run(_run(pipe, listener, records))
