"""What a player can tell the follower, and what then follows."""

from dataclasses import replace

from kiosk.errors import Refusal, RuleError
from kiosk.following.rolls import Outcome, conclude
from kiosk.following.sights import as_thrown, new_throw
from kiosk.following.state import Answer, Asking, Following, Landing, Part, Question, Sight, Watching
from kiosk.game.boxes import DICE
from kiosk.game.state import Game
from vision.events import Rest


def open_answers(state: Following, game: Game) -> tuple[Answer, ...]:
    """The answers to the open question, likeliest first."""
    question, roll = state.question, game.turn.roll
    if question is None:
        return ()
    has_room = roll is not None and len(roll.thrown) + len(state.backlog[0].rest.landed) <= DICE
    if question is Question.RETHROW or (question is Question.MORE_DICE and has_room and game.turn.rolls[1:]):
        return Answer.NEW_ROLL, Answer.SAME_ROLL, Answer.NO_ROLL
    return Answer.NEW_ROLL, Answer.NO_ROLL


def _with_first_rest(state: Following, rest: Rest) -> Following:
    return replace(state, backlog=(Sight(rest), *state.backlog[1:]))


def answered(state: Following, game: Game, answer: Answer) -> Following:
    """Mend the rest that was asked about, so that it can be taken in."""
    asking = state.phase
    if not isinstance(asking, Asking) or answer not in open_answers(state, game):
        raise RuleError(Refusal.QUESTION_CLOSED)
    rest, state = state.backlog[0].rest, replace(state, phase=asking.interrupted)
    if answer is Answer.NO_ROLL:
        if asking.question is Question.MOVED:
            return _with_first_rest(state, replace(rest, maybe_thrown=frozenset()))
        if asking.question is not Question.FOUND:
            state = replace(state, phase=Watching(), unclaimed=frozenset())
        return _with_first_rest(state, replace(rest, landed=frozenset(), maybe_thrown=frozenset()))
    if asking.question in (Question.FOUND, Question.LEFT, Question.MOVED):
        return _with_first_rest(state, as_thrown(rest))
    same = Part.AGAIN if asking.question is Question.RETHROW else Part.MORE
    throw = state.throw or new_throw(rest)
    part = same if answer is Answer.SAME_ROLL else Part.NEXT
    return replace(state, phase=Landing(replace(throw, part=part, is_told=True)))


def no_more_dice(state: Following, game: Game) -> Outcome:
    """The dice which have not landed were kept."""
    if state.throw is None or game.turn.roll is None:
        raise RuleError(Refusal.NO_THROW_WAITING)
    return conclude(state, game, state.throw, insist=True)


def was_a_roll(state: Following, game: Game) -> Outcome:
    """What the camera last saw move was a roll."""
    basket, turn = state.rest.basket, game.turn
    if not basket:
        raise RuleError(Refusal.NO_DICE_IN_BASKET)
    stirred = state.throw.dice.keys() if state.throw else state.stirred
    dice = {key: die for key, die in basket.items() if key in stirred}
    if not dice or not turn.rolls or not turn.rolls_left:
        dice = basket
    return conclude(state, game, replace(new_throw(state.rest), dice=dice, is_told=True), insist=True)
