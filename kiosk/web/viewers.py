"""The stream of boards that each phone follows."""

import asyncio
import json
from collections.abc import AsyncGenerator
from typing import Any

from kiosk.web.callers import Places

MOST_VIEWERS = 250
FEW_VIEWERS = 4  # at one address: a phone with some tabs open
PING_S = 5  # the page takes a longer silence for a lost connection
PING = b"event: ping\ndata:\n\n"
# Parts of a board that are long and seldom change, and so go by themselves, each as an event of its own.
_APART = {"leaderboard": "leaders", "guests": "guests", "tournament": "tournament"}

# A viewer's own kernel takes 128 kB unread, which is hours of pings. Only sending more than that shows
# whether anyone reads. It costs airtime, so it is sent once, and only where places may run short.
_FILLER = (b":" + b" " * 1022 + b"\n") * 16  # 16 kB of comments, which a browser skips
_FILLERS = 16


class Viewers:
    """Who is watching, and the newest board."""

    def __init__(self, board: dict[str, Any]) -> None:
        self.places = Places(MOST_VIEWERS)
        self._bells: set[asyncio.Event] = set()
        self.board: dict[str, Any] = {}
        self.events_shown: dict[int, str] = {}  # for each finished game, the event's name when it was up
        self._updates: dict[str, bytes] = {"board": b""}  # in the order in which they are sent
        self.show(board)

    def show(self, board: dict[str, Any]) -> None:
        """Send this board to everyone."""
        for part, event in _APART.items():
            if part not in self.board or board[part] != self.board[part]:
                self._updates[part] = f"event: {event}\ndata: {json.dumps(board[part])}\n\n".encode()
        if board["result"]:
            self.events_shown[board["result"]["game"]] = board["event"]
        rest = {part: value for part, value in board.items() if part not in _APART}
        self.board, self._updates["board"] = board, f"data: {json.dumps(rest)}\n\n".encode()
        self._wake()

    async def updates(self, address: str) -> AsyncGenerator[bytes, None]:
        """One viewer's stream. Only ever the newest board, so a slow viewer builds up no queue."""
        bell, sent, fillers = asyncio.Event(), dict[str, bytes](), _FILLERS
        if len(self.places) == MOST_VIEWERS // 2 + 1 or self.places.held_by(address) == FEW_VIEWERS + 1:
            self._wake()  # the others have just become a crowd too
        self._bells.add(bell)
        try:
            yield b"retry: 1000\n\n"
            while True:
                bell.clear()
                if news := {part: new for part, new in self._updates.items() if sent.get(part) is not new}:
                    sent |= news
                    yield b"".join(news.values())
                elif fillers and self._is_crowded(address):
                    fillers -= 1
                    yield _FILLER
                else:
                    try:
                        await asyncio.wait_for(bell.wait(), PING_S)
                    except TimeoutError:
                        yield PING
        finally:
            self._bells.discard(bell)

    def _is_crowded(self, address: str) -> bool:
        return len(self.places) > MOST_VIEWERS // 2 or self.places.held_by(address) > FEW_VIEWERS

    def _wake(self) -> None:
        for bell in self._bells:
            bell.set()
