"""What the screen says that a tap did."""

from kiosk.advice.hints import show
from kiosk.game import actions
from kiosk.game.actions import Action, Move
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.party import actions as party_actions
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted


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
        case actions.Reseated():
            return "the new order"
        case actions.LastRoundCalled():
            return "the last round"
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
        case actions.Undone() if history.undone:
            return f"Took back {_step(history.undone[-1].move, history.undone[-1].game)}"
        case actions.Redone():
            return f"Put back {_step(history.done[-1].move, game)}"
        case actions.Mended(_, value):
            return f"That die is a {value}"
        case actions.Unrolled():
            return "That roll does not count"
        case actions.Amended(player):
            return f"{game.names[player]} now has {game.cards[player].total}"
        case actions.Joined(player):
            return f"Welcome, {game.names[player.id]}"
        case actions.LastRoundCalled(last):
            return f"Round {last} is the last"
        case actions.Skipped(player):
            return f"{game.names[player]} will make that turn up later"
        case actions.Dropped(player):
            return f"{game.names[player]} has left the game"
        case actions.CameBack(player):
            return f"{game.names[player]} is back"
    return None


def _party_step(move: party_actions.Move, before: Party, after: Party) -> str:
    """`before` and `after` are the party without the step and with it."""

    def name(guest: str) -> str:
        found = after.guests.get(guest) or before.guests.get(guest)
        return found.shown if found else before.waiting.get(guest, "A guest")

    match move:
        case party_actions.Named(guests):
            new = [guest for guest in guests if guest.id not in before.guests]
            if len(new) > 1:
                return f"{counted(len(new), 'team' if new[0].members else 'name')} added"
            return f"{new[0].shown} is on the list" if new else f"The name is now {guests[-1].shown}"
        case party_actions.Merged(guest, into):
            is_same = name(guest).casefold() == into.shown.casefold()
            return f"{into.shown} is here" if is_same else f"{name(guest)} is {into.shown}"
        case party_actions.Removed(guest):
            return f"{name(guest)} is off the list"
        case party_actions.Split(team):
            return f"{name(team)} has split up"
        case party_actions.Left(guest):
            return f"{name(guest)} has gone home"
        case party_actions.Arrived(guest):
            return f"{name(guest)} is here"
        case party_actions.Awaited(awaited):
            return f"{counted(len(awaited), 'guest')} to check in"
        case party_actions.MovedToHeat(guest):
            return f"{name(guest)} has another heat"
        case party_actions.HeatsReordered():
            return "That heat is next"
        case party_actions.PauseSet(is_paused):
            return "The tournament is paused" if is_paused else "The tournament goes on"
        case party_actions.SignedUp():
            return "A name is waiting to be let in"
        case party_actions.TurnedAway(guests):
            return f"{counted(len(guests), 'name')} turned away"
        case party_actions.Planned():
            return "The tournament is on"
        case party_actions.Replanned():
            return "The tournament is shorter"
        case party_actions.Closed():
            return "It is time for the final"
        case party_actions.Ended():
            return "The tournament is over"
        case party_actions.Pictured(file):
            return "The event has its picture" if file else "The event has no picture"
        case party_actions.Coloured():
            return "The event has its colour"


def last_party_step(party: Party) -> str | None:
    """What the host's Undo would take back."""
    if not party.steps:
        return None
    return _party_step(party.steps[-1], Party.from_actions(party.steps[:-1]), party)


def reply_to_host(action: party_actions.Action | None, before: Party, after: Party) -> str:
    if action is None:
        return "Those names are all on the list already"
    if isinstance(action, party_actions.PartyStepUndone):
        return f"Undone: {_party_step(before.steps[-1], after, before)}"
    return _party_step(
        after.steps[-1] if isinstance(action, party_actions.PartyStepRedone) else action, before, after
    )
