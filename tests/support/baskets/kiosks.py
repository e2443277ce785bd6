"""Kiosks with the real controller, store and cluster, and no screen, settings or camera."""

import random
from pathlib import Path

from kiosk.cluster.commands import AdmitBasket, JoinParty, SwitchMoreBaskets
from kiosk.cluster.coordinator import Cluster
from kiosk.cluster.role import KioskParts
from kiosk.game.yardzee.boxes import BOXES, Box
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.storage.export import as_json
from kiosk.storage.store import Store
from tests.support.baskets.network import FakeNetwork

TICK_S = 0.5
_BOXES_OF_THE_SUM = (Box.CHANCE, *BOXES)


class BareKiosk:
    """With no `folder` its disk is in memory. `transport` makes its end of the network."""

    def __init__(self, address, transport, event="Fair", folder=None, lot=None):
        self.address, self._transport, self.folder, self._lot = address, transport, folder, lot
        self.store, self.bad_messages, self.now_s = Store(folder and folder / "games.sqlite"), [], 0.0
        self.store.open_at_start(self.store.open_event.name if self.store.open_event else event)
        self._start()

    def _start(self):
        self.controller, self.heard = Controller(self.store, clock=lambda: self.now_s, lot=self._lot), []
        self.controller.subscribe(self.heard.append)
        self.follow_the_store()
        self.transport = self._transport()
        pictures = (self.folder or Path("/nonexistent")) / "pictures"
        parts = KioskParts(self.store, self.controller, self, pictures, self._note_bad_message)
        self.cluster, self.is_on = Cluster(parts, self.transport), True
        self.transport.answer = self.cluster.answer
        self.cluster.start()

    def _note_bad_message(self, basket, reason):
        self.bad_messages.append(reason)

    def kill(self):
        self.cluster.close()
        self.is_on = False

    def restart(self):
        """It forgets all that is not stored."""
        self.kill()
        before = self.store
        before.close()
        self.store = Store(self.folder and self.folder / "games.sqlite")
        if not self.folder:
            self.store._database.records = before._database.records
            self.store._on_screen = self.store._last_game()
        self._start()

    def poll(self, now_s):
        self.now_s = now_s
        self.store.poll(now_s)
        self.cluster.poll(now_s)

    # What `EventManager` does, less the settings file

    def follow_the_store(self):
        self.controller.send(commands.OpenEvent(self.store.open_event.name))

    def reopen(self, event):
        self.store.open(event)
        self.follow_the_store()

    def start_next(self):
        self.reopen(f"Event {len(self.store.archive.events()) + 1}")

    def erase(self, event):
        self.store.erase_event(event)

    # What people do and see

    @property
    def id(self):
        return self.store.kiosk.basket

    @property
    def state(self):
        return self.controller.state

    @property
    def champion(self):
        return self.state.draw and self.state.draw.champion and self.state.draw.champion.shown

    def tap(self, *asked):
        for command in asked:
            self.controller.send(command)

    def score(self, *sums):
        """Each is a turn whose dice have that sum, from 5 to 30. The first of each player goes in Chance."""
        for total in sums:
            game, dice = self.state.game, tuple((total + slot) // 5 for slot in range(5))
            box = next(box for box in _BOXES_OF_THE_SUM if box not in game.cards[game.up].boxes)
            self.tap(commands.EnterRoll(dice), commands.Score(box))

    def play(self, **sums):
        """A casual game of one turn."""
        party = self.state.party
        players = (party.as_player(party.called(name)) if party.called(name) else name for name in sums)
        self.tap(commands.Start(tuple(players), length=1))
        self.score(*sums.values())

    def export(self):
        """The open event's games by id, less the numbers, which are each kiosk's own."""
        entries = self.store.archive.entries(self.state.event, [])
        return {entry.id: as_json(*entry) | {"game": None, "event": None} for entry in entries}


class Lawn:
    """Kiosks on a network in memory. The first leads."""

    def __init__(self, network=None, folder=None, lot=None):
        self.network, self.kiosks, self.now_s = network or FakeNetwork(), [], 0.0
        self._folder, self._lot = folder, lot or random.Random(0)
        self.lead = self.new_kiosk("Fair")
        self.lead.cluster.handle(SwitchMoreBaskets(True))

    def new_kiosk(self, event="Yardzee"):
        address = f"192.168.1.{20 + len(self.kiosks)}:8080"
        if folder := self._folder and self._folder / str(len(self.kiosks)):
            folder.mkdir()
        self.kiosks.append(
            BareKiosk(address, lambda: self.network.plug_in(address), event, folder, self._lot)
        )
        return self.kiosks[-1]

    def join(self, kiosk=None):
        kiosk = kiosk or self.new_kiosk()
        kiosk.cluster.handle(JoinParty(self.lead.address))
        self.run_until(
            lambda: kiosk.id in (each.basket for each in self.lead.cluster.status().lead.applicants)
        )
        self.lead.cluster.handle(AdmitBasket(kiosk.id))
        self.run_until(lambda: kiosk.state.has_more_baskets and kiosk.id in self.lead.state.baskets.others)
        return kiosk

    def tick(self):
        self.now_s += TICK_S
        for kiosk in self.kiosks:
            if kiosk.is_on:
                kiosk.poll(self.now_s)

    def run(self, seconds=10):
        for _ in range(round(seconds / TICK_S)):
            self.tick()

    def run_until(self, condition, seconds=60):
        until_s = self.now_s + seconds
        while not condition():
            assert self.now_s < until_s, "it never happened"
            self.tick()
