"""Actions to text and back, and a list of them to the bytes of a stream."""

import zlib
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from kiosk.game import actions as game
from kiosk.party import actions as party

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Line = tuple[str, str]  # an action's stored name, and its fields as JSON

# The names on the left are in people's files, and never change. The classes may be renamed freely.
GAME_ACTIONS: dict[str, type[game.Action]] = {
    "Started": game.Started,
    "Rolled": game.Rolled,
    "Unrolled": game.Unrolled,
    "PassedOn": game.PassedOn,
    "Held": game.Held,
    "Placed": game.Placed,
    "Mended": game.Mended,
    "Scored": game.Scored,
    "Reopened": game.Reopened,
    "Amended": game.Amended,
    "Joined": game.Joined,
    "Signed": game.Signed,
    "Reseated": game.Reseated,
    "LastRound": game.LastRoundCalled,
    "Skipped": game.Skipped,
    "Dropped": game.Dropped,
    "CameBack": game.CameBack,
    "Abandoned": game.Abandoned,
    "Undo": game.Undone,
    "Redo": game.Redone,
}
PARTY_ACTIONS: dict[str, type[party.Action]] = {
    "Named": party.Named,
    "Merged": party.Merged,
    "Removed": party.Removed,
    "Split": party.Split,
    "Left": party.Left,
    "Queued": party.Arrived,
    "Awaited": party.Awaited,
    "SignedUp": party.SignedUp,
    "TurnedAway": party.TurnedAway,
    "Planned": party.Planned,
    "Replanned": party.Replanned,
    "MovedToHeat": party.MovedToHeat,
    "HeatsReordered": party.HeatsReordered,
    "PauseSet": party.PauseSet,
    "Closed": party.Closed,
    "Ended": party.Ended,
    "Pictured": party.Pictured,
    "Coloured": party.Coloured,
    "Given": party.Given,
    "TakenBack": party.TakenBack,
    "Undo": party.PartyStepUndone,
    "Redo": party.PartyStepRedone,
}
_WITH_PLAYERS = (b"Started ", b"Joined ", b"Signed ")
_STORED_NAMES = {kind: name for name, kind in (*GAME_ACTIONS.items(), *PARTY_ACTIONS.items())}


@cache
def adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # the web process needs it only for downloads

    return TypeAdapter(kind)


def encode(action: game.Action | party.Action) -> Line:
    kind: type = type(action)
    return _STORED_NAMES[kind], adapter(kind).dump_json(action).decode()


def _decode(kinds: dict[str, Any], name: str, body: str) -> Any:
    if name not in kinds:
        raise ValueError(f"unknown action {name!r}")
    return adapter(kinds[name]).validate_json(body)


def decode(name: str, body: str) -> game.Action:
    """An action of a game. Raises ValueError if the text is none."""
    action: game.Action = _decode(GAME_ACTIONS, name, body)
    return action


def decode_party_action(name: str, body: str) -> party.Action:
    action: party.Action = _decode(PARTY_ACTIONS, name, body)
    return action


def pack(lines: Iterable[Line], after: bytes = b"") -> bytes:
    """A stream: one action to a line, compressed. `after` is a stream that these lines continue."""
    text = "".join(f"{name} {body}\n" for name, body in lines)
    return zlib.compress(_inflate(after) + text.encode())


def unpack(stream: bytes) -> list[Line]:
    return [_split(line) for line in _inflate(stream).splitlines()]


def player_actions(stream: bytes) -> list[game.Action]:
    """Only those that bring players into a game, which is far quicker than decoding all."""
    return [decode(*_split(line)) for line in _inflate(stream).splitlines() if line.startswith(_WITH_PLAYERS)]


def replace_player_actions(stream: bytes, actions: Iterable[game.Action]) -> bytes:
    """The stream with these in place of its `player_actions`."""
    new = (" ".join(encode(action)).encode() for action in actions)
    lines = (next(new) if line.startswith(_WITH_PLAYERS) else line for line in _inflate(stream).splitlines())
    return zlib.compress(b"\n".join(lines) + b"\n")


def _split(line: bytes) -> Line:
    name, _, body = line.decode().partition(" ")
    return name, body


def _inflate(stream: bytes) -> bytes:
    return zlib.decompress(stream) if stream else b""
