"""Takes in one rest: it starts a throw, adds to one, or raises a question."""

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
from kiosk.game.state import Game
from vision.events import Rest

Open = Watching | Landing | Joining  # the phases in which rests are taken in


def must_wait(phase: Open, game: Game, rest: Rest) -> bool:
    """Whether a rest is of a later throw, and so waits until the question about this roll is answered."""
    roll = game.turn.roll
    if roll is None:
        return False
    if rest.is_quiet:  # Undo may have opened a question about the roll that a waiting throw builds on
        return isinstance(phase, Landing) and phase.throw.is_next and bool(roll.offered or roll.maybe_kept)
    if game.turn.waiting or roll.offered or game.broken_rule:
        return True
    if not roll.maybe_kept:
        return False
    if isinstance(phase, Watching) or phase.throw.part is not ThrowPart.MORE or rest.maybe_thrown:
        return True
    return _is_broken_up(phase.throw, rest) or not phase.throw.beside <= rest.beside.keys()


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
        is_last_hand = bool(game.played) and lying == list(game.played[-1].fill.dice)
        if is_last_hand and not pending and _was_unseen(game.played[-1].rolls):
            return replace(rest, landed=frozenset())
        return Question.FOUND if len(lying) == game.hand_size else rest
    is_the_hand = hand.recognised(replace(state, rest=rest), game.turn.rolls)
    if not pending and _was_unseen(game.turn.rolls) and is_the_hand:
        return replace(rest, landed=frozenset())
    return Question.FOUND


def _changes_nothing(state: FollowerState, game: Game, rest: Rest) -> bool:
    """Whether dice that moved, or keepers that came back, leave the same hand, thrown or not.

    So it is after the last roll, while some of its dice lie untouched: that is nobody's next throw.
    """
    turn = game.turn
    if rest.is_quiet or turn.roll is None or game.rolls_left or not turn.is_settled:
        return False
    if not rest.basket.keys() & set(turn.roll.ids) - rest.moved - state.strays.passed_over:
        return False
    is_none_taken = state.rest.basket.keys() <= rest.basket.keys()
    return not rest.landed or (is_none_taken and bool(hand.recognised(replace(state, rest=rest), turn.rolls)))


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
    throw = _gathered(new_throw(rest) if isinstance(phase, Watching) else phase.throw, rest)
    if not (throw.is_told or throw.part is ThrowPart.MORE or len(rest.basket) > game.hand_size):
        part = _part_of(after, game, throw)
        if isinstance(part, Question):
            return replace(state, phase=Asking(part, phase)), []
        throw = replace(throw, part=part)
    after, moves = conclude(after, game, _with_passed_over(after, game, throw))
    return _with_knock(after, game.turn.roll), moves


def _with_passed_over(state: FollowerState, game: Game, throw: Throw) -> Throw:
    """A first roll that lacks only dice which were passed over takes them in, and is then asked about."""
    whole, turn = hand.made_whole(state, game, frozenset(throw.dice)), game.turn
    if not throw.is_next or (turn.rolls and game.rolls_left) or whole == throw.dice.keys():
        return throw
    dice = throw.dice | {key: die for key, die in state.rest.basket.items() if key in whole}
    return replace(throw, dice=dice, ever=throw.ever | whole, is_early=True)


def _faces(rest: Rest) -> object:
    return rest.doubt, {key: (die.value, die.doubt) for key, die in (rest.basket | rest.beside).items()}


def _while_waiting(state: FollowerState, game: Game, throw: Throw, earlier: Rest) -> Proposal:
    """Nothing has landed, but dice of the waiting throw may have gone, come back or become plain."""
    basket, had_extra = state.rest.basket, len(earlier.basket) > game.hand_size
    lying = {key: die for key, die in throw.dice.items() if key in basket}
    # With keepers out of sight it may have been a whole roll, so it is not forgotten unasked.
    may_be_whole = game.turn.roll is not None and game.rolls_left > 0 and throw.part is ThrowPart.NEXT
    if not lying and (had_extra or not may_be_whole):
        return replace(state, phase=Watching()), []
    if had_extra and len(basket) <= game.hand_size and game.turn.roll:
        # An old die was taken out in place of the extra one, which may have been thrown or only dropped.
        asked_about = QueuedRest(replace(state.rest, landed=frozenset(lying)))
        asking = Asking(Question.MORE_DICE, Watching())
        return replace(state, phase=asking, backlog=(asked_about, *state.backlog)), []
    if had_extra:
        return conclude(state, game, replace(throw, dice=lying, lay=throw.lay.intersection(basket)))
    is_any_gone = len(lying) < len(throw.dice) or earlier.basket.keys() - basket.keys()
    if is_any_gone or _faces(earlier) == _faces(state.rest):  # nothing new to go by, as after a restart
        return replace(state, phase=Landing(throw)), []
    return conclude(state, game, throw)
