"""The rows of a scorecard as on paper, for the screen and for the picture to take home."""

from collections.abc import Callable
from dataclasses import dataclass

from kiosk.game.boxes import LOWER, UPPER, Box
from kiosk.game.card import Card

TICK = "\u2713"


@dataclass(frozen=True)
class Row:
    label: str
    cell: Callable[[Card], str]
    box: Box | None = None


def _box_row(box: Box) -> Row:
    return Row(box.label, lambda card: str(card.boxes.get(box, "")), box)


def _bonus(card: Card) -> str:
    return str(card.upper_bonus) if card.upper_bonus or not card.bonus_in_reach else ""


def upper_rows(bonus_from: int) -> list[Row]:
    return [
        *map(_box_row, UPPER),
        Row("Upper total", lambda card: str(card.upper)),
        Row(f"Bonus from {bonus_from}", _bonus),
    ]


def lower_rows() -> list[Row]:
    ticks = Row(
        "Yardzee bonus", lambda card: TICK * card.ticks if card.ticks <= 3 else f"{TICK} \u00d7{card.ticks}"
    )
    return [*map(_box_row, LOWER), ticks]
