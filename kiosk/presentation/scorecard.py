"""The signs and totals of a scorecard, for the screens and for the picture to take home."""

from collections.abc import Sequence
from dataclasses import replace

from kiosk.game.actions import Mark
from kiosk.game.guide import Line
from kiosk.game.state import Game
from kiosk.language.catalogue import _, later

_MARKS = {
    Mark.AMENDED: ("*", later("fixed afterwards")),
    Mark.TYPED: ("\u2020", later("dice typed in")),
    Mark.RETAKEN: ("\u2021", later("taken back")),
}


def signs_of(game: Game, player: int) -> dict[str, str]:
    """The sign that stands beside each of a player's marked lines, by the line's key."""
    return {line: _MARKS[mark][0] for line, mark in game.marks(player).items()}


def cells_of(game: Game, player: int, lines: Sequence[Line]) -> list[str]:
    signs = signs_of(game, player)
    return [line.cells.get(player, "") + signs.get(line.key, "") for line in lines]


def lost_of(game: Game, player: int) -> int:
    """How far a player's total has fallen below where it began, as lives do."""
    return max(0, replace(game, played=()).total(player) - game.total(player))


def legend_of(game: Game) -> str:
    """What the signs on this game's cards mean. It is empty if there are none."""
    used = {mark for player in game.players for mark in game.marks(player.id).values()}
    return "   ".join(f"{sign} {_(meaning)}" for mark, (sign, meaning) in _MARKS.items() if mark in used)
