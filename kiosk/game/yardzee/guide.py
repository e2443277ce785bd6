"""Yardzee in words. Its boxes and hints have pages of their own, in kiosk/ui/turn."""

from collections.abc import Callable
from dataclasses import replace

from kiosk.game.dice import DICE, longest_run
from kiosk.game.feats import Feat, MomentKind
from kiosk.game.guide import Guide, Line, RuleSection
from kiosk.game.state import Played
from kiosk.game.yardzee import rule_book
from kiosk.game.yardzee.boxes import FULL_GAME, LOWER, UPPER, UPPER_BONUS, Box
from kiosk.game.yardzee.card import Card
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import _, later, ngettext

_FIVE_ALIKE = (
    later("Yardzee! Five ones! What a roll!"),
    later("Yardzee! Five twos! What a roll!"),
    later("Yardzee! Five threes! What a roll!"),
    later("Yardzee! Five fours! What a roll!"),
    later("Yardzee! Five fives! What a roll!"),
    later("Yardzee! Five sixes! What a roll!"),
)


def _bonus_cell(card: Card) -> int | str:
    return card.upper_bonus if card.upper_bonus or not card.bonus_in_reach else ""


class YardzeeGuide(Guide[Yardzee]):
    rules = Yardzee
    title = later("Yardzee")
    pitch = later("Three rolls to fill a box. The highest total wins.")

    @classmethod
    def length_words(cls, length: int) -> str:
        return ngettext("{count} turn", "{count} turns", length)

    @classmethod
    def rule_sections(cls, hand_size: int, bonus_from: int) -> list[RuleSection]:
        return rule_book.sections(bonus_from)

    def what_to_do(self) -> str:
        if self.game.turn.roll is None:
            return _("You have up to three rolls.")
        return _("Keep some dice and roll again, or tap a box.") if self.game.rolls_left else _("Tap a box.")

    def hand_call(self) -> str:
        dice = self.game.hand.dice
        return _(_FIVE_ALIKE[dice[0] - 1]) if len(set(dice)) == 1 else super().hand_call()

    def feats_of_roll(self) -> list[Feat]:
        player, dice = self.game.up, tuple(sorted(self.game.hand.dice))
        if len(set(dice)) == 1:
            words = later("YARDZEE!"), later("Five of a kind for {name}")
            return [Feat(MomentKind.YARDZEE, player, 0, dice, *words)]
        is_wanted = {Box.LARGE_STRAIGHT, Box.SMALL_STRAIGHT} - self.game.cards[player].boxes.keys()
        if longest_run(dice) == DICE and is_wanted:
            words = later("Five in a row!"), later("A large straight for {name}")
            return [Feat(MomentKind.STRAIGHT, player, 0, dice, *words)]
        return []

    def told(self, turn: Played) -> str:
        fill = turn.fill
        details = {"name": self.game.names[turn.player], "points": fill.points, "box": Box(fill.box).label}
        if fill.bonus:
            return _("{name} scored {points} in {box}, and {bonus} more", **details, bonus=fill.bonus)
        # Translators: a name may be a team's, such as "The Kids", so no verb may depend on it.
        return _("{name} scored {points} in {box}", **details)

    @property
    def _has_won_the_bonus(self) -> bool:
        player, before = self.game.played[-1].player, replace(self.game, played=self.game.played[:-1])
        return self.game.cards[player].upper_bonus > before.cards[player].upper_bonus

    def turn_call(self) -> list[str]:
        turn = self.game.played[-1]
        fill, details = turn.fill, {"name": self.game.names[turn.player], "box": Box(turn.fill.box).label}
        lines = [_("{box}: no points for {name}.", **details)]
        if fill.points:
            # Translators: spoken. A name may be a team's, such as "The Kids", so no verb may depend on it.
            lines = [
                ngettext(
                    "{box}: {count} point for {name}.",
                    "{box}: {count} points for {name}.",
                    fill.points,
                    **details,
                )
            ]
        if fill.box == Box.YARDZEE and fill.points:
            lines.append(_("Let's hear a cheer!"))
        if fill.bonus:
            lines.append(_("And {points} more for another Yardzee!", points=fill.bonus))
        if self._has_won_the_bonus:
            lines.append(_("That wins the bonus!"))
        return lines

    def feats_of_turn(self) -> list[Feat]:
        if not self._has_won_the_bonus:
            return []
        words = later("Bonus!"), later("{points} more points for {name}")
        return [Feat(MomentKind.BONUS, self.game.played[-1].player, UPPER_BONUS, (), *words)]

    def best_turn_words(self, turn: Played) -> str:
        points = self.total_words(turn.fill.points + turn.fill.bonus)
        return _("Best roll: {box}, {points}", box=Box(turn.fill.box).label, points=points)

    def _sum_line(self, key: str, label: str, cell: Callable[[Card], int | str]) -> Line:
        return Line(key, label, {player: str(cell(card)) for player, card in self.game.cards.items()}, True)

    def _box_line(self, box: Box) -> Line:
        cards = self.game.cards.items()
        return Line(
            box, box.label, {player: str(card.boxes[box]) for player, card in cards if box in card.boxes}
        )

    def lines(self) -> list[Line]:
        """A short game has no upper bonus, and one of a single turn cannot have a second Yardzee."""
        lines = list(map(self._box_line, UPPER))
        if self.game.length == FULL_GAME:
            bonus = _("Bonus from {points}", points=self.game.bonus_from)
            lines.append(self._sum_line("upper", _("Upper total"), lambda card: card.upper))
            lines.append(self._sum_line("upper_bonus", bonus, _bonus_cell))
        lines += map(self._box_line, LOWER)
        if self.game.length > 1:
            lines.append(
                self._sum_line("yardzee_bonus", _("Yardzee bonus"), lambda card: card.yardzee_bonus or "")
            )
        return [*lines, self.total_line()]
