"""After the game: what luck gave, what choices cost, and how the chances swung."""

from dataclasses import dataclass, replace
from itertools import pairwise

from kiosk.game.dice import ROLLS, Dice, show
from kiosk.game.state import Played, Turn
from kiosk.game.yardzee.advice.hints import Advice, advise
from kiosk.game.yardzee.advice.short_games import expected_total
from kiosk.game.yardzee.advice.win_chances import Odds, WinEstimator
from kiosk.game.yardzee.boxes import Box
from kiosk.game.yardzee.card import Card
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import _
from vision.arrays import Array


@dataclass(frozen=True)
class Slip:
    """A choice of a box or of dice to keep, and what it cost on average against the best."""

    cost: float
    round: int
    dice: Dice
    choice: Box | Dice
    better: Box | Dice


@dataclass(frozen=True)
class PlayerReview:
    """A final total is the opening mean, plus `luck`, less `lost`."""

    luck: float
    lost: float
    slip: Slip | None  # the costliest

    @property
    def costliest(self) -> str | None:
        """Worded when it is read, as the language may have changed since the review."""
        if (slip := self.slip) is None:
            return None
        return _(
            # Translators: a choice is the name of a box, or such as "keeping 3-3".
            "Round {round}, {dice}: {choice} cost {points} against {better}",
            round=slip.round,
            dice=show(slip.dice),
            choice=_words(slip.choice),
            points=f"{slip.cost:.1f}",
            better=_words(slip.better),
        )


@dataclass(frozen=True)
class Review:
    verdicts: dict[int, PlayerReview]
    swings: list[dict[int, float]]  # the chances before each turn, and at the end


def _worth(advice: Advice, choice: Box | Dice) -> float:
    # Keeping all five, or a box forced by an amendment, has no figure and so costs nothing.
    return (advice.boxes.get(choice) if isinstance(choice, Box) else advice.holds.get(choice)) or advice.best


def _words(choice: Box | Dice) -> str:
    if isinstance(choice, Box):
        return choice.label
    return _("keeping {dice}", dice=show(choice)) if choice else _("keeping none")


def _slips(table: Array | None, card: Card, turn: Played, odds: Odds) -> list[Slip]:
    rolls = turn.rolls
    # A hand entered once by touch may have taken any number of rolls.
    left = 0 if len(rolls) <= 1 and all(roll.by_touch for roll in rolls) else ROLLS - len(rolls)
    decisions: list[tuple[Dice, int, Box | Dice]] = [
        (roll.dice, ROLLS - number, tuple(after.values(after.kept)))
        for number, (roll, after) in enumerate(pairwise(rolls), 1)
    ]
    slips = []
    for dice, rolls_left, choice in [*decisions, (turn.fill.dice, left, Box(turn.fill.box))]:
        if odds.winning:
            to_win = advise(table, card, dice, rolls_left, odds.winning)
            if _worth(to_win, choice) > to_win.best - 1e-10:
                continue  # giving up points for the win is no slip
        advice = advise(table, card, dice, rolls_left)
        cost, best = advice.best - _worth(advice, choice), advice.hold
        better = next(iter(advice.boxes)) if best is None else best
        slips.append(Slip(cost, len(card.boxes) + 1, tuple(sorted(dice)), choice, better))
    return slips


def review(estimator: WinEstimator, game: Yardzee) -> Review:
    table, swings = estimator.table, []
    slips: dict[int, list[Slip]] = {player: [] for player in game.active}
    for number, turn in enumerate(game.played):
        if turn.player in slips:
            then = replace(game, played=game.played[:number], current=turn.player, turn=Turn())
            # A game does not say when its last round was called, so a turn that may have come before
            # the call is judged as kindly as either case allows.
            cases = [replace(then, last_round=None)] if game.last_round else []
            cases += [then] if not cases or then.round == game.last_round else []
            odds = [estimator.odds(case) for case in cases]
            swings.append(odds[-1].chances)
            judged = [
                _slips(table, case.cards[turn.player], turn, its_odds)
                for case, its_odds in zip(cases, odds, strict=True)
            ]
            slips[turn.player] += min(judged, key=lambda found: sum(slip.cost for slip in found))
    opening = expected_total(Card(game.bonus_from, turns=game.length), table) * game.rounds / game.length
    verdicts = {}
    for player, own in slips.items():
        lost = sum(slip.cost for slip in own)
        costliest = max((slip for slip in own if slip.cost >= 0.05), key=lambda slip: slip.cost, default=None)
        verdicts[player] = PlayerReview(game.total(player) - opening + lost, lost, costliest)
    return Review(verdicts, [*swings, estimator.odds(game).chances])
