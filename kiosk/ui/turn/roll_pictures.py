"""The camera's picture of each of this turn's rolls."""

from dataclasses import dataclass
from functools import partial

from kiosk.game.state import Game
from kiosk.session.snapshot_cache import Snapshot, SnapshotCache
from kiosk.ui.common.views import Button, Style


@dataclass(frozen=True)
class PicturesView:
    rolls: tuple[Button, ...]
    snapshot: Snapshot | None
    words: str  # when there is none
    title: str = "This turn's rolls"


class PicturesForm:
    def __init__(self) -> None:
        self._shown: int | None = None

    def _show(self, number: int) -> None:
        self._shown = number

    def view(self, game: Game, snapshots: SnapshotCache) -> PicturesView:
        rolls = game.turn.rolls
        if not rolls:
            return PicturesView((), None, "Nothing has been thrown in this turn yet.")
        shown = len(rolls) - 1 if self._shown is None else min(self._shown, len(rolls) - 1)
        tiles = tuple(
            Button(
                f"roll:{n + 1}",
                f"Roll {n + 1}",
                partial(self._show, n),
                Style.CHOSEN if n == shown else Style.PLAIN,
                dice=roll.dice,
            )
            for n, roll in enumerate(rolls)
        )
        snapshot = snapshots.snapshot_of(rolls[shown])
        why = (
            "It was entered by touch." if rolls[shown].by_touch else "It came before the kiosk last started."
        )
        return PicturesView(tiles, snapshot, "" if snapshot else f"There is no picture of this roll. {why}")
