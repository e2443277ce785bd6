"""Guests who play Farkle or Knockout, whose turns may end with no tap. They can get ahead of the screen."""

from itertools import combinations

from kiosk.following.state import Answer, Question
from kiosk.game.slots import slots_for
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from tests.support.table.basket import Cube, Where
from tests.support.table.guests import STYLES, Guests
from tests.support.table.meddling import children_play
from tests.support.table.rules import TrueRoll, TrueTurn, less
from tests.support.table.table import Table
from tests.support.table.truth import needs_a_tap

_STYLES = STYLES | {"mix": 3}  # each keeper goes its own way
_PUT_RIGHT = "dice that were set up again"


class SelfEndingGuests(Guests):
    _ignores_doubts = True

    def __init__(self, table: Table, zeal: float = 1.0) -> None:
        super().__init__(table, zeal)
        self._rules = table.rules
        self._style = self._any_style()  # for the next roll
        self._dice_of: TrueTurn | None = None  # the turn whose hand the dice show
        table.between_taps = self._moment_at_the_screen

    def _stops(self) -> bool:
        raise NotImplementedError

    def _any_style(self) -> str:
        return self._rng.choices(list(_STYLES), list(_STYLES.values()))[0]

    def _when_whole(self) -> None:
        self._dice_of = self._truth.turns[-1]
        self._truth.end_if_no_choice()

    def _after_roll(self, style: str) -> None:
        """Nobody throws on once the game is over. Nor do they tap keepers on another turn's screen."""
        super()._after_roll("tap" if self._truth.is_over else style)
        if not self._table.kiosk.state.is_asking and needs_a_tap(self._table.kiosk, self._truth):
            self._table.answer()

    def _set_up_again(self, cubes: list[Cube]) -> None:
        """Take these dice, which were thrown since the turn's last roll, and turn them back to its faces."""
        table, turn = self._table, self._truth.turns[-1]
        table.excuse = _PUT_RIGHT
        self._basket.take(cubes)
        others = [cube.counts for cube in self._basket.cubes if cube not in cubes]
        for cube, value in zip(cubes, less(turn.hand, others), strict=True):
            cube.face, cube.counts, cube.doubt = value, value, None
        self._dice_of = turn
        table.look()

    def _are_in_sight(self, cubes: list[Cube]) -> bool:
        """Keepers that are not, and are thrown in with nothing picked up, pass for more of the last roll."""
        hidden = (Where.AWAY, Where.BESIDE) if self._table.excuse else (Where.AWAY,)
        return all(cube.where not in hidden for cube in cubes)

    def _first_roll(self) -> None:
        table, basket = self._table, self._basket
        is_in_step = table.kiosk.state.game.played and not needs_a_tap(table.kiosk, self._truth)
        is_split = bool(basket.lying()) and len(basket.lying()) < self._size
        if is_in_step and self._rarely("stray throw while undone", 0.004):
            self._stray_throw_while_undone()
        elif is_in_step and is_split and self._rarely("put keepers back after the turn", 0.06):
            self._drop_the_keepers_in()
        elif (
            is_split
            and (is_in_step or self._are_in_sight(basket.cubes))
            and self._rarely("throw the keepers first", 0.03)
        ):
            self._throw_the_keepers_first()
            return
        table.excuse = None
        self._roll("leave", [])

    def _throw_the_keepers_first(self) -> None:
        """The rest of the last turn's dice lie in the basket until then."""
        table, basket, left = self._table, self._basket, self._basket.lying()
        keepers = [cube for cube in basket.cubes if cube not in left]
        self._truth.rolls.append(TrueRoll([]))
        table.excuse, table.is_throwing, basket.last_thrown = None, True, basket.cubes
        basket.forget_places()
        for cubes, meaning in ((keepers, Answer.NEW_ROLL), (left, Answer.SAME_ROLL)):
            basket.take(cubes)
            table.look()
            self._moment()
            for cube in cubes:
                cube.doubt = None
            self._land(cubes, meaning, is_last=cubes is left)
        table.tally["rolls"] += 1

    def _drop_the_keepers_in(self) -> None:
        """Nobody looks at the screen, as the next player is about to gather them all."""
        is_gentle = self._table.chance(0.7)
        for cube in self._basket.cubes:
            if cube.where is not Where.BASKET:
                self._basket.drop(cube, cube.face if is_gentle else self._rng.randint(1, 6))
        self._table.look()
        self._moment()

    def _next_roll(self) -> None:
        table = self._table
        if self._dice_of is not self._truth.turns[-1]:
            self._set_up_again(self._basket.cubes)
        elif not needs_a_tap(table.kiosk, self._truth) and self._rarely("children play", 0.004):
            children_play(table)
        self._keep_and_roll()

    def _keep_and_roll(self) -> None:
        table, turn, kept = self._table, self._truth.turns[-1], self._choose_keepers()
        thrown = [cube for cube in self._basket.cubes if cube not in kept]
        # Either would be more of the roll in question, for all that anyone could tell.
        if all(cube.doubt for cube in thrown) or not any(self._are_in_sight([cube]) for cube in thrown):
            table.answer()
        was_behind, fixed = needs_a_tap(table.kiosk, self._truth), table.tally["did: fix"]
        self._roll(self._style, kept)
        if was_behind or table.excuse or not self._rarely("take a roll back", 0.005):
            return
        table.answer()
        if fixed == table.tally["did: fix"] and turn in self._truth.turns[-2:] and not self._truth.waiting:
            if turn is not self._truth.turns[-1] and not self._truth.rolls:
                table.tap(commands.Undo())
                self._truth.reopen()
            if turn is self._truth.turns[-1]:
                self._take_back_roll(kept)

    def _go_on(self) -> None:
        """One roll, and whatever follows it."""
        (self._next_roll if self._truth.rolls else self._first_roll)()
        if self._table.chance(0.3 if self._truth.rolls[1:] else 1):
            self._style = self._any_style()
        self._after_roll(self._style)

    def _stop(self) -> None:
        """Bank or stand, unless a die is fixed meanwhile so that the turn ends anyway."""
        table, truth, turn = self._table, self._truth, self._truth.turns[-1]
        table.answer()
        is_own = self._dice_of is turn
        if is_own and self._basket.lying(Where.BESIDE) and self._rarely("put keepers back", 0.02):
            self._put_keepers_back()
        has_next = self._rules.next_player(truth.turns) is not None and not truth.waiting
        if has_next and self._rarely("throw before the tap", 0.03):
            self._throw_before_the_tap()
            return
        if is_own and self._rarely("gather before the tap", 0.15):
            self._basket.take(self._basket.cubes)
            table.look()
            self._moment()
        truth.end_turn()
        table.answer()
        if truth.turns[-2] is turn and not truth.rolls and self._rarely("undo the tap", 0.02):
            table.tap(commands.Undo())
            table.answer()

    def _throw_before_the_tap(self) -> None:
        """Until the guests say whose roll it is, it counts as one more of this turn."""
        truth, turn = self._truth, self._truth.turns[-1]
        self._roll("leave", [], way_out="pass-on")
        truth.waiting = TrueTurn(self._rules.next_player(truth.turns), [TrueRoll([], turn.rolls[-1].hand[:])])
        self._dice_of, self._table.excuse = truth.waiting, None
        truth.end_turn()
        # If it could be one more roll of the turn before, so could the next, and nobody could tell.
        last = turn.counted[-1]
        is_no_roll_of_that_turn = not self._rules.may_keep(last, []) or self._rules.leaves_no_choice(
            turn.rolls
        )
        self._after_roll(self._style if is_no_roll_of_that_turn else "tap")

    def _misread(self) -> None:
        """The turn that has just ended by itself had a die that was read wrongly, and as sure."""
        table, truth, number = self._table, self._truth, len(self._truth.turns) - 2
        for _ in range(0 if truth.is_over else self._rng.choice((0, 0, 1, 1, 2))):
            if len(truth.turns) == number + 2:
                self._go_on()
        if truth.is_over or len(truth.turns) > number + 2 or table.chance(0.5):
            table.answer()
        while len(truth.turns) > number + 2:  # the next turn has ended as well
            while len(table.kiosk.state.game.played) > len(truth.turns) - 2:
                table.tap(commands.Undo())
            truth.reopen()
        by_undo = truth.is_over or table.chance(0.5)
        (self._undo_to_the_turn if by_undo else self._reopen_the_turn)()
        if self._dice_of is not truth.turns[-1]:
            table.excuse = _PUT_RIGHT
        self._moment_at_the_screen()
        self._fix_a_thrown_die()
        self._moment_at_the_screen()
        if self._rules.leaves_no_choice(truth.rolls) or self._stops():
            truth.end_turn()
        elif by_undo:
            truth.waiting = None
        table.answer()

    def _moment_at_the_screen(self) -> None:
        """The guests are in the middle of putting something right, so they fix and turn over nothing else."""
        excuse, self._table.excuse = self._table.excuse, _PUT_RIGHT
        self._moment()
        self._table.excuse = excuse

    def _reopen_the_turn(self) -> None:
        table, truth = self._table, self._truth
        table.did("reopen the turn")
        try:
            table.tap(commands.Reopen())
        except RuleError as error:
            assert error.code is Refusal.THROW_UNFINISHED and table.kiosk.state.is_asking, error
            table.answer()
            table.tap(commands.Reopen())
        following = truth.reopen()
        truth.waiting = following if following.rolls else None

    def _undo_to_the_turn(self) -> None:
        """That takes the next player's rolls back. A first roll that still lies there is offered again."""
        table, truth = self._table, self._truth
        table.did("undo to the turn")
        if not (truth.rolls and self._rules.leaves_no_choice(truth.rolls)):
            table.answer()
        rolls = table.kiosk.state.game.turn.rolls
        is_plain = all(
            c.face == c.counts and c.where is Where.BASKET and not c.doubt for c in self._basket.cubes
        )
        is_lying = len(rolls) == 1 and is_plain and not (rolls[0].by_touch or table.excuse)
        is_lying = (
            is_lying and Question.MOVED not in truth.rolls[0].asked
        )  # they pass for the last turn's dice
        while len(table.kiosk.state.game.played) > len(truth.turns) - 2:
            table.tap(commands.Undo())
        following = truth.reopen()
        truth.waiting = following if is_lying else None

    def _fix_a_thrown_die(self) -> None:
        table, true, roll = self._table, self._truth.rolls[-1], self._table.kiosk.state.game.hand
        was, value = self._rng.choice(true.thrown), self._rng.choice((1, 5, self._rng.randint(1, 6)))
        if self._dice_of is self._truth.turns[-1]:
            next(cube for cube in self._basket.last_thrown if cube.counts == was).counts = value
        slots = roll.thrown if self._rules.scores_each_roll else range(self._size)
        table.tap(commands.Fix(*slots_for(roll, [was], self._rng.sample(slots, len(slots))), value))
        true.hand = sorted([*less(true.hand, [was]), value])

    def _count_the_turns(self) -> None:
        tally = self._table.tally
        for turn in self._truth.turns[:-1]:
            self._count(turn.rolls)
            tally["turns"] += 1
            if not any(roll.excuse for roll in turn.rolls):
                tally["turns with keepers in sight or tapped"] += 1
                tally["turns with keepers in sight or tapped, asked about"] += any(
                    r.asked for r in turn.rolls
                )

    def play(self) -> None:
        table, truth, seen = self._table, self._truth, 0
        while True:
            played = table.kiosk.state.game.played
            has_just_ended = seen < len(played) == len(truth.turns) - 1 and not truth.rolls
            seen = len(played)
            if has_just_ended and played[-1].is_automatic and self._rarely("misread the last roll", 0.05):
                self._misread()
            elif truth.is_over:
                break
            elif truth.rolls and self._stops():
                self._stop()
            else:
                self._go_on()
        table.answer()
        table.check_result()
        self._count_the_turns()


class KnockoutGuests(SelfEndingGuests):
    def _stops(self) -> bool:
        is_enough = self._rules.points(self._truth.turns)[-1] == 0
        return self._table.chance(0.3 if is_enough else 0.03)


class FarkleGuests(SelfEndingGuests):
    def _stops(self) -> bool:
        roll = self._truth.turns[-1].counted[-1]
        left = len(roll.thrown) - len(self._rules.keeps(roll)[0])
        return self._table.chance({0: 0.2, 1: 0.5, 2: 0.5}.get(left, 0.25))

    def _showing(self, values: list[int]) -> list[Cube]:
        """Of two alike, the one that was set aside before."""
        free, found = sorted(self._basket.cubes, key=lambda cube: cube in self._basket.last_thrown), []
        for value in values:
            found.append(next(cube for cube in free if cube.counts == value and cube not in found))
        return found

    def _choose_keepers(self) -> list[Cube]:
        roll = self._truth.turns[-1].counted[-1]
        keeps = self._rules.keeps(roll)
        kept = roll.kept + (keeps[0] if self._table.chance(0.6) else self._rng.choice(keeps))
        if len(kept) >= self._size - 1:
            self._table.did("roll hot dice" if len(kept) == self._size else "roll a single die")
        return self._showing(kept) if len(kept) < self._size else []

    def _misread(self) -> None:
        """Or the thrower sees a one where the kiosk sees a Farkle, and only looks up after the next roll."""
        table, truth, basket = self._table, self._truth, self._basket
        misread, *thrown = basket.last_thrown
        is_untouched = self._dice_of is truth.turns[-2] and misread.where is Where.BASKET
        if truth.is_over or not (thrown and is_untouched and self._rarely("play on after a misread", 0.2)):
            super()._misread()
            return
        was, misread.counts = misread.counts, 1
        basket.forget_places()
        basket.take(thrown)
        table.look()
        for cube in thrown:
            cube.counts, cube.doubt = self._rng.randint(1, 6), None
            basket.drop(cube, cube.counts)
        table.look(Answer.NEW_ROLL)
        table.tally["rolls"] += 1
        table.tap(commands.Undo() if table.chance(0.5) else commands.Reopen())
        roll = table.kiosk.state.game.hand
        table.tap(commands.Fix(*slots_for(roll, [was], roll.thrown), 1))
        truth.reopen()
        fixed, basket.last_thrown = truth.rolls[-1], thrown
        fixed.hand = sorted([*less(fixed.hand, [was]), 1])
        truth.rolls.append(TrueRoll(sorted([*fixed.kept, 1]), sorted(cube.counts for cube in basket.cubes)))
        truth.end_if_no_choice()
        table.answer()

    def _put_some_back(self) -> None:
        """Dice that were set aside before the last roll go into the basket."""
        basket = self._basket
        out = [c for c in basket.in_hand if c.where is not Where.BASKET and c not in basket.last_thrown]
        if self._table.excuse == _PUT_RIGHT or needs_a_tap(self._table.kiosk, self._truth):
            return
        if out and self._truth.rolls and self._rarely("move dice that were set aside into the basket", 0.02):
            for cube in out[: self._rng.randint(1, len(out))]:
                basket.put_back(cube, cube.face)
            self._table.look()
            self._table.answer()

    def _before_the_throw(self, kept: list[Cube]) -> None:
        self._put_some_back()
        super()._before_the_throw(kept)

    def _keep_and_roll(self) -> None:
        self._put_some_back()
        if not self._table.excuse and self._rarely("keep against the rules", 0.02):
            self._keep_against_the_rules()
        super()._keep_and_roll()

    def _keep_against_the_rules(self) -> None:
        """In sight, as out of view it would look like a lawful keep of as many dice."""
        table, roll = self._table, self._truth.turns[-1].counted[-1]
        every = sorted({kept for count in range(self._size) for kept in combinations(roll.hand, count)})
        faults = [list(kept) for kept in every if not self._rules.may_keep(roll, list(kept))]
        if not faults or any(cube.where is Where.AWAY for cube in self._basket.cubes):
            return
        likely = [kept for kept in faults if not less(roll.kept, kept)]
        kept = self._showing(self._rng.choice(likely if likely and table.chance(0.8) else faults))
        self._roll(self._rng.choice(("leave", "aside")), kept, way_out="no-roll")
        table.excuse = _PUT_RIGHT
        self._after_roll(self._style)
        self._set_up_again([cube for cube in self._basket.cubes if cube not in kept])
