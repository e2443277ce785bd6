"""Owns the game in play and the party. Everything goes through here, and shows only once it is saved."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from random import Random

from kiosk.camera import messages
from kiosk.camera.client import Camera
from kiosk.following import events as follower_events
from kiosk.game.actions import Action, Joined, Placed, Scored, Started
from kiosk.game.feats import MomentKind
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.party import actions as party_actions
from kiosk.party.rarity import is_good
from kiosk.party.results import best_of
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands, events, game_handlers, party_handlers
from kiosk.session.camera_requests import corrected_dice, demo_throw
from kiosk.session.follower_json import as_notes, from_notes
from kiosk.session.moments import Moment, earned_by, titles_won
from kiosk.session.party_commands import PartyCommand, UndoParty
from kiosk.session.permissions import may_cancel
from kiosk.session.snapshot_cache import SnapshotCache
from kiosk.session.state import CameraState, Hints, SessionState
from kiosk.storage.errors import StoreError
from kiosk.storage.store import Store
from vision.events import Rest, Status
from vision.reading import Reading

__all__ = ["DOUBLE_TAP_S", "Controller", "StoreError"]

DOUBLE_TAP_S = 0.6
MAX_LOCK_S = 4.0  # dice that never seem to stop must not lock the boxes for ever
FRESH_RESULT_S = 20.0  # after which only the host can take a game's last box back
_SAVE_AGAIN_S = 2.0  # between tries at a roll that the disk has refused

Subscriber = Callable[[events.Event], None]


def _has_other_seats(before: Game, after: Game) -> bool:
    """Whether the party's view of the game has changed."""
    seats = attrgetter("players", "over", "last_round")
    return after.finished or seats(before) != seats(after)


def _flatters(moment: Moment, game: Game) -> bool:
    """A passer-by has no rival to win against, and a poor score that tops a poorer one is no feat."""
    is_hollow_best = moment.kind is MomentKind.BEST and not is_good(moment.points, game.length)
    return game.is_challenge and (moment.kind is MomentKind.WIN or is_hollow_best)


class Controller:
    """Takes commands and the camera's news in order, saves what they lead to, and publishes it."""

    def __init__(
        self,
        store: Store,
        camera: Camera | None = None,
        clock: Callable[[], float] = time.monotonic,
        lot: Random | None = None,
    ) -> None:
        """`lot` draws heats and teams."""
        self._lot = lot or Random()
        self._store, self._camera, self._clock = store, camera, clock
        self.state = SessionState(
            camera=CameraState(
                exists=camera is not None,
                fault=Sentence(later("The camera is starting.")) if camera else None,
            ),
        )
        self.reading = Reading()
        self.snapshots = SnapshotCache()
        self.preview: messages.Preview | None = None
        self.corrections: Path | None = None  # where misread throws are kept, if anywhere
        self.ask_the_lead: Callable[[commands.Command], None] | None = None  # while another kiosk leads
        self._subscribers: list[Subscriber] = []
        self._commands: deque[commands.Command] = deque()
        self._rests: deque[follower_events.Seen] = deque()
        self._is_busy = self._is_borrowed = False
        self._save_again_s: float | None = None
        self._tumbling_since_s: float | None = None
        self._scored: tuple[float, Game | None] = (-math.inf, None)
        self._dice_told: int | None = None
        self._take_up_game()
        self._update_party()
        self._tell_dice_in_play()

    @property
    def is_borrowed(self) -> bool:
        """Whether the host has the camera, for set-up or the lawn check."""
        return self._is_borrowed

    @property
    def _dice_lying(self) -> frozenset[int]:
        return frozenset(self.state.following.latest.basket)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Hear every event from now on. Returns the way to stop."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def send(self, command: commands.Command) -> None:
        """Carry a command out, or raise RuleError or StoreError and change nothing.

        One that a subscriber sends waits for the work in hand, and a refusal is then only published.
        """
        if self._is_busy:
            self._commands.append(command)
        else:
            self._work(lambda: self._carry_out(command))

    def poll(self) -> None:
        """Take in what the camera has reported. Raises StoreError when a roll is first refused."""
        self._work(self._hear_camera)

    def note(self, **changes: object) -> None:
        """Show what is not stored: the passing of time, and what the other baskets are doing."""

        def change() -> None:
            self.state = replace(self.state, **changes)  # type: ignore[arg-type]

        if any(getattr(self.state, name) != value for name, value in changes.items()):
            self._work(change)

    def take_in(self, *, reloads_game: bool = False) -> None:
        """Show what another kiosk's records have changed in the store."""

        def show() -> None:
            was_crowned = self.state.draw and self.state.draw.champion
            self._show_results(reloads_game=reloads_game)
            if not was_crowned:
                self._crown_late()

        self._work(show)

    def tell_of_answer(self, command: commands.Command, refusal: RuleError | None) -> None:
        self._work(lambda: self._publish(events.LeadAnswered(command, str(refusal) if refusal else None)))

    def tell_camera(self, message: messages.ToCamera) -> None:
        if self._camera:
            self._camera.send(message)

    def stored_game(self, number: int) -> History:
        """Any game, put away or not. Raises StoreError if it cannot be read."""
        if number == self.state.game_id and self.state.history:
            return self.state.history
        return self._store.archive.history(self._store.archive.game(number))

    def _work(self, first: Callable[[], None]) -> None:
        shown, self._is_busy = self.state, True
        try:
            first()
        finally:
            while self._commands:
                with suppress(RuleError, StoreError):
                    self._carry_out(self._commands.popleft())
            self._is_busy = False
            self._tell_dice_in_play()
            if self.state is not shown:
                self._publish(events.Changed(self.state))

    def _tell_dice_in_play(self) -> None:
        """Whoever borrows the camera tells it themselves."""
        count = None if self._is_borrowed else self.state.dice_in_play
        if count and count != self._dice_told:
            self.tell_camera(messages.DiceInPlay(count))
        self._dice_told = count

    def _publish(self, event: events.Event) -> None:
        for subscriber in list(self._subscribers):
            subscriber(event)

    def _hear_camera(self) -> None:
        self._end_moments()
        for message in self._camera.poll() if self._camera else ():
            self._receive(message)
        is_first_try = self._save_again_s is None
        if self._rests and self._clock() >= (self._save_again_s or -math.inf):
            try:
                self._follow_rests()
            except StoreError:
                if is_first_try:
                    raise

    def _receive(self, message: messages.FromCamera) -> None:
        match message:
            case messages.CameraUpdate(status, reading, preview, is_live, is_tumbling):
                self.reading, self.preview = reading, preview or self.preview
                if preview:
                    self.snapshots.see(preview)
                if not is_tumbling or self._tumbling_since_s is None:
                    self._tumbling_since_s = self._clock() if is_tumbling else None
                problem = reading.problem if status is Status.UNSURE else None
                self._show_camera(status=status, fault=None, problem=problem)
                if not is_live and self.state.is_playing:
                    self.tell_camera(messages.StartPlayback())
                return
            case messages.ThrowSimulated():
                self._show_camera(is_performing=False)
                return
            case messages.CameraFault(text):
                self.reading, self.preview, self._tumbling_since_s = Reading(), None, None
                self._show_camera(status=Status.NO_CAMERA, fault=text, problem=None, is_performing=False)
            case Rest():
                self.snapshots.keep(message)
                self._rests.append(follower_events.Seen(message, counts=not self._is_borrowed))
                self._note_idle_dice(message)
                if self.state.is_paused:
                    self.state = replace(
                        self.state, uncounted_dice=self.state.uncounted_dice | message.landed
                    )
        self._publish(events.Heard(message))

    def _note_idle_dice(self, rest: Rest) -> None:
        """A roll may land a few dice at a time, but is over once any is picked up or turned."""
        state, dice = self.state, frozenset[int]()
        if not (state.is_playing or state.is_paused or self._is_borrowed or rest.after_gap or rest.turned):
            dice = rest.landed | (state.idle_dice if state.idle_dice <= rest.basket.keys() else dice)
        if dice != state.idle_dice:
            self.state = replace(state, idle_dice=dice)

    def _show_camera(self, **changes: object) -> None:
        camera = replace(self.state.camera, **changes)  # type: ignore[arg-type]
        if camera != self.state.camera:
            self.state = replace(self.state, camera=camera)

    def _follow_rests(self) -> None:
        """A rest whose roll the disk refuses stays in the queue, so that no throw is lost."""
        while self._rests:
            self._save_again_s = self._clock() + _SAVE_AGAIN_S
            self._save(*game_handlers.follow(self.state, self._rests[0]))
            self._rests.popleft()
        self._save_again_s = None

    def _save(self, state: SessionState, actions: Sequence[Action]) -> None:
        before = self.state
        if actions:
            self._store.append(actions, state.game, as_notes(state.following))
        elif state.is_playing and state.following != before.following:
            with suppress(StoreError):  # they go with the next action, which is refused if they cannot
                self._store.append((), state.game, as_notes(state.following))
        if any(isinstance(action, Joined) for action in actions):
            state = replace(state, hints=self._stored_hints())
        if any(isinstance(action, Scored) for action in actions):
            self._scored = self._clock(), state.game
            state = replace(state, is_result_fresh=state.game.finished)
        self.state = state
        if actions:
            if _has_other_seats(before.game, state.game):
                self._update_party()
            earned = self._note_moments(before.game, actions)
            self._publish(events.Committed(before.game, tuple(actions), state.game))
            for moment in earned:
                self._publish(events.Earned(moment))
            if before.game.finished or state.game.finished:
                self._publish(events.ResultsChanged())

    def _note_moments(self, before: Game, actions: Sequence[Action]) -> list[Moment]:
        """Withdraw those that no longer stand, and return the new ones."""
        state = self.state
        assert state.history
        game, steps = state.game, len(state.history.done)
        others = (other for other in state.party.games if other.number != state.game_id)
        best = best_of(others, game.format) if game.finished else None
        crowned = state.draw.champion if state.draw else None
        champion = state.party.ids_of(crowned.id) if crowned else ()
        earned = [
            replace(m, steps=steps, at_s=self._clock())
            for m in earned_by(before, actions, game, best, champion)
            if not _flatters(m, game)
        ]
        standing = [moment for moment in state.moments if moment.still_stands(game, steps)]
        moments = tuple(sorted(standing + earned, key=lambda moment: -moment.priority))
        self.state = replace(state, moments=moments)
        return earned

    def _crown_late(self) -> None:
        """At a basket that does not lead, the title is won only once the lead has the result."""
        state = self.state
        if state.history and state.game.finished and state.draw and state.draw.champion:
            titles = titles_won(state.game, state.party.ids_of(state.draw.champion.id))
            is_last = state.game_id == [game.number for game in state.party.games if game.stage][-1]
            for title in titles if is_last else ():
                moment = replace(title, steps=len(state.history.done), at_s=self._clock())
                self.state = replace(state, moments=(moment, *state.moments))
                self._publish(events.Earned(moment))

    def _end_moments(self) -> None:
        now_s, moments = self._clock(), self.state.moments
        going = tuple(moment for moment in moments if now_s < moment.at_s + moment.lifetime_s)
        if going != moments:
            self.state = replace(self.state, moments=going)
        if self.state.is_result_fresh and now_s > self._scored[0] + FRESH_RESULT_S:
            self.state = replace(self.state, is_result_fresh=False)

    def _carry_out(self, command: commands.Command) -> None:
        self._publish(events.Commanded(command))
        try:
            if isinstance(command, commands.PlayOnUnsaved):
                self._store.go_on_unsaved()
            self._follow_rests()
            if isinstance(command, commands.GameCommand):
                self._play(command)
            elif self.ask_the_lead and self._is_the_leads(command):
                self.ask_the_lead(command)
            elif isinstance(command, PartyCommand):
                self._host(command)
            else:
                self._manage(command)
        except (RuleError, StoreError) as error:
            self._publish(events.Refused(command, str(error)))
            raise

    def _is_the_leads(self, command: commands.Command) -> bool:
        if isinstance(command, commands.AmendOld | commands.RemoveGame):
            game = self._store.archive.game(command.game)
            is_shared = self.state.has_more_baskets and game.event == self._store.kiosk.event
            is_on_screen = isinstance(command, commands.AmendOld) and command.game == self.state.game_id
            return game.is_copy or (is_shared and game.is_over and not is_on_screen)
        return self.state.has_more_baskets and isinstance(command, PartyCommand | commands.RemoveName)

    def _check_not_in_play_elsewhere(self, number: int) -> None:
        """One that was put by may have been taken up since, out of reach."""
        game = self._store.archive.game(number)
        if game.is_copy and not (game.is_over or game.is_sealed) and game.basket in self.state.party.baskets:
            raise RuleError(Refusal.PLAYED_AT_ANOTHER_BASKET)

    def _play(self, command: commands.GameCommand) -> None:
        now, (scored_s, after_scoring) = self._clock(), self._scored
        if isinstance(command, commands.Score):
            if now - scored_s < DOUBLE_TAP_S and self.state.game is after_scoring:
                raise RuleError(Refusal.DOUBLE_TAP)
            since_s = self._tumbling_since_s
            if since_s is not None and now - since_s < MAX_LOCK_S and not self.state.is_paused:
                raise RuleError(Refusal.DICE_STILL_MOVING)
        self._save(*game_handlers.play(self.state, command))
        if self.corrections and (values := corrected_dice(self.state, command)):
            self.tell_camera(messages.SaveCorrection(values, self.corrections))

    def _host(self, command: PartyCommand) -> None:
        before, players = self.state.party, self._store.players()
        action: party_actions.Action | None = self._restore_name() if isinstance(command, UndoParty) else None
        if action is None:
            action = party_handlers.host(self.state, command, self._lot)
            if isinstance(action, party_actions.Removed):
                self._store.remove_name(self.state.event, before.ids_of(action.guest))
            elif action:
                self._store.append_to_party(self.state.event, action)
        if action:
            self._show_results(reloads_game=self._store.players() != players)
        self._publish(events.Hosted(before, action))

    def _restore_name(self) -> party_actions.Named | None:
        """A removal is not undone as other steps are, since the party no longer has the name."""
        last = self.state.party.steps[-1] if self.state.party.steps else None
        if isinstance(last, party_actions.Removed):
            return self._store.restore_name(self.state.event, last.guest)
        return None

    def _remove_name(self, name: str) -> None:
        before = self.state.party
        guest = before.called(name)
        self._store.remove_name(self.state.event, before.ids_of(guest.id) if guest else {name.casefold()})
        self._show_results(reloads_game=True)
        if guest:
            self._publish(events.Hosted(before, party_actions.Removed(guest.id)))

    def _update_party(self) -> None:
        party = self._store.archive.party(self.state.event)
        self.state = party_handlers.with_party(self.state, party)

    def _take_up_game(self) -> None:
        """Show the store's game, or none. If it was shown already, the follower goes on as it is."""
        state, history, stored = self.state, self._store.resume(), self._store.game
        if history is None or stored is None:
            self.state = replace(state, history=None, game_id=None, hints={}, moments=())
            return
        following = state.following if state.history else from_notes(stored.notes, history)
        hints = self._stored_hints()
        self.state = replace(state, history=history, following=following, game_id=stored.number, hints=hints)

    def _show_results(self, *, reloads_game: bool = False) -> None:
        if reloads_game or self._store.game_number != self.state.game_id:
            self._take_up_game()
        self._update_party()
        self._publish(events.ResultsChanged())

    def _manage(self, command: commands.Command) -> None:
        state, store = self.state, self._store
        match command:
            case commands.Start():
                self._start(party_handlers.start(state, command))
            case commands.StartNext(rules):
                started = party_handlers.start_next(state, rules)
                self._start(started, state.next_here.token if state.next_here else "")
            case commands.OpenEvent(event):
                self.state = replace(state, event=event)
                self._show_results(reloads_game=True)  # a file may only now have been read
            case commands.AmendOld(number, change):
                self._amend_old(number, change)
            case commands.Rematch():
                self._start(party_handlers.start(state, party_handlers.rematch(state)))
            case commands.PutAway():
                self._put_away()
            case commands.Cancel():
                self._cancel()
            case commands.PutBy() if state.is_playing:
                self._put_by()
            case commands.TakeUp(number):
                self._take_up(number)
            case commands.Pause(is_paused):
                self._save(*game_handlers.follow(state, follower_events.Paused(is_paused)))
            case commands.Borrow(is_borrowed):
                self._is_borrowed = is_borrowed
            case commands.NextHints(player):
                levels = list(Hints)
                level = levels[(levels.index(state.hints_for(player)) + 1) % len(levels)]
                store.set_hints(player, level)
                self.state = replace(state, hints=state.hints | {player: level})
            case commands.DemoThrow(count) if not state.camera.is_performing:
                self.tell_camera(demo_throw(state, self.reading, count))
                self._show_camera(is_performing=True)
            case commands.RemoveName(name):
                self._remove_name(name)
            case commands.RemoveGame(number):
                if number == state.game_id and state.is_playing:
                    raise RuleError(Refusal.GAME_IN_PLAY)
                self._check_not_in_play_elsewhere(number)
                store.remove_game(number)
                self._show_results()

    def _amend_old(self, number: int, change: commands.Amend | None) -> None:
        history = self.stored_game(number)
        action = game_handlers.amend_old(history, change)
        if number == self.state.game_id:
            self._play(change or commands.Undo())
        else:
            self._check_not_in_play_elsewhere(number)
            self._store.amend(number, action, history.then(action).game)
            self._show_results()

    def _start(self, started: Started, token: str = "") -> None:
        if self.state.is_playing:
            raise RuleError(Refusal.GAME_IN_PLAY)
        history = History.from_actions([started])
        is_rolled = history.game.is_challenge and self.state.has_free_roll
        uncounted = frozenset() if is_rolled else self._dice_lying
        begun = replace(
            self.state, history=history, moments=(), uncounted_dice=uncounted, idle_dice=frozenset()
        )
        begun = game_handlers.follow(begun, follower_events.ActionsTaken((started,), begun.game))[0]
        self._store.start(started, begun.event, as_notes(begun.following), token)
        self.state = replace(begun, game_id=self._store.game_number, hints=self._stored_hints())
        self._update_party()
        self._publish(events.Committed(None, (started,), begun.game))

    def _cancel(self) -> None:
        if not may_cancel(self.state) or self.state.game_id is None:
            raise RuleError(Refusal.TOO_LATE_TO_CANCEL)
        self._store.remove_game(self.state.game_id)
        self._show_results()

    def _put_by(self) -> None:
        """The hand's dice will have left the basket by the time that it goes on."""
        game = self.state.game
        if not game.ledger.throwers or game.is_nameless:  # there is nothing to go on with, or nobody to do so
            self._cancel()
            return
        self._store.put_by([Placed((None,) * game.hand_size)] if game.turn.roll else [])
        self._show_results()

    def _take_up(self, number: int) -> None:
        if self.state.is_playing:
            raise RuleError(Refusal.GAME_IN_PLAY)
        if number not in (game.number for game in self.state.put_by):
            raise RuleError(Refusal.NOT_PUT_BY)
        history, draw = self.stored_game(number), self.state.live_draw
        if history.game.stage and draw and draw.is_paused:
            raise RuleError(Refusal.TOURNAMENT_IS_PAUSED)
        self._store.take_up(number)
        self.state = replace(self.state, history=history, moments=(), uncounted_dice=self._dice_lying)
        self._show_results(reloads_game=True)
        actions = tuple(self._store.archive.game(number).actions())
        self._publish(events.TakenUp(actions))
        # The follower starts afresh, so that no die which lies there now is taken for a throw.
        self._save(
            *game_handlers.follow(self.state, follower_events.ActionsTaken(actions[:1], self.state.game))
        )

    def _put_away(self) -> None:
        if self.state.history and self.state.game.over:
            self._store.put_away()
            self._take_up_game()

    def _stored_hints(self) -> dict[int, Hints]:
        seats = self._store.game.seats if self._store.game else ()
        return {seat.player: level for seat in seats for level in Hints if level == seat.hints}
