"""Actions to rows of the database, and back."""

from functools import cache
from typing import TYPE_CHECKING, get_args

from kiosk.game.actions import Action

if TYPE_CHECKING:
    from pydantic import TypeAdapter

_KINDS = {kind.__name__: kind for kind in get_args(Action)}


@cache
def _adapter(kind: str) -> "TypeAdapter[Action]":
    from pydantic import TypeAdapter  # the web process needs it only for downloads

    return TypeAdapter(_KINDS[kind])


def encode(action: Action) -> tuple[str, str]:
    kind = type(action).__name__
    return kind, _adapter(kind).dump_json(action).decode()


def decode(kind: str, body: str) -> Action:
    if kind not in _KINDS:
        raise ValueError(f"unknown action {kind!r}")
    return _adapter(kind).validate_json(body)
