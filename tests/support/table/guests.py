"""Guests with every habit of docs/host/turns.md, in any game. They never check the screen unasked."""

from kiosk.following.state import Answer
from kiosk.game.slots import slots_showing
from kiosk.session import commands
from tests.support.table.basket import Cube, Where
from tests.support.table.meddling import meddle
from tests.support.table.rules import TrueRoll
from tests.support.table.table import FORCED, Table
from tests.support.table.truth import enter_by_touch, shown
from vision.reading import Doubt

# Where keepers go, with how many turns in twenty are played so.
STYLES = {"leave": 8, "push": 1, "aside": 5, "unseen": 3, "tap": 3}
_HURRIED = 0.08  # of rolls: a hand is in view from picking up until the dice have landed
_OUT_OF_VIEW = "keepers out of view"
_DOUBTFUL = 0.001  # of dice


class Guests:
    """`zeal` multiplies the chance of everything unusual, so that a short run meets it all."""

    _ignores_doubts = False  # they may throw on while a die is asked about

    def __init__(self, table: Table, zeal: float = 1.0) -> None:
        self._table, self._zeal = table, zeal
        self._basket, self._truth, self._rng = table.basket, table.truth, table.rng
        self._size = table.rules.dice

    def _rarely(self, what: str, chance: float) -> bool:
        if happens := self._table.chance(
            FORCED if what == self._table.forced else min(0.3, chance * self._zeal)
        ):
            self._table.did(what)
        return happens

    def _moment(self) -> None:
        self._table.check()
        meddle(self._table, self._zeal)

    def _land(
        self,
        cubes: list[Cube],
        meaning: Answer,
        *,
        is_last: bool,
        same_again: bool = False,
        old_faces: bool = False,
    ) -> None:
        faces = self._rng.sample([cube.face for cube in self._basket.cubes], self._size) if old_faces else []
        for cube in cubes:
            cube.counts = faces.pop() if faces else cube.face if same_again else self._rng.randint(1, 6)
            if not cube.doubt and self._table.chance(_DOUBTFUL):
                cube.doubt = Doubt.UNCLEAR
            cube.read_as = self._rng.choice((cube.counts, self._rng.randint(1, 6)))
            self._basket.drop(cube, cube.counts, near_its_place=same_again)
        if is_last:
            self._truth.rolls[-1].hand = sorted(cube.counts for cube in self._basket.cubes)
            self._table.is_throwing = False
            self._when_whole()
        self._table.look(meaning)

    def _when_whole(self) -> None:
        """The last die of a roll is on its way."""

    def _throw(self, cubes: list[Cube], *, is_hurried: bool, way_out: str | None = None) -> TrueRoll:
        """Throw these dice, which are in the hand."""
        table, basket, first = self._table, self._basket, Answer.NEW_ROLL
        kept = [cube for cube in basket.cubes if cube not in cubes]
        roll = TrueRoll(sorted(cube.counts for cube in kept), excuse=table.excuse, way_out=way_out)
        self._truth.rolls.append(roll)
        table.is_throwing, basket.in_hand = True, kept
        for cube in cubes:
            cube.doubt = None
        if is_hurried or not basket.is_watched:
            # With the keepers scooped up too, this leaves the same picture as keepers that are pushed aside.
            old_faces = (
                bool(kept) and not basket.lying() and self._rarely("scoop up and throw old faces", 0.03)
            )
            same_again = len(cubes) == 1 and self._rarely("throw a die back onto its place and face", 0.02)
            if basket.is_watched:
                self._strike()
            self._land(cubes, first, is_last=True, same_again=same_again, old_faces=old_faces)
        elif len(cubes) > 1 and self._rarely("throw a few at a time", 0.12):
            size = self._rng.randint(1, min(2, len(cubes) - 1))
            for start in range(0, len(cubes), size):
                if start:
                    self._moment()
                meaning = Answer.SAME_ROLL if start else first
                self._land(cubes[start : start + size], meaning, is_last=start + size >= len(cubes))
        elif len(cubes) > 1 and self._rarely("bounce out", 0.03):
            cubes[0].face = self._rng.randint(1, 6)
            basket.set_beside(cubes[0])
            self._land(cubes[1:], first, is_last=False)
            self._again(cubes[0])
        elif self._rarely("lean", 0.02):
            cubes[0].doubt = Doubt.LEANING
            self._land(cubes, first, is_last=False)
            self._again(cubes[0])
        else:
            self._strike()
            self._land(cubes, first, is_last=True)
        basket.in_hand, basket.last_thrown = basket.cubes, cubes
        return roll

    def _again(self, cube: Cube) -> None:
        """A die is thrown again for free."""
        self._moment()
        self._basket.take([cube])
        self._table.look()
        self._moment()
        cube.doubt = None
        self._land([cube], Answer.SAME_ROLL, is_last=True)

    def _strike(self) -> None:
        """Thrown dice jostle held ones, and now and then knock one away, over or out."""
        basket = self._basket
        held = [cube for cube in basket.lying() if not cube.doubt]
        if not held:
            return
        if self._table.chance(0.4):  # the throwing hand shows
            basket.reach_in()
        cube = self._rng.choice(held)
        if self._rarely("knock a held die over", 0.008):
            basket.strike(cube, 0.7, 1.4, self._rng.choice([f for f in range(1, 7) if f != cube.face]))
        elif self._rarely("knock a held die away", 0.008):
            basket.strike(cube, 0.4, 1.5)
        elif self._rarely("knock a held die out", 0.002):
            basket.set_beside(cube)
        elif self._table.chance(0.4):
            basket.shove(cube, 0.05, 0.35)

    def _choose_keepers(self) -> list[Cube]:
        cubes = self._basket.cubes
        counts = [cube.counts for cube in cubes]
        commonest = max(counts, key=counts.count)
        kept = [cube for cube in cubes if cube.counts == commonest or self._table.chance(0.15)]
        return kept[: self._size - 1] if self._table.chance(0.9) else []

    def _pick_up(self, style: str, kept: list[Cube], *, is_hurried: bool) -> list[Cube]:
        """Deal with the keepers, and take the rest in the hand."""
        table, basket = self._table, self._basket
        thrown = [cube for cube in basket.cubes if cube not in kept]
        if style == "tap" and (roll := table.kiosk.state.game.turn.roll):
            order = dict.fromkeys((*table.kiosk.state.game.set_aside, *range(self._size)))
            tapped = basket.cubes if table.rules.scores_each_roll and not kept else kept
            slots = slots_showing(roll, [cube.counts for cube in tapped], order)
            table.tap(commands.Hold(tuple(slot for slot in slots if slot is not None)))
        if len(thrown) > 1 and not is_hurried and self._rarely("take dice in two grabs", 0.15):
            basket.take(thrown[:1])
            table.look()
        if style == "push" and not is_hurried and basket.is_watched:
            table.did("push keepers aside")
            pushed = [cube for cube in kept if cube.where is Where.BASKET and not cube.doubt]
            if not basket.push_aside(pushed):
                table.excuse = table.excuse or "a push behind someone's back"
        basket.take(thrown)
        for cube in kept:
            place = self._rng.choice(("leave", "aside", "aside", "unseen")) if style == "mix" else style
            if place == "aside" and (cube.where is not Where.BESIDE or style == "mix"):
                if table.excuse:
                    cube.face = cube.counts
                basket.set_beside(cube)
                is_plain = basket.is_watched and not table.excuse
                if is_plain and self._rarely("turn a keeper over on its way out", 0.004):
                    basket.turn_over_in_the_hand(cube)
            elif place in ("unseen", "tap"):
                basket.take([cube])
        if style != "tap" and any(cube.where is Where.AWAY for cube in kept):
            table.excuse = table.excuse or _OUT_OF_VIEW
        if not is_hurried:
            table.look()
        elif table.chance(0.7):
            basket.glimpse()
        elif basket.lying(Where.BESIDE):  # they were put there under the hand
            table.excuse = table.excuse or _OUT_OF_VIEW
        return thrown

    def _before_the_throw(self, kept: list[Cube]) -> None:
        """The other dice are in the hand, and the camera has seen that."""
        self._moment()

    def _roll(self, style: str, kept: list[Cube], way_out: str | None = None) -> None:
        table, basket = self._table, self._basket
        basket.forget_places()
        is_hurried = self._rarely("hurry", _HURRIED)
        is_off_from = self._rng.randrange(2) if not way_out and self._rarely("camera off", 0.004) else None
        if is_off_from == 0:
            basket.stop_camera()
        thrown = self._pick_up(style, kept, is_hurried=is_hurried)
        if not is_hurried:
            basket.in_hand = kept
            self._before_the_throw(kept)
        if is_off_from == 1:
            basket.stop_camera()
        roll = self._throw(thrown, is_hurried=is_hurried, way_out=way_out)
        if is_off_from is not None:
            roll.excuse = table.excuse = "a throw while the camera was off"
            if by_touch := table.chance(0.5) and not table.kiosk.state.is_asking:
                enter_by_touch(table.kiosk, self._truth)
            basket.start_camera()
            table.look(Answer.NO_ROLL if by_touch else Answer.NEW_ROLL)
        table.tally["rolls"] += 1

    def _after_roll(self, style: str) -> None:
        table = self._table
        self._moment()
        is_doubtful = any(cube.doubt for cube in self._basket.cubes)
        # With the camera off as well, or dice to tap, the screen cannot be ignored.
        may_ignore = style != "tap" and (self._ignores_doubts or not is_doubtful)
        if not (may_ignore and table.kiosk.state.is_asking and self._rarely("throw on unasked", 0.1)):
            table.answer()
            self._moment()
            table.answer()

    def _take_back_roll(self, kept: list[Cube]) -> None:
        """The last roll did not count, so its dice are thrown again."""
        table, basket, roll = self._table, self._basket, self._truth.rolls.pop()
        self._count([roll])
        while len(table.kiosk.state.game.turn.rolls) > len(self._truth.rolls):
            table.tap(commands.Undo() if table.chance(0.5) else commands.NoRoll())
        table.check()
        thrown = [cube for cube in basket.cubes if cube not in kept]
        basket.take(thrown)
        table.look()
        self._throw(thrown, is_hurried=False)
        table.tally["rolls"] += 1
        table.answer()

    def _put_keepers_back(self) -> None:
        for cube in self._basket.lying(Where.BESIDE):
            self._basket.drop(cube, cube.face)
        self._table.look()
        self._table.answer()

    def _count(self, rolls: list[TrueRoll]) -> None:
        tally = self._table.tally
        for roll in rolls:
            tally["rolls asked about, for any reason"] += bool(roll.asked)
            is_of_keepers = roll.asked <= {"keepers", "awaited dice"}
            if roll.asked and roll.excuse and (is_of_keepers or roll.excuse != _OUT_OF_VIEW):
                tally[f"could not have seen: {roll.excuse}"] += 1
            elif roll.asked:
                tally["rolls asked about"] += 1
                tally.update(f"asked: {kind}" for kind in roll.asked)

    def _stray_throw_while_undone(self) -> None:
        table, basket = self._table, self._basket
        played = table.kiosk.state.game.played
        while len(table.kiosk.state.game.played) > max(0, len(played) - 3):
            table.tap(commands.Undo())
        basket.take(basket.cubes)
        table.look()
        for cube in basket.cubes:
            cube.doubt = None
            basket.drop(cube, self._rng.randint(1, 6))
        table.look()
        while (history := table.kiosk.state.history) and history.can_redo:
            table.tap(commands.Redo())
        assert table.kiosk.state.game.played == played, "a stray throw cost filled boxes"
        table.answer()
        table.tap(commands.Undo())
        assert shown(table.kiosk)[2] == list(played[-1].fill.dice), "the stray throw is still in the game"
        table.tap(commands.Redo())
        table.answer()

    def play(self) -> None:
        """Raises WrongHandError at the first silently wrong hand or score."""
        raise NotImplementedError
