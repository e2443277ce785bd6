"""Works out what a command or a rest leads to, without saving or showing anything."""

from dataclasses import replace
from typing import assert_never

from kiosk.following import events, keepers
from kiosk.following.follower import step
from kiosk.following.state import GamePosition
from kiosk.game import actions, moves
from kiosk.game.actions import Action
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.game.yardzee import amending
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.party_handlers import check_may_join
from kiosk.session.state import SessionState
from vision.events import Status

Outcome = tuple[SessionState, list[Action]]
_OWN_TURN = (
    commands.Score | commands.Hold | commands.Fix | commands.EnterRoll | commands.NoRoll | commands.NewRoll
    | commands.Skip
)  # fmt: skip


def _marked(move: actions.Move, uncounted_dice: frozenset[int]) -> actions.Move:
    """A roll that is claimed from dice which landed while no throw counted is only the player's word."""
    if not isinstance(move, actions.Rolled):
        return move
    is_claimed = any(move.roll.ids[slot] in uncounted_dice for slot in move.roll.thrown)
    return replace(move, is_against_camera=True) if is_claimed else move


def _taken(made: tuple[Action, ...], before: Game, history: History) -> events.ActionsTaken:
    return events.ActionsTaken(made, before, history.can_redo, history.has_turns_to_redo)


def follow(state: SessionState, event: events.Event) -> Outcome:
    """Tell the follower, and take in all that it then proposes."""
    history, following = state.history, state.following
    taken: list[Action] = []
    while True:
        following, proposed = step(following, history.game if history else None, event)
        if not (proposed and history):
            return replace(state, history=history, following=following), taken
        proposed = [_marked(move, state.uncounted_dice) for move in proposed]
        before = history.game
        for move in proposed:
            history = history.then(move)
        event = _taken(tuple(proposed), before, history)
        taken += proposed


def _commit(state: SessionState, history: History, *made: Action) -> Outcome:
    before = history.game
    for action in made:
        history = history.then(action)
    state, more = follow(replace(state, history=history), _taken(made, before, history))
    return state, [*made, *more]


def _travel(state: SessionState, history: History, action: actions.Undone | actions.Redone) -> Outcome:
    """Taking back a fix leaves the holds that have been tapped since."""
    now, then = history.game, history.then(action).game
    if now.is_computers_turn or then.is_computers_turn:
        return _commit(state, history, *_past_the_computer(history, action))
    is_same_roll = GamePosition.of(now) == GamePosition.of(then) and _kept(history) == _kept(
        history.then(action)
    )
    holds = now.turn.held, now.turn.held_by_touch
    if is_same_roll and holds != (then.turn.held, then.turn.held_by_touch):
        return _commit(state, history, action, actions.Held(*holds))
    return _commit(state, history, action)


def _past_the_computer(history: History, action: actions.Undone | actions.Redone) -> list[Action]:
    """Repeat an Undo or a Redo until it is a person's turn, as the computer would only play again."""
    is_undo = isinstance(action, actions.Undone)
    steps: list[Action] = []
    while not steps or history.game.is_computers_turn:
        if not (history.can_undo if is_undo else history.can_redo):
            break
        history = history.then(action)
        steps.append(action)
    if is_undo and history.game.is_computers_turn and not history.can_undo:
        raise RuleError(Refusal.NOTHING_OF_YOURS_TO_UNDO)
    return steps


def _kept(history: History) -> actions.Slots | None:
    roll = history.game.turn.roll
    return roll.kept if roll else None


def play(state: SessionState, command: commands.GameCommand) -> Outcome:
    """Raises RuleError if the command cannot be carried out."""
    after, taken = _play(state, command)
    if state.game.stage and not state.game.ledger.throwers:
        roll = after.game.turn.roll
        if roll and not state.uncounted_dice.isdisjoint(roll.ids):  # a name is given before the first roll
            raise RuleError(Refusal.THROWN_TOO_EARLY)
    return after, taken


def _play(state: SessionState, command: commands.GameCommand) -> Outcome:
    game, history = state.game, state.history
    assert history
    is_open = bool(state.following.question or state.following.throw)
    if isinstance(command, commands.ComputerPlays):
        if not game.is_computers_turn:
            raise RuleError(Refusal.NOT_COMPUTERS_TURN)
        command = command.move
    elif game.is_computers_turn and isinstance(command, _OWN_TURN):
        raise RuleError(Refusal.COMPUTERS_TURN)
    match command:
        case commands.Reply(answer):
            return follow(state, events.Answered(answer))
        case commands.NoMoreDice():
            return follow(state, events.KeptTheRest())
        case commands.NewRoll():
            return follow(state, events.WasARoll())
        case commands.NoRoll() if is_open:
            return follow(state, events.WasNoRoll())
        case commands.Undo():
            if not history.can_undo:
                raise RuleError(Refusal.NOTHING_TO_UNDO)
            # An undone name would stay in the file, with no guest by whom the host could remove it.
            if isinstance(history.done[-1].move, actions.Signed):
                raise RuleError(Refusal.NOTHING_TO_UNDO)
            return _travel(state, history, actions.Undone())
        case commands.Redo():
            if not history.can_redo:
                raise RuleError(Refusal.NOTHING_TO_REDO)
            if isinstance(
                joined := history.undone[-1].move, actions.Joined
            ):  # they may have been merged since
                check_may_join(state, joined.player)
            return _travel(state, history, actions.Redone())
        case commands.Score() | commands.PassOn() if state.following.question or state.is_mid_roll:
            raise RuleError(Refusal.THROW_UNFINISHED)
        case commands.Reopen() if state.following.is_behind or (state.is_mid_roll and game.turn.rolls):
            raise RuleError(Refusal.THROW_UNFINISHED)  # only rolls that are in the game can wait
        case commands.Score(box):
            move: Action = moves.score(game, box)
        case commands.Reopen():
            move = moves.reopen(game)
        case commands.NoRoll():
            move = moves.no_roll(game)
        case commands.Hold(slots):
            move = moves.hold(game, slots)
        case commands.Fix(slot, value):
            move = moves.mend(game, slot, value)
        case commands.EnterRoll(dice, instead):
            could_be_read = state.camera.status is not Status.NO_CAMERA and not game.is_computers_turn
            move = replace(moves.enter_roll(game, dice, instead=instead), is_against_camera=could_be_read)
        case commands.Kept(slots):
            is_unasked = not (game.hand.maybe_kept or game.hand.by_touch) and slots != game.hand.kept
            move = replace(keepers.keep(game, slots), is_against_camera=is_unasked)
        case commands.AcceptThrow():
            move = moves.accept_throw(game)
        case commands.PassOn():
            move = moves.pass_on(game)
        case commands.Amend(player, box, new_box, dice):
            move = amending.amend(as_yardzee(game), player, box, new_box, dice)
        case commands.Join(who, seat):
            check_may_join(state, who)
            move = moves.join(game, who, seat)
        case commands.Sign(player):
            move = moves.sign(game, player)
        case commands.Reseat(player, seat):
            move = moves.reseat(game, player, seat)
        case commands.LastRound():
            move = moves.call_last_round(game)
        case commands.Skip():
            move = moves.skip(game)
        case commands.Drop(player):
            move = moves.drop(game, player)
        case commands.BringBack(player):
            move = moves.bring_back(game, player)
        case commands.Abandon():
            move = moves.abandon(game)
        case _:
            assert_never(command)
    return _commit(state, history, move)


def amend_old(history: History, change: commands.Amend | None) -> Action:
    """The action that amends a game which was put away, or that takes its last amendment back."""
    if change:
        return amending.amend(
            as_yardzee(history.game), change.player, change.box, change.new_box, change.dice
        )
    if not isinstance(history.done[-1].move, actions.Amended):
        raise RuleError(Refusal.NOTHING_TO_UNDO)
    return actions.Undone()
