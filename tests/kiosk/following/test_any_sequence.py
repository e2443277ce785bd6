"""No sequence of sights and taps crashes the kiosk, wedges a turn, fills a box or skips a player."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from kiosk.game.boxes import RuleError, legal_boxes
from kiosk.game.history import History
from tools.lawn import Kiosk
from vision.reading import Die, Doubt, Reading
from vision.tracking.matching import Ledger, Meanwhile

faces = st.integers(1, 6)
doubts = st.sampled_from([None] * 8 + [Doubt.LEANING, Doubt.UNCLEAR])
dice = st.builds(Die, st.floats(0, 400), st.floats(0, 400), st.just(50.0), faces, st.just(0.9), doubts)
anything = st.integers(0, 99)


class Party(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.kiosk = Kiosk(("A", "B", "C"))
        self.controller = self.kiosk.controller
        self.ledger, self.lying = Ledger(), []
        self._see([], Meanwhile())

    def _see(self, beside, since, doubt=None):
        before = self.controller.game
        self.kiosk.now += 1
        self.kiosk.hear(
            self.ledger.enter(Reading(tuple(self.lying), tuple(beside), doubt), self.kiosk.now, since)
        )
        after = self.controller.game
        assert (after.played, after.current) == (before.played, before.current)

    @rule(stay=st.sets(st.integers(0, 6)), beside=st.lists(dice, max_size=3), handled=st.booleans())
    def pick_up(self, stay, beside, handled):
        self.lying = [die for number, die in enumerate(self.lying) if number in stay]
        self._see(beside, Meanwhile(handled, beside_before=beside))

    @rule(more=st.lists(dice, min_size=5, max_size=5), keep=st.integers(0, 4), in_one_go=st.booleans())
    def throw_up_to_five(self, more, keep, in_one_go):
        self.lying = self.lying[:keep]
        if not in_one_go:
            self._see([], Meanwhile(True))
        self.lying = (self.lying + more)[:5]
        self._see([], Meanwhile(in_one_go))

    @rule(
        more=st.lists(dice, max_size=4),
        beside=st.lists(dice, max_size=2),
        handled=st.booleans(),
        doubt=st.sampled_from([None, None, Doubt.DARK, Doubt.UNEXPLAINED]),
    )
    def drop_in(self, more, beside, handled, doubt):
        self.lying = (self.lying + more)[:7]
        self._see(beside, Meanwhile(handled), doubt)

    @rule()
    def camera_restarts(self):
        self.ledger = Ledger()
        self._see([], Meanwhile())

    @rule(pick=anything)
    def answer(self, pick):
        if self.controller.is_playing and (choices := self.kiosk.prompt.choices):
            choices[pick % len(choices)].act()

    @rule(
        name=st.sampled_from(
            ["undo", "redo", "no_roll", "new_roll", "no_more_dice", "pass_on", "toggle_pause", "skip"]
        )
    )
    def tap(self, name):
        with suppress(RuleError):
            getattr(self.controller, name)()

    @rule(slot=st.integers(0, 4), value=faces, mend=st.booleans(), pick=anything)
    def touch_dice(self, slot, value, mend, pick):
        with suppress(RuleError):
            self.controller.mend(slot, value) if mend else self.controller.hold(slot)
            if pick % 3 == 0 and (kept := self.controller.follower.keeper_choices(self.controller.game)):
                self.controller.keep(kept[pick % len(kept)])

    @rule()
    def end_the_turn(self):
        """From anywhere, the answers on the screen lead to a box."""
        controller, game = self.controller, self.controller.game
        for _ in range(400):
            if not controller.is_playing or len(controller.game.played) > len(game.played):
                return
            roll, prompt = controller.game.turn.roll, self.kiosk.prompt
            self.kiosk.now += 1
            if prompt.is_question:
                prompt.choices[0].act()
            elif controller.follower.is_mid_roll:
                controller.no_roll()
            elif roll is None:
                controller.enter_roll((1, 2, 3, 4, 6))
            else:
                controller.score(next(iter(legal_boxes(game.cards[game.current].boxes, roll.dice))))
        raise AssertionError("the turn is wedged")

    @invariant()
    def the_turn_makes_sense(self):
        rolls = self.controller.game.turn.rolls
        assert len(rolls) <= 3
        assert all(len(roll.dice) == 5 and set(roll.dice) <= set(range(1, 7)) for roll in rolls)
        assert not self.controller.is_playing or self.kiosk.prompt.text

    @invariant()
    def whatever_holds_a_box_back_is_asked(self):
        controller, turn = self.controller, self.controller.game.turn
        if controller.is_playing and turn.roll and not turn.is_settled:
            assert self.kiosk.prompt.is_question or controller.follower.is_mid_roll

    def teardown(self):
        assert History.from_actions(self.controller.store.archive.actions(1)).game == self.controller.game


def test_a_doubtful_last_roll_is_still_asked_about_when_stray_dice_land():
    party = Party()
    for row, doubt in enumerate((None, None, Doubt.UNCLEAR)):
        five = [Die(70.0 * n, 100.0 * row, 50.0, n + 1, 0.9, None if n else doubt) for n in range(5)]
        party.throw_up_to_five(five, keep=0, in_one_go=False)
    party.throw_up_to_five([Die(70.0 * n, 350.0, 50.0, 6, 0.9) for n in range(5)], keep=3, in_one_go=False)
    assert party.controller.follower.landed == [6, 6]
    assert party.kiosk.prompt.slot == 0
    party.end_the_turn()


TestParty = Party.TestCase
TestParty.settings = settings(max_examples=120, stateful_step_count=50)
