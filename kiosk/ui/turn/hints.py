"""The one thing to do next in a turn of Yardzee, in plain words. Figures are for expert hints."""

from dataclasses import dataclass
from itertools import pairwise

from kiosk.game.actions import Reseated, Slots
from kiosk.game.dice import DICE, Dice
from kiosk.game.history import History
from kiosk.game.slots import slots_for
from kiosk.game.state import Game
from kiosk.game.yardzee.advice.hints import Advice, rough_boxes
from kiosk.game.yardzee.boxes import Box, legal_boxes
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import _, ngettext
from kiosk.session import commands
from kiosk.session.state import Hints
from kiosk.ui.common.views import Button, Style

_COSTED_BOXES = 3


@dataclass(frozen=True)
class Coaching:
    """`best` is lit only when the advice is to stop."""

    words: str
    tip: Button | None = None
    best: Box | None = None
    notes: tuple[tuple[Box, str], ...] = ()


def tip_to_keep(slots: Slots, faces: Dice) -> Button:
    # Translators: a small button, on which the dice to keep follow the words.
    label = _("Tip: keep") if faces else _("Tip: keep none")
    return Button("tip", label, commands.Hold(slots), Style.TIP, dice=faces)


def _roll_on(game: Game) -> str:
    if not (left := DICE - len(game.turn.held)):
        return _("Tap a box.")
    return ngettext("Roll the other die, or tap a box.", "Roll the other {count} dice, or tap a box.", left)


def _advice_to_roll(game: Game, hold: tuple[int, ...]) -> Coaching:
    turn, roll = game.turn, game.turn.roll
    assert roll
    if roll.values(turn.held) == sorted(hold):
        left = DICE - len(hold)
        others = ngettext("Now roll the other die.", "Now roll the other {count} dice.", left)
        return Coaching(others if hold else _("Roll all five again."))
    tip = tip_to_keep(slots_for(roll, hold, (*turn.held, *range(DICE))), hold)
    return Coaching(_("Keep some dice, and roll again."), tip)


def coaching_for(game: Yardzee, level: Hints, advice: Advice | None) -> Coaching:
    """What to tell a player who has a hand and no open question."""
    turn, roll = game.turn, game.turn.roll
    assert roll and game.current is not None
    card = game.cards[game.current]
    unhinted = _("Tap a box.")
    if game.rolls_left:
        unhinted = _roll_on(game) if turn.held else _("Keep some dice and roll again, or tap a box.")
    if level is Hints.NONE or (advice is None and game.rolls_left):
        return Coaching(unhinted)
    if advice and advice.hold is not None and len(advice.hold) < DICE:
        return Coaching(unhinted) if level is Hints.BOXES else _advice_to_roll(game, advice.hold)
    best = next(iter(advice.boxes)) if advice else rough_boxes(card, roll.dice)[0]
    points = legal_boxes(card.boxes, roll.dice)[best]
    words = _("Nothing fits well. Take a 0 in {box}.", box=best.label)
    if points:
        words = _("Tap {box} for {points}.", box=best.label, points=points)
    notes: tuple[tuple[Box, str], ...] = ()
    if advice and level is Hints.EXPERT and not advice.for_the_win:
        runners_up = list(advice.boxes.items())[1:_COSTED_BOXES]
        costs = ((box, f"{advice.boxes[best] - worth:.1f}") for box, worth in runners_up)
        # Translators: on a box, the points that it loses on average against the best box.
        notes = tuple((box, _("costs {points}", points=cost)) for box, cost in costs)
    return Coaching(words, best=best, notes=notes)


def is_made_up(history: History) -> bool:
    """Whether this turn comes after the last round, for one that was missed."""
    game, starter = history.game, history.done[0].game.current
    seats = [player.id for player in game.players]
    if (
        game.current is None
        or not game.makes_up_turns
        or starter is None
        or any(isinstance(step.move, Reseated) for step in history.done)
    ):
        return False
    order = [
        (seats.index(player) - seats.index(starter)) % len(seats)
        for player in (*(turn.player for turn in game.played), game.current)
    ]
    return 1 + sum(now <= last for last, now in pairwise(order)) > game.rounds
