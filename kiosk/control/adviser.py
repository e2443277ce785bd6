"""Works out hints, chances and the review on a thread of its own. Play never waits for it."""

import logging
import os
import threading
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from queue import SimpleQueue

from kiosk.advice.hints import Advice, advise
from kiosk.advice.odds import Oddsmaker
from kiosk.advice.review import Review, review
from kiosk.game.state import Game, Turn
from kiosk.storage.tables import cached_table, rebuild_table
from kiosk.system.child import Child
from vision.arrays import Array

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outlook:
    position: Game | None = None
    advice: Advice | None = None
    chances: dict[int, float] = field(default_factory=dict)
    review: Review | None = None


def _build(pipe: Connection) -> None:
    os.nice(10)
    pipe.send(rebuild_table(pipe.send))


def _position(game: Game) -> Game:
    return replace(game, turn=Turn(game.turn.rolls))  # holds change nothing


def outlook_for(oddsmaker: Oddsmaker, game: Game) -> Outlook:
    odds, roll, advice = oddsmaker.odds(game), game.turn.roll, None
    if roll and game.current is not None:
        advice = advise(
            oddsmaker.table, game.cards[game.current], roll.dice, game.turn.rolls_left, odds.winning
        )
    chances = odds.chances if len(game.active) > 1 and not game.abandoned else {}
    return Outlook(game, advice, chances, review(oddsmaker, game) if game.finished else None)


class Adviser:
    def __init__(self) -> None:
        self.progress: float | None = None  # while the table is being built
        self.revision = 0
        self._latest = Outlook()
        self._asked: Game | None = None
        self._games: SimpleQueue[Game | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._builder: Child | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def outlook(self, game: Game) -> Outlook:
        """What is known so far. Chances may be a moment old, but advice never is."""
        position, latest = _position(game), self._latest
        if position != self._asked:
            self._asked = position
            self._games.put(position)
        if latest.position == position:
            return latest
        same_game = (
            latest.position is not None
            and latest.position.players == game.players
            and bool(game.played or game.turn.rolls)
        )
        return Outlook(chances=latest.chances if same_game else {})

    def _table(self) -> Array | None:
        table = cached_table()
        if table is None and not self._stopping.is_set():
            self._builder, self.progress = Child(_build), 0.0
            while not self._builder.has_ended and not self._stopping.wait(0.1):
                for message in self._builder.messages():
                    if isinstance(message, float):
                        self.progress = message
                    else:
                        table = message
                    self.revision += 1
            self._builder.stop()
            self.progress = None
            self.revision += 1
        return table

    def _work(self) -> None:
        table = self._table()
        oddsmaker = None if table is None else Oddsmaker(table)
        while game := self._games.get():
            if oddsmaker and self._games.empty():  # only the newest position matters
                try:
                    self._latest = outlook_for(oddsmaker, game)
                except Exception:
                    _log.exception("No advice for this position")
                self.revision += 1

    def stop(self) -> None:
        self._stopping.set()
        self._games.put(None)
        if self._builder:
            self._builder.stop()
