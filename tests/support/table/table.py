"""The dice, the kiosk and the truth together, and the one check that joins them."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random

from kiosk.following.state import Answer
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from tests.support.table.basket import Basket
from tests.support.table.rules import Rules, TrueTurn
from tests.support.table.truth import Truth, answer_one, needs_a_tap, shown

FORCED = 0.5
_NAMES = ("Ana", "Ben", "Cy")
_MAX_ANSWERS = 30  # at one look at the screen, before the kiosk counts as wedged


class WrongHandError(AssertionError):
    """A score is not the true one. Or the kiosk is not asking, and its player, roll count or hand is not."""


class Table:
    """One game. `story` tells what was done in the last turns, for when it goes wrong."""

    def __init__(self, seed: int, tally: Counter[str], rules: Rules, forced: str | None = None) -> None:
        self.forced = forced  # the name of a slip that is made at every second chance
        self.rng, self.tally, self.rules = Random(seed), tally, rules
        self.kiosk = HeadlessKiosk(names=())
        self.kiosk.controller.send(
            commands.Start(
                _NAMES[: rules.players], length=rules.length, kind=rules.kind, hand_size=rules.dice
            )
        )
        self.basket = Basket(self.kiosk, self.rng, rules.dice)
        self.truth = Truth(rules)
        self.story: list[str] = []
        self.between_taps: Callable[[], None] = self.check
        self.is_throwing = False  # some dice of a roll are still to be thrown
        self.excuse: str | None = None  # what the camera has not been able to see in this turn

    def chance(self, of: float) -> bool:
        return self.rng.random() < of

    def did(self, what: str) -> None:
        self.tally[f"did: {what}"] += 1
        self.story.append(what)

    def tap(self, command: commands.Command) -> None:
        self.story.append(f"  tap {command}")
        self.kiosk.controller.send(command)

    def look(self, meaning: Answer = Answer.NO_ROLL) -> None:
        """Let the camera see the dice. `meaning` is what any that have landed really are."""
        for rest in self.basket.look():
            if rest.at_s in self.basket.thrown and meaning is not Answer.NO_ROLL:
                self.truth.meanings[rest.at_s] = meaning
                meaning = Answer.SAME_ROLL  # for a die that was in a shadow
        cubes = " ".join(map(str, self.basket.cubes))
        self.story.append(f"  {cubes} -> {shown(self.kiosk)} {self.kiosk.state.following.phase.name}")

    def check(self) -> None:
        """Every turn that the kiosk has ended is true. So is all that it shows, whenever it is not asking."""
        self._check_scores()
        if self.basket.is_watched and not self.kiosk.state.is_asking:
            self._check_turn(self.truth.on_screen(self.kiosk))

    def _check_scores(self) -> None:
        """A question about the turn in play is no excuse for these."""
        played, truth = self.kiosk.state.game.played, self.truth
        scored = [(turn.player, list(turn.fill.dice)) for turn in played]
        true = [(turn.player, turn.hand) for turn in truth.turns[:-1]][: len(played)]
        if truth.points:
            scored += [turn.fill.points for turn in played]
            true += truth.points[: len(played)]
        if scored != true:
            raise WrongHandError(f"scored {scored}, true {true}")

    def _check_turn(self, turn: TrueTurn) -> None:
        game, rolls, on_screen = self.kiosk.state.game, turn.whole, shown(self.kiosk)
        # Dice that are yet to be thrown look like keepers, until they land and are asked about.
        if self.is_throwing and rolls != turn.rolls and on_screen[:2] == (turn.player, len(turn.rolls)):
            return
        true = turn.player, len(rolls), rolls[-1].hand if rolls else []
        if on_screen != true:
            raise WrongHandError(f"shown {on_screen}, true {true}")
        if not all(self.rules.may_keep(roll, following.kept) for roll, following in pairwise(rolls)):
            raise WrongHandError("a keep that breaks the rules is not refused")
        if self.rules.scores_each_roll and rolls:
            on_screen = game.hand.values(game.hand.kept), game.to_bank
            if on_screen != (true := (rolls[-1].kept, self.rules.banked(rolls))):
                raise WrongHandError(f"set aside and to bank: shown {on_screen}, true {true}")

    def check_result(self) -> None:
        game, totals = self.kiosk.state.game, self.rules.totals(self.truth.turns[:-1])
        on_screen = [game.total(seat) for seat in range(self.rules.players)], game.winners
        if on_screen != (
            true := (totals, [seat for seat, total in enumerate(totals) if total == max(totals)])
        ):
            raise WrongHandError(f"totals and winners: shown {on_screen}, true {true}")

    def answer(self) -> None:
        """The guests look at the screen, and answer whatever it asks."""
        self.check()
        asked: set[str] = set()
        for _ in range(_MAX_ANSWERS):
            if not needs_a_tap(self.kiosk, self.truth):
                return self._note(asked)
            kind = answer_one(self.kiosk, self.basket, self.truth)
            self.story.append(f"  answered {kind} -> {shown(self.kiosk)}")
            asked |= {kind} if kind else set()
            self.between_taps()
        raise AssertionError("the kiosk keeps asking")

    def _note(self, asked: set[str]) -> None:
        """A question counts against the last roll. Those of Yardzee are counted as each box is filled."""
        turns = self.truth.turns[-2:] if self.truth.points else self.truth.turns[-1:]
        if rolls := [roll for turn in turns for roll in turn.rolls]:
            rolls[-1].asked |= asked
        else:
            self.tally["rolls asked about"] += bool(asked)
            self.tally.update(f"asked: {kind}" for kind in asked)
