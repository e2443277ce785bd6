"""What the screen says that a tap did."""

from kiosk.game import actions
from kiosk.game.actions import Action, Move
from kiosk.game.dice import show
from kiosk.game.history import History
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.language.catalogue import _, ngettext
from kiosk.party import actions as party_actions
from kiosk.party.state import Party


def _step(move: Move | None, game: Game) -> str:
    """A step in a few words, which stand alone after a colon. `game` is as the step left it."""
    match move:
        case actions.Scored():
            return guide_to(game).told(game.played[-1])
        case actions.Reopened():
            return _("going back to the last turn")
        case actions.Rolled(number, roll):
            return _("roll {number}, {dice}", number=number, dice=show(tuple(sorted(roll.dice))))
        case actions.Mended(value=value):
            return _("the fix to a {face}", face=value)
        case actions.Unrolled():
            return _("not counting that roll")
        case actions.PassedOn():
            return _("the roll for the next player")
        case actions.Amended(player):
            return _("the fix to the scorecard of {name}", name=game.names[player])
        case actions.Joined(player):
            return _("{name} joining", name=game.names[player.id])
        case actions.Reseated():
            return _("the new order")
        case actions.LastRoundCalled():
            return _("the last round")
        case actions.Skipped(player):
            return _("skipping {name}", name=game.names[player])
        case actions.Dropped(player):
            return _("{name} leaving", name=game.names[player])
        case actions.CameBack(player):
            return _("{name} coming back", name=game.names[player])
    return _("the last step")


def reply_to(action: Action, history: History) -> str | None:
    """`history` already has the action. None if the screen shows well enough what it did."""
    game = history.game
    match action:
        case actions.Undone() if history.undone:
            return _("Undone: {step}", step=_step(history.undone[-1].move, history.undone[-1].game))
        case actions.Redone():
            return _("Redone: {step}", step=_step(history.done[-1].move, game))
        case actions.Mended(value=value):
            return _("That die is a {face}", face=value)
        case actions.Unrolled():
            return _("That roll does not count")
        case actions.Amended(player):
            return _("New total for {name}: {total}", name=game.names[player], total=game.total(player))
        case actions.Joined(player):
            return _("Welcome, {name}!", name=game.names[player.id])
        case actions.LastRoundCalled(last):
            return _("Round {number} is the last", number=last)
        case actions.Skipped(player) if game.makes_up_turns:
            return _("{name} can take that turn later", name=game.names[player])
        case actions.Dropped(player):
            return _("Goodbye, {name}!", name=game.names[player])
        case actions.CameBack(player):
            return _("Welcome back, {name}!", name=game.names[player])
    return None


def _party_step(move: party_actions.Move, before: Party, after: Party) -> str:
    """`before` and `after` are the party without the step and with it."""

    def name(guest: str) -> str:
        found = after.guests.get(guest) or before.guests.get(guest)
        return found.shown if found else before.waiting.get(guest, _("A guest"))

    match move:
        case party_actions.Named(guests):
            new = [guest for guest in guests if guest.id not in before.guests]
            if not new:
                return _("The name is now {name}", name=guests[-1].shown)
            if len(new) == 1:
                return _("On the list: {name}", name=new[0].shown)
            if new[0].members:
                return ngettext("{count} team added", "{count} teams added", len(new))
            return ngettext("{count} name added", "{count} names added", len(new))
        case party_actions.Merged(guest, into):
            if name(guest).casefold() == into.shown.casefold():
                return _("Here now: {name}", name=into.shown)
            return _("{name} is the same person as {other}", name=name(guest), other=into.shown)
        case party_actions.Removed(guest):
            return _("Off the list: {name}", name=name(guest))
        case party_actions.Split(team):
            return _("No longer a team: {name}", name=name(team))
        case party_actions.Left(guest):
            return _("Gone home: {name}", name=name(guest))
        case party_actions.Arrived(guest):
            return _("Here now: {name}", name=name(guest))
        case party_actions.Awaited(awaited):
            return ngettext("{count} guest to check in", "{count} guests to check in", len(awaited))
        case party_actions.MovedToHeat(guest):
            return _("Another heat for {name}", name=name(guest))
        case party_actions.HeatsReordered():
            return _("That heat is next")
        case party_actions.PauseSet(is_paused):
            return _("The tournament is paused") if is_paused else _("The tournament carries on")
        case party_actions.SignedUp():
            return _("A name is waiting to be let in")
        case party_actions.TurnedAway(guests):
            return ngettext("{count} name turned away", "{count} names turned away", len(guests))
        case party_actions.Planned():
            return _("The tournament is on")
        case party_actions.Replanned():
            return _("The tournament is shorter")
        case party_actions.Closed():
            return _("It is time for the final")
        case party_actions.Ended():
            return _("The tournament is over")
        case party_actions.Pictured(file):
            return _("The event has its logo") if file else _("The event has no logo")
        case party_actions.Coloured():
            return _("The event has its colour")
        case party_actions.Given() | party_actions.TakenBack():
            return _("That game goes to another basket")


def last_party_step(party: Party) -> str | None:
    """What the host's Undo would take back."""
    if not party.steps:
        return None
    return _party_step(party.steps[-1], Party.from_actions(party.steps[:-1]), party)


def reply_to_host(action: party_actions.Action | None, before: Party, after: Party) -> str:
    if action is None:
        return _("Those names are all on the list already")
    if isinstance(action, party_actions.PartyStepUndone):
        return _("Undone: {step}", step=_party_step(before.steps[-1], after, before))
    return _party_step(
        after.steps[-1] if isinstance(action, party_actions.PartyStepRedone) else action, before, after
    )
