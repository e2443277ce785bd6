"""Owns the game in play. Taps and the camera both go through here, and nothing shows until it is saved."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from kiosk.camera import messages
from kiosk.camera.link import Camera
from kiosk.following.follower import Answer, Follower
from kiosk.game import moves
from kiosk.game.actions import Action, Redo, Rolled, Slots, Undo
from kiosk.game.boxes import DICE, Box, Dice, RuleError, Rules
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.storage.archive import StoreError
from kiosk.storage.store import Store
from vision.events import Rest, Status
from vision.reading import Reading

DOUBLE_TAP_S = 0.6
LONGEST_LOCK_S = 4.0  # wind in a tree must not lock the boxes for ever


class Hints(StrEnum):
    ALL = "all"
    BOXES = "boxes"
    NONE = "none"


class Controller:
    def __init__(
        self, store: Store, camera: Camera | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store, self.camera, self._clock = store, camera, clock
        self.history = store.resume()
        self.follower = Follower()
        self.revision = 0  # goes up whenever there is something new to show
        self.status = Status.NO_CAMERA
        self.camera_fault: str | None = "The camera is starting." if camera else None
        self.reading = Reading()
        self.preview: messages.Preview | None = None
        self.paused = self.throwing = False
        self.corrections: Path | None = None
        # Each is called with the game before, the actions, and the game after.
        self.listeners: list[Callable[[Game | None, Sequence[Action], Game], None]] = []
        # Takes the camera's news instead of the game, during the roll-off or set-up.
        self.borrower: Callable[[object], None] | None = None
        self._hints = store.hints()
        self._status_s = self._scored_s = float("-inf")
        self._after_scoring: Game | None = None

    @property
    def game(self) -> Game:
        if self.history is None:
            raise RuleError("No game has started")
        return self.history.game

    @property
    def is_playing(self) -> bool:
        return self.history is not None and not self.game.over

    def tell_camera(self, message: object) -> None:
        if self.camera:
            self.camera.send(message)

    def poll(self) -> None:
        """Take in what the camera has reported."""
        for message in self.camera.poll() if self.camera else ():
            self._receive(message)
        self._follow()

    def _receive(self, message: object) -> None:
        shown = self.status, self.camera_fault, self.reading.problem, self.throwing
        match message:
            case messages.Sighting(status, reading, preview, is_live):
                if status is not self.status:
                    self._status_s = self._clock()
                self.status, self.reading, self.camera_fault = status, reading, None
                self.preview = preview or self.preview
                if not is_live and self.is_playing:
                    self.tell_camera(messages.Play())
            case messages.Fault(text):
                self.status, self.camera_fault, self.reading = Status.NO_CAMERA, text, Reading()
                self.preview, self.throwing = None, False
            case messages.Thrown():
                self.throwing = False
            case Rest():
                self.revision += 1
                if self.paused or self.borrower or not self.is_playing:
                    self.follower.overlook(message, self.game if self.is_playing else None)
                else:
                    self.follower.see(message)
        if self.borrower and not isinstance(message, messages.Sighting):
            self.revision += 1
            self.borrower(message)
        self.revision += shown != (self.status, self.camera_fault, self.reading.problem, self.throwing)

    def _follow(self) -> None:
        while self.history and (proposed := self.follower.step(self.game)) is not None:
            self._commit(*proposed)

    def _commit(self, *actions: Action) -> None:
        self.revision += 1
        if not actions:
            return
        before, history = self.game, self.history
        assert history
        for action in actions:
            history = history.then(action)
        try:
            self.store.append(actions, history.game)
        except StoreError:
            self.follower.realign(before)
            raise
        self.history = history
        for listener in self.listeners:
            listener(before, actions, history.game)

    def _overrule(self, action: Action, *, turn_ended: bool = False) -> None:
        """Commit something that the camera knows nothing of."""
        self._commit(action)
        self.follower.realign(self.game, turn_ended=turn_ended)
        self._follow()

    def _settle(self, *actions: Action) -> None:
        self._commit(*actions)
        self._follow()

    def start(self, names: Sequence[str], rules: Rules, starter: int, event: str = "") -> None:
        if self.is_playing:
            raise RuleError("A game is in play")
        started = moves.start(names, rules, starter)
        self.store.start(started, event)
        self.history, self._hints = History.from_actions([started]), self.store.hints()
        self.follower.realign(self.game)
        self.revision += 1
        for listener in self.listeners:
            listener(None, [started], self.game)

    def rematch(self, event: str = "") -> None:
        """The same players and rules. Whoever came last begins."""
        game = self.game
        players = [player for player in game.players if player.id in game.active]
        starter = max(range(len(players)), key=lambda seat: game.places[players[seat].id])
        self.start([player.name for player in players], game.rules, starter, event)

    def put_away(self) -> None:
        if self.history and self.game.over:
            self.store.put_away()
            self.history = None
            self.revision += 1

    def score(self, box: Box) -> None:
        now = self._clock()
        if now - self._scored_s < DOUBLE_TAP_S and self.game is self._after_scoring:
            return
        if self.status is Status.MOVING and not self.paused and now - self._status_s < LONGEST_LOCK_S:
            raise RuleError("Wait for the dice to stop")
        if self.follower.question or self.follower.is_mid_roll:
            raise RuleError("Finish this throw first")
        self._overrule(moves.score(self.game, box), turn_ended=True)
        self._scored_s, self._after_scoring = now, self.game

    def hold(self, slot: int) -> None:
        self._commit(moves.toggle_hold(self.game, slot))

    def mend(self, slot: int, value: int) -> None:
        self._commit(moves.mend(self.game, slot, value))
        self._keep_correction(self.follower.mended(slot, value))
        self._follow()

    def enter_roll(self, dice: Sequence[int], *, instead: bool = False) -> None:
        self._overrule(moves.enter_roll(self.game, dice, instead=instead))
        if instead and len(self.follower.basket) == DICE:
            self._keep_correction(dict(zip(self.follower.basket, dice, strict=True)))

    def _keep_correction(self, values: dict[int, int]) -> None:
        if self.corrections and values:
            self.tell_camera(messages.Corrected(values, self.corrections))

    def answer(self, answer: Answer) -> None:
        self._settle(*self.follower.answer(self.game, answer))

    def keep(self, kept: Slots) -> None:
        self._settle(*self.follower.keep(self.game, kept))

    def no_more_dice(self) -> None:
        self._settle(*self.follower.no_more_dice(self.game))

    def new_roll(self) -> None:
        self._settle(*self.follower.new_roll(self.game))

    def no_roll(self) -> None:
        if self.follower.question or self.follower.landed:
            self.follower.realign(self.game)
            self.revision += 1
        else:
            self._overrule(moves.no_roll(self.game))

    def accept_throw(self) -> None:
        roll = self.game.turn.roll
        if roll is None or not roll.offered:
            raise RuleError("No throw is on offer")
        self._settle(Rolled(1, replace(roll, offered=False)))

    def pass_on(self) -> None:
        self._commit(moves.pass_on(self.game))
        self.follower.realign(self.game, turn_ended=True)

    def undo(self) -> None:
        if not (self.history and self.history.can_undo):
            raise RuleError("There is nothing to undo")
        self._overrule(Undo())

    def redo(self) -> None:
        if not (self.history and self.history.can_redo):
            raise RuleError("There is nothing to redo")
        self._overrule(Redo())

    def amend(self, player: int, box: Box, new_box: Box, dice: Dice) -> None:
        self._commit(moves.amend(self.game, player, box, new_box, dice))

    def join(self, name: str) -> None:
        self._commit(moves.join(self.game, name))
        self._hints = self.store.hints()

    def skip(self) -> None:
        self._overrule(moves.skip(self.game), turn_ended=True)

    def drop(self, player: int) -> None:
        if player == self.game.current:
            self._overrule(moves.drop(self.game, player), turn_ended=True)
        else:
            self._commit(moves.drop(self.game, player))

    def bring_back(self, player: int) -> None:
        self._commit(moves.bring_back(self.game, player))

    def abandon(self) -> None:
        self._overrule(moves.abandon(self.game))

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.revision += 1
        if self.history:
            self.follower.realign(self.game)

    def hints_for(self, player: int) -> Hints:
        return next((level for level in Hints if level == self._hints.get(player)), Hints.ALL)

    def next_hints(self, player: int) -> None:
        levels = list(Hints)
        level = levels[(levels.index(self.hints_for(player)) + 1) % len(levels)]
        self.store.set_hints(player, level)
        self._hints[player] = level
        self.revision += 1

    def throw(self, count: int | None = None) -> None:
        """In the demo: throw `count` dice, or whichever the turn calls for."""
        if self.throwing:
            return
        if self.status is Status.NO_CAMERA:
            raise RuleError("The basket is not ready yet")
        throw = messages.Throw(count or DICE)
        if count is None and (roll := self.game.turn.roll):
            turn = self.game.turn
            again = bool(roll.unsure) and any(die.doubt for die in self.reading.dice)
            if not again and not turn.rolls_left:
                raise RuleError("No rolls left: choose a box")
            if not again and len(turn.held) == DICE:
                raise RuleError("All five are held: choose a box")
            throw = messages.Throw(DICE - len(turn.held), tuple(roll.values(turn.held)), again)
        self.tell_camera(throw)
        self.throwing = True
        self.revision += 1
