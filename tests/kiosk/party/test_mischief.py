"""A guest taps, holds and types anything outside the host's menu, and throws whenever they like."""

import random
import secrets
from collections import defaultdict
from contextlib import closing
from dataclasses import is_dataclass
from itertools import count

import pytest

from kiosk.camera.messages import CameraUpdate
from kiosk.game.actions import YARDZEE
from kiosk.game.yardzee.boxes import BOXES, legal_boxes
from kiosk.party.actions import Plan
from kiosk.presentation.turn_prompts import prompt_for
from kiosk.session import commands, events
from kiosk.session.party_commands import AddGuests, BeginTournament, SignUp
from kiosk.ui.common.dialogs import AlertPage
from kiosk.ui.common.page import Go
from kiosk.ui.turn.turn import TurnPage
from tests.support.touch_kiosk import QUIET, TouchKiosk, actions_in
from vision.events import Rest, Status
from vision.reading import Die, Reading

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")


def everything_on(part, *, holds):
    """Whatever a finger can set off, be it a button, a die or a column."""
    if isinstance(part, tuple):
        return [action for each in part for action in everything_on(each, holds=holds)]
    if not is_dataclass(part):
        return []
    fields = vars(part).items()
    own = [value for name, value in fields if name == "action" or (holds and name == "long_action")]
    inner = tuple(value for name, value in fields if "action" not in name)
    return [*filter(None, own), *everything_on(inner, holds=holds)]


class Lawn:
    """The kiosk, its camera, and a witness of every throw."""

    def __init__(self, kiosk, rng):
        self.kiosk, self.rng, self.now_s = kiosk, rng, 0.0
        self.news, self.lying, self.ids = [], {}, count(1)
        self.throws = defaultdict(list)  # that were taken as rolls, for each turn of each game
        self.settled, self.merits, self.boxes, self.unseen = {}, {}, defaultdict(tuple), set()
        app = kiosk.app
        app.controller._camera, app.controller._lot = self, rng
        app.controller._clock = app._timekeeper._clock = lambda: self.now_s
        app._timekeeper._polled_s = 0.0
        app.controller._show_camera(exists=True)
        app.controller.subscribe(self.witness)
        self.news.append(CameraUpdate(Status.SETTLED, Reading(), None, is_live=True))

    def poll(self):
        news, self.news = self.news, []
        return news

    def send(self, message):
        pass

    def witness(self, event):
        """Notes the throws that were shown as a turn's, and those that landed under a paused camera."""
        state = self.kiosk.state
        if isinstance(event, events.Committed) and state.is_playing and (roll := state.game.turn.roll):
            seen = self.throws[state.game_id, *state.game.turn_key]
            if not roll.by_touch and set(roll.ids) not in (*seen, {None}):
                seen.append(set(roll.ids))
        if isinstance(event, events.Heard) and state.is_paused:
            self.unseen |= self.lying.keys()

    def wait(self, seconds):
        self.now_s += seconds
        self.kiosk.pages.attempt(self.kiosk.app.controller.poll)
        self.kiosk.app._timekeeper.poll()
        self.kiosk.pages.close_idle(seconds)
        self.kiosk.do(None)
        assert not isinstance(self.kiosk.page, AlertPage), self.kiosk.view.words
        self.check_that_nothing_earlier_has_changed()

    def throw(self):
        self.news.append(Rest(self.now_s, vacated=self.lying))
        self.lying = {next(self.ids): Die(99 * n, 0, 50, self.rng.randint(1, 6), 1.0) for n in range(5)}
        self.news.append(Rest(self.now_s + 1, self.lying, landed=frozenset(self.lying)))
        self.wait(2)

    def make_mischief(self, *, holds):
        kiosk, chance = self.kiosk, self.rng.random()
        if chance < 0.15:
            self.throw()
        elif chance < 0.16:
            self.wait(self.rng.choice([30, 200, 300]))
        elif chance < 0.17:
            kiosk.do(SignUp(f"a-phone-{next(self.ids)}", self.rng.choice([*NAMES, "Flo"])))
        elif chance < 0.22:
            kiosk.type(self.rng.choice([*NAMES, "ana", "Flo", "1"]))
        else:
            choices = [*everything_on(kiosk.view, holds=holds), Go.BACK]
            if isinstance(kiosk.page, TurnPage):
                choices += map(commands.Score, self.rng.sample(BOXES, 2))
            buttons = actions_in(kiosk.view, holds=False)
            kiosk.do(self.rng.choice([*choices, *filter(None, [buttons.get("done")] * 9)]))
        self.wait(1)

    def play_on(self):
        """One tap or throw of someone who only wants the tournament to go on, and is not the host."""
        kiosk, state = self.kiosk, self.kiosk.state
        kiosk.do(Go.HOME)
        buttons = actions_in(kiosk.view, holds=False)
        if way := next(
            (key for key in ("still-playing", "start-next", "take-up", "close") if key in buttons), None
        ):
            kiosk.tap(way)
        elif not state.is_playing:
            kiosk.do(commands.PutAway())
            self.have_a_go()
        elif state.game.is_computers_turn:
            self.wait(300)
        elif state.is_paused:
            kiosk.do(commands.Pause(False))
        elif (prompt := prompt_for(state, False)).is_question:
            kiosk.do(prompt.choices[0].command)
        elif state.game.turn.is_settled and state.game.kind != YARDZEE:
            kiosk.do(commands.Score() if self.rng.random() < 0.9 else commands.PutBy())
        elif state.game.turn.is_settled:
            card, dice = state.game.cards[state.game.current], state.game.turn.roll.dice
            legal = legal_boxes(card.boxes, dice)
            kiosk.do(commands.Score(max(legal, key=legal.get)))
        else:
            self.throw()
        self.wait(8)

    def have_a_go(self):
        state = self.kiosk.state
        if state.draw.is_open:
            player = state.party.as_player(self.rng.choice(state.party.entrants))
            self.kiosk.do(commands.Start((player,), length=state.draw.plan.heat_turns))

    def check_that_nothing_earlier_has_changed(self):
        state = self.kiosk.state
        games = {game.number: game for game in state.party.games if game.ranked}
        assert {number: games.get(number) for number in self.settled} == self.settled
        self.settled = {n: game for n, game in games.items() if game.stage or n != state.game_id}
        table = state.draw.table
        merits = {(line.part.guest, line.game): line.merit for line in table if line.game in self.settled}
        if not state.draw.plan.is_drop_in:  # where a better go takes the place of a worse
            assert merits.keys() >= self.merits.keys()
        assert all(merits.get(line, merit) == merit for line, merit in self.merits.items())
        assert list(merits.values()) == sorted(
            merits.values(), reverse=True
        )  # a play-off reorders only equals
        assert {guest.name for guest in state.party.entrants} >= set(NAMES)
        if state.history and state.game.stage:  # in the game in play, only the last box may ever change
            earlier = self.boxes[state.game_id]
            assert state.game.played[: len(earlier)] == earlier
            self.boxes[state.game_id] = max(earlier, state.game.played[:-1], key=len)
        self.merits = merits

    def check_the_marks(self):
        """An unmarked box has the dice of its turn's last throw, and that turn had three at most."""
        for outcome in self.kiosk.state.party.games:
            game, turns = self.kiosk.app.controller.stored_game(outcome.number).game, defaultdict(count)
            assert not (outcome.stage and (game.last_round or game.dropped or game.abandoned))
            for played in game.played if outcome.stage else ():
                throws = self.throws[outcome.number, played.player, next(turns[played.player])]
                if played.fill.box not in game.marks(played.player):
                    assert len(throws) <= 3 and not any(roll.by_touch for roll in played.rolls)
                    assert self.unseen.isdisjoint(played.rolls[-1].ids)
                    assert len(throws) <= len(played.rolls) + 1  # the last may have been the next player's


PLANS = [Plan(60, 2, 1, 2, 1), Plan(60, 2, 3, 3, 1), Plan(10, 0, 1, 2, 1)]


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 48))]
)
def test_a_mischievous_guest_spoils_nothing(tmp_path, table, seed, monkeypatch):
    """With no PIN, the long press is all that says who the host is, so then the guest only taps."""
    rng, has_a_pin = random.Random(seed), seed % 2 == 0
    ids = random.Random(seed)  # they seed the robots' dice
    monkeypatch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())
    with closing(TouchKiosk(tmp_path, QUIET.replace('""', '"90817"') if has_a_pin else QUIET)) as kiosk:
        lawn = Lawn(kiosk, rng)
        kiosk.do((AddGuests(NAMES), BeginTournament(PLANS[seed % 3])))
        for step in range(900):
            if kiosk.state.draw.champion:
                break
            for _ in range(rng.choice([0, 0, 3, 40]) if step < 60 else 0):
                lawn.make_mischief(holds=has_a_pin)
            lawn.play_on()
        champion = kiosk.state.draw.champion
        assert champion, "the kiosk was left stuck"
        for _ in range(100):
            lawn.make_mischief(holds=has_a_pin)
        assert kiosk.state.draw.champion == champion
        lawn.check_the_marks()
