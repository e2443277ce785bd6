"""The list of games. docs/engineering/adding-a-game.md says how to add one."""

from kiosk.game.actions import Started
from kiosk.game.farkle.guide import FarkleGuide
from kiosk.game.guide import Guide
from kiosk.game.knockout.guide import KnockoutGuide
from kiosk.game.state import Game
from kiosk.game.yardzee.guide import YardzeeGuide

GUIDES: dict[str, type[Guide[Game]]] = {
    guide.rules.kind: guide for guide in (YardzeeGuide, FarkleGuide, KnockoutGuide)
}


def new_game(start: Started) -> Game:
    return GUIDES[start.kind].rules.from_start(start)


def guide_to(game: Game) -> Guide[Game]:
    return GUIDES[game.kind](game)
