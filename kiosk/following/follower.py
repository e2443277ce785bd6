"""Follows a turn: a pure step from (state, game, event) to (state, proposed moves).

The phases are in state.py, and docs/engineering/developing.md draws them. Whoever takes the proposed moves
into the game tells the follower of them as `Committed`, and so on until it proposes no more.

It only ever proposes rolls, holds and mended dice. Boxes and players are out of its reach, so
nothing that the camera sees can fill a box or skip a turn.
"""

from dataclasses import replace
from typing import assert_never

from kiosk.following import answers, events, hand
from kiosk.following.backlog import queued
from kiosk.following.looks import after_fix, shown_alike
from kiosk.following.rolls import Outcome
from kiosk.following.sights import absorb, must_wait, take_in
from kiosk.following.state import (
    Asking,
    Following,
    Joining,
    Landing,
    Place,
    Question,
    Rewound,
    Sight,
    Watching,
)
from kiosk.game.actions import Action, Mended, Move, PassedOn, Redo, Rolled, Scored, Started, Undo, Unrolled
from kiosk.game.boxes import DICE, ROLLS
from kiosk.game.state import Game


def step(state: Following, game: Game | None, event: events.Event) -> Outcome:
    """Raises RuleError for a tap that answers nothing. `game` is None between games."""
    if isinstance(event, events.Seen):
        state = _queued(state, Sight(event.rest, event.counts and not state.is_paused))
    if isinstance(event, events.Paused):
        return replace(state, is_paused=event.is_paused), []
    if game is None or game.over:
        return _overlooked(state), []
    if isinstance(event, events.Committed):
        for fix in (action for action in event.actions if isinstance(action, Mended)):
            state = after_fix(state, fix.slot)
    # The game is only ever seen after a fix, so what was shown alike is noted before one.
    state = replace(state, shown_alike=shown_alike(game.turn.rolls))
    moves: list[Move] = []
    match event:
        case events.Seen():
            pass
        case events.Committed(actions, can_redo):
            for action in actions:
                state = _after(state, game, action)
            is_travelling = isinstance(actions[0], Undo | Redo)
            if is_travelling and can_redo:  # a roll from the backlog would be in the way of the next Redo
                return _tidied(state, game)
            if isinstance(actions[0], Scored | Redo):
                state = _left_lying(state, game)
        case events.Answered(answer):
            state = answers.answered(state, game, answer)
        case events.NoMoreDice():
            state, moves = answers.no_more_dice(state, game)
        case events.WasARoll():
            state, moves = answers.was_a_roll(_overlooked(state) if _is_stuck(state) else state, game)
        case events.WasNoRoll():
            state = replace(_overlooked(state), unclaimed=frozenset())
        case _:
            assert_never(event)
    return (state, moves) if moves else _advance(state, game)


def _is_stuck(state: Following) -> bool:
    return bool(state.backlog) or not isinstance(state.phase, Watching | Landing)


def _queued(state: Following, sight: Sight) -> Following:
    if isinstance(state.phase, Rewound) and sight.counts and not sight.rest.is_quiet:
        state = _overlooked(state)  # play goes on from where Undo left it
    return queued(state, sight)


def _overlooked(state: Following) -> Following:
    """Give up whatever is unfinished, and note only where the dice lie now."""
    while state.backlog:
        state = absorb(state, state.backlog[0])
    return replace(state, phase=Watching(), knock=None)


def _after(state: Following, game: Game, action: Action) -> Following:
    """The phase once an action is in the game. Values need nothing: they are read from the game."""
    place, phase = Place.of(game), state.phase
    if isinstance(action, Started) or (isinstance(action, Rolled) and action.roll.by_touch):
        return replace(_overlooked(state), place=place, unclaimed=frozenset())
    if isinstance(action, Rolled) and action.number > 1 and not action.joins:
        state = replace(state, passed_over=frozenset())
    if isinstance(action, Unrolled):
        state = replace(state, unclaimed=frozenset())
    if isinstance(action, Undo | Redo) and state.question is Question.LEFT and not state.backlog[1:]:
        state, phase = replace(state, phase=Watching(), backlog=()), Watching()
    if isinstance(phase, Rewound):
        return replace(state, phase=phase.shelved) if place == state.place else state
    if isinstance(action, Undo | Redo):
        if place == state.place:
            return replace(state, knock=None)
        if state.backlog or not isinstance(phase, Watching):
            return replace(state, phase=Rewound(phase), knock=None)
        return replace(state, place=place, knock=None)
    if (place.turns, place.player) != (state.place.turns, state.place.player):
        return replace(_into_next_turn(state, game), place=place)
    roll = game.turn.roll
    is_taken_back = isinstance(action, Unrolled | PassedOn) and not isinstance(phase, Watching | Asking)
    if is_taken_back or (isinstance(phase, Joining) and not (roll and roll.maybe_kept)):
        state = replace(state, phase=Watching())
    return replace(state, place=place)


def _left_lying(state: Following, game: Game) -> Following:
    """Ask about a throw that still lies there, if the game no longer has it. It may be the next roll."""
    rest, rolls = state.rest, (*(game.played[-1].rolls if game.played else ()), *game.turn.rolls)
    if not isinstance(state.phase, Watching) or state.backlog or game.turn.waiting:
        return state
    later = hand.thrown_since(state, rolls)
    if not game.turn.rolls:
        later = hand.made_whole(state, later)
    if not (later and (game.turn.rolls or len(later) == DICE)):
        return state
    asked_about = replace(rest, landed=later, maybe_thrown=frozenset(), after_gap=False)
    return replace(state, phase=Asking(Question.LEFT, Watching()), backlog=(Sight(asked_about),))


def _into_next_turn(state: Following, game: Game) -> Following:
    """Only a throw that came after the last roll belongs to the next player."""
    throw = state.throw
    if state.place.has_waiting_throw and game.turn.rolls:
        return replace(state, phase=Watching(), knock=None)
    is_next = throw and throw.is_next and state.place.rolls == ROLLS and not state.backlog
    if throw and is_next and state.rest.basket.keys() <= throw.dice.keys() | state.passed_over:
        return replace(state, phase=Landing(replace(throw, is_early=True)), knock=None)
    return _overlooked(state)


def _advance(state: Following, game: Game) -> Outcome:
    """Take in rests until one proposes a move, raises a question or has to wait."""
    while isinstance(phase := state.phase, Watching | Landing | Joining):
        if state.place != Place.of(game):  # its state was lost, or Undo shelved a throw that is now given up
            state = replace(state, place=Place.of(game))
        if not state.backlog or (state.backlog[0].counts and must_wait(phase, game, state.backlog[0].rest)):
            return _tidied(state, game)
        state, moves = take_in(state, phase, game)
        if moves:
            return state, moves
    return state, []


def _tidied(state: Following, game: Game) -> Outcome:
    """With nothing in the air, the hand's dice and holds follow from how the dice lie."""
    roll = game.turn.roll
    if not isinstance(state.phase, Watching) or state.is_paused or state.backlog or roll is None:
        return state, []
    if roll.maybe_kept or roll.offered or game.turn.waiting:
        return state, []
    if placed := hand.recognised(state, game.turn.rolls):
        return replace(state, disowned=state.disowned.difference(placed.ids)), [placed]
    held = hand.holds(state, game)
    return state, [held] if held else []
