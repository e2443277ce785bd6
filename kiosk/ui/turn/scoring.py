"""The part of a turn's screen that is the game's own: its advice, and the ways to end the turn."""

from collections.abc import Callable
from dataclasses import dataclass

from kiosk.game.actions import YARDZEE
from kiosk.game.guide import Figure, Play
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.language.catalogue import _
from kiosk.session import commands
from kiosk.session.state import Hints
from kiosk.ui.common.page import PageContext
from kiosk.ui.common.views import Button, Style
from kiosk.ui.turn.boxes import BonusView, BoxView, bonus_of, boxes_of
from kiosk.ui.turn.hints import Coaching, coaching_for, tip_to_keep
from kiosk.ui.turn.need import Need, need_of

_NO_BONUS = BonusView("", "", 0)


@dataclass(frozen=True)
class Scoring:
    """It has either boxes, or figures and a button."""

    coaching: Coaching
    reason: str  # for expert hints
    need: Need
    boxes: tuple[BoxView, ...] = ()
    bonus: BonusView = _NO_BONUS
    figures: tuple[Figure, ...] = ()
    end: Button | None = None


def _is_ready(context: PageContext) -> bool:
    """Whether a person has a hand, with no question about it."""
    game = context.state.game
    return game.has_sure_hand and not (context.state.is_asking or game.is_computers_turn)


def _yardzees_reason(context: PageContext) -> str:
    advice, share = context.outlook.advice, context.outlook.table_share
    if advice and (context.status.settings.chances or not advice.for_the_win):
        return advice.reason
    return "" if share is None else _("Exact hints are on their way: {share}", share=f"{share:.0%}")


def _with_boxes(context: PageContext, level: Hints) -> Scoring:
    game = as_yardzee(context.state.game)
    card, dice = game.cards[game.up], game.turn.roll.dice if game.turn.roll else ()
    coaching = coaching_for(game, level, context.outlook.advice) if _is_ready(context) else Coaching("")
    boxes, bonus = boxes_of(card, dice, level, coaching), bonus_of(card, level)
    return Scoring(coaching, _yardzees_reason(context), need_of(context.state), boxes, bonus)


def _tip(game: Game, best: Play) -> Button | None:
    """None once those dice are held."""
    roll = game.hand
    if best.keep is None or roll.values(best.keep) == roll.values({*game.turn.held, *game.keepers}):
        return None
    return tip_to_keep(best.keep, tuple(roll.values({*best.keep} - {*game.set_aside})))


def _with_figures(context: PageContext, level: Hints) -> Scoring:
    game = context.state.game
    guide = guide_to(game)
    need, figures = Need("" if game.is_computers_turn else guide.need()), guide.figures()
    if not _is_ready(context):
        return Scoring(Coaching(""), "", need, figures=figures)
    best, (label, note) = guide.choices()[0], guide.end_button()
    is_time = not game.rolls_left or (best.keep is None and level is not Hints.NONE)
    end = Button("end", label, commands.Score(), Style.MAIN if is_time else Style.PLAIN, note)
    tip = _tip(game, best) if level in (Hints.ALL, Hints.EXPERT) else None
    return Scoring(Coaching(guide.what_to_do(), tip), best.reason, need, figures=figures, end=end)


# Any other game is shown by what its guide says.
_OWN_SCREENS: dict[str, Callable[[PageContext, Hints], Scoring]] = {YARDZEE: _with_boxes}


def scoring_of(context: PageContext, level: Hints) -> Scoring:
    return _OWN_SCREENS.get(context.state.game.kind, _with_figures)(context, level)
