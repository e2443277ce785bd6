"""Works out Yardzee's hints, chances and the review on a thread of its own. Play never waits for it."""

import logging
import os
import threading
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from queue import SimpleQueue
from random import Random
from typing import Never

from kiosk.game.actions import Level, Slots
from kiosk.game.kinds import guide_to
from kiosk.game.robot import robot_move
from kiosk.game.state import Game, Turn
from kiosk.game.yardzee.advice.computer_strategy import choose, following, slots_of
from kiosk.game.yardzee.advice.game_review import Review, review
from kiosk.game.yardzee.advice.hints import Advice, advise
from kiosk.game.yardzee.advice.win_chances import WinEstimator
from kiosk.game.yardzee.boxes import FULL_GAME, Box
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import later
from kiosk.storage.advice_cache import cached_table, rebuild_table
from kiosk.system.supervisor import Lost, Supervisor, Timeouts
from vision.arrays import Array

TIMEOUTS = Timeouts(
    starting_s=60,
    silence_s=30,  # the builder reports 32 times, which on a Pi 4 is every few seconds
    retry_s=(1, 5, 15, 60),
)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outlook:
    """What has been worked out for one position."""

    position: Yardzee | None = None
    advice: Advice | None = None
    chances: dict[int, float] = field(default_factory=dict)
    review: Review | None = None
    table_share: float | None = None  # while the advice table is being built
    fault: str | None = None  # why nothing more is on its way
    has_review: bool = True  # or will have, once the game has ended


@dataclass(frozen=True)
class Progress:
    """The share of the table that is built."""

    share: float


@dataclass(frozen=True)
class Built:
    """The whole table. It comes by pipe, as the cache may be on a full disk."""

    table: Array


FromBuilder = Progress | Built


def _build(pipe: "Connection[FromBuilder, Never]") -> None:
    os.nice(10)
    pipe.send(Built(rebuild_table(lambda share: pipe.send(Progress(share)))))


def _position(game: Yardzee) -> Yardzee:
    return replace(game, turn=Turn(game.turn.rolls))  # holds change nothing


def outlook_for(estimator: WinEstimator, game: Yardzee) -> Outlook:
    """Work out one position, however long it takes."""
    odds, roll, advice = estimator.odds(game), game.turn.roll, None
    if roll and game.current is not None:
        advice = advise(estimator.table, game.cards[game.current], roll.dice, game.rolls_left, odds.winning)
    chances = odds.chances if len(game.active) > 1 and not game.abandoned else {}
    return Outlook(game, advice, chances, review(estimator, game) if game.finished else None)


class AdviceWorker:
    """Answers at once with what it knows. If no table is cached, a supervised process builds one."""

    def __init__(self) -> None:
        self.progress: float | None = None  # while the table is being built
        self.supervisor: Supervisor[Never, FromBuilder] = Supervisor(
            later("The work on the hints"), TIMEOUTS, _build
        )
        self._latest = Outlook()
        self._prepared: set[tuple[str, int]] = set()
        self._asked: Game | None = None
        self._failed: Game | None = None
        self._inbox: SimpleQueue[Yardzee | Built | None] = SimpleQueue()
        self._needs_table = threading.Event()
        self._shown: tuple[Outlook, float | None, str | None] = (self._latest, None, None)
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def fault(self) -> str | None:
        """Why no outlook is on its way just now, as a sentence for the host."""
        if self._failed is not None and self._failed is self._asked:
            return "The hints and chances for this position cannot be worked out."
        return self.supervisor.fault

    def poll(self, now_s: float) -> bool:
        """Call it every frame. True if the outlook, the progress or the fault has changed."""
        if self._needs_table.is_set():
            self._needs_table.clear()
            self.supervisor.start()
            self.progress = 0.0
        for news in self.supervisor.poll(now_s):
            match news:
                case Progress(share):
                    self.progress = share
                case Lost():
                    self.progress = 0.0
                case Built():
                    self.supervisor.stop()
                    self.progress = None
                    self._inbox.put(news)
        before, self._shown = self._shown, (self._latest, self.progress, self.fault)
        return self._shown != before

    def outlook(self, game: Game) -> Outlook:
        """What is known so far. Chances may be a moment old, but advice never is."""
        if not isinstance(game, Yardzee):
            self._prepare(game)
            return Outlook(has_review=False)
        position, latest = _position(game), self._latest
        if position != self._asked:
            self._asked = position
            self._inbox.put(position)
        if latest.position == position:
            return replace(latest, table_share=self.progress, fault=self.fault)
        same_game = (
            latest.position is not None
            and latest.position.players == game.players
            and bool(game.played or game.turn.rolls)
        )
        return Outlook(
            chances=latest.chances if same_game else {}, table_share=self.progress, fault=self.fault
        )

    def _prepare(self, game: Game) -> None:
        """Any other game's guide answers at once, when it has its tables."""
        if (game.kind, game.hand_size) not in self._prepared:
            self._prepared.add((game.kind, game.hand_size))
            threading.Thread(target=guide_to(game).prepare, daemon=True).start()

    def computer_move(self, game: Game) -> Slots | str | None:
        """The slots that the computer keeps for another throw, or the box that it fills.

        None if it has no dice to judge, or while perfect play is being worked out: ask again.
        """
        roll = game.turn.roll
        if roll is None or game.current is None or (level := game.player(game.current).level) is None:
            return None
        if not isinstance(game, Yardzee):
            keep = robot_move(game, level)
            return "" if keep is None else keep
        advice = self.outlook(game).advice if level is Level.PERFECT else None
        if advice:
            choice = following(advice)
        elif level is Level.PERFECT and self._failed is not self._asked:
            return None
        else:  # perfect play that cannot be worked out must not hold up the game
            card, rolls_left = game.cards[game.current], game.rolls_left
            rng = Random(f"{card.boxes} {game.turn.rolls}")  # asked twice, it answers the same
            choice = choose(
                card, roll.dice, rolls_left, level if level is Level.EASY else Level.MEDIUM, None, rng
            )
        return choice if isinstance(choice, Box) else slots_of(choice, roll)

    def stop(self) -> None:
        """End the thread, and the builder if it runs."""
        self._inbox.put(None)
        self.supervisor.stop()

    def _work(self) -> None:
        estimator, game = WinEstimator(cached_table()), None
        if estimator.table is None:
            self._needs_table.set()
        while news := self._inbox.get():
            if isinstance(news, Built):
                estimator = WinEstimator(news.table)
            else:
                game = news
            # Only the newest position matters, and a short game need not wait for the table.
            if game and self._inbox.empty() and (estimator.table is not None or game.length < FULL_GAME):
                try:
                    self._latest = outlook_for(estimator, game)
                except Exception:
                    _log.exception("No advice for this position")
                    self._failed = game
