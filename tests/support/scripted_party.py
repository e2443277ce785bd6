"""A party as a list of single taps, and a kiosk to play it on, for tests that disturb the disk meanwhile."""

import io
import random
import re
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from PIL import Image

from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.admin.event_manager import EventManager
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.session import commands, party_commands
from kiosk.session.controller import Controller
from kiosk.storage.errors import StoreNotice
from kiosk.storage.export import as_json
from kiosk.storage.folder import Folder
from kiosk.storage.store import REPAIR_EVERY_S, Store


class InOrder(random.Random):
    """A lot that draws everyone in the order of the list, so that a test knows its heats."""

    def shuffle(self, guests: Any) -> None:
        pass

    def sample(self, guests: Any, k: int, **_: Any) -> list[Any]:
        return list(guests)[:k]


class PartyKiosk:
    """The parts of a kiosk that store anything, joined as the app joins them."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._now_s = Folder(folder), 0.0
        self.store = Store(self.folder.games)
        self.config = Configuration(LaunchOptions(self.folder, None, 0), self.store)
        self.controller = Controller(self.store, lot=InOrder())
        self.events = EventManager(self.config, self.store, self.controller)
        self.events.open_at_start()
        self.store.poll(self._now_s)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.config.close()
        self.store.close()

    def wait(self) -> list[StoreNotice]:
        """Let enough time pass for the store to try the disk again. Gives all that the host is told."""
        self._now_s += REPAIR_EVERY_S
        if self.store.poll(self._now_s):
            self.events.open_at_start()
        return self.store.take_notices()

    def tap(self, *asked: commands.Command) -> None:
        for command in asked:
            self.controller.send(command)

    def guest(self, name: str) -> str:
        guest = self.controller.state.party.called(name)
        assert guest, name
        return guest.id

    def start(self, *names: str) -> None:
        party = self.controller.state.party
        players = tuple(party.as_player(party.guests[self.guest(name)]) for name in names)
        self.tap(commands.Start(players, length=1))

    def score(self, *sums: int) -> None:
        """Each is a turn that puts that sum, from 5 to 30, in Chance."""
        for total in sums:
            dice = tuple((total + slot) // 5 for slot in range(5))
            self.tap(commands.EnterRoll(dice), commands.Score(Box.CHANCE))

    def results(self) -> dict[str, Any]:
        """Every event's guests and finished games, without ids and dates, which differ from run to run."""
        archive, events = self.store.archive, {}
        for event in archive.game_counts():
            party = archive.party(event)
            games = [as_json(entry.number, entry.game) for entry in archive.entries(event, [])]
            events[event] = {
                "guests": [guest.shown for guest in (*party.listed, *party.entrants)],
                "waiting": list(party.waiting.values()),
                "leaders": party.leaderboards,
                "games": [game for game in games if game["finished"]],
                "picture": bool(party.picture) and (self.folder.pictures / party.picture).exists(),
            }
        return events

    def shown(self) -> dict[str, Any]:
        """All that anyone could see on the kiosk."""
        state, draw = self.controller.state, self.controller.state.draw
        game = state.history and (as_json(state.game_id, state.game), state.game.turn, state.hints)
        coming = draw and [(heat.title, [guest.shown for guest in heat.players]) for heat in draw.coming]
        return {
            "event": (state.event, self.config.settings.event),
            "guests": [guest.shown for guest in state.party.listed],
            "game": game,
            "draw": (coming, draw and draw.champion and draw.champion.shown),
            "results": self.results(),
        }


Tap = Callable[[PartyKiosk], object]


def party_script(seed: int) -> list[tuple[str, Tap]]:
    """Two events, with a tournament and every kind of change. Zebedee is removed, and Regatta erased."""
    rng = random.Random(seed)
    totals = iter(rng.sample(range(5, 31), 26))  # all different, so that there is no play-off

    def tap(command: commands.Command) -> tuple[str, Tap]:
        return type(command).__name__, lambda kiosk: kiosk.tap(command)

    def turns(count: int) -> list[tuple[str, Tap]]:
        rolls = [
            tuple((total + slot) // 5 for slot in range(5))
            for _, total in zip(range(count), totals, strict=False)
        ]
        return [
            tap(each) for dice in rolls for each in (commands.EnterRoll(dice), commands.Score(Box.CHANCE))
        ]

    def set_picture(kiosk: PartyKiosk) -> None:
        Image.new("RGB", (200, 200)).save(png := io.BytesIO(), "PNG")
        kiosk.events.set_picture(png.getvalue())

    def team_up(kiosk: PartyKiosk) -> None:
        kiosk.tap(party_commands.FormTeam((kiosk.guest("Flo"), kiosk.guest("Zebedee"))))

    return [
        ("rename", lambda kiosk: kiosk.events.rename("Regatta")),
        tap(party_commands.AddGuests(("Quilla", "Odile"))),
        ("picture", set_picture),
        ("Start", lambda kiosk: kiosk.start("Quilla")),
        *turns(1),
        ("next event", lambda kiosk: kiosk.events.start_next()),
        tap(party_commands.AddGuests(("Ana", "Ben", "Cy", "Flo", "Zebedee", "Never Came"))),
        ("Start", lambda kiosk: kiosk.start("Zebedee")),
        *turns(1),
        tap(commands.PutAway()),
        ("team", team_up),
        ("gone home", lambda kiosk: kiosk.tap(party_commands.GoHome(kiosk.guest("Never Came")))),
        tap(party_commands.SignUp("a-phone-id", "Latecomer")),
        tap(party_commands.BeginTournament(Plan(30, 2, 1, 2, 1))),
        tap(commands.StartNext()),
        *turns(2),
        ("rename", lambda kiosk: kiosk.events.rename("Fête")),
        tap(commands.StartNext()),
        tap(commands.NextHints(0)),
        *turns(1),
        tap(commands.RemoveName("Zebedee")),
        tap(commands.Undo()),
        tap(commands.Redo()),
        *turns(1),
        ("erase", lambda kiosk: kiosk.events.erase("Regatta")),
        tap(commands.RemoveGame(2)),
        tap(commands.StartNext()),
        *turns(2),
    ]


def as_if_killed(folder: Path, to: Path) -> Path:
    """A copy of the files as a kill would leave them now."""
    shutil.rmtree(to, ignore_errors=True)
    return shutil.copytree(folder, to)


def words_left(folder: Path, *words: str) -> list[str]:
    """Those that are anywhere in the bytes of the folder, in any case, compressed or not."""
    content = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    texts = [content]
    for start in re.finditer(b"\x78[\x01\x5e\x9c\xda]", content):
        inflater = zlib.decompressobj()
        with suppress(zlib.error):  # a stream that goes on in another page is read as far as it can be
            for offset in range(start.start(), start.start() + 4096, 32):
                texts.append(inflater.decompress(content[offset : offset + 32]))
                if inflater.eof:
                    break
    everything = b"".join(texts).lower()
    return [word for word in words if word.lower().encode() in everything]
