"""The model of a real table, which knows the true hand, and nonsense, which must do no harm."""

import random
from contextlib import suppress

import pytest

from kiosk.following.backlog import MAX_BACKLOG
from kiosk.following.state import Question
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.refusals import RuleError
from kiosk.session import commands
from tests.kiosk.following.old_faults import OLD_FAULTS
from tests.support.lawn import Kiosk, start_of
from tools.benchmarks.habits import play_games
from vision.reading import Die, Doubt, Reading
from vision.tracking.tracker import BetweenRests, DiceTracker

SLICE, ZEAL = range(24), 6
FORCED_SLICE = range(2)
SLIPS = (
    "turn a keeper over on its way out",
    "lift a die and put it back",
    "cover a die",
    "knock a held die over",
)


@pytest.mark.parametrize("seeds", [SLICE[:12], pytest.param(SLICE[12:], marks=pytest.mark.slow)], ids=str)
def test_whenever_the_kiosk_is_not_asking_it_is_right(seeds):
    tally, stories = play_games(seeds, ZEAL)
    assert not stories, stories[0]
    assert tally["boxes"] == len(seeds) * 26


@pytest.mark.parametrize("slip", [*SLIPS, *OLD_FAULTS.values()])
@pytest.mark.slow
def test_a_slip_that_is_made_again_and_again_is_got_right_or_asked_about(slip):
    tally, stories = play_games(FORCED_SLICE, ZEAL, slip)
    assert not stories, stories[0]
    assert tally[f"did: {slip}"]


@pytest.mark.slow
@pytest.mark.parametrize("put_back", OLD_FAULTS)
def test_those_games_fail_if_an_old_fault_is_put_back(put_back):
    habit = OLD_FAULTS[put_back]
    games = [(seed, habit) for seed in FORCED_SLICE] + [(seed, None) for seed in SLICE]
    for seed, forced in games:
        with pytest.MonkeyPatch.context() as patch:
            put_back(patch)
            _, stories = play_games(range(seed, seed + 1), ZEAL, forced)
        if stories and habit in stories[0].splitlines():
            return
    pytest.fail("no game went wrong by it")


@pytest.mark.slow
def test_ordinary_play_is_seldom_asked_about():
    tally, _ = play_games(range(20))
    assert tally["rolls asked about"] <= tally["rolls"] / 40  # the benchmark holds 1 in 50, on more games


class Nonsense:
    """Dice and taps at random, such as no table would give."""

    def __init__(self, seed, start=None):
        self.rng, self.kiosk = random.Random(seed), Kiosk(start=start)
        self.tracker, self.lying = DiceTracker(), []
        self.see([], BetweenRests())

    def dice(self, count):
        rng, doubts = self.rng, [None] * 8 + [Doubt.LEANING, Doubt.UNCLEAR]
        return [
            Die(rng.uniform(0, 300), rng.uniform(0, 300), 50, rng.randint(1, 6), 0.95, rng.choice(doubts))
            for _ in range(count)
        ]

    def see(self, beside, since, doubt=None):
        before = self.kiosk.game
        self.kiosk.now_s += 1
        reading = Reading(tuple(self.lying), tuple(beside), doubt)
        self.kiosk.hear(self.tracker.update(reading, self.kiosk.now_s, since))
        now = self.kiosk.game
        assert before.ends_by_itself or (now.played, now.current) == (before.played, before.current)

    def move_dice(self):
        rng = self.rng
        self.lying = rng.sample(self.lying, rng.randint(0, len(self.lying)))
        if rng.random() < 0.6:
            self.see(beside := self.dice(rng.randrange(3)), BetweenRests(True, beside_before=beside))
        self.lying += self.dice(max(0, rng.choice([5, 5, 5, 3, 4, 6]) - len(self.lying)))
        doubt = rng.choice([None] * 6 + [Doubt.DARK, Doubt.UNEXPLAINED])
        self.see(self.dice(rng.random() < 0.2), BetweenRests(rng.random() < 0.5), doubt)

    def restart(self):
        self.kiosk.restart()
        self.tracker = DiceTracker(self.kiosk.state.following.latest)

    def answer(self):
        if choices := self.kiosk.prompt.choices:
            self.kiosk.tap(self.rng.choice(choices).command)

    def tap(self):
        rng = self.rng
        plain = (commands.Undo, commands.Undo, commands.Redo, commands.NoRoll, commands.NewRoll)
        plain += (commands.NoMoreDice, commands.PassOn, commands.Skip, commands.AcceptThrow)
        slots = tuple(sorted(rng.sample(range(5), rng.randrange(5))))
        others = (
            commands.Hold(slots),
            commands.Kept(slots),
            commands.Fix(rng.randrange(5), rng.randint(1, 6)),
        )
        others += (
            commands.Pause(rng.random() < 0.3),
            commands.EnterRoll((1, 2, 3, 4, 6), rng.random() < 0.5),
        )
        with suppress(RuleError):
            self.kiosk.tap(rng.choice([*(kind() for kind in plain), *others]))

    def reopen(self):
        with suppress(RuleError):
            self.kiosk.tap(commands.Reopen())

    def end_the_turn(self):
        """From anywhere, the answers on the screen lead to a box."""
        kiosk, game = self.kiosk, self.kiosk.game
        for _ in range(300):
            kiosk.now_s += 1
            if len(kiosk.game.played) > len(game.played):
                return None
            if kiosk.prompt.is_question:
                kiosk.tap(kiosk.prompt.choices[0].command)
            elif kiosk.state.is_mid_roll:
                kiosk.tap(commands.NoRoll())
            elif not kiosk.hand:
                kiosk.tap(commands.EnterRoll((1, 2, 3, 4, 6)))
            elif game.ends_by_itself:
                return kiosk.tap(commands.Score())
            else:
                boxes = legal_boxes(game.cards[game.current].boxes, tuple(kiosk.hand))
                return kiosk.tap(commands.Score(next(iter(boxes))))
        raise AssertionError("the turn is wedged")


def test_no_nonsense_crashes_the_kiosk_wedges_a_turn_or_fills_a_box():
    for seed in range(60):
        nonsense = Nonsense(seed)
        acts = (nonsense.move_dice, nonsense.tap, nonsense.answer, nonsense.restart, nonsense.end_the_turn)
        for _ in range(50):
            nonsense.rng.choices(acts, (10, 8, 6, 0.5, 1))[0]()
            kiosk = nonsense.kiosk
            assert kiosk.rolls <= 3 and set(kiosk.hand) <= set(range(1, 7)) and kiosk.prompt.text
        assert History.from_actions(kiosk.store.archive.game(1).actions()).game == kiosk.game


@pytest.mark.parametrize("kind", ["farkle", "knockout"])
def test_no_nonsense_crashes_the_kiosk_or_wedges_a_turn_that_can_end_by_itself(kind):
    for seed in range(12):
        nonsense = Nonsense(seed, start_of(kind))
        acts = (
            nonsense.move_dice,
            nonsense.tap,
            nonsense.answer,
            nonsense.restart,
            nonsense.end_the_turn,
            nonsense.reopen,
        )
        for _ in range(50):
            if not nonsense.kiosk.game.over:
                assert nonsense.kiosk.prompt.text
                nonsense.rng.choices(acts, (10, 8, 6, 0.5, 1, 1))[0]()
        kiosk = nonsense.kiosk
        assert History.from_actions(kiosk.store.archive.game(1).actions()).game == kiosk.game


def test_throws_beyond_the_backlog_are_asked_about_not_dropped_in_silence():
    nonsense = Nonsense(0)
    kiosk = nonsense.kiosk

    def throw(count, row):
        nonsense.lying = []
        nonsense.see([], BetweenRests(True))
        nonsense.lying = [Die(70.0 * n, 70.0 * row, 50, n + 1, 0.99) for n in range(count)]
        nonsense.see([], BetweenRests())

    throw(5, 0)
    throw(3, 1)
    for row in range(MAX_BACKLOG):
        throw(5, row + 2)
    assert len(kiosk.state.following.backlog) == MAX_BACKLOG
    kiosk.tap(kiosk.prompt.choices[0].command)
    assert kiosk.state.following.question is Question.FOUND


def test_a_keeper_that_is_knocked_over_into_shade_is_asked_about():
    kiosk, tracker = Kiosk(), DiceTracker()

    def see(at_s, *dice, handled=False):
        lying = tuple(Die(x, y, 50, face, 0.99) for x, y, face in dice)
        kiosk.now_s = at_s
        kiosk.hear(tracker.update(Reading(lying), at_s, BetweenRests(handled)))

    kept, thrown = [(0, 0, 1), (100, 0, 1)], [(0, 300, 3), (100, 300, 6)]
    see(0)
    see(2, *kept, (200, 0, 1), (300, 200, 2), (400, 200, 6))
    see(4, *kept, (200, 0, 1), handled=True)
    see(6, *kept, *thrown)
    see(6.5, *kept, *thrown, (250, 20, 4))
    assert kiosk.rolls == 2 and kiosk.state.is_asking
