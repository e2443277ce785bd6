"""Farkle in words."""

from kiosk.game.actions import Slots
from kiosk.game.dice import Dice
from kiosk.game.farkle.advice import (
    chance_of_gaining,
    dice_left,
    mean_of_throwing,
    reach_table,
    risk,
    stake_table,
)
from kiosk.game.farkle.rules import Farkle, FarkleEnding
from kiosk.game.farkle.scoring import points
from kiosk.game.feats import Feat, MomentKind
from kiosk.game.guide import Figure, Guide, Play, Rule, RuleSection
from kiosk.game.percent import percent
from kiosk.game.state import Played
from kiosk.language.catalogue import _, later, ngettext

_BIG_BANK = 1000
_HIGH_RISK = 0.4


def _scores(hand_size: int) -> list[Rule]:
    def worth(title: str, dice: Dice, words: str = "") -> Rule:
        return Rule(_("{box}: {points}", box=title, points=points(dice, hand_size)), words, dice)

    scores = [
        worth(_("Each one"), (1,)),
        worth(_("Each five"), (5,)),
        Rule(_("Three alike"), _("100 times the face, but 300 for ones. These make 400."), (4, 4, 4)),
        worth(_("Four alike"), (3, 3, 3, 3)),
        worth(_("Five alike"), (2, 2, 2, 2, 2)),
    ]
    if hand_size == 5:
        return [*scores, worth(_("Five in a row"), (2, 3, 4, 5, 6))]
    return [
        *scores,
        worth(_("Six alike"), (6,) * 6),
        worth(_("Six in a row"), (1, 2, 3, 4, 5, 6)),
        worth(_("Three pairs"), (2, 2, 4, 4, 6, 6), _("Four alike and a pair count too.")),
        worth(_("Two sets of three"), (2, 2, 2, 3, 3, 3)),
    ]


class FarkleGuide(Guide[Farkle]):
    rules = Farkle
    # Translators: the name of a dice game, and of a roll in it that scores nothing. It is not translated.
    title = later("Farkle")
    pitch = later("Keep what scores. Bank it, or risk it all on another roll.")
    icon = "piggy-bank"

    @classmethod
    def length_words(cls, length: int) -> str:
        # Translators: the target of a game of Farkle, on a small button.
        return _("To {points}", points=length)

    @classmethod
    def rule_sections(cls, hand_size: int, bonus_from: int) -> list[RuleSection]:
        def hand(*dice: int) -> Dice:
            return dice[:hand_size]

        a_turn = [
            Rule(_("Roll all the dice"), _("Keep at least one that scores."), hand(1, 3, 5, 4, 4, 6)),
            Rule(_("Bank, or roll the rest"), _("Each roll is scored alone."), hand(1, 5, 0, 0, 0, 0)),
            Rule(_("Farkle!"), _("If nothing scores, the turn's points are lost."), (2, 3, 6)),
            Rule(
                _("Hot dice!"), _("Keep them all, and you may roll them all again."), hand(1, 5, 4, 4, 4, 1)
            ),
            Rule(
                _("The highest total wins"),
                _("Once someone has banked the target, the others have one more turn."),
                (1, 1, 1),
            ),
        ]
        return [
            RuleSection(_("A turn"), "dice-five", a_turn),
            RuleSection(_("What scores"), "list-checks", _scores(hand_size)),
        ]

    def prepare(self) -> None:
        stake_table(self.game.hand_size)
        reach_table(self.game.hand_size)

    def roll_words(self) -> str:
        rolls = len(self.game.turn.rolls)
        return _("Roll {number}", number=rolls) if rolls else self.length_words(self.game.length)

    def _dice_after(self, held: Slots) -> int:
        return dice_left(self.game.hand_size, len(held), self.game.hand_size)

    def what_to_do(self) -> str:
        game = self.game
        if game.turn.roll is None:
            return _("Ones, fives and three alike score.")
        if not game.keeps:
            return _("Nothing scores. That is a Farkle.")
        if game.held == game.set_aside:
            return _("Keep what scores and roll the rest, or bank.")
        if fault := game.keep_fault(game.turn.roll, game.held):
            return f"{fault}."
        if not game.keepers:
            return _("Hot dice! Roll them all again, or bank.")
        left = self._dice_after(game.held)
        return ngettext("Roll the other die, or bank.", "Roll the other {count} dice, or bank.", left)

    def need(self) -> str:
        game = self.game
        if game.to_pass is None:
            return ""
        if game.next_player() is None:
            return _("You need {points} to win", points=game.to_pass)
        return _("You need {points} to take the lead", points=game.to_pass)

    def _before_the_roll(self) -> tuple[Figure, ...]:
        game, total = self.game, self.game.total(self.game.up)
        own = Figure(_("Banked"), str(total), _("{points} to go", points=max(0, game.length - total)))
        if not game.played or (last := game.played[-1]).fill.box != FarkleEnding.FARKLE:
            return (own,)
        roll = last.rolls[-1]
        label = _("Farkle for {name}", name=game.names[last.player])
        return own, Figure(
            label, note=_("Nothing scored"), dice=tuple(roll.values(roll.thrown)), is_alarm=True
        )

    def figures(self) -> tuple[Figure, ...]:
        game = self.game
        if not game.has_sure_hand:
            return () if game.turn.roll else self._before_the_roll()
        roll = game.hand
        if not game.keeps:
            return (Figure(_("Farkle!"), dice=tuple(roll.values(roll.thrown)), is_alarm=True),)
        is_picked = game.held != game.set_aside and not game.keep_fault(roll, game.held)
        held = game.held if is_picked else max(game.keeps, key=game.keeps.__getitem__)
        gain, left = game.points_of(roll, held), self._dice_after(held)
        scoring = tuple(roll.values(set(held) - set(roll.kept)))
        chance = risk(left, game.hand_size)
        with_dice = ngettext("with {count} die", "with {count} dice", left)
        return (
            Figure(_("You keep") if is_picked else _("These score"), note=f"+{gain}", dice=scoring),
            Figure(_("At stake"), str(game.at_stake + gain), _("in this turn")),
            Figure(_("Risk of a Farkle"), percent(chance), with_dice, is_alarm=chance > _HIGH_RISK),
        )

    def end_button(self) -> tuple[str, str]:
        game = self.game
        if not game.keeps:
            return _("Next player"), ""
        # Translators: a button that ends a turn of Farkle, and keeps its points.
        label = _("Bank {points}", points=game.to_bank)
        return label, _("That makes {points}", points=game.total(game.up) + game.to_bank)

    def _to_catch_up(self, need: int) -> list[Play]:
        """Anything less than `need` loses, so only the chance of getting there counts."""
        game = self.game
        chances = {
            held: chance_of_gaining(self._dice_after(held), need - game.at_stake - gain, game.hand_size)
            for held, gain in game.keeps.items()
        }
        return [
            Play(
                held,
                _("That gives a {chance} chance of {points}.", chance=percent(chances[held]), points=need),
            )
            for held in sorted(chances, key=chances.__getitem__, reverse=True)
        ]

    def choices(self) -> list[Play]:
        game, need = self.game, self.game.to_pass
        if not game.keeps:
            return [Play(None)]
        if need is not None and game.to_bank < need:
            return self._to_catch_up(need)
        if game.next_player(game.fill_for("")) is None:
            return [Play(None, _("That wins the game."))]
        means: dict[Slots | None, float] = {None: game.to_bank}
        for held, gain in game.keeps.items():
            means[held] = mean_of_throwing(self._dice_after(held), game.at_stake + gain, game.hand_size)
        rolling_on = round(max(mean for held, mean in means.items() if held))
        reason = _(
            "Rolling on is worth {mean} on average, and banking {points}.",
            mean=rolling_on,
            points=game.to_bank,
        )
        return [Play(held, reason) for held in sorted(means, key=means.__getitem__, reverse=True)]

    def hand_call(self) -> str:
        if not self.game.keeps:
            return _("Farkle!")
        return _("{points} to bank.", points=self.game.to_bank)

    def feats_of_roll(self) -> list[Feat]:
        game, roll = self.game, self.game.hand
        dice = tuple(sorted(roll.dice))
        if not roll.kept and len(set(dice)) == 1:
            words = later("ALL ALIKE!"), later("{points} points for {name} to bank")
            return [Feat(MomentKind.YARDZEE, game.up, game.to_bank, dice, *words)]
        if any(len(held) == game.hand_size for held in game.keeps):
            words = later("Hot dice!"), later("Every die scores for {name}")
            return [Feat(MomentKind.FEAT, game.up, 0, dice, *words)]
        return []

    def told(self, turn: Played) -> str:
        name = self.game.names[turn.player]
        if turn.fill.box == FarkleEnding.BANK:
            # Translators: a name may be a team's, such as "The Kids", so no verb may depend on it.
            return _("{points} banked for {name}", points=turn.fill.points, name=name)
        if lost := self.game.stake_before(turn.rolls):
            return _("A Farkle for {name}, with {points} at stake", name=name, points=lost)
        return _("A Farkle for {name}", name=name)

    @property
    def _has_reached_the_target(self) -> bool:
        return self.game.closing_turn == len(self.game.played) - 1 and not self.game.over

    def turn_call(self) -> list[str]:
        last_turns = [_("That is the target! Everyone else has one more turn.")]
        return super().turn_call() + (last_turns if self._has_reached_the_target else [])

    def feats_of_turn(self) -> list[Feat]:
        turn = self.game.played[-1]
        if self._has_reached_the_target:
            words = later("The target!"), later("One more turn each, to catch {name}")
            return [Feat(MomentKind.BONUS, turn.player, 0, (), *words)]
        if turn.fill.box == FarkleEnding.FARKLE:
            return [Feat(MomentKind.SETBACK, turn.player, 0, (), later("Farkle!"), later("Bad luck, {name}"))]
        if turn.fill.points >= _BIG_BANK:
            words = later("What a turn!"), later("{points} banked for {name}")
            return [Feat(MomentKind.FEAT, turn.player, turn.fill.points, (), *words)]
        return []
