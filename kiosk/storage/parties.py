"""Each event's party, as its list of actions. It is kept twice, in whole files with a checksum."""

import json
import secrets
import unicodedata
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import get_args

from kiosk.party.actions import Action
from kiosk.party.state import Party
from kiosk.storage.codec import decode_as, encode
from kiosk.storage.faults import DamageError, NewerFormatError, StoreError, explained
from kiosk.storage.folder import parties_paths
from kiosk.system.atomic_write import set_aside, write_safely
from kiosk.system.errors import KioskError

VERSION = 1
_KINDS = {kind.__name__: kind for kind in get_args(Action)}

Line = tuple[str, str]  # an action's kind, and its fields as JSON


@lru_cache(256)
def tidy(event: str) -> str:
    """Names that differ only in spacing or Unicode form are one event."""
    return " ".join(unicodedata.normalize("NFKC", str(event)).split())


@dataclass(frozen=True)
class Chore:
    """A change to several files. It is noted first, so that a start can finish what a kill cut short."""

    event: str
    new_name: str | None = None  # with none, the event is being erased


@dataclass(frozen=True)
class _Content:
    revision: int = 0
    events: dict[str, tuple[Line, ...]] = field(default_factory=dict)
    chore: Chore | None = None
    lineage: str = ""  # random, so that another kiosk's file is not taken for an older one of ours


def _packed(content: _Content) -> bytes:
    about = {
        "version": VERSION,
        "revision": content.revision,
        "lineage": content.lineage,
        "chore": content.chore and vars(content.chore),
        "events": content.events,
    }
    text = json.dumps(about).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def _read(path: Path) -> _Content:
    with explained():
        checksum, _, text = path.read_bytes().rstrip(b"\r\n").partition(b" ")
    if not text or checksum != b"%08x" % zlib.crc32(text):
        raise DamageError("it is damaged")
    about = json.loads(text)
    if about["version"] > VERSION:
        raise NewerFormatError(
            f"it was saved by a newer Yardzee (format {about['version']}); upgrade to open it"
        )
    events = {event: tuple((kind, body) for kind, body in lines) for event, lines in about["events"].items()}
    return _Content(
        about["revision"], events, about["chore"] and Chore(**about["chore"]), about.get("lineage", "")
    )


class _ForeignError(DamageError):
    """The first file was replaced with one from elsewhere."""


class Parties:
    """Reading changes nothing. With no games file, it is all kept in memory."""

    def __init__(self, games: Path | None = None) -> None:
        self._paths = parties_paths(games) if games else ()
        self._folds: dict[str, Party] = {}
        self._sound: dict[Path, _Content] = {}
        self._has_told = False
        self.faults: dict[Path, StoreError] = {}
        for path in self._paths:
            try:
                if path.exists():
                    self._sound[path] = _read(path)
            except StoreError as error:
                self.faults[path] = error
        if len({content.lineage for content in self._sound.values()}) > 1:
            del self._sound[self._paths[1]]
            self.faults[self._paths[1]] = _ForeignError("it is the copy of another guest list")
        self._content = max(self._sound.values(), key=lambda content: content.revision, default=_Content())

    @property
    def events(self) -> list[str]:
        return list(self._content.events)

    @property
    def chore(self) -> Chore | None:
        return self._content.chore

    @property
    def is_behind(self) -> bool:
        """Whether either file lacks something."""
        revision = self._content.revision
        return bool(revision) and any(
            self._sound.get(path, _Content()).revision != revision for path in self._paths
        )

    def _key(self, event: str) -> str:
        return next((key for key in self._content.events if tidy(key) == tidy(event)), event)

    def actions(self, event: str) -> list[Action]:
        return [
            decode_as(_KINDS[kind], body) for kind, body in self._content.events.get(self._key(event), ())
        ]

    def party(self, event: str) -> Party:
        """Without its games."""
        if event not in self._folds:
            self._folds[event] = Party.from_actions(self.actions(event))
        return self._folds[event]

    def append(self, event: str, actions: Sequence[Action], *, must_save: bool = True) -> None:
        """Raises `StoreError` and changes nothing, if it must be saved and cannot be."""
        key, events = self._key(event), self._content.events
        lines = (*events.get(key, ()), *map(encode, actions))
        self._change(replace(self._content, events=events | {key: lines}), must_save)

    def begin(self, chore: Chore, *, must_save: bool = True) -> None:
        """Do the party's own part of a chore, and note that the rest is due."""
        events = dict(self._content.events)
        lines = events.pop(self._key(chore.event), ())
        if chore.new_name:
            events[self._key(chore.new_name)] = lines
        self._change(replace(self._content, events=events, chore=chore), must_save)

    def finish(self) -> None:
        self._change(replace(self._content, chore=None), must_save=False)

    def mend(self) -> list[str]:
        """Set damaged files aside, and bring both up to date. Gives sentences for the host."""
        told = [
            f"{path.name} is left alone: {fault}."
            for path, fault in self.faults.items()
            if not (self._has_told or isinstance(fault, DamageError))
        ]
        self._has_told = True
        for path, fault in list(self.faults.items()):
            with suppress(KioskError):
                if isinstance(fault, _ForeignError):
                    told.append(
                        f"The guest list was replaced. The earlier one is kept as {set_aside(path).name}."
                    )
                    del self.faults[path]
                elif isinstance(fault, DamageError):
                    kept = f"{path.name} was damaged, and is kept as {set_aside(path).name}."
                    del self.faults[path]
                    lost = "Lost: teams, mended names, any tournament, and guests who have not played."
                    told.append(f"{kept} {'Nothing was lost.' if self._sound else lost}")
        if self.is_behind:
            with suppress(StoreError):
                self._write(self._content)
        return told

    def _change(self, content: _Content, must_save: bool) -> None:
        content = replace(
            content, revision=content.revision + 1, lineage=content.lineage or secrets.token_hex(8)
        )
        try:
            self._write(content)
        except StoreError:
            if must_save:
                raise
        self._content, self._folds = content, {}

    def _write(self, content: _Content) -> None:
        """It is saved once either file has it."""
        packed, errors = _packed(content), []
        for path in self._paths:
            try:
                if path in self.faults:  # it may hold more than we do
                    raise StoreError(f"{path}: {self.faults[path]}")
                write_safely(path, packed)
                self._sound[path] = content
            except KioskError as error:
                errors.append(error)
        if errors and len(errors) == len(self._paths):
            raise StoreError(f"The guest list cannot be saved: {errors[0]}")
