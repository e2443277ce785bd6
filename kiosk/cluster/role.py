"""What the lead and the other baskets have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from kiosk.cluster.messages import BasketSettings
from kiosk.cluster.transport import Transport
from kiosk.game.actions import Stage
from kiosk.session import commands
from kiosk.session.baskets import BasketsState, LiveGame
from kiosk.session.controller import Controller
from kiosk.session.state import SessionState
from kiosk.storage.store import Store


class EventSwitch(Protocol):
    """Opens and erases events by name, and keeps the settings in step."""

    def reopen(self, event: str) -> None: ...
    def start_next(self) -> None: ...
    def erase(self, event: str) -> None: ...
    def follow_the_store(self) -> None: ...


@dataclass(frozen=True)
class KioskParts:
    """Those that the cluster works with."""

    store: Store
    controller: Controller
    events: EventSwitch
    pictures: Path
    log: Callable[[str, str], None]  # takes a basket's id, and why its message was refused
    settings: Callable[[], BasketSettings] = BasketSettings


class Role:
    def __init__(self, parts: KioskParts, transport: Transport) -> None:
        self._parts, self._transport = parts, transport
        self._store, self._controller = parts.store, parts.controller
        self._own = parts.store.kiosk.basket
        self._now_s = 0.0
        self._live: tuple[SessionState | None, LiveGame | None] = None, None

    @property
    def _live_game(self) -> LiveGame | None:
        """It is asked for every frame, so it is kept until the state changes."""
        state, stored = self._controller.state, self._store.game
        if not (stored and state.history and state.has_more_baskets) or state.game.abandoned:
            return None
        if state is not self._live[0]:
            self._live = (
                state,
                LiveGame.of(state.game, stored.token, state.moments, is_asking=state.is_asking),
            )
        return self._live[1]

    @property
    def _is_free(self) -> bool:
        return not self._controller.state.is_playing and self._store.is_saving

    def _show(self, baskets: BasketsState) -> None:
        """As the final begins elsewhere, the last heat's result makes way for it."""
        state = self._controller.state
        if baskets == state.baskets:
            return
        self._controller.note(baskets=baskets)
        has_begun = _has_the_final(baskets) and not _has_the_final(state.baskets)
        if has_begun and state.history and state.game.over and state.game.stage:
            self._controller.send(commands.PutAway())


def _has_the_final(baskets: BasketsState) -> bool:
    return any(game.stage is Stage.FINAL for game in baskets.in_play.values())
