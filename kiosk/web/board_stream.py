"""The scoreboard as a stream of server-sent events, which each phone and TV follows."""

import asyncio
import json
from collections.abc import AsyncGenerator
from typing import Any

from kiosk.language.catalogue import Language
from kiosk.web.connections import Cap, Limiter
from kiosk.web.messages import Access

MAX_VIEWERS = Cap(total=250, per_address=200)
PING_S = 5  # the page takes a longer silence for a lost connection
PING = b"event: ping\ndata:\n\n"
# These parts of a board are long and seldom change, so each is sent as an event of its own.
_SEPARATE_EVENTS = {"leaderboard": "leaders", "guests": "guests", "tournament": "tournament"}


async def pings_until(changed: asyncio.Event) -> AsyncGenerator[bytes, None]:
    """Keeps a quiet stream alive until there is something new to send."""
    while not changed.is_set():
        try:
            await asyncio.wait_for(changed.wait(), PING_S)
        except TimeoutError:
            yield PING


class _Edition:
    """The newest board in one language, as the events that carry it."""

    def __init__(self) -> None:
        self._board: dict[str, Any] = {}
        self.updates: dict[str, bytes] = {"board": b""}  # in the order in which they are sent

    def show(self, board: dict[str, Any]) -> None:
        for part, event in _SEPARATE_EVENTS.items():
            if part not in self._board or board[part] != self._board[part]:
                self.updates[part] = f"event: {event}\ndata: {json.dumps(board[part])}\n\n".encode()
        rest = {part: value for part, value in board.items() if part not in _SEPARATE_EVENTS}
        del rest["translations"]
        self._board, self.updates["board"] = board, f"data: {json.dumps(rest)}\n\n".encode()


class BoardStream:
    """Holds the newest board, and sends it to every viewer."""

    def __init__(self, board: dict[str, Any], access: Access) -> None:
        self.viewers = Limiter(MAX_VIEWERS)
        self._editions: dict[Language, _Edition] = {}
        self._changed = asyncio.Event()
        self.show(board, access)

    def show(self, board: dict[str, Any], access: Access) -> None:
        """Send this board to everyone whom `access` admits."""
        self.board, self.access = board, access
        words = {board["language"]: {}} | board["translations"]
        self._editions = {language: self._editions.get(language) or _Edition() for language in words}
        for language, edition in self._editions.items():
            edition.show(board | words[language])
        self._changed.set()
        self._changed = asyncio.Event()

    async def updates(self, language: Language) -> AsyncGenerator[bytes, None]:
        """One viewer's stream. It only ever sends the newest board, so a slow viewer builds up no queue.

        That is in the kiosk's language until the kiosk has learnt the viewer's.
        """
        sent: dict[str, bytes] = {}
        yield b"retry: 1000\n\n"
        while True:
            changed = self._changed
            edition = self._editions.get(language) or self._editions[self.board["language"]]
            unsent = {
                part: update for part, update in edition.updates.items() if sent.get(part) is not update
            }
            sent |= unsent
            yield b"".join(unsent.values())
            async for ping in pings_until(changed):
                yield ping
