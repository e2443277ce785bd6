"""Steps: the taps of a recording and what went into its games, as they are stored."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from kiosk.game.actions import Action
from kiosk.recording.run_folder import lines_of
from kiosk.session import commands
from kiosk.storage.codec import decode, encode
from kiosk.system.errors import KioskError

VERSION = 1
# Other commands stand on what a recording lacks, such as earlier games. Their actions tell what they did.
_REPLAYED = {
    kind.__name__: kind for kind in (*get_args(commands.GameCommand), commands.Pause, commands.Borrow)
}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class StoredValue(BaseModel):
    """A command or an action: the name of its class, and its fields."""

    kind: str
    body: dict[str, Any] = {}

    @classmethod
    def of_command(cls, command: commands.Command) -> "StoredValue":
        """One that is not replayed leaves only its kind, as it may hold the guest list."""
        kind = type(command).__name__
        body = _adapter(_REPLAYED[kind]).dump_python(command, mode="json") if kind in _REPLAYED else {}
        return cls(kind=kind, body=body)

    @classmethod
    def of_action(cls, action: Action) -> "StoredValue":
        kind, body = encode(action)
        return cls(kind=kind, body=json.loads(body))

    def as_command(self) -> commands.Command | None:
        """The command, or None if a replay does not send it or this version has no such command."""
        try:
            return _adapter(_REPLAYED[self.kind]).validate_python(self.body)
        except (KeyError, ValidationError):
            return None

    def as_action(self) -> Action:
        return decode(self.kind, json.dumps(self.body))


class RecordedStep(BaseModel):
    """A tap, or else what the camera's news led to. A run's first has the version and the game so far."""

    model_config = ConfigDict(allow_inf_nan=False)

    version: int | None = None
    at_s: float = Field(ge=0)
    tap: StoredValue | None = None
    refused: str | None = None
    actions: list[StoredValue] = []
    notes: dict[str, Any] | None = None  # the follower's state afterwards, if it has changed

    def as_line(self) -> bytes:
        return f"{self.model_dump_json(exclude_defaults=True)}\n".encode()


class _First(BaseModel):
    version: int


def steps_in(path: Path) -> Iterator[RecordedStep]:
    """The steps of one run. A newer format is refused at once, and damage when it is reached."""
    first = next(lines_of(path, _First), None)
    if first and first.version > VERSION:
        raise KioskError(f"{path}: made by a newer Yardzee (format {first.version}); upgrade to replay it")
    return lines_of(path, RecordedStep)
