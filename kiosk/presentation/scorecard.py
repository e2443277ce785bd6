"""A scorecard as on paper, for the screen and for the picture to take home."""

from collections.abc import Callable
from dataclasses import dataclass

from kiosk.game.actions import Mark
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import FULL_GAME, LOWER, UPPER, Box
from kiosk.game.yardzee.card import Card
from kiosk.language.catalogue import _, later

_MARKS = {
    Mark.AMENDED: ("*", later("fixed afterwards")),
    Mark.TYPED: ("\u2020", later("dice typed in")),
    Mark.RETAKEN: ("\u2021", later("taken back")),
}


@dataclass(frozen=True)
class ScorecardRow:
    label: str
    cell: Callable[[Card], str]
    box: Box | None = None


def _box_row(box: Box) -> ScorecardRow:
    return ScorecardRow(box.label, lambda card: str(card.boxes.get(box, "")), box)


def _bonus(card: Card) -> str:
    return str(card.upper_bonus) if card.upper_bonus or not card.bonus_in_reach else ""


def _upper_rows(bonus_from: int) -> list[ScorecardRow]:
    return [
        *map(_box_row, UPPER),
        ScorecardRow(_("Upper total"), lambda card: str(card.upper)),
        ScorecardRow(_("Bonus from {points}", points=bonus_from), _bonus),
    ]


def _lower_rows() -> list[ScorecardRow]:
    bonus = ScorecardRow(_("Yardzee bonus"), lambda card: str(card.yardzee_bonus or ""))
    return [*map(_box_row, LOWER), bonus]


def rows_of(game: Game) -> list[ScorecardRow]:
    """A short game has no upper bonus, and one of a single turn cannot have a second Yardzee."""
    upper = _upper_rows(game.bonus_from) if game.turns == FULL_GAME else [*map(_box_row, UPPER)]
    lower = [row for row in _lower_rows() if row.box or game.turns > 1]
    return [*upper, *lower, ScorecardRow(_("Total"), lambda card: str(card.total))]


def signs_of(game: Game, player: int) -> dict[Box, str]:
    """The sign that stands beside each of a player's marked boxes."""
    return {box: _MARKS[mark][0] for box, mark in game.marks(player).items()}


def cells_of(game: Game, player: int, rows: list[ScorecardRow]) -> list[str]:
    signs = signs_of(game, player)
    return [row.cell(game.cards[player]) + (signs.get(row.box, "") if row.box else "") for row in rows]


def legend_of(game: Game) -> str:
    """What the signs on this game's cards mean. It is empty if there are none."""
    used = {mark for player in game.players for mark in game.marks(player.id).values()}
    return "   ".join(f"{sign} {_(meaning)}" for mark, (sign, meaning) in _MARKS.items() if mark in used)
