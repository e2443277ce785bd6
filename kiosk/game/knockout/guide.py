"""Knockout in words."""

from kiosk.game.actions import Slots
from kiosk.game.dice import Dice
from kiosk.game.feats import Feat, MomentKind
from kiosk.game.guide import Figure, Guide, Line, Play, Rule, RuleSection
from kiosk.game.knockout.hands import in_order, name_of, strength
from kiosk.game.knockout.rules import Knockout, KnockoutEnding
from kiosk.game.percent import percent
from kiosk.game.slots import slots_for
from kiosk.game.state import Played
from kiosk.language.catalogue import _, later, ngettext, pgettext

_FROM_THE_TOP = (
    (6, 6, 6, 6, 6), (3, 3, 3, 3, 1), (5, 5, 5, 2, 2), (6, 5, 4, 3, 2),
    (4, 4, 4, 6, 1), (5, 5, 3, 3, 6), (2, 2, 6, 4, 3), (6, 5, 3, 2, 1),
)  # fmt: skip
_HOPELESS = 1e-9
_HARD_TO_BEAT = strength((1, 1, 1, 2, 2))  # the lowest full house


def _five_alike(player: int, dice: Dice) -> list[Feat]:
    words = later("YARDZEE!"), later("Five of a kind for {name}")
    return [Feat(MomentKind.YARDZEE, player, 0, dice, *words)] if len(set(dice)) == 1 else []


class KnockoutGuide(Guide[Knockout]):
    rules = Knockout
    # Translators: the name of a dice game, in which players go out one by one.
    title = later("Knockout")
    pitch = later("Beat the last hand, or lose a life.")
    icon = "boxing-glove"
    total_icon = "heart"

    @classmethod
    def length_words(cls, length: int) -> str:
        return cls.total_words(length)

    @classmethod
    def total_words(cls, total: int) -> str:
        return ngettext("{count} life", "{count} lives", total)

    @classmethod
    def rule_sections(cls, hand_size: int, bonus_from: int) -> list[RuleSection]:
        a_turn = [
            Rule(_("Roll all five dice"), _("You get up to three rolls in a turn."), (2, 6, 3, 6, 1)),
            Rule(_("Beat the last hand"), _("Then yours is the one to beat."), (6, 6, 6, 4, 2)),
            Rule(
                _("Or lose a life"), _("A tie loses too. The next player sets a new hand."), (3, 3, 5, 2, 1)
            ),
            Rule(
                _("Hands of one kind"),
                _("The largest group decides, then the highest other dice."),
                (4, 4, 6),
            ),
            Rule(_("The last with a life wins"), _("The others are placed by when they went out."), (1,)),
        ]
        hands = [Rule(name_of(dice), "", dice) for dice in _FROM_THE_TOP]
        return [
            RuleSection(_("A turn"), "dice-five", a_turn),
            RuleSection(_("The hands, from the top"), "list-checks", hands),
        ]

    def what_to_do(self) -> str:
        game = self.game
        if game.turn.roll is None:
            return _("You have up to three rolls.")
        if not game.rolls_left:
            return _("That was your last roll.")
        if game.is_enough(game.turn.roll.dice):
            return _("Stand, or keep some dice and roll again.")
        return _("Not enough yet. Keep some dice, and roll again.")

    def figures(self) -> tuple[Figure, ...]:
        game, lives = self.game, self.game.total(self.game.up)
        own = Figure(
            _("Your lives"), note=self.total_words(lives), icons=("heart",) * lives, is_alarm=lives == 1
        )
        if game.to_beat:
            dice = game.to_beat.fill.dice
            note = _("{hand}, by {name}", hand=name_of(dice), name=game.names[game.to_beat.player])
            return Figure(_("To beat"), note=note, dice=in_order(dice)), own
        if game.played and game.played[-1].fill.box == KnockoutEnding.LOST and not game.turn.roll:
            last = game.played[-1]
            label = _("Not enough for {name}", name=game.names[last.player])
            return Figure(
                label, note=_("Now set a new hand"), dice=in_order(last.fill.dice), is_alarm=True
            ), own
        return Figure(_("Nothing to beat yet"), _("Set a hand"), _("Make it hard to beat")), own

    def end_button(self) -> tuple[str, str]:
        game, dice = self.game, self.game.hand.dice
        if not game.is_enough(dice):
            return _("Give up") if game.rolls_left else _("Next player"), _("You lose a life")
        # Translators: a button that ends a turn early, with the dice as they lie.
        return pgettext("on a button", "Stand") if game.rolls_left else _("Next player"), name_of(dice)

    def _slots_of(self, hold: Dice) -> Slots:
        """Of dice that show one face, those that are held already."""
        return slots_for(self.game.hand, hold, (*self.game.turn.held, *range(self.game.hand_size)))

    def choices(self) -> list[Play]:
        from kiosk.game.knockout.advice import chances  # it needs numpy, which the web process does without

        game = self.game
        worths = chances(game.hand.dice, game.rolls_left, game.to_beat.fill.dice if game.to_beat else None)
        reason = later("That gives a {chance} chance of beating it.")
        if game.to_beat is None:
            reason = later("That leaves a {chance} chance that the next player fails.")
        return [
            Play(
                None if hold is None else self._slots_of(hold),
                _(reason, chance=percent(min(1, worths[hold]))),
            )
            for hold in sorted(worths, key=lambda hold: round(worths[hold], 12), reverse=True)
            if worths[hold] > _HOPELESS or hold is None
        ]

    def hand_call(self) -> str:
        game, dice = self.game, self.game.hand.dice
        if game.to_beat is None:
            return f"{name_of(dice)}."
        if game.is_enough(dice):
            return _("{hand}. That beats it!", hand=name_of(dice))
        return _("{hand}. Not enough yet.", hand=name_of(dice))

    def feats_of_roll(self) -> list[Feat]:
        return _five_alike(self.game.up, tuple(sorted(self.game.hand.dice)))

    def told(self, turn: Played) -> str:
        name = self.game.names[turn.player]
        if turn.fill.box != KnockoutEnding.LOST:
            # Translators: {hand} is such as "Two pairs". A name may be a team's, so no verb may depend on it.
            return _("{hand} to beat, from {name}", hand=name_of(turn.fill.dice), name=name)
        if self.game.total(turn.player):
            return _("One life fewer for {name}", name=name)
        return _("No lives left for {name}", name=name)

    def feats_of_turn(self) -> list[Feat]:
        turn = self.game.played[-1]
        if turn.fill.box == KnockoutEnding.LOST:
            headline = later("A life lost") if self.game.total(turn.player) else later("Knocked out!")
            return [Feat(MomentKind.SETBACK, turn.player, 0, (), headline, later("Bad luck, {name}"))]
        if turn.is_automatic and (feats := _five_alike(turn.player, turn.fill.dice)):
            return feats  # the roll had no time to be cheered
        if turn.fill.box == KnockoutEnding.BEAT and strength(self.game.played[-2].fill.dice) >= _HARD_TO_BEAT:
            return [
                Feat(MomentKind.FEAT, turn.player, 0, (), later("Beaten!"), later("A fine hand from {name}"))
            ]
        return []

    def cell(self, turn: Played) -> str:
        # Translators: in a scorecard's narrow column, for a turn that cost no life.
        return "\u22121" if turn.fill.box == KnockoutEnding.LOST else pgettext("on a scorecard", "OK")

    def best_turn(self, player: int) -> Played | None:
        own = [turn for turn in self.game.played if turn.player == player]
        return max(own, key=lambda turn: strength(turn.fill.dice), default=None)

    def best_turn_words(self, turn: Played) -> str:
        return _("Best hand: {hand}", hand=name_of(turn.fill.dice))

    def total_line(self) -> Line:
        return super().total_line()._replace(label=_("Lives left"))
