"""Actions, of a game or a party, to text and back."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from kiosk.game.actions import Action

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")
_KINDS = {kind.__name__: kind for kind in get_args(Action)}


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # the web process needs it only for downloads

    return TypeAdapter(kind)


def encode(action: object) -> tuple[str, str]:
    """The name of its class, and its fields as JSON."""
    kind: type = type(action)
    return kind.__name__, _adapter(kind).dump_json(action).decode()


def decode_as(kind: type[T], body: str) -> T:
    key: type = kind
    action: T = _adapter(key).validate_json(body)
    return action


def decode(kind: str, body: str) -> Action:
    """An action of a game."""
    if kind not in _KINDS:
        raise ValueError(f"unknown action {kind!r}")
    action: Action = decode_as(_KINDS[kind], body)
    return action
