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
        self._leaders = b""
        self.show(board)

    def show(self, board: dict[str, Any]) -> None:
        """Send this board to everyone."""
        rest = dict(board)
        leaderboard = rest.pop("leaderboard")  # it is long and seldom changes, so it goes by itself
        if leaderboard != self.board.get("leaderboard"):
            self._leaders = f"event: leaders\ndata: {json.dumps(leaderboard)}\n\n".encode()
        if board["result"]:
            self.events_shown[board["result"]["game"]] = board["event"]
        self.board, self._update = board, f"data: {json.dumps(rest)}\n\n".encode()
        self._wake()

    async def updates(self, address: str) -> AsyncGenerator[bytes, None]:
        """One viewer's stream. Only ever the newest board, so a slow viewer builds up no queue."""
        bell, sent, leaders, fillers = asyncio.Event(), b"", b"", _FILLERS
        if len(self.places) == MOST_VIEWERS // 2 + 1 or self.places.held_by(address) == FEW_VIEWERS + 1:
            self._wake()  # the others have just become a crowd too
        self._bells.add(bell)
        try:
            yield b"retry: 1000\n\n"
            while True:
                bell.clear()
                if sent is not self._update:
                    yield (sent := self._update)
                elif leaders is not self._leaders:
                    yield (leaders := self._leaders)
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
