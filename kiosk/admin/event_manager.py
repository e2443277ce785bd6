"""The host's events: naming one, starting the next, and reopening, exporting or erasing an earlier one."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from kiosk.admin.configuration import Configuration
from kiosk.admin.settings import LONGEST_EVENT, Settings
from kiosk.errors import Refusal, RuleError
from kiosk.party.actions import Pictured
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.session.party_commands import SetPicture
from kiosk.session.party_handlers import new_id
from kiosk.storage.emblems import keep_emblem
from kiosk.storage.export import as_file
from kiosk.storage.faults import StoreError, explained
from kiosk.storage.parties import Chore, tidy
from kiosk.storage.store import Store
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError
from kiosk.system.usb_sticks import flush

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')  # on the FAT disk of a stick
_FORMS = ("csv", "json")


class EventManager:
    """An event is in the settings, the games and the parties. This keeps the three in step."""

    def __init__(self, config: Configuration, store: Store, controller: Controller) -> None:
        self._config, self._store, self._controller = config, store, controller
        self._folder = config.options.folder
        known = store.ask(lambda archive: list(archive.events()))
        self._unknown = self._present if known and tidy(self._present) not in map(tidy, known) else None

    @property
    def warning(self) -> str | None:
        """Until it has a guest, an event that only the settings name may be a slip or a damaged file."""
        if self._unknown != self._present or self._controller.state.party.guests:
            return None
        return "The settings name a new event. For the last one: Host, Event, Earlier events."

    @property
    def _present(self) -> str:
        return self._config.settings.event

    @property
    def picture(self) -> Path | None:
        """The present event's, if it has one."""
        file = self._controller.state.party.picture
        return self._folder.pictures / file if file else None

    def earlier(self) -> dict[str, int]:
        """Every other event, with how many games it has."""
        events = self._store.ask(lambda archive: list(archive.events().items()))
        return {event: games for event, games in events if tidy(event) != tidy(self._present)}

    def finish_chore(self) -> None:
        """Call it at the start, as a kill may have cut a renaming or an erasure short."""
        try:
            self._do_chore()
        except KioskError as error:
            self._config.alerts.append(f"An event could not be renamed or erased: {error}")

    def rename(self, name: str) -> None:
        """The present event keeps its games and guests."""
        try:
            name = Settings(event=name).event
        except ValidationError as error:
            raise RuleError(Refusal.BAD_EVENT_NAME, limit=LONGEST_EVENT) from error
        if any(tidy(event) == tidy(name) for event in self.earlier()):
            raise RuleError(Refusal.EVENT_NAME_TAKEN)
        if name == self._present:
            return
        known = self._store.ask(lambda archive: list(archive.events()))
        if any(tidy(event) == tidy(self._present) for event in known):
            self._store.parties.begin(Chore(self._present, name), must_save=self._store.is_saving)
            self._do_chore()
        else:
            self._config.change("event", name)

    def start_next(self) -> None:
        """It has a name of its own, which the host may change."""
        taken = {tidy(event) for event in (self._present, *self.earlier())}
        self.reopen(next(name for n in count(2) if (name := f"{Settings().event} {n}") not in taken))

    def reopen(self, event: str) -> None:
        if self._controller.state.is_playing:
            raise RuleError(Refusal.FINISH_GAME_FIRST)
        self._controller.send(commands.PutAway())
        self._store.parties.append(event, (), must_save=False)  # so that it is known, though empty
        self._config.change("event", event)

    def erase(self, event: str) -> None:
        if tidy(event) == tidy(self._present):
            raise RuleError(Refusal.EVENT_IS_CURRENT)
        if tidy(self._store.about[0] or "") == tidy(event):
            raise RuleError(Refusal.EVENT_ON_SCREEN)
        if not self._store.is_saving:
            raise KioskError("Nothing can be erased while games are not being saved.")
        self._store.parties.begin(Chore(event))
        self._do_chore()

    def export(self, event: str, stick: Path) -> str:
        """Writes its results as CSV and JSON, beside any earlier ones. Gives the name that they share."""
        entries, numbers = [], self._store.ask(lambda archive: archive.game_ids(event))
        for number in numbers:
            with suppress(StoreError):  # counted below
                entries.append(self._store.archive.entry(number))
        if not entries:
            raise RuleError(Refusal.NOTHING_TO_EXPORT)
        plain = _NOT_IN_A_FILE_NAME.sub("_", event).strip(". ") or "Yardzee"
        names = (plain if n == 1 else f"{plain} ({n})" for n in count(1))
        name = next(name for name in names if not any((stick / f"{name}.{end}").exists() for end in _FORMS))
        for form in _FORMS:
            write_safely(stick / f"{name}.{form}", as_file(entries, form))
        flush(stick)
        if unread := len(numbers) - len(entries):
            raise KioskError(
                f"{name}.csv was written, but lacks {unread} of the games, which cannot be read."
            )
        return name

    def set_picture(self, source: Path) -> None:
        file = f"{new_id()}.png"
        keep_emblem(source, self._folder.pictures / file)
        self._controller.send(SetPicture(file))

    def _do_chore(self) -> None:
        if (chore := self._store.parties.chore) is None:
            return
        if chore.new_name:
            self._store.rename_event(chore.event, chore.new_name)
            if tidy(self._present) == tidy(chore.event):
                self._config.change("event", chore.new_name)
        else:
            self._store.erase_event(chore.event)
            self._delete_leftovers()
        self._store.parties.finish()

    def _delete_leftovers(self) -> None:
        """Nobody can tell whose games a damaged file, an old copy or the log holds, so they go too."""
        parties, folder = self._store.parties, self._folder
        actions = (action for event in parties.events for action in parties.actions(event))
        wanted = {action.file for action in actions if isinstance(action, Pictured)}
        files = [file for file in folder.pictures.glob("*.png") if file.name not in wanted]
        for pattern in (
            f"{folder.games.stem}*.damaged-*",
            f".{folder.games.stem}*.new",
            f"{folder.log.name}*",
            "kept/before-upgrade-*",
        ):
            files += folder.path.glob(pattern)
        with explained():
            for file in files:
                file.unlink(missing_ok=True)
