"""One seeded party on a bad network, with a host who reacts, and what must hold at its end."""

import random
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from kiosk.cluster import commands as hosts
from kiosk.cluster.joining import Admission
from kiosk.game.actions import Stage
from kiosk.party.actions import Plan
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, TakeBack
from tests.support.baskets.kiosks import Lawn
from tests.support.baskets.network import FakeNetwork

_TROUBLED_S, _MOST_S = 60, 600


class SimulatedParty:
    def __init__(self, seed):
        self._rng = rng = random.Random(seed)
        self.tally = Counter()  # of what befell it
        self._begun = {}  # each tournament game's token, stage and guests, by id
        self._finished = {}  # each game's totals, as its own basket showed them
        self._asked = set()  # the tokens that the host has given up
        self._champions = set()
        self._back_at_s = {}  # for each kiosk that is dead or cut off
        self._former_leads = []
        self._lawn = Lawn(FakeNetwork(rng, is_checked=seed % 10 == 0), lot=rng)

    def run(self):
        lawn, rng = self._lawn, self._rng
        for _ in range(rng.randint(1, 7)):
            lawn.join()
        heats = len(lawn.kiosks) + rng.randint(0, 3)
        guests = tuple(f"Guest {number}" for number in range(2 * heats + rng.randint(0, 4)))
        lawn.lead.tap(AddGuests(guests), BeginTournament(Plan(720, heats, 1, rng.randint(2, 4), 1)))
        lawn.network.loss, lawn.network.most_delay_s = rng.choice([0, 0.05, 0.2]), rng.choice([0, 1, 3])
        began_s = lawn.now_s
        while not self._is_settled(is_calm := lawn.now_s > began_s + _TROUBLED_S):
            assert lawn.now_s < began_s + _MOST_S, "it never came to an end"
            if is_calm:
                lawn.network.loss = 0
            else:
                self._make_trouble()
            self._mend()
            for kiosk in (kiosk for kiosk in lawn.kiosks if kiosk.is_on):
                self._play_at(kiosk, is_calm)
            lawn.tick()
            self._note_lapses()
            self._champions |= {kiosk.champion for kiosk in lawn.kiosks if kiosk.champion}
        self._check()
        return self.tally + Counter(parties=1, baskets=len(lawn.kiosks), games=len(self._finished))

    def _note_lapses(self):
        """By adding a latecomer, the host asks for the games that it unsettles to be played afresh."""
        party = self._lawn.lead.state.party
        late = {guest.id for guest in party.people if guest.name.startswith("Latecomer")}
        for given in (each for each in party.lapsed if each.token not in self._asked):
            assert late & set(given.players) if given.stage is Stage.HEAT else late, "a token lapsed unasked"
            self._asked.add(given.token)
            self.tally["tokens lapsed"] += 1

    def _play_at(self, kiosk, is_calm):
        state, rng = kiosk.state, self._rng
        if state.is_playing and rng.random() < 0.3:
            kiosk.score(rng.choice([11, 12, 13, 17, 22, 23]))  # so few that there are ties
            if kiosk.state.game.finished:
                game = kiosk.state.game
                self._finished[kiosk.store.game.id] = [game.total(player.id) for player in game.players]
        elif state.is_playing or not state.has_more_baskets:
            return
        elif state.next_here and rng.random() < 0.3:
            kiosk.tap(commands.StartNext())
            game = kiosk.store.game
            self._begun[game.id] = game.token, game.stage, [seat.person for seat in game.seats]
        elif not is_calm and state.party.people and rng.random() < 0.02:
            kiosk.tap(commands.Start((state.party.as_player(rng.choice(state.party.people)),), length=1))

    def _make_trouble(self):
        lawn, rng = self._lawn, self._rng
        kiosk, chance = rng.choice(lawn.kiosks), rng.random()
        if kiosk in self._back_at_s:
            return
        if chance < 0.03:
            kiosk.kill()
            self._note("kills", kiosk)
        elif chance < 0.07:
            lawn.network.cut_off.add(kiosk.address)
            self._note("partitions", kiosk)
        elif chance < 0.08 and lawn.lead.is_on:
            lawn.lead.transport.hang_up()
            self.tally["broker restarts"] += 1
        elif chance < 0.09 and kiosk.state.has_more_baskets:
            with suppress(RuleError):
                kiosk.tap(AddGuests((f"Latecomer {lawn.now_s}",)))
        elif chance < 0.14 and lawn.lead.is_on:
            self._give_up_on(rng.choice(lawn.kiosks))
        elif chance < 0.2 and not lawn.lead.is_on and kiosk.state.baskets.is_alone and not self._champions:
            self._carry_on_from(kiosk)

    def _note(self, trouble, kiosk):
        self.tally[trouble] += 1
        self._back_at_s[kiosk] = self._lawn.now_s + self._rng.choice([1, 5, 15, 40])

    def _give_up_on(self, kiosk):
        lead = self._lawn.lead
        draw, party = lead.state.draw, lead.state.party
        if lead.state.baskets.reaches(kiosk.id) or kiosk.id not in party.baskets:
            return
        tokens = [
            each.token for each in (*draw.coming, *draw.awaited) if each.basket == kiosk.id and each.token
        ]
        self._asked.update(tokens)
        self.tally["games taken back"] += len(tokens)
        if self._rng.random() < 0.3:
            self.tally["baskets removed"] += 1
            finished = {game.token for game in party.games if game.ranked}
            self._asked |= {each.token for each in party.given.values() if each.basket == kiosk.id} - finished
            lead.cluster.handle(hosts.RemoveBasket(kiosk.id))
        else:
            lead.tap(*map(TakeBack, tokens))

    def _carry_on_from(self, kiosk):
        """What the new lead had not been sent is given up with the old one."""
        lawn, party = self._lawn, kiosk.state.party
        if self._former_leads or kiosk.id not in lawn.lead.state.party.baskets or not kiosk.state.draw:
            return
        finished = {game.token for game in party.games if game.ranked}
        old = lawn.lead.state.party.given.values()
        self._asked |= {
            each.token for each in old if each.token not in party.given or each.basket == lawn.lead.id
        } - finished
        kiosk.cluster.handle(hosts.TakeTheLead())
        self._former_leads.append(lawn.lead)
        self.tally["leads lost"] += 1
        lawn.lead = kiosk

    def _mend(self):
        """Kiosks come back, and the host joins any that needs it to the lead."""
        lawn = self._lawn
        for kiosk in [kiosk for kiosk, at_s in self._back_at_s.items() if at_s <= lawn.now_s]:
            del self._back_at_s[kiosk]
            lawn.network.cut_off.discard(kiosk.address)
            if not kiosk.is_on:
                kiosk.restart()
        for kiosk in (kiosk for kiosk in lawn.kiosks if kiosk.is_on and kiosk is not lawn.lead):
            if kiosk.store.kiosk.is_lead:
                kiosk.tap(*[commands.Abandon()] * kiosk.state.is_playing)
                kiosk.cluster.handle(hosts.SwitchMoreBaskets(False))
            member = kiosk.cluster.status().member
            if not member or member.address != lawn.lead.address or member.admission is Admission.REFUSED:
                kiosk.cluster.handle(hosts.JoinParty(lawn.lead.address))
        for applicant in lawn.lead.cluster.status().lead.applicants if lawn.lead.is_on else ():
            lawn.lead.cluster.handle(hosts.AdmitBasket(applicant.basket))

    def _is_settled(self, is_calm):
        lawn = self._lawn
        if not is_calm or self._back_at_s or not all(kiosk.champion for kiosk in lawn.kiosks):
            return False
        members = [kiosk for kiosk in lawn.kiosks if kiosk is not lawn.lead]
        is_busy = any(kiosk.state.is_playing for kiosk in lawn.kiosks)
        is_apart = any(
            kiosk.state.baskets.is_alone or kiosk.cluster.status().member.unsent for kiosk in members
        )
        lead = lawn.lead.cluster.status().lead
        return not (is_busy or is_apart or lead.behind or len(lead.baskets) < len(lawn.kiosks))

    def _check(self):
        lead = self._lawn.lead
        assert len(self._champions) == 1, f"crowned: {self._champions}"
        counted = [
            (stage, guests) for token, stage, guests in self._begun.values() if token not in self._asked
        ]
        heats = Counter(guest for stage, guests in counted if stage is Stage.HEAT for guest in guests)
        assert max(heats.values()) == 1, "a heat was played twice, unasked"
        assert sum(stage is Stage.FINAL for stage, _ in counted) == 1, "there was not just one final"
        ranked = Counter(part.guest for heat in lead.state.draw.heats for part in heat.ranked)
        assert max(ranked.values()) == 1, "a heat was counted twice"
        export = lead.export()
        totals = {
            key: [each["total"] for each in game["players"]]
            for key, game in export.items()
            if game["finished"]
        }
        assert totals == self._finished, "a game was lost or changed"
        for kiosk in self._lawn.kiosks:
            assert kiosk.export() == export, "the kiosks have different games"
            assert kiosk.state.party.leaderboards == lead.state.party.leaderboards
            assert [each.part for each in kiosk.state.draw.table] == [
                each.part for each in lead.state.draw.table
            ]
            assert kiosk.bad_messages == []
        self.tally["late results"] += sum(
            self._begun[key][0] in self._asked for key in self._begun.keys() & totals
        )


def simulate(seed):
    """Raises AssertionError if a promise is broken. Gives a count of what befell the party."""
    ids = random.Random(seed)
    with patch("secrets.token_hex", lambda size: ids.randbytes(size).hex()):
        return SimulatedParty(seed).run()
