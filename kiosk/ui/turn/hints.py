"""The one thing to do next in a turn, in plain words. Figures are for those who ask for expert hints."""

from dataclasses import dataclass
from itertools import pairwise

from kiosk.advice.hints import Advice, rough_boxes
from kiosk.following.keepers import slots_showing
from kiosk.game.actions import Reseated
from kiosk.game.boxes import BOXES, DICE, Box, legal_boxes, possible_points
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.session import commands
from kiosk.session.state import Hints
from kiosk.ui.common.views import Button, Style

_NUMBERS = ("none", "one", "two", "three", "four", "five")
_PLACES = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh")
_COSTED_BOXES = 3


@dataclass(frozen=True)
class Coaching:
    """`best` is lit only when the advice is to stop."""

    words: str
    tip: Button | None = None
    best: Box | None = None
    notes: tuple[tuple[Box, str], ...] = ()


def _throw_on(game: Game) -> str:
    held = len(game.turn.held)
    if held == DICE:
        return "Tap a box."
    return (
        "Throw the other die, or tap a box."
        if held == DICE - 1
        else f"Throw the other {_NUMBERS[DICE - held]}, or tap a box."
    )


def _advice_to_roll(game: Game, hold: tuple[int, ...]) -> Coaching:
    turn, roll = game.turn, game.turn.roll
    assert roll
    if roll.values(turn.held) == sorted(hold):
        left = DICE - len(hold)
        return Coaching("Throw all five again." if left == DICE else f"Now throw the other {_NUMBERS[left]}.")
    slots = slots_showing(roll, hold, dict.fromkeys((*turn.held, *range(DICE))))
    take = commands.Hold(tuple(slot for slot in slots if slot is not None))
    tip = Button("tip", "Tip: keep" if hold else "Tip: keep none", take, Style.TIP, dice=hold)
    return Coaching("Pick dice to keep, and throw again.", tip)


def coaching_for(game: Game, level: Hints, advice: Advice | None) -> Coaching:
    """What to tell a player who has a hand and no open question."""
    turn, roll = game.turn, game.turn.roll
    assert roll and game.current is not None
    card = game.cards[game.current]
    unhinted = "Tap a box."
    if turn.rolls_left:
        unhinted = _throw_on(game) if turn.held else "Keep some dice and throw again, or tap a box."
    if level is Hints.NONE or (advice is None and turn.rolls_left):
        return Coaching(unhinted)
    if advice and advice.hold is not None and len(advice.hold) < DICE:
        return Coaching(unhinted) if level is Hints.BOXES else _advice_to_roll(game, advice.hold)
    best = next(iter(advice.boxes)) if advice else rough_boxes(card, roll.dice)[0]
    points = legal_boxes(card.boxes, roll.dice)[best]
    words = f"Tap {best.label} for {points}." if points else f"Nothing fits well. Give up {best.label}."
    notes: tuple[tuple[Box, str], ...] = ()
    if advice and level is Hints.EXPERT and not advice.for_the_win:
        runners_up = list(advice.boxes.items())[1:_COSTED_BOXES]
        notes = tuple((box, f"costs {advice.boxes[best] - worth:.1f}") for box, worth in runners_up)
    return Coaching(words, best=best, notes=notes)


def needed(game: Game) -> str:
    """On a player's last turn, the points that would win them the best place within reach."""
    player = game.current
    if player is None or game.cards[player].turns_left != 1 or len(game.active) < 2:
        return ""
    card, others = game.cards[player], [game.cards[other] for other in game.active if other != player]
    empty = [box for box in BOXES if box not in card.boxes]
    totals = {points: card.filled(box, points).total for box in empty for points in possible_points(box)}

    def passed(points: int) -> int:
        return sum(totals[points] > other.total for other in others)

    worst, *better = sorted(totals)
    points = max(better, key=lambda points: (passed(points), -points))
    ahead = len(others) - passed(points)
    if passed(points) == passed(worst):
        return ""
    if ahead:
        return f"You need {points} for {_PLACES[ahead - 1]} place."
    return f"You need {points} to {'take the lead' if any(other.turns_left for other in others) else 'win'}."


def is_made_up(history: History) -> bool:
    """Whether this turn comes after the last round, for one that was missed."""
    game, starter = history.game, history.done[0].game.current
    seats = [player.id for player in game.players]
    if (
        game.current is None
        or starter is None
        or any(isinstance(step.move, Reseated) for step in history.done)
    ):
        return False
    order = [
        (seats.index(player) - seats.index(starter)) % len(seats)
        for player in (*(turn.player for turn in game.played), game.current)
    ]
    return 1 + sum(now <= last for last, now in pairwise(order)) > game.rounds
