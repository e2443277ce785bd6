"""A command that a basket passes on to the lead, and the refusal that may come back."""

from dataclasses import replace
from typing import get_args

from kiosk.cluster.messages import LeadReply, LeadRequest
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.party_commands import Admit, MergeGuests, PartyCommand, SetPicture, SignUp
from kiosk.session.permissions import is_the_hosts
from kiosk.session.state import SessionState
from kiosk.storage.codec import adapter
from kiosk.storage.records import new_id
from kiosk.storage.store import Store

_ABOUT_A_GAME = commands.AmendOld | commands.RemoveGame
_KINDS = {
    kind.__name__: kind
    for kind in (*get_args(PartyCommand), *get_args(_ABOUT_A_GAME), commands.RemoveName)
    if kind is not SetPicture  # its file is at the kiosk that read it
}


def as_request(command: commands.Command, store: Store, *, has_pin: bool) -> LeadRequest:
    kind: type = type(command)
    if kind.__name__ not in _KINDS:
        raise RuleError(Refusal.ONLY_AT_THE_LEAD)
    game = store.archive.game(command.game).id if isinstance(command, _ABOUT_A_GAME) else ""
    body = adapter(kind).dump_json(command).decode()
    return LeadRequest(new_id(), store.kiosk.event, kind.__name__, body, game, has_pin)


def as_command(request: LeadRequest, store: Store) -> commands.Command:
    """Raises ValueError unless it is one that a basket may ask for, in the open event."""
    if request.name not in _KINDS or request.event != store.kiosk.event:
        raise ValueError("not a request for this event")
    command: commands.Command = adapter(_KINDS[request.name]).validate_json(request.body)
    if not isinstance(command, _ABOUT_A_GAME):
        return command
    game = store.archive.game_by_id(request.game)
    if game is None or game.event != request.event:
        raise ValueError("no such game")
    return replace(command, game=game.number)


def check_is_a_guests(command: commands.Command, state: SessionState) -> None:
    """Guests may send a name and, outside the heats, let it in. Any other request is the host's."""
    lets_in = isinstance(command, Admit) or (
        isinstance(command, MergeGuests) and command.guest in state.party.waiting
    )
    if not (isinstance(command, SignUp) or (lets_in and not is_the_hosts(state, Admit(())))):
        raise RuleError(Refusal.ONLY_AT_THE_LEAD)


def as_reply(request: LeadRequest, error: Exception | None) -> LeadReply:
    """It has a code and no words, as the basket may speak another language."""
    if isinstance(error, RuleError) and isinstance(error.code, Refusal):
        details = {name: each if isinstance(each, int) else str(each) for name, each in error.details.items()}
        return LeadReply(request.id, error.code.name, details)
    return LeadReply(request.id, Refusal.LEAD_COULD_NOT.name if error else "")


def refusal_in(reply: LeadReply) -> RuleError | None:
    if not reply.refusal:
        return None
    try:
        refusal = RuleError(Refusal[reply.refusal], **reply.details)
        str(refusal)  # which fails if a gap in its words cannot be filled
    except (KeyError, ValueError):
        return RuleError(Refusal.LEAD_COULD_NOT)
    return refusal
