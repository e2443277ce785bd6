"""The follower's state as the text that is stored beside the game in play."""

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from kiosk.following.state import Following
from kiosk.game.history import History

_FOLLOWING = TypeAdapter(Following)


def as_notes(following: Following) -> str:
    return _FOLLOWING.dump_json(following).decode()


def from_notes(notes: str, history: History | None) -> Following:
    """With no notes that can be read, the follower starts afresh, and asks about the dice that it finds."""
    try:
        following = _FOLLOWING.validate_json(notes)
    except ValidationError:
        following = Following()
    steps = (*history.done, *history.undone) if history else ()
    used = max((key or 0 for step in steps for roll in step.game.turn.rolls for key in roll.ids), default=0)
    if following.latest.next_id > used:
        return following
    return Following(rest=replace(Following().rest, next_id=used + 1))
