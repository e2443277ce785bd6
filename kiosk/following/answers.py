"""What a player can tell the follower, and what then follows."""

from dataclasses import replace

from kiosk.following.backlog import with_first_rest
from kiosk.following.hand import may_be_set_aside
from kiosk.following.rests import as_thrown, new_throw
from kiosk.following.rolls import Proposal, conclude
from kiosk.following.state import Answer, Asking, FollowerState, Landing, Question, ThrowPart, Watching
from kiosk.game.state import Game
from kiosk.refusals import Refusal, RuleError


def open_answers(state: FollowerState, game: Game) -> tuple[Answer, ...]:
    """The answers to the open question, likeliest first."""
    question, roll = state.question, game.turn.roll
    if question is None:
        return ()
    has_room = roll is not None and len(roll.thrown) + len(state.backlog[0].rest.landed) <= game.hand_size
    if question is Question.RETHROW or (question is Question.MORE_DICE and has_room and game.turn.rolls[1:]):
        return Answer.NEW_ROLL, Answer.SAME_ROLL, Answer.NO_ROLL
    return Answer.NEW_ROLL, Answer.NO_ROLL


def answered(state: FollowerState, game: Game, asking: Asking, answer: Answer) -> FollowerState:
    """Mend the rest that was asked about, so that it can be taken in."""
    rest, state = state.backlog[0].rest, replace(state, phase=asking.interrupted)
    if answer is Answer.NO_ROLL:
        if asking.question is Question.MOVED:
            # A die that shows another face than it did may not be that die at all.
            others = {key for key in rest.turned if may_be_set_aside(state, game, [rest.basket[key]])}
            state = state.with_strays(disowned=state.strays.disowned | others)
            return with_first_rest(state, replace(rest, maybe_thrown=frozenset()))
        if asking.question is not Question.FOUND:
            state = replace(state, phase=Watching()).without_unclaimed()
        return with_first_rest(state, replace(rest, landed=frozenset(), maybe_thrown=frozenset()))
    if asking.question in (Question.FOUND, Question.LEFT, Question.MOVED):
        return with_first_rest(state, as_thrown(rest))
    same = ThrowPart.AGAIN if asking.question is Question.RETHROW else ThrowPart.MORE
    throw = state.throw or new_throw(rest)
    part = same if answer is Answer.SAME_ROLL else ThrowPart.NEXT
    return replace(state, phase=Landing(replace(throw, part=part, is_told=True)))


def was_a_roll(state: FollowerState, game: Game) -> Proposal:
    """Make a roll of the dice that the camera last saw move, because a player says so."""
    basket, turn = state.rest.basket, game.turn
    if not basket:
        raise RuleError(Refusal.NO_DICE_IN_BASKET)
    thrown = state.throw.dice.keys() if state.throw else state.strays.last_moved
    dice = {key: die for key, die in basket.items() if key in thrown}
    if not dice or not turn.rolls or not game.rolls_left:
        dice = basket
    return conclude(state, game, replace(new_throw(state.rest), dice=dice, is_told=True), insist=True)
