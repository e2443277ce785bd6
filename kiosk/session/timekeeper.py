"""Keeps a tournament's clock, measures the party's pace, and puts by a game that everyone has left."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kiosk.game.actions import YARDZEE, Scored
from kiosk.party.pace import Timing
from kiosk.session import commands, events
from kiosk.session.controller import Controller, StoreError
from kiosk.session.state import SessionState
from kiosk.storage.store import Store

ASK_AFTER_S, PUT_BY_AFTER_S = 180.0, 240.0  # with no move in the game
_MINUTE_S = 60.0


def _is_paused(state: SessionState) -> bool:
    return state.live_draw is not None and state.live_draw.is_paused


class Timekeeper:
    """Poll it every frame. Its clock is monotonic, and a tournament's pause does not count."""

    def __init__(
        self, controller: Controller, store: Store, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._controller, self._store, self._clock = controller, store, clock
        self._polled_s = clock()
        self._now_s = self._minute_s = self._idle_s = 0.0
        self._turn_began_s: float | None = None
        self._heat_ended_s: float | None = None
        self._event: str | None = None
        self._timing = Timing()
        controller.subscribe(self._hear)

    def poll(self) -> None:
        state, now_s = self._controller.state, self._clock()
        passed_s, self._polled_s = now_s - self._polled_s, now_s
        if not _is_paused(state):
            self._now_s += passed_s
        is_waited_for = state.is_playing and not (_is_paused(state) and state.game.stage)
        self._idle_s = self._idle_s + passed_s if is_waited_for and not self._controller.is_borrowed else 0.0
        self._keep_time(state)
        self._controller.note(timing=self._timing, seems_abandoned=self._idle_s > ASK_AFTER_S)
        if self._idle_s > PUT_BY_AFTER_S:
            self._idle_s = 0.0
            with suppress(StoreError):
                self._controller.send(commands.PutBy())

    def _keep_time(self, state: SessionState) -> None:
        if state.event != self._event:
            stored = self._store.archive.event(state.event)
            self._event, self._timing = state.event, stored.timing if stored else Timing()
        tournament, draw = state.party.tournament, state.live_draw
        if (
            state.baskets.is_member and state.has_more_baskets and (event := self._store.open_event)
        ):  # the lead keeps the clock
            is_its_own = tournament and tournament.id == event.timing.tournament
            self._timing, self._minute_s = (
                event.timing if is_its_own else Timing(event.timing.pace),
                self._now_s,
            )
        elif tournament is None or draw is None or draw.champion:
            self._minute_s = self._now_s
        elif tournament.id != self._timing.tournament:  # it has just begun, or was begun by version 0.1
            played = sum(game.length * len(game.ranked) for game in draw.heats)
            minutes = self._timing.pace.minutes(played, len(draw.heats))
            self._timing, self._minute_s = Timing(self._timing.pace, tournament.id, minutes), self._now_s
        elif minutes := int((self._now_s - self._minute_s) // _MINUTE_S):
            self._minute_s += minutes * _MINUTE_S
            self._timing = replace(self._timing, minutes=self._timing.minutes + minutes)
            self._store.note_timing(state.event, self._timing)

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Commanded(command) if isinstance(
                command, commands.GameCommand | commands.StillPlaying
            ):
                self._idle_s = 0.0
            case events.TakenUp():
                self._turn_began_s = None
            case events.Committed():
                self._idle_s = 0.0
                self._measure(event)

    def _measure(self, move: events.Committed) -> None:
        pace, now_s = self._timing.pace, self._now_s
        if move.before is None:
            if move.after.stage and self._heat_ended_s is not None:
                pace = pace.after_changeover(now_s - self._heat_ended_s)
            self._turn_began_s, self._heat_ended_s = now_s, None
        elif isinstance(move.actions[0], Scored) and move.after.kind == YARDZEE:  # as tournaments are
            if self._turn_began_s is not None and not move.before.is_computers_turn:
                pace = pace.after_turn(now_s - self._turn_began_s)
            draw = self._controller.state.live_draw
            is_next_ready = move.after.finished and move.after.stage and draw and draw.next
            self._turn_began_s, self._heat_ended_s = now_s, now_s if is_next_ready else None
        self._timing = replace(self._timing, pace=pace)
