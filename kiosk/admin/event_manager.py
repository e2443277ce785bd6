"""The host's events: naming one, starting the next, and reopening, exporting or erasing an earlier one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from kiosk.admin.configuration import Configuration
from kiosk.admin.settings import MAX_EVENT_LENGTH, Settings
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.party.actions import Named
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.session.party_commands import SetPicture
from kiosk.storage.errors import StoreNotice
from kiosk.storage.export import as_file
from kiosk.storage.records import event_key, new_id
from kiosk.storage.sharing import may_reopen
from kiosk.storage.store import Store
from kiosk.system.atomic_write import write_safely
from kiosk.system.usb_sticks import flush

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')  # on the FAT disk of a stick
_FORMS = ("csv", "json")


class EventManager:
    """The store says which event is open. The setting `event` follows it, unless the host has edited that."""

    def __init__(self, config: Configuration, store: Store, controller: Controller) -> None:
        self._config, self._store, self._controller = config, store, controller
        self._folder = config.options.folder
        self._unknown: str | None = None  # an event that nothing but the settings named
        self._earlier: dict[str, int] | None = None  # kept, as every redraw asks for it

    def open_at_start(self) -> None:
        """Open the event that was open last, or the one that the host has written in the settings since."""
        store, name = self._store, self._config.settings.event
        # The usual name is what a missing or damaged settings file gives, so it never counts as an edit.
        # Nor does any name at a basket, whose lead says which event is open.
        is_no_edit = name in (*store.kiosk.event_settings, Settings().event) or store.kiosk.membership
        if store.open_event and (is_no_edit or not may_reopen(store, name)):
            name = store.open_event.name
        if store.archive.events() and store.archive.event(name) is None:
            self._unknown = name
        store.open_at_start(name)
        self._follow_store(name)

    def follow_the_store(self) -> None:
        """The lead has renamed the open event."""
        if event := self._store.open_event:
            self._store.rename_event(event.name, event.name)
            self._follow_store(event.name)

    def _follow_store(self, name: str) -> None:
        if name == self._config.settings.event or self._config.change("event", name):
            self._store.note_event_setting(name)
        self._earlier = None
        self._controller.send(commands.OpenEvent(name))

    @property
    def warning(self) -> str | None:
        """Until it has a guest, an event that only the settings name may be a slip or a damaged file."""
        if self._unknown != self._present or self._controller.state.party.guests:
            return None
        return Sentence(
            later("The settings name a new event. For the last one: Host, Event, Earlier events.")
        )

    @property
    def _present(self) -> str:
        return self._config.settings.event

    @property
    def key(self) -> str:
        """The present event's, which phones and a TV must have."""
        event = self._store.open_event
        return event.key if event else ""

    @property
    def picture(self) -> Path | None:
        """The present event's, if it has one."""
        file = self._controller.state.party.picture
        return self._folder.pictures / file if file else None

    def earlier(self) -> dict[str, int]:
        """Every other event, with how many games it has."""
        if self._earlier is None:
            counts = self._store.archive.game_counts()
            self._earlier = {event: games for event, games in counts.items() if not self._is_present(event)}
        return self._earlier

    def rename(self, name: str) -> None:
        """The present event keeps its games and guests."""
        try:
            name = Settings(event=name).event
        except ValidationError as error:
            raise RuleError(Refusal.BAD_EVENT_NAME, limit=MAX_EVENT_LENGTH) from error
        if self._store.archive.event(name) and not self._is_present(name):
            raise RuleError(Refusal.EVENT_NAME_TAKEN)
        if name != self._present:
            self._check_saving()
            self._store.rename_event(self._present, name)
            self._follow_store(name)

    def start_next(self, *, keeps_guests: bool = False) -> None:
        """It has a name of its own, which the host may change. Guests come without teams or results."""
        people = self._controller.state.party.people if keeps_guests else []
        guests = [Named(tuple(replace(person, id=new_id()) for person in people))] if people else []
        names = (f"{Settings().event} {number}" for number in count(2))
        self.reopen(next(name for name in names if self._store.archive.event(name) is None), guests)

    def reopen(self, event: str, first_steps: Sequence[Named] = ()) -> None:
        if self._controller.state.is_playing:
            raise RuleError(Refusal.FINISH_GAME_FIRST)
        if not may_reopen(self._store, event):
            raise RuleError(Refusal.STOP_LEADING_FIRST)
        self._check_saving()
        self._store.open(event, first_steps)
        self._follow_store(event)

    def erase(self, event: str) -> None:
        if self._is_present(event):
            raise RuleError(Refusal.EVENT_IS_CURRENT)
        if self._store.game in self._store.archive.games(event):
            raise RuleError(Refusal.EVENT_ON_SCREEN)
        self._check_saving()
        self._store.erase_event(event)
        self._earlier = None
        for log in self._folder.path.glob(f"{self._folder.log.name}*"):  # it has no names, but has the throws
            with suppress(OSError):
                log.unlink()

    def export(self, event: str, stick: Path) -> str:
        """Writes its results as CSV and JSON, beside any earlier ones. Gives the name that they share."""
        unplayable: list[StoreNotice] = []
        entries = list(self._store.archive.entries(event, unplayable))
        if not entries:
            raise RuleError(Refusal.NOTHING_TO_EXPORT)
        plain = _NOT_IN_A_FILE_NAME.sub("_", event).strip(". ") or "Yardzee"
        names = (plain if n == 1 else f"{plain} ({n})" for n in count(1))
        name = next(name for name in names if not any((stick / f"{name}.{end}").exists() for end in _FORMS))
        for form in _FORMS:
            write_safely(stick / f"{name}.{form}", as_file(entries, form))
        flush(stick)
        if unplayable:
            raise RuleError(Refusal.EXPORT_LACKS_GAMES, name=name, count=len(unplayable))
        return name

    def check_is_the_writer(self) -> None:
        """At a basket in another kiosk's party, the lead names, dresses and changes the event."""
        if self._store.kiosk.membership and self._controller.state.has_more_baskets:
            raise RuleError(Refusal.ONLY_AT_THE_LEAD)

    def set_picture(self, png: bytes) -> None:
        self.check_is_the_writer()
        file = f"{new_id()}.png"
        write_safely(self._folder.pictures / file, png)
        self._controller.send(SetPicture(file))

    def _is_present(self, event: str) -> bool:
        return event_key(event) == event_key(self._present)

    def _check_saving(self) -> None:
        """Otherwise the settings file could come to name an event that the disk never hears of."""
        if not self._store.is_saving:
            raise RuleError(Refusal.NOT_SAVING)
