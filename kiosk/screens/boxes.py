"""The thirteen boxes of the current player, with what each would score."""

from functools import partial

from kiosk.advice.hints import Advice, rough_boxes
from kiosk.control import commands
from kiosk.control.controller import Controller
from kiosk.control.situation import Hints
from kiosk.game.boxes import LOWER, UPPER, UPPER_BONUS, Box, legal_boxes, yardzee_bonus
from kiosk.game.card import Card
from kiosk.screens.layout import Rect
from kiosk.screens.pen import Align, Pen

SUGGESTED = 3
_WANTS = {
    Box.THREE_OF_A_KIND: ("3 alike", "sum"),
    Box.FOUR_OF_A_KIND: ("4 alike", "sum"),
    Box.FULL_HOUSE: ("3 and 2 alike", "(25)"),
    Box.SMALL_STRAIGHT: ("4 in a row", "(30)"),
    Box.LARGE_STRAIGHT: ("5 in a row", "(40)"),
    Box.YARDZEE: ("5 alike", "(50)"),
    Box.CHANCE: ("any dice", "sum"),
}


def _marks(card: Card, dice: tuple[int, ...], advice: Advice | None) -> dict[Box, str]:
    if advice is None:
        return dict(zip(rough_boxes(card, dice), ("Try this", "or this", "or this"), strict=False))
    ranked = list(advice.boxes.items())[:SUGGESTED]
    return {
        box: f"costs {ranked[0][1] - worth:.1f}" if place else "Best"
        for place, (box, worth) in enumerate(ranked)
    }


def _parts(pen: Pen, cell: Rect) -> tuple[Rect, Rect, Rect]:
    """Room for a box's name, its points and a note."""
    inside = cell.inset(5, 3)
    if pen.is_wide:
        return inside.top(21, 0), inside.top(inside.h - 18, 0), inside
    inside = inside.inset(6, 0)
    number = inside.right(52, 0)
    return inside.top(inside.h * 0.58, 0), number, inside


def _reminder(pen: Pen, box: Box, number: Rect, note: Rect, align: Align) -> None:
    """What an empty box wants, while there are no dice to score in it."""
    if box in UPPER:
        pen.die(number.centred(30, 30), UPPER.index(box) + 1)
    else:
        pen.text(number, _WANTS[box][1], 20, pen.theme.soft, bold=False)
    pen.text(note, _WANTS.get(box, ("add them up",))[0], 14, pen.theme.soft, align, bold=False)


def _bonus(pen: Pen, cell: Rect, card: Card, align: Align) -> None:
    theme = pen.theme
    name, number, note = _parts(pen, cell)
    gauge = cell.inset(9, 0).bottom(5)
    pen.box(gauge, theme.line, 2)
    pen.box(gauge.left(gauge.w * min(1, card.upper / card.bonus_from)), theme.go, 2)
    state = (
        "won" if card.upper_bonus else f"needs {card.bonus_needs}" if card.bonus_in_reach else "out of reach"
    )
    pen.text(name, f"Bonus {UPPER_BONUS}", 16, theme.soft, align)
    pen.text(
        number if pen.is_wide else number.inset(-16, 0).moved(-14, 0),
        f"{card.upper}/{card.bonus_from}",
        25,
        theme.good if card.upper_bonus else None,
    )
    pen.text(note.moved(0, -4), state, 14, theme.soft, align, bold=False)


def draw_boxes(pen: Pen, rect: Rect, controller: Controller, advice: Advice | None, level: Hints) -> None:
    game, theme = controller.situation.game, pen.theme
    assert game.current is not None
    card, roll = game.cards[game.current], game.turn.roll
    legal = legal_boxes(card.boxes, roll.dice) if roll else {}
    marks = _marks(card, roll.dice, advice) if roll and level is not Hints.NONE else {}
    extra = yardzee_bonus(card.boxes, roll.dice) if roll else 0
    cells = rect.grid(7, 2) if pen.is_wide else (both := rect.grid(2, 7, 5))[::2] + both[1::2]
    align: Align = "centre" if pen.is_wide else "left"
    _bonus(pen, cells.pop(len(UPPER)), card, align)
    for cell, box in zip(cells, UPPER + LOWER, strict=True):
        name, number, note = _parts(pen, cell)
        size = 16 if pen.is_wide else 19
        if box in card.boxes:
            pen.box(cell, theme.band)
            pen.text(name, box.label, size, theme.soft, align, bold=False)
            pen.text(number, str(card.boxes[box]), 22, theme.soft, bold=False)
            pen.text(note, "\u2713" * (1 + min(3, card.ticks) * (box is Box.YARDZEE)), 14, theme.soft, align)
            continue
        is_best = box == next(iter(marks), None)
        ink = theme.on_gold if is_best else theme.ink
        if box in legal:
            edge = theme.on_gold if is_best else "#d99a00" if box in marks else theme.line
            pen.raised(
                cell,
                theme.gold if is_best else theme.card,
                edge=edge,
                thickness=3 if box in marks and not is_best else 1.5,
            )
            pen.text(
                number,
                str(legal[box]),
                32,
                ink if legal[box] or is_best else theme.soft,
                bold=bool(legal[box]),
            )
            pen.text(note, f"+{extra} bonus" if extra else marks.get(box, ""), 14, ink, align, bold=is_best)
        else:
            pen.box(cell, theme.card, edge=theme.line, thickness=1)
            if roll is None:
                _reminder(pen, box, number, note, align)
        pen.text(name, box.label, size, ink, align)
        pen.target(f"box:{box}", cell, partial(controller.send, commands.Score(box)))
