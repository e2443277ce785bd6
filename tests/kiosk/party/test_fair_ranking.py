"""Whole tournaments at a real kiosk, against a referee who keeps the scores on paper."""

import random
import time
from contextlib import suppress
from itertools import permutations

import pytest

from kiosk.game.actions import Stage
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.party.planning import heat_counts
from kiosk.party.rarity import chance_of_at_least
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked

# So few, and so alike, that every kind of tie comes up.
HANDS = [(4, 4, 4, 4, 1), (4, 4, 4, 4, 2), (6, 6, 6, 6, 5)]
BOXES = [Box.FOURS, Box.CHANCE, Box.FOUR_OF_A_KIND]


class Card:
    def __init__(self, game, player):
        self.game, self.player, self.hands, self.rolls = game, player, [], 0

    @property
    def total(self):
        return 4 * self.hands[0].count(4) + sum(map(sum, self.hands[1:]))


class Referee:
    """Knows only what was thrown, who is here, and the rules."""

    def __init__(self):
        self.here, self.heats, self.final, self.play_offs = set(), {}, {}, []

    def compare(self, one, other):
        """Above 0 if `one` did better in the heats."""
        cards = self.heats[one], self.heats[other]
        if len(cards[0].hands) != len(cards[1].hands):
            rarities = [chance_of_at_least(card.total, len(card.hands)) for card in cards]
            return rarities[1] - rarities[0]
        first, second = ((card.total, sum(map(sum, card.hands)), -card.rolls) for card in cards)
        return (first > second) - (first < second)

    def played_off(self, guest, after):
        return [
            cards[guest].total for cards in self.play_offs if guest in cards and cards[guest].game > after
        ]

    def check_table(self, ranks):
        assert ranks.keys() == self.here & self.heats.keys()
        for one, other in permutations(ranks, 2):
            if self.compare(one, other):
                assert (ranks[one] < ranks[other]) == (self.compare(one, other) > 0)
            elif ranks[one] < ranks[other]:
                level = max(self.heats[each].game for each in ranks if not self.compare(each, one))
                assert self.played_off(one, level) > self.played_off(other, level)

    def check_play_off(self, players, places):
        """They are level, and the last place lies among them."""
        if self.final:
            assert {self.final[guest].total for guest in players} == {
                max(c.total for c in self.final.values())
            }
            return
        scores = [self.compare(other, players[0]) for other in self.here]
        assert sum(score > 0 for score in scores) < places < sum(score >= 0 for score in scores)
        assert not any(self.compare(guest, players[0]) for guest in players)

    def check_finalists(self, finalists, places):
        assert self.here <= self.heats.keys() and len(finalists) == min(places, len(self.here))
        for through in finalists:
            for out in self.here - set(finalists):
                assert self.compare(through, out) >= 0
                if not self.compare(through, out):
                    level = [self.heats[each].game for each in self.here if not self.compare(each, out)]
                    assert self.played_off(through, max(level)) > self.played_off(out, max(level))

    def check_champion(self, champion):
        best, card = max(card.total for card in self.final.values()), self.final[champion]
        assert card.total == best
        for rival in self.here - {champion}:
            if rival in self.final and self.final[rival].total == best:
                assert self.played_off(champion, card.game) > self.played_off(rival, card.game)


class Wedding:
    def __init__(self, host, rng, monkeypatch):
        self.host, self.rng, self.monkeypatch, self.referee = host, rng, monkeypatch, Referee()
        self.names = iter(f"Guest {number}" for number in range(999))
        for _ in range(guests := rng.choice([2, 3, 5, 8, 9, 14])):
            self.arrive()
        heats, turns, finalists = rng.choice(heat_counts(guests)), rng.choice([1, 3]), min(guests, 4)
        host.begin(Plan(20 + 3 * guests, heats, turns, rng.randint(2, finalists), rng.choice([1, 3])))
        host.wait(0)

    def arrive(self):
        self.host.add(name := next(self.names))
        self.referee.here.add(self.host.id(name))

    def leave(self):
        if len(here := sorted(self.referee.here, key=list(self.host.party.guests).index)) > 2:
            guest = self.rng.choice(here)
            remove = commands.RemoveName(self.host.party.guests[guest].name)
            self.host.tap(
                remove if not self.referee.final and self.rng.random() < 0.4 else asked.GoHome(guest)
            )
            self.referee.here.remove(guest)

    def come_back(self):
        if away := [guest for guest in self.host.party.guests if guest not in self.referee.here]:
            self.host.tap(asked.CheckIn(guest := self.rng.choice(away)))
            self.referee.here.add(guest)

    def shorten(self):
        self.host.wait(2400)
        with suppress(RuleError):
            self.host.tap(asked.Shorten())

    def amend(self):
        if cards := list((self.referee.final or self.referee.heats).values()):
            card, hand = self.rng.choice(cards), self.rng.choice(HANDS)
            self.host.tap(commands.AmendOld(card.game, commands.Amend(card.player, BOXES[0], BOXES[0], hand)))
            card.hands[0] = hand

    def set_the_clock(self):
        self.host.wait(0)
        before, then = self.host.state.timetable, time.time() + self.rng.randint(-6, 6) * 3600
        self.monkeypatch.setattr(time, "time", lambda: then)
        self.host.wait(0)
        assert self.host.state.timetable == before

    def restart(self):
        before = self.host.coming()
        assert self.host.open().coming() == before

    def meddle(self):
        """None of it may move anyone who was not concerned."""

        def heats():
            return {
                guest.id: heat.key for heat in self.host.state.draw.coming_heats for guest in heat.players
            }

        before = heats()
        steps = [self.arrive, self.leave, self.come_back, self.shorten, self.amend, self.set_the_clock]
        self.rng.choice([*steps, self.restart])()
        assert all(heats().get(guest, key) == key for guest, key in before.items())

    def play(self, fixture):
        host, referee = self.host, self.referee
        host.tap(commands.StartNext())
        cards = [Card(host.state.game_id, seat) for seat in range(len(fixture.players))]
        for box in BOXES[: fixture.turns]:
            for card in cards:
                hand, rolls = self.rng.choice(HANDS), self.rng.choice([1, 1, 1, 2])
                host.tap(*[commands.EnterRoll(hand)] * rolls, commands.Score(box))
                card.hands.append(hand)
                card.rolls += rolls
        by_guest = dict(zip((guest.id for guest in fixture.players), cards, strict=True))
        if fixture.stage is Stage.PLAY_OFF:
            referee.play_offs.append(by_guest)
        else:
            assert fixture.stage is Stage.FINAL or referee.heats.keys().isdisjoint(by_guest)
            (referee.heats if fixture.stage is Stage.HEAT else referee.final).update(by_guest)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 90))]
)
def test_whatever_happens_the_ranking_is_the_referees(host, monkeypatch, seed):
    host.lot = rng = random.Random(seed)
    wedding = Wedding(host.open(), rng, monkeypatch)
    referee = wedding.referee
    for _ in range(100):
        for _ in range(rng.randint(0, 2)):
            wedding.meddle()
        draw = host.state.draw
        referee.check_table(draw.ranks)
        if draw.champion:
            break
        players = [guest.id for guest in draw.next.players]
        assert set(players) <= referee.here
        if draw.next.stage is Stage.PLAY_OFF:
            referee.check_play_off(players, draw.plan.finalists)
        elif draw.next.stage is Stage.FINAL:
            referee.check_finalists(players, draw.plan.finalists)
        wedding.play(draw.next)
    champion = host.state.draw.champion
    referee.check_champion(champion.id)
    host.tap(asked.EndTournament(), asked.GoHome(champion.id))
    wedding.arrive()
    assert host.open().state.draw.champion == champion
