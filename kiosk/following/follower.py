"""Follows a turn: a pure step from (state, game, event) to (state, proposed moves).

Three kinds of event move it between the phases of state.py, and each has its own table. A tap
about a throw goes by `_after_tap`, and a change to the game by `_after_action`. A rest joins the backlog, and
goes by `rests.take_in` unless the phase is Asking or Rewound, in which it waits.

Whoever takes the proposed moves into the game tells the follower with `ActionsTaken`, until it proposes no
more. It proposes rolls, holds and mended dice. It ends a turn only if the rules leave the player no choice.
"""

from dataclasses import replace

from kiosk.following import answers, events, hand
from kiosk.following.backlog import give_up, queued
from kiosk.following.rests import must_wait, take_in
from kiosk.following.rolls import Proposal, conclude
from kiosk.following.state import (
    Asking,
    FollowerState,
    GamePosition,
    Joining,
    Landing,
    Question,
    QueuedRest,
    Rewound,
    Throw,
    Watching,
)
from kiosk.game import moves as game_moves
from kiosk.game.actions import (
    Mended,
    PassedOn,
    Redone,
    Reopened,
    Roll,
    Rolled,
    Scored,
    Started,
    Undone,
    Unrolled,
)
from kiosk.game.state import Game
from kiosk.refusals import Refusal, RuleError


def step(state: FollowerState, game: Game | None, event: events.Event) -> Proposal:
    """Raises RuleError for a tap that answers nothing. `game` is None between games."""
    if isinstance(event, events.Paused):
        return replace(state, is_paused=event.is_paused), []
    if isinstance(event, events.Seen):
        state = queued(state, QueuedRest(event.rest, event.counts and not state.is_paused))
    if game is None or game.over or game.is_computers_turn:  # nobody's throw, so whatever lands is ignored
        is_scored = isinstance(event, events.ActionsTaken) and isinstance(event.actions[0], Scored)
        return give_up(state).without_unclaimed() if is_scored else give_up(state), []
    if isinstance(event, events.ActionsTaken):
        state = _after_action(_remembered(state, event), game, event)
        if isinstance(event.actions[0], Undone | Redone) and event.can_redo:
            return _update_hand(state, game)  # a roll from the backlog would be in the way of the next Redo
        if _ends_the_turn(state, game, event):
            return state, [replace(game_moves.score(game), is_automatic=True)]
        if isinstance(event.actions[0], Scored | Redone) or (game.ends_by_itself and _is_answer(event)):
            state = _ask_about_dice_left_lying(state, game)
    elif not isinstance(event, events.Seen):
        state, moves = _after_tap(state, game, event)
        if moves:
            return state, moves
    return _work_through_backlog(state, game)


def _ends_the_turn(state: FollowerState, game: Game, taken: events.ActionsTaken) -> bool:
    """Only a roll that has just become sure does. After an Undo or a fix it takes a tap.

    So it does while turns wait to be redone, as ending this one would give them up.
    """
    if not game.must_end or taken.has_turns_to_redo or game_moves.may_be_ended_by_the_next_player(game):
        return False
    if not state.is_between_throws:
        return False
    return isinstance(taken.actions[0], Rolled | Scored) or _is_answer(taken)


def _is_answer(taken: events.ActionsTaken) -> bool:
    """Whether a die has been named in a roll that was in question. Later rolls may have waited for that."""
    return isinstance(taken.actions[0], Mended) and not taken.before.turn.is_settled


def _after_tap(state: FollowerState, game: Game, tap: events.Tap) -> Proposal:
    match state.phase, tap:
        case Asking() as asking, events.Answered(answer) if answer in answers.open_answers(state, game):
            return answers.answered(state, game, asking, answer), []
        case Landing(throw), events.KeptTheRest() if game.turn.roll:
            return conclude(state, game, throw, insist=True)
        case Watching() | Landing(), events.WasARoll() if not state.backlog:
            return answers.was_a_roll(state, game)
        case _, events.WasARoll():
            return answers.was_a_roll(give_up(state), game)
        case _, events.WasNoRoll():
            return give_up(state).without_unclaimed(), []
        case _, events.Answered():
            raise RuleError(Refusal.QUESTION_CLOSED)
        case _:
            raise RuleError(Refusal.NO_THROW_WAITING)


def _after_action(state: FollowerState, game: Game, taken: events.ActionsTaken) -> FollowerState:
    """The first row that fits the action and the phase gives the next phase."""
    before, now, roll = GamePosition.of(taken.before), GamePosition.of(game), game.turn.roll
    is_next_turn = (now.turns, now.player) != (before.turns, before.player)
    watching = replace(state, phase=Watching())
    match taken.actions[0], state.phase:
        case Started() | Rolled(roll=Roll(by_touch=True)), _:
            return give_up(state).without_unclaimed()
        case Reopened(), Landing() as phase:
            return replace(state, phase=Rewound(phase, before))
        case Mended(), Watching() | Rewound() if played_on := _played_on(state, game, taken.before):
            return _ask_about(give_up(state), played_on)
        case Reopened(), _:
            return give_up(state).without_unclaimed()
        case _, Rewound(shelved, position):
            return replace(state, phase=shelved) if now == position else state
        case Scored(), _ if taken.before.must_end and state.is_between_throws:
            return watching  # any rests that wait are of the next player's throw
        case Undone() | Redone(), Asking(Question.LEFT) if len(state.backlog) == 1:
            return replace(watching, backlog=())  # that question was about the game as it stood
        case Undone() | Redone(), Watching() if not state.backlog:
            return watching
        case Undone() | Redone(), Watching() | Landing() | Joining() | Asking() as phase:
            return state if now == before else replace(state, phase=Rewound(phase, before))
        case _, _ if is_next_turn and before.has_waiting_throw and roll:
            return watching  # the turn begins with a throw that was kept for it
        case _, Landing(throw) if (
            is_next_turn and not taken.before.rolls_left and _is_a_fresh_throw(state, throw)
        ):
            return replace(state, phase=Landing(replace(throw, is_early=True)))
        case _, _ if is_next_turn:
            return give_up(state)
        case Unrolled() | PassedOn(), Landing() | Joining():
            return watching
        case _, Joining() if not (roll and roll.maybe_kept):
            return watching
        case _:
            return state


def _played_on(state: FollowerState, game: Game, before: Game) -> frozenset[int]:
    """The dice of what may be this turn's next roll, if a fix has shown that the turn was not over.

    The thrower may have gone by the real dice, and not by the screen. All the dice are the next player's.
    """
    if not (before.must_end and game.rolls_left) or state.is_behind:
        return frozenset()
    basket, newest = state.latest.basket, max(key or 0 for roll in game.turn.rolls for key in roll.ids)
    others = {
        key for turn in game.skipped.values() for roll in turn.rolls if not roll.offered for key in roll.ids
    }
    later = frozenset(key for key in basket if key > newest or key in state.strays.passed_over) - others
    return later if len(later) < game.hand_size else frozenset()


def _is_a_fresh_throw(state: FollowerState, throw: Throw) -> bool:
    is_alone = state.rest.basket.keys() <= throw.dice.keys() | state.strays.passed_over
    return throw.is_next and is_alone and not state.backlog


def _remembered(state: FollowerState, taken: events.ActionsTaken) -> FollowerState:
    """Note what these actions say about the dice. Their values need no note: they are read from the game."""
    for action in taken.actions:
        if isinstance(action, Mended):
            state = replace(state, faces=state.faces.after_fix(taken.before.turn.rolls, action.slot))
        elif isinstance(action, Unrolled):
            state = state.without_unclaimed()
        elif isinstance(action, Rolled) and action.number > 1 and not (action.joins or action.roll.by_touch):
            state = state.with_strays(passed_over=frozenset())
    return state


def _ask_about_dice_left_lying(state: FollowerState, game: Game) -> FollowerState:
    """Ask about a throw that still lies there, if the game no longer has it. It may be the next roll."""
    rolls = (*(game.played[-1].rolls if game.played else ()), *game.turn.rolls)
    if not isinstance(state.phase, Watching) or state.backlog or game.turn.waiting:
        return state
    later = hand.thrown_since(state, rolls)
    if not game.turn.rolls:
        later = hand.made_whole(state, game, later)
    if not (later and (game.turn.rolls or len(later) == game.hand_size)):
        return state
    return _ask_about(state, later)


def _ask_about(state: FollowerState, thrown: frozenset[int]) -> FollowerState:
    """Ask whether these dice, which lie in the basket, are the next roll."""
    asked_about = replace(state.rest, landed=thrown, maybe_thrown=frozenset(), after_gap=False)
    return replace(state, phase=Asking(Question.LEFT, Watching()), backlog=(QueuedRest(asked_about),))


def _work_through_backlog(state: FollowerState, game: Game) -> Proposal:
    """Take in rests until one proposes a move, raises a question or has to wait."""
    while isinstance(phase := state.phase, Watching | Landing | Joining):
        if not state.backlog or (state.backlog[0].counts and must_wait(phase, game, state.backlog[0].rest)):
            return _update_hand(state, game)
        state, moves = take_in(state, phase, game)
        if moves:
            return state, moves
    return state, []


def _update_hand(state: FollowerState, game: Game) -> Proposal:
    """With no throw or question open, the hand's dice and holds follow from how the dice lie."""
    roll = game.turn.roll
    if not isinstance(state.phase, Watching) or state.is_paused or state.backlog or roll is None:
        return state, []
    if roll.maybe_kept or roll.offered or game.turn.waiting:
        return state, []
    if placed := hand.recognised(state, game.turn.rolls):
        return state.with_strays(disowned=state.strays.disowned.difference(placed.ids)), [placed]
    held = hand.holds(state, game)
    return state, [held] if held else []
