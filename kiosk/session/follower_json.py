"""The follower's state as the text that is stored beside the game in play."""

import json
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from kiosk.following.state import FollowerState
from kiosk.game.history import History

_STATE = TypeAdapter(FollowerState)


def as_notes(following: FollowerState) -> str:
    return _STATE.dump_json(following).decode()


def _from_first_format(old: dict[str, Any]) -> dict[str, Any]:
    """Version 0.1 kept every field beside the phase. Each goes to the part that now holds it."""
    faces = {"last": old.get("looks", {}), "first": old.get("turned_from", {})}
    phase = old["phase"] | {"position": old["place"], "knock": old.get("knock")}
    return old | {
        "phase": phase,
        "faces": old | faces,
        "strays": old | {"last_moved": old.get("stirred", ())},
    }


def from_notes(notes: str, history: History | None) -> FollowerState:
    """With no notes that can be read, the follower starts afresh, and asks about the dice that it finds."""
    try:
        stored = json.loads(notes)
        following = _STATE.validate_python(_from_first_format(stored) if "place" in stored else stored)
    except (ValueError, TypeError, KeyError):
        following = FollowerState()
    steps = (*history.done, *history.undone) if history else ()
    used = max((key or 0 for step in steps for roll in step.game.turn.rolls for key in roll.ids), default=0)
    if following.latest.next_id > used:
        return following
    return FollowerState(rest=replace(FollowerState().rest, next_id=used + 1))
