"""Five ways in which the kiosk once showed a wrong hand, each as a patch that puts it back."""

from dataclasses import replace

from kiosk.following import events
from kiosk.following.state import Landing, Question, Watching
from kiosk.game.actions import Mended
from kiosk.session import controller, game_handlers
from vision.tracking.tracker import DiceTracker


def _with_own_hand(game, values):
    """The game as a follower has it that keeps its own value for each id."""
    if game is None or (roll := game.turn.roll) is None:
        return game
    dice = tuple(values.get(key, value) for key, value in zip(roll.ids, roll.dice, strict=True))
    return replace(game, turn=replace(game.turn, rolls=(*game.turn.rolls[:-1], replace(roll, dice=dice))))


def _fixed(game, event):
    """The id and the new value of each die that this event fixes."""
    actions = event.actions if isinstance(event, events.ActionsTaken) else ()
    fixes = [(game.turn.roll.ids[a.slot], a.value) for a in actions if isinstance(a, Mended)]
    return {key: value for key, value in fixes if key}


def an_undone_fix_comes_back(patch):
    step, values = game_handlers.step, {}

    def faulty(state, game, event):
        values.update(_fixed(game, event))
        return step(state, _with_own_hand(game, values), event)

    patch.setattr(game_handlers, "step", faulty)


def a_throw_after_the_camera_restarts_is_the_old_hand(patch):
    step, is_looking = game_handlers.step, False

    def faulty(state, game, event):
        nonlocal is_looking
        if isinstance(event, events.Seen) and game and game.turn.roll:
            rest = event.rest
            if is_looking and len(rest.landed) == 5 and not rest.after_gap:
                event = events.Seen(replace(rest, landed=frozenset()))
            is_looking = not rest.basket and (rest.after_gap or is_looking)
        return step(state, game, event)

    patch.setattr(game_handlers, "step", faulty)


def a_fix_in_the_middle_of_a_throw_is_lost(patch):
    step, values = game_handlers.step, {}

    def faulty(state, game, event):
        if not isinstance(state.phase, Landing):
            values.clear()
        else:
            values.update(
                {key: state.faces.last[key] for key in _fixed(game, event) if key in state.faces.last}
            )
        return step(state, _with_own_hand(game, values), event)

    patch.setattr(game_handlers, "step", faulty)


def a_scooped_up_throw_of_old_faces_is_nothing(patch):
    update = DiceTracker.update

    def faulty(tracker, *seen, **told):
        had, rest = len(tracker.rest.basket), update(tracker, *seen, **told)
        is_scoop = rest and had == 5 and not rest.turned
        return replace(rest, maybe_thrown=frozenset()) if is_scoop else rest

    patch.setattr(DiceTracker, "update", faulty)


def a_restart_forgets_thrown_or_moved(patch):
    from_notes = controller.from_notes

    def faulty(*stored):
        state = from_notes(*stored)
        if state.question is not Question.MOVED:
            return state
        return replace(state, phase=Watching(), rest=state.latest, backlog=())

    patch.setattr(controller, "from_notes", faulty)


# Each with the habit that brings it out.
OLD_FAULTS = {
    an_undone_fix_comes_back: "fix and undo",
    a_throw_after_the_camera_restarts_is_the_old_hand: "restart camera",
    a_fix_in_the_middle_of_a_throw_is_lost: "fix",
    a_scooped_up_throw_of_old_faces_is_nothing: "scoop up and throw old faces",
    a_restart_forgets_thrown_or_moved: "restart kiosk",
}
