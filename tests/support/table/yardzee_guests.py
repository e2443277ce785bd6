"""Guests who play Yardzee."""

from kiosk.following.state import Answer
from kiosk.game.dice import ROLLS
from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.presentation.turn_prompts import pass_on_choice
from kiosk.session import commands
from tests.support.table.basket import Where
from tests.support.table.guests import STYLES, Guests
from tests.support.table.meddling import children_play
from tests.support.table.rules import TrueRoll


class YardzeeGuests(Guests):
    """Every turn ends with a tap on a box, so they catch up with the screen at least that often."""

    def _score(self, hand: list[int]) -> None:
        table, game = self._table, self._table.kiosk.state.game
        assert game.current is not None
        table.kiosk.now_s += 1
        table.tap(
            commands.Score(self._rng.choice(list(legal_boxes(game.cards[game.current].boxes, tuple(hand)))))
        )
        filled = table.kiosk.state.game.played[-1]
        assert (filled.player, list(filled.fill.dice)) == (self._truth.turns[-1].player, hand)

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
        truth.end_turn()
        truth.rolls.extend(early)
        table.excuse = None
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
        table, has_thrown = self._table, False
        while table.kiosk.state.is_playing:
            style = self._rng.choices(list(STYLES), list(STYLES.values()))[0]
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
                kept = self._choose_keepers()
                was_asking, fixed = table.kiosk.state.is_asking, table.tally["did: fix"]
                self._roll(style, kept)
                self._after_roll(style if len(self._truth.rolls) < ROLLS else "tap")
                is_simple = not (was_asking or table.kiosk.state.is_asking or table.excuse)
                if is_simple and fixed == table.tally["did: fix"] and self._rarely("take a roll back", 0.005):
                    self._take_back_roll(kept)
            table.answer()
            if self._basket.lying(Where.BESIDE) and self._rarely("put keepers back", 0.02):
                self._put_keepers_back()
            has_thrown = self._end_turn()
