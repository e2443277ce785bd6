"""What the screen says that a tap did."""

from kiosk.advice.hints import show
from kiosk.game import actions
from kiosk.game.actions import Action, Move
from kiosk.game.history import History
from kiosk.game.state import Game


def scored(move: actions.Scored, game: Game) -> str:
    fill = move.fill
    bonus = f", and {fill.bonus} more" if fill.bonus else ""
    return f"{game.names[move.player]} scored {fill.points} in {fill.box.label}{bonus}"


def _step(move: Move | None, game: Game) -> str:
    """A step in a few words. `game` is as the step left it."""
    match move:
        case actions.Scored(player, fill):
            return f"{game.names[player]}'s {fill.points} in {fill.box.label}"
        case actions.Rolled(number, roll):
            return f"roll {number}, {show(tuple(sorted(roll.dice)))}"
        case actions.Mended(_, value):
            return f"the fix to a {value}"
        case actions.Unrolled():
            return "\u201cthat was no roll\u201d"
        case actions.PassedOn():
            return "the throw for the next player"
        case actions.Amended(player):
            return f"the change to {game.names[player]}'s card"
        case actions.Joined(player):
            return f"{game.names[player.id]} joining"
        case actions.Skipped(player):
            return f"skipping {game.names[player]}"
        case actions.Dropped(player):
            return f"{game.names[player]} leaving"
        case actions.CameBack(player):
            return f"{game.names[player]} coming back"
    return "the last step"


def reply_to(action: Action, history: History) -> str | None:
    """`history` already has the action. None if the screen shows well enough what it did."""
    game = history.game
    match action:
        case actions.Undo() if history.undone:
            return f"Took back {_step(history.undone[-1].move, history.undone[-1].game)}"
        case actions.Redo():
            return f"Put back {_step(history.done[-1].move, game)}"
        case actions.Mended(_, value):
            return f"That die is a {value}"
        case actions.Unrolled():
            return "That roll does not count"
        case actions.Amended(player):
            return f"{game.names[player]} now has {game.cards[player].total}"
        case actions.Joined(player):
            return f"Welcome, {game.names[player.id]}"
        case actions.Skipped(player):
            return f"{game.names[player]} will make that turn up later"
        case actions.Dropped(player):
            return f"{game.names[player]} has left the game"
        case actions.CameBack(player):
            return f"{game.names[player]} is back"
    return None
