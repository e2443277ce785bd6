"""Takes in one rest: it starts a throw, adds to one, or raises a question."""

from collections import Counter
from dataclasses import replace

from kiosk.following import hand
from kiosk.following.backlog import absorb
from kiosk.following.rolls import Proposal, conclude
from kiosk.following.state import (
    Asking,
    FollowerState,
    Joining,
    Knock,
    Landing,
    Question,
    QueuedRest,
    Throw,
    ThrowPart,
    Watching,
)
from kiosk.game.actions import Roll
from kiosk.game.moves import may_be_ended_by_the_next_player
from kiosk.game.state import Game, Played
from vision.events import Rest

Open = Watching | Landing | Joining  # the phases in which rests are taken in


def must_wait(phase: Open, game: Game, rest: Rest) -> bool:
    """Whether a rest is of a later throw, and so waits until the question about this roll is answered."""
    roll = game.turn.roll
    if roll is None:
        return False
    if rest.is_quiet:  # Undo may have opened a question about the roll that a waiting throw builds on
        return isinstance(phase, Landing) and phase.throw.is_next and bool(roll.offered or roll.maybe_kept)
    if game.turn.waiting or roll.offered or may_be_ended_by_the_next_player(game):
        return True
    if game.broken_rule:  # it may only look so, for lack of dice that are still to land
        is_picked_up = any(key and (key not in rest.basket or key in rest.maybe_thrown) for key in roll.ids)
        return is_picked_up or (isinstance(phase, Landing) and phase.throw.is_next)
    if isinstance(phase, Landing) and _must_be_sure_first(game, phase.throw):
        return True
    if not roll.maybe_kept:
        return False
    if isinstance(phase, Watching) or phase.throw.part is not ThrowPart.MORE or rest.maybe_thrown:
        return True
    return _is_broken_up(phase.throw, rest) or not phase.throw.beside <= rest.beside.keys()


def _must_be_sure_first(game: Game, throw: Throw) -> bool:
    """Whether a die that is in doubt may have ended the turn, or may score though it is thrown again."""
    return game.ends_by_itself and throw.is_next and throw.is_told and bool(game.hand.unsure)


def _is_broken_up(throw: Throw, rest: Rest) -> bool:
    """Whether dice have been picked up since the last of a throw landed."""
    return any(key not in rest.basket or key in rest.landed for key in throw.lay - rest.knocked_out)


def _unreadable(roll: Roll) -> set[int]:
    return {doubt.slot for doubt in roll.unsure if doubt.why.is_unreadable}


def as_thrown(rest: Rest) -> Rest:
    """The rest, once it is known that what may have been thrown was."""
    landed = rest.landed | rest.maybe_thrown
    return replace(
        rest,
        landed=landed,
        moved=rest.moved - landed,
        turned=rest.turned - landed,
        maybe_thrown=frozenset(),
        after_gap=False,
    )


def _doubted(state: FollowerState, phase: Open, game: Game, rest: Rest) -> Question | Rest:
    """The question that a rest raises about what was seen, or else the rest as it is to be taken."""
    roll = game.turn.roll
    pending = phase.throw.dice.keys() if isinstance(phase, Landing) else set()
    if rest.maybe_thrown:
        slots = {slot for slot, key in enumerate(roll.ids) if key in rest.maybe_thrown} if roll else set()
        if roll and len(slots) == len(rest.maybe_thrown) and slots <= _unreadable(roll):
            return as_thrown(rest)  # thrown or set flat, it counts as it now lies
        if roll or pending or len(rest.maybe_thrown | rest.moved) == game.hand_size:
            return Question.MOVED
        return as_thrown(rest) if rest.turned else replace(rest, maybe_thrown=frozenset())
    if not (rest.after_gap and rest.landed):
        return rest
    if roll is None:
        lying = sorted(die.value for die in rest.basket.values())
        is_last_hand = bool(game.played) and _is_left_by(game.played[-1], lying)
        if is_last_hand and not pending and _was_unseen(game.played[-1].rolls):
            return replace(rest, landed=frozenset())
        return Question.FOUND if len(lying) == game.hand_size else rest
    is_the_hand = hand.recognised(replace(state, rest=rest), game.turn.rolls)
    if not pending and _was_unseen(game.turn.rolls) and is_the_hand:
        return replace(rest, landed=frozenset())
    return Question.FOUND


def _is_left_by(turn: Played, lying: list[int]) -> bool:
    """Nobody has gathered the dice of a turn that ended by itself, so its keepers may be anywhere."""
    return Counter(lying) <= Counter(turn.fill.dice) if turn.is_automatic else lying == list(turn.fill.dice)


def _changes_nothing(state: FollowerState, game: Game, rest: Rest) -> bool:
    """Whether dice that moved, or keepers that came back, leave the same hand, thrown or not.

    So it is after the last roll, while some of its dice lie untouched: that is nobody's next throw.
    """
    rolls = _rolls_that_are_over(game)
    if rest.is_quiet or not rolls:
        return False
    if not rest.basket.keys() & set(rolls[-1].ids) - rest.moved - state.strays.passed_over:
        return False
    is_none_taken = state.rest.basket.keys() <= rest.basket.keys()
    return not rest.landed or (is_none_taken and bool(hand.recognised(replace(state, rest=rest), rolls)))


def _rolls_that_are_over(game: Game) -> tuple[Roll, ...]:
    """Those of a turn that has no roll left, until it is ended by a tap or the next one has a roll."""
    turn = game.turn
    if turn.rolls:
        return turn.rolls if turn.is_settled and not game.rolls_left else ()
    return game.played[-1].rolls if game.played and game.played[-1].is_automatic else ()


def _was_unseen(rolls: tuple[Roll, ...]) -> bool:
    """Whether the camera never saw the last roll land, as when it was entered by touch."""
    return all(roll.ids[slot] is None for roll in rolls[-1:] for slot in roll.thrown)


def _gathered(throw: Throw, rest: Rest) -> Throw:
    """A die counts as it finally lies. One that has gone may only be hidden, until others land."""
    dice = {key: rest.basket.get(key, die) for key, die in throw.dice.items()}
    throw = replace(throw, ever=throw.ever | rest.landed)
    dice |= {key: die for key, die in rest.basket.items() if key in throw.ever}
    if rest.landed:
        dice = {key: die for key, die in dice.items() if key in rest.basket}
        bounced = frozenset(key for key in throw.bounced if key in rest.beside) | rest.bounced
        lay = frozenset(key for key, die in rest.basket.items() if not hand.doubt_about(die, rest))
        throw = replace(throw, lay=lay, bounced=bounced, suspects=throw.suspects | rest.suspects)
    return replace(throw, dice=dice, knocked_out=throw.knocked_out | rest.knocked_out)


def new_throw(rest: Rest) -> Throw:
    """A throw that begins with this rest, before any of its dice are gathered."""
    return Throw(beside=frozenset(rest.beside) - rest.bounced)


def _part_of(state: FollowerState, game: Game, throw: Throw) -> ThrowPart | Question:
    """What a throw is to the turn, judging by which dice were picked up for it."""
    roll = game.turn.roll
    if roll is None:
        return ThrowPart.NEXT
    where = hand.whereabouts(state, roll, throw)
    taken, doubted = set(where.taken), {doubt.slot for doubt in roll.unsure}
    if not taken:
        return Question.MORE_DICE if where.stayed else ThrowPart.NEXT
    if taken <= _unreadable(roll) and len(throw.dice) <= len(taken):
        return ThrowPart.AGAIN
    return Question.RETHROW if taken & doubted else ThrowPart.NEXT


def _may_be_put_back(state: FollowerState, game: Game, rest: Rest) -> bool:
    """Whether what has landed may be dice that were set aside, while those to be thrown are in the hand."""
    is_all_in_sight = len(rest.basket) + len(rest.beside) >= game.hand_size
    return not is_all_in_sight and hand.may_be_set_aside(
        state, game, [rest.basket[key] for key in rest.landed]
    )


def _with_knock(state: FollowerState, roll: Roll | None) -> FollowerState:
    """Note a die of the hand that the last rest shows knocked over or out, so that the players are told."""
    rest = state.rest
    if roll is None or not isinstance(state.phase, Watching):
        return state
    for slot, key in enumerate(roll.ids):
        is_over = key in rest.turned and key in rest.basket and rest.basket[key].value != roll.dice[slot]
        if key in rest.knocked_out or (is_over and slot not in _unreadable(roll)):
            return replace(state, phase=Watching(Knock(slot, is_out=key in rest.knocked_out)))
    return state


def _is_cut_short(state: FollowerState, throw: Throw, game: Game, rest: Rest) -> bool:
    """Whether dice were picked up and thrown while a throw waited, which may then have been a whole roll."""
    if throw.part is not ThrowPart.NEXT or not game.turn.roll or not game.rolls_left or not rest.landed:
        return False
    return len(state.rest.basket) <= game.hand_size and _is_broken_up(throw, rest)


def take_in(state: FollowerState, phase: Open, game: Game) -> Proposal:
    """Make what can be made of the first rest of the backlog. A question leaves it there."""
    first, earlier = state.backlog[0], state.rest
    if not first.counts:
        return absorb(state, first), []
    seen = first.rest
    if isinstance(phase, Watching) and _changes_nothing(state, game, seen):
        state = state.with_strays(passed_over=state.strays.passed_over | seen.landed | seen.maybe_thrown)
        seen = replace(seen, landed=frozenset(), maybe_thrown=frozenset())
    elif game.ends_by_itself and not (game.turn.rolls or seen.is_quiet):
        # A thrown die may pass for an old one, and here nobody has to look at the screen and notice.
        state = state.with_strays(passed_over=state.strays.passed_over | seen.moved)
    rest = _doubted(state, phase, game, seen)
    if isinstance(rest, Question):
        return replace(state, phase=Asking(rest, phase)), []
    if isinstance(phase, Landing) and _is_cut_short(state, phase.throw, game, rest):
        concluded, moves = conclude(state, game, phase.throw, insist=True, ask=True)
        if moves:
            return replace(concluded, phase=Watching()), moves
    after = absorb(state, QueuedRest(rest))
    if not rest.landed:
        if isinstance(phase, Landing):
            return _while_waiting(after, game, _gathered(phase.throw, rest), earlier)
        news = (notice(after, game, earlier) for notice in (hand.never_thrown, hand.cleared, hand.reread))
        return _with_knock(after, game.turn.roll), next(filter(None, news), [])
    rest = _with_lookalike(earlier, phase, game, rest)
    begun = new_throw(rest) if isinstance(phase, Watching) else phase.throw
    throw = _gathered(begun, rest)
    if not (throw.is_told or throw.part is ThrowPart.MORE or len(rest.basket) > game.hand_size):
        is_put_back = isinstance(phase, Watching) and _may_be_put_back(state, game, rest)
        part = Question.MORE_DICE if is_put_back else _part_of(after, game, throw)
        if isinstance(part, Question):
            return replace(state, phase=Asking(part, phase)), []
        if game.turn.roll and _must_be_sure_first(game, waiting := replace(begun, part=part, is_told=True)):
            return replace(state, phase=Landing(waiting)), []
        throw = replace(throw, part=part)
    after, moves = conclude(after, game, _with_passed_over(after, game, throw))
    return _with_knock(after, game.turn.roll), moves


def _with_lookalike(earlier: Rest, phase: Open, game: Game, rest: Rest) -> Rest:
    """Dice were picked up and thrown in one go, so one that seems jostled may have landed near its like.

    The hand is the same either way. It is taken as thrown where that may make it the next player's roll.
    Where each roll is scored, it is asked about as well.
    """
    roll = game.turn.roll
    if not (roll and game.ends_by_itself):
        return rest
    is_told = isinstance(phase, Landing) and phase.throw.is_told and phase.throw.is_next
    is_none_taken = set(roll.ids) <= {None, *earlier.basket}
    if earlier.basket.keys() <= rest.basket.keys() and not (is_told and is_none_taken):
        return rest  # the others were picked up before, and this one was seen to stay
    stayed = (rest.basket.keys() & earlier.basket.keys() & set(roll.ids)) - rest.landed
    ways = {key: earlier.basket[key].distance(rest.basket[key]) for key in stayed}
    if not ways or ways[key := max(ways, key=ways.__getitem__)] < hand.UNMOVED:
        return rest
    thrown = replace(rest, landed=rest.landed | {key})
    most_kept = game.hand_size - len(thrown.landed)
    if not game.scores_each_roll:
        return rest if most_kept or rest.basket[key].value != roll.dice[roll.ids.index(key)] else thrown
    others = {roll.ids.index(other) for other in stayed - {key}}
    if most_kept and not any(
        len(kept) <= most_kept and others <= set(kept) for kept in game.allowed_keeps(roll)
    ):
        return rest
    return replace(thrown, suspects=rest.suspects | {key: key})


def _with_passed_over(state: FollowerState, game: Game, throw: Throw) -> Throw:
    """A first roll that lacks only dice which were passed over takes them in, and is then asked about."""
    whole, turn = hand.made_whole(state, game, frozenset(throw.dice)), game.turn
    if not throw.is_next or (turn.rolls and game.rolls_left) or whole == throw.dice.keys():
        return throw
    dice = throw.dice | {key: die for key, die in state.rest.basket.items() if key in whole}
    return replace(throw, dice=dice, ever=throw.ever | whole, is_early=True)


def _faces(rest: Rest) -> object:
    return rest.doubt, {key: (die.value, die.doubt) for key, die in (rest.basket | rest.beside).items()}


def _was_none_picked_up(state: FollowerState, game: Game, throw: Throw, earlier: Rest) -> bool:
    """Whether the dice that seemed to be picked up for a throw were only hidden, and are back in view."""
    is_any_back = bool(state.rest.basket.keys() - earlier.basket.keys() - throw.dice.keys())
    if not is_any_back or throw.is_told or not throw.is_next or len(state.rest.basket) > game.hand_size:
        return False
    return _part_of(state, game, throw) is Question.MORE_DICE


def _while_waiting(state: FollowerState, game: Game, throw: Throw, earlier: Rest) -> Proposal:
    """Nothing has landed, but dice of the waiting throw may have gone, come back or become plain."""
    basket, had_extra = state.rest.basket, len(earlier.basket) > game.hand_size
    lying = {key: die for key, die in throw.dice.items() if key in basket}
    # With keepers out of sight it may have been a whole roll, so it is not forgotten unasked.
    may_roll = game.rolls_left > 0 or game.scores_each_roll  # where a fix can give a roll back
    may_be_whole = game.turn.roll is not None and may_roll and throw.part is ThrowPart.NEXT
    if not lying and (had_extra or not may_be_whole):
        if game.ends_by_itself:  # they may only be hidden
            state = state.with_strays(passed_over=state.strays.passed_over.union(throw.dice))
        return replace(state, phase=Watching()), []
    # An old die was taken out in place of the extra one, which may have been thrown or only dropped.
    is_exchanged = had_extra and len(basket) <= game.hand_size and game.turn.roll is not None
    if is_exchanged or _was_none_picked_up(state, game, throw, earlier):
        landed_s = state.rest.at_s if is_exchanged else earlier.at_s
        asked_about = QueuedRest(replace(state.rest, at_s=landed_s, landed=frozenset(lying)))
        asking = Asking(Question.MORE_DICE, Watching())
        return replace(state, phase=asking, backlog=(asked_about, *state.backlog)), []
    if had_extra:
        return conclude(state, game, replace(throw, dice=lying, lay=throw.lay.intersection(basket)))
    is_any_gone = len(lying) < len(throw.dice) or earlier.basket.keys() - basket.keys()
    if is_any_gone or _faces(earlier) == _faces(state.rest):  # nothing new to go by, as after a restart
        return replace(state, phase=Landing(throw)), []
    return conclude(state, game, throw)
