"""What a guest may do. Whatever changes a result for others is the host's, with or without a PIN."""

from kiosk.game import actions
from kiosk.party.state import Party
from kiosk.session import commands, party_commands
from kiosk.session.state import SessionState

_ALWAYS_THE_HOSTS = (
    commands.Amend | commands.AmendOld | commands.Abandon | party_commands.GoHome | party_commands.TurnAway
    | party_commands.Shorten | party_commands.UndoParty
)  # fmt: skip
_THE_HOSTS_IN_A_TOURNAMENT = commands.BringBack | commands.Join | commands.Reseat
_LINE_UP_COMMANDS = commands.Skip | commands.Drop | commands.BringBack | commands.Join | commands.Reseat
_LINE_UP_MOVES = actions.Dropped | actions.CameBack | actions.Joined | actions.Reseated


def _has_rivals(state: SessionState) -> bool:
    return state.game.stage is not None or sum(not player.level for player in state.game.players) > 1


def _order_matters(state: SessionState) -> bool:
    """Where a missed turn is never made up, whoever changes the line-up changes the result."""
    game = state.game
    return not game.makes_up_turns and bool(game.ledger.throwers) and _has_rivals(state)


def _is_the_hosts_reopening(state: SessionState) -> bool:
    """As with Undo, guests may go back one turn."""
    game, player = state.game, state.game.played[-1].player
    if game.over and not state.is_result_fresh:
        return True
    return _has_rivals(state) and (player, len(game.fills(player)) - 1) != game.ledger.last_filled


def _is_the_hosts_step(state: SessionState, move: actions.Move | None) -> bool:
    if isinstance(move, actions.LastRoundCalled):
        return _has_rivals(state)
    if isinstance(move, _LINE_UP_MOVES | actions.Skipped) and _order_matters(state):
        return True
    return isinstance(move, actions.Amended) or bool(state.game.stage and isinstance(move, _LINE_UP_MOVES))


def _is_the_hosts_undo(state: SessionState) -> bool:
    """Guests mend their own slips: the box that was filled last, unless it has settled a result."""
    assert state.history
    game, box = state.game, state.history.box_to_undo
    if _is_the_hosts_step(state, state.history.done[-1].move):
        return True
    if game.over and not game.is_nameless and (game.stage or not state.is_result_fresh):
        return True
    return _has_rivals(state) and box not in (None, game.ledger.last_filled)


def _is_the_hosts_drop(state: SessionState, player: int) -> bool:
    """Someone who has had enough may leave an ordinary game, but nobody may make the leader leave."""
    game = state.game
    return game.stage is not None or (game.places.get(player) == 1 and game.total(player) > 0)


def _is_in_heats(party: Party) -> bool:
    return party.tournament is not None and party.is_in_a_tournament and not party.tournament.plan.is_drop_in


def is_the_hosts(state: SessionState, command: commands.Command) -> bool:
    """Asked of the commands that the guests' own pages offer."""
    if isinstance(command, _LINE_UP_COMMANDS) and _order_matters(state):
        return True
    match command:
        case commands.Undo():
            return _is_the_hosts_undo(state)
        case commands.Redo() if state.history and state.history.undone:
            return _is_the_hosts_step(state, state.history.undone[-1].move)
        case commands.LastRound():
            return _has_rivals(state)
        case commands.Reopen():
            return _is_the_hosts_reopening(state)
        case commands.Drop(player):
            return _is_the_hosts_drop(state, player)
        case party_commands.Admit():
            return _is_in_heats(state.party)
    if isinstance(command, _THE_HOSTS_IN_A_TOURNAMENT):
        return state.game.stage is not None
    return isinstance(command, _ALWAYS_THE_HOSTS)


def may_cancel(state: SessionState) -> bool:
    """Before its first roll, or while it is nameless, or counts for nobody else and has had no result."""
    if not state.is_playing:
        return False
    ledger = state.game.ledger
    return not ledger.throwers or state.game.is_nameless or not (_has_rivals(state) or ledger.has_finished)
