"""Guests who play a whole game with every habit of docs/host/turns.md, and never check the screen unasked."""

from kiosk.following.state import Answer
from kiosk.game.dice import DICE, ROLLS
from kiosk.game.slots import slots_showing
from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.presentation.turn_prompts import pass_on_choice
from kiosk.session import commands
from tests.support.table.basket import Cube, Where
from tests.support.table.meddling import children_play, meddle
from tests.support.table.table import FORCED, Table
from tests.support.table.truth import TrueRoll, enter_by_touch, shown
from vision.reading import Doubt

# Where keepers go, with how many turns in twenty are played so.
_STYLES = {"leave": 8, "push": 1, "aside": 5, "unseen": 3, "tap": 3}
_HURRIED = 0.08  # of rolls: a hand is in view from picking up until the dice have landed
_OUT_OF_VIEW = "keepers out of view"
_DOUBTFUL = 0.001  # of dice


class Guests:
    """`zeal` multiplies the chance of everything unusual, so that a short run meets it all."""

    def __init__(self, table: Table, zeal: float = 1.0) -> None:
        self._table, self._zeal = table, zeal
        self._basket, self._truth, self._rng = table.basket, table.truth, table.rng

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
        faces = self._rng.sample([cube.face for cube in self._basket.cubes], DICE) if old_faces else []
        for cube in cubes:
            cube.counts = faces.pop() if faces else cube.face if same_again else self._rng.randint(1, 6)
            if not cube.doubt and self._table.chance(_DOUBTFUL):
                cube.doubt = Doubt.UNCLEAR
            cube.read_as = self._rng.choice((cube.counts, self._rng.randint(1, 6)))
            self._basket.drop(cube, cube.counts, near_its_place=same_again)
        if is_last:
            self._truth.rolls[-1].hand = sorted(cube.counts for cube in self._basket.cubes)
            self._table.is_throwing = False
        self._table.look(meaning)

    def _throw(self, cubes: list[Cube], *, is_hurried: bool) -> None:
        """Throw these dice, which are in the hand."""
        table, basket, first = self._table, self._basket, Answer.NEW_ROLL
        kept = [cube for cube in basket.cubes if cube not in cubes]
        self._truth.rolls.append(TrueRoll(sorted(cube.counts for cube in kept), excuse=table.excuse))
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
        basket.in_hand = basket.cubes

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
        return kept[: DICE - 1] if self._table.chance(0.9) else []

    def _pick_up(self, style: str, kept: list[Cube], *, is_hurried: bool) -> list[Cube]:
        """Deal with the keepers, and take the rest in the hand."""
        table, basket = self._table, self._basket
        thrown = [cube for cube in basket.cubes if cube not in kept]
        if style == "tap" and (roll := table.kiosk.state.game.turn.roll):
            slots = slots_showing(roll, [cube.counts for cube in kept], range(DICE))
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
            if style == "aside" and cube.where is not Where.BESIDE:
                if table.excuse:
                    cube.face = cube.counts
                basket.set_beside(cube)
                is_plain = basket.is_watched and not table.excuse
                if is_plain and self._rarely("turn a keeper over on its way out", 0.004):
                    basket.turn_over_in_the_hand(cube)
            elif style in ("unseen", "tap"):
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

    def _roll(self, style: str, kept: list[Cube], *, may_meddle: bool = True) -> None:
        table, basket = self._table, self._basket
        basket.forget_places()
        is_hurried = self._rarely("hurry", _HURRIED)
        is_off_from = self._rng.randrange(2) if may_meddle and self._rarely("camera off", 0.004) else None
        if is_off_from == 0:
            basket.stop_camera()
        thrown = self._pick_up(style, kept, is_hurried=is_hurried)
        if not is_hurried and may_meddle:
            basket.in_hand = kept
            self._moment()
        if is_off_from == 1:
            basket.stop_camera()
        self._throw(thrown, is_hurried=is_hurried)
        if is_off_from is not None:
            self._truth.rolls[-1].excuse = table.excuse = "a throw while the camera was off"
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
        may_ignore = len(self._truth.rolls) < ROLLS and style != "tap" and not is_doubtful
        if not (may_ignore and table.kiosk.state.is_asking and self._rarely("throw on unasked", 0.1)):
            table.answer()
            self._moment()
            table.answer()

    def _take_back_roll(self) -> None:
        """The last roll did not count, so its dice are thrown again."""
        table, basket, roll = self._table, self._basket, self._truth.rolls.pop()
        self._count([roll])
        while len(table.kiosk.state.game.turn.rolls) > len(self._truth.rolls):
            table.tap(commands.Undo() if table.chance(0.5) else commands.NoRoll())
        table.check()
        thrown = [cube for cube in basket.cubes if cube not in self._kept]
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

    def _score(self, hand: list[int]) -> None:
        table, game = self._table, self._table.kiosk.state.game
        assert game.current is not None
        table.kiosk.now_s += 1
        table.tap(
            commands.Score(self._rng.choice(list(legal_boxes(game.cards[game.current].boxes, tuple(hand)))))
        )
        filled = table.kiosk.state.game.played[-1]
        assert (filled.player, list(filled.fill.dice)) == (self._truth.player, hand)

    def _end_turn(self) -> bool:
        """Fill a box. True if the next player has thrown already."""
        table, truth = self._table, self._truth
        table.answer()
        hand, rolls, early = truth.whole[-1].hand, truth.rolls, []
        is_last_turn = len(table.kiosk.state.game.played) == 25
        is_plain = not any(cube.doubt for cube in self._basket.cubes)
        if not is_last_turn and is_plain and self._rarely("throw before the box", 0.008):
            early = self._throw_early()
        elif self._rarely("gather before the box", 0.15):
            self._basket.take(self._basket.cubes)
            table.look()
            self._moment()
        self._score(hand)
        if not early and self._rarely("undo the box", 0.02):
            table.tap(commands.Undo())
            table.check()
            self._score(hand)
        self._count(rolls)
        table.tally["boxes"] += 1
        truth.player, truth.rolls, table.excuse = 1 - truth.player, early, None
        return bool(early)

    def _throw_early(self) -> list[TrueRoll]:
        table, basket = self._table, self._basket
        basket.take(basket.cubes)
        table.look()
        for cube in basket.cubes:
            cube.counts = self._rng.randint(1, 6)
            basket.drop(cube, cube.counts)
        table.look(Answer.NEW_ROLL)
        table.tally["rolls"] += 1
        if len(self._truth.rolls) < ROLLS:
            table.tap(pass_on_choice(table.kiosk.state)[0].command)
        table.check()
        return [TrueRoll([], sorted(cube.counts for cube in basket.cubes))]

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

    def _change_the_last_box(self) -> None:
        """The next player has thrown, and the last one wants another box."""
        table, played = self._table, self._table.kiosk.state.game.played
        while len(table.kiosk.state.game.played) == len(played):
            table.tap(commands.Undo())
        table.kiosk.now_s += 1
        table.tap(commands.Score(played[-1].fill.box))
        self._truth.meanings[table.kiosk.state.following.latest.at_s] = Answer.NEW_ROLL
        table.answer()

    def play(self) -> None:
        """Raises WrongHandError at the first silently wrong hand."""
        table, has_thrown = self._table, False
        while table.kiosk.state.is_playing:
            style = self._rng.choices(list(_STYLES), list(_STYLES.values()))[0]
            if not has_thrown:
                if table.kiosk.state.game.played and self._rarely("stray throw while undone", 0.004):
                    self._stray_throw_while_undone()
                self._roll("leave", [])
            self._after_roll("tap")
            game = table.kiosk.state.game
            is_seen = not table.excuse and not game.turn.rolls[0].by_touch and not has_thrown
            is_plain = all(cube.face == cube.counts and not cube.doubt for cube in self._basket.cubes)
            if game.played and is_seen and is_plain and self._rarely("change the last box", 0.004):
                self._change_the_last_box()
            while len(self._truth.rolls) < ROLLS and table.chance(0.85):
                if not table.kiosk.state.is_asking and self._rarely("children play", 0.004):
                    children_play(table)
                self._kept = self._choose_keepers()
                was_asking, fixed = table.kiosk.state.is_asking, table.tally["did: fix"]
                self._roll(style, self._kept)
                self._after_roll(style)
                is_simple = not (was_asking or table.kiosk.state.is_asking or table.excuse)
                if is_simple and fixed == table.tally["did: fix"] and self._rarely("take a roll back", 0.005):
                    self._take_back_roll()
            table.answer()
            if self._basket.lying(Where.BESIDE) and self._rarely("put keepers back", 0.02):
                self._put_keepers_back()
            has_thrown = self._end_turn()
