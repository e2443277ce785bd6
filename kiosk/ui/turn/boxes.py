"""The boxes of a turn: what each would score, and how much of the screen it deserves."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.dice import Dice
from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.boxes import BOXES, UPPER_BONUS, Box, legal_boxes, yardzee_bonus
from kiosk.game.yardzee.card import Card
from kiosk.language.catalogue import _
from kiosk.session.commands import Score
from kiosk.session.state import Hints
from kiosk.ui.turn.hints import Coaching

_SUGGESTED = 3
_WORTH_SUGGESTING = 0.3  # of the first one's points
_ICONS = (
    "dice-one", "dice-two", "dice-three", "dice-four", "dice-five", "dice-six", "number-circle-three",
    "number-circle-four", "house", "cell-signal-high", "cell-signal-full", "star", "clover",
)  # fmt: skip


class BoxState(StrEnum):
    EMPTY = "empty"  # there are no dice that may go in it
    NOTHING = "nothing"  # these dice would score 0
    OPEN = "open"
    BEST = "best"
    FILLED = "filled"


@dataclass(frozen=True)
class BoxView:
    """`is_large` goes by the dice alone, so that advice which comes late moves no box under a finger."""

    box: Box
    state: BoxState
    points: int | None = None
    note: str = ""
    is_large: bool = False

    @property
    def action(self) -> Score | None:
        return None if self.state is BoxState.FILLED else Score(self.box)

    @property
    def icon(self) -> str:
        """In place of the points."""
        return _ICONS[BOXES.index(self.box)] if self.points is None else ""


@dataclass(frozen=True)
class BonusView:
    title: str
    figure: str
    share: float


def boxes_of(card: Card, dice: Dice, level: Hints, coaching: Coaching) -> tuple[BoxView, ...]:
    """Pass no dice before the first roll."""
    legal, notes = legal_boxes(card.boxes, dice) if dice else {}, dict(coaching.notes)
    extra = yardzee_bonus(card.boxes, dice) if dice else 0
    ranked = rough_boxes(card, dice) if dice else []
    suggested = [box for box in ranked if legal[box]] or ranked[:1]
    suggested = [box for box in suggested if legal[box] >= legal[suggested[0]] * _WORTH_SUGGESTING]
    large = [] if level is Hints.NONE else suggested[:_SUGGESTED]

    def view(box: Box) -> BoxView:
        if box in card.boxes:
            note = f"+{card.yardzee_bonus}" if box is Box.YARDZEE and card.ticks else ""
            return BoxView(box, BoxState.FILLED, card.boxes[box], note)
        if box not in legal:
            return BoxView(box, BoxState.EMPTY)
        state = BoxState.OPEN if legal[box] or extra else BoxState.NOTHING
        note = _("+{points} bonus", points=extra) if extra else notes.get(box, "")
        return BoxView(box, BoxState.BEST if box is coaching.best else state, legal[box], note, box in large)

    return tuple(map(view, BOXES))


def bonus_of(card: Card, level: Hints) -> BonusView:
    if not card.has_upper_bonus:
        played = 1 - card.turns_left / (card.last_round or card.turns)
        return BonusView(_("Turns left"), str(card.turns_left), played)
    title, share = _("Bonus +{points}", points=UPPER_BONUS), min(1.0, card.upper / card.bonus_from)
    if card.upper_bonus:
        # Translators: the bonus has been earned.
        return BonusView(title, _("Got it!"), share)
    if not card.bonus_in_reach:
        return BonusView(title, _("Not this time"), share)
    if level is Hints.EXPERT:
        return BonusView(title, f"{card.upper}/{card.bonus_from}", share)
    return BonusView(title, _("{points} to go", points=card.bonus_needs), share)
