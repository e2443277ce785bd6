"""Works out what a command or a rest leads to, without saving or showing anything."""

from dataclasses import replace
from typing import assert_never

from kiosk.control import commands
from kiosk.control.hosting import check_may_join
from kiosk.control.situation import Situation
from kiosk.following import events, keepers
from kiosk.following.follower import step
from kiosk.following.state import Place
from kiosk.game import actions, moves
from kiosk.game.actions import Action
from kiosk.game.boxes import RuleError
from kiosk.game.history import History

Outcome = tuple[Situation, list[Action]]
_OWN_TURN = (
    commands.Score | commands.Hold | commands.Fix | commands.EnterRoll | commands.NoRoll | commands.NewRoll
    | commands.Skip
)  # fmt: skip


def follow(situation: Situation, event: events.Event) -> Outcome:
    """Tell the follower, and take in all that it then proposes."""
    history, following = situation.history, situation.following
    taken: list[Action] = []
    while True:
        # In the computer's turn, whatever lands in the basket is passed over, as it is between games.
        game = history.game if history and not history.game.is_computers_turn else None
        following, proposed = step(following, game, event)
        if (
            game is None
            and isinstance(event, events.Committed)
            and isinstance(event.actions[0], actions.Scored)
        ):
            following = replace(following, unclaimed=frozenset())  # those dice have had their box
        if not (proposed and history):
            return replace(situation, history=history, following=following), taken
        for move in proposed:
            history = history.then(move)
        taken += proposed
        event = events.Committed(tuple(proposed))


def _commit(situation: Situation, history: History, *made: Action) -> Outcome:
    for action in made:
        history = history.then(action)
    situation, more = follow(replace(situation, history=history), events.Committed(made, history.can_redo))
    return situation, [*made, *more]


def _travel(situation: Situation, history: History, action: actions.Undo | actions.Redo) -> Outcome:
    """Taking back a fix leaves the holds that have been tapped since."""
    now, then = history.game, history.then(action).game
    if now.is_computers_turn or then.is_computers_turn:
        return _commit(situation, history, *_past_the_computer(history, action))
    is_same_roll = Place.of(now) == Place.of(then) and _kept(history) == _kept(history.then(action))
    holds = now.turn.held, now.turn.held_by_touch
    if is_same_roll and holds != (then.turn.held, then.turn.held_by_touch):
        return _commit(situation, history, action, actions.Held(*holds))
    return _commit(situation, history, action)


def _past_the_computer(history: History, action: actions.Undo | actions.Redo) -> list[Action]:
    """It would only play its steps again, so they go and come with the last box of whoever was before it."""
    is_undo = isinstance(action, actions.Undo)
    steps: list[Action] = []
    while not steps or history.game.is_computers_turn:
        if not (history.can_undo if is_undo else history.can_redo):
            break
        history = history.then(action)
        steps.append(action)
    if is_undo and history.game.is_computers_turn and not history.can_undo:
        raise RuleError("There is nothing of yours to undo")
    return steps


def _kept(history: History) -> actions.Slots | None:
    roll = history.game.turn.roll
    return roll.kept if roll else None


def play(situation: Situation, command: commands.GameCommand) -> Outcome:
    """Raises RuleError if the command cannot be carried out."""
    game, history = situation.game, situation.history
    assert history
    is_open = bool(situation.following.question or situation.following.throw)
    if isinstance(command, commands.ComputerPlays):
        if not game.is_computers_turn:
            raise RuleError("It is not the computer's turn")
        command = command.move
    elif game.is_computers_turn and isinstance(command, _OWN_TURN):
        raise RuleError("Wait for the computer")
    match command:
        case commands.Reply(answer):
            return follow(situation, events.Answered(answer))
        case commands.NoMoreDice():
            return follow(situation, events.NoMoreDice())
        case commands.NewRoll():
            return follow(situation, events.WasARoll())
        case commands.NoRoll() if is_open:
            return follow(situation, events.WasNoRoll())
        case commands.Undo():
            if not history.can_undo:
                raise RuleError("There is nothing to undo")
            return _travel(situation, history, actions.Undo())
        case commands.Redo():
            if not history.can_redo:
                raise RuleError("There is nothing to redo")
            return _travel(situation, history, actions.Redo())
        case commands.Score() | commands.PassOn() if situation.following.question or situation.is_mid_roll:
            raise RuleError("Finish this throw first")
        case commands.Score(box):
            move: Action = moves.score(game, box)
        case commands.NoRoll():
            move = moves.no_roll(game)
        case commands.Hold(slots):
            move = moves.hold(game, slots)
        case commands.Fix(slot, value):
            move = moves.mend(game, slot, value)
        case commands.EnterRoll(dice, instead):
            move = moves.enter_roll(game, dice, instead=instead)
        case commands.Kept(slots):
            move = keepers.keep(game, slots)
        case commands.AcceptThrow():
            move = moves.accept_throw(game)
        case commands.PassOn():
            move = moves.pass_on(game)
        case commands.Amend(player, box, new_box, dice):
            move = moves.amend(game, player, box, new_box, dice)
        case commands.Join(who, seat):
            check_may_join(situation, who)
            move = moves.join(game, who, seat)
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
    return _commit(situation, history, move)


def amend_old(history: History, change: commands.Amend | None) -> Action:
    """Of a game that was put away, only amendments can be taken back."""
    if change:
        return moves.amend(history.game, change.player, change.box, change.new_box, change.dice)
    if not isinstance(history.done[-1].move, actions.Amended):
        raise RuleError("There is nothing to undo")
    return actions.Undo()
