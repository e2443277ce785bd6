"""The queue of rests that wait to be taken in, as they do while a question is open."""

from dataclasses import replace

from kiosk.following.hand import UNMOVED
from kiosk.following.state import Asking, FollowerState, Question, QueuedRest, Rewound, Watching
from vision.events import Rest

MAX_BACKLOG = 60  # rests; some minutes of play over an open question


def absorb(state: FollowerState, first: QueuedRest) -> FollowerState:
    """Take the first rest off the backlog, as `first` gives it, and note only where the dice lie."""
    faces = state.faces.after_rest(state.rest, first.rest)
    strays = state.strays.after_rest(first.rest, first.counts)
    return replace(state, rest=first.rest, backlog=state.backlog[1:], faces=faces, strays=strays)


def give_up(state: FollowerState) -> FollowerState:
    """Drop any unfinished throw or question, and make no roll of the rests that wait."""
    while state.backlog:
        state = absorb(state, state.backlog[0])
    return replace(state, phase=Watching())


def with_first_rest(state: FollowerState, rest: Rest) -> FollowerState:
    return replace(state, backlog=(QueuedRest(rest), *state.backlog[1:]))


def queued(state: FollowerState, new: QueuedRest) -> FollowerState:
    """Add a rest. If it only uncovers dice that the last one lacked, the two become one."""
    new = replace(new, rest=_with_replaced(state.latest, new.rest))
    if isinstance(state.phase, Rewound) and new.counts and not new.rest.is_quiet:
        state = give_up(state)  # play goes on from where Undo left it
    if mended := _with_uncovered(state, new):
        return mended
    backlog = (*state.backlog, new)
    if len(backlog) > MAX_BACKLOG:
        # The first may be under question. What the next showed is lost, and its successor says so.
        first, lost, kept, *later = backlog
        landed = frozenset(key for key in kept.rest.basket if key in lost.rest.landed | kept.rest.landed)
        backlog = (first, replace(kept, rest=replace(kept.rest, landed=landed, after_gap=True)), *later)
    return replace(state, backlog=backlog)


def _with_replaced(earlier: Rest, rest: Rest) -> Rest:
    """A die seems nudged as its like turns up beside the basket. A thrown one may have knocked it out."""
    if (
        not rest.is_quiet
        or rest.basket.keys() != earlier.basket.keys()
        or len(rest.beside) <= len(earlier.beside)
    ):
        return rest
    faces = {die.value for key, die in rest.beside.items() if key not in earlier.beside}
    return replace(rest, maybe_thrown=frozenset(key for key in rest.moved if rest.basket[key].value in faces))


def _with_uncovered(state: FollowerState, new: QueuedRest) -> FollowerState | None:
    """A question that a hidden die gave rise to is withdrawn, and put again only if it still stands."""
    if not (state.backlog and state.backlog[-1].counts and new.counts) or isinstance(state.phase, Rewound):
        return None
    *earlier, last = state.backlog
    phase = state.phase
    if isinstance(phase, Asking) and not earlier:
        if phase.question not in (Question.MOVED, Question.RETHROW):
            return None
        phase = phase.interrupted
    whole = _as_one(last.rest, new.rest)
    return replace(state, phase=phase, backlog=(*earlier, QueuedRest(whole))) if whole else None


def _as_one(first: Rest, then: Rest) -> Rest | None:
    """What `first` would have been with no die hidden, if that is all the news in `then`."""
    back = frozenset(
        key
        for key, was in first.vacated.items()
        if key in then.basket and was.distance(then.basket[key]) < UNMOVED
        if was.value == then.basket[key].value or was.doubt or then.basket[key].doubt
        if key not in first.basket or was.distance(first.basket[key]) >= UNMOVED
    )
    # A die that was taken for a hidden one, moved, turns out to have landed or to be another.
    is_rest_as_it_was = len(then.landed | then.moved) == len(back & first.basket.keys())
    is_all_there = first.basket.keys() <= then.basket.keys() and first.beside.keys() == then.beside.keys()
    if not (back and is_rest_as_it_was and is_all_there) or first.is_quiet or then.after_gap:
        return None
    return replace(
        then,
        at_s=first.at_s,
        landed=first.landed | then.landed,
        moved=first.moved - back | then.moved,
        turned=first.turned - back | then.turned,
        maybe_thrown=first.maybe_thrown - back | then.maybe_thrown,
        knocked_out=first.knocked_out - back,
        bounced=first.bounced,
        suspects={key: was for key, was in (first.suspects | then.suspects).items() if was not in back},
        after_gap=first.after_gap,
    )
