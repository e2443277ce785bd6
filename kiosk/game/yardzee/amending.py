"""Changes a box that was filled earlier."""

from kiosk.game import actions
from kiosk.game.actions import Fill
from kiosk.game.dice import Dice, check_dice
from kiosk.game.yardzee.boxes import Box, is_joker, legal_boxes, points, yardzee_bonus
from kiosk.game.yardzee.rules import Yardzee
from kiosk.refusals import Refusal, RuleError


def amendments(game: Yardzee, player: int, box: Box, dice: Dice) -> dict[Box, int]:
    """Where the turn that filled `box` could have gone instead, with the points."""
    fills = game.fills(player)
    order = [Box(fill.box) for fill in fills]
    if box not in order:
        raise RuleError(Refusal.BOX_EMPTY, box=box.label)
    then = {Box(fill.box): fill.points for fill in fills[: order.index(box)]}
    legal = legal_boxes(then, check_dice(dice))
    free = [other for other in Box if other == box or other not in order]
    # A joker's forced box may have been filled since, and the turn must still go somewhere.
    allowed = [other for other in free if other in legal] or free
    return {other: points(other, dice, joker=is_joker(then, dice)) for other in allowed}


def amend(game: Yardzee, player: int, box: Box, new_box: Box, dice: Dice) -> actions.Amended:
    if new_box not in amendments(game, player, box, dice):
        raise RuleError(Refusal.BAD_AMENDMENT, box=new_box.label)
    card: dict[Box, int] = {}
    fills = []
    for old in game.fills(player):
        where, hand = (new_box, tuple(sorted(dice))) if old.box == box else (Box(old.box), old.dice)
        # Later jokers depend on the Yardzee box. Every other box stands as it was scored.
        rescored = Fill(
            where, points(where, hand, joker=is_joker(card, hand)), yardzee_bonus(card, hand), hand
        )
        fills.append(rescored if old.box == box or len(set(hand)) == 1 else old)
        card[where] = fills[-1].points
    return actions.Amended(player, tuple(fills))
