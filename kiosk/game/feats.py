"""What there is to cheer, or to groan at, in a game."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.dice import Dice


class MomentKind(StrEnum):
    """In order of priority, lowest first. A win that makes a champion is above them all."""

    SETBACK = "setback"
    LEADER = "leader"
    FEAT = "feat"  # any good roll or turn that has no kind of its own
    STRAIGHT = "straight"
    BONUS = "bonus"
    BEST = "best"  # the best game of the event so far
    WIN = "win"
    YARDZEE = "yardzee"  # all the dice alike, in any game


@dataclass(frozen=True)
class Feat:
    """Its words are marked with `later`, and may have gaps for {name} and {points}."""

    kind: MomentKind
    player: int
    points: int = 0
    dice: Dice = ()  # the hand, for a roll
    headline: str = ""
    words: str = ""
