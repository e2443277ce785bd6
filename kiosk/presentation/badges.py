"""Each player's colour and badge, which are the same on every screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Badge:
    """White letters stand out on `colour` by at least 4.5 to 1. The symbol is in DejaVu Sans."""

    colour: str
    symbol: str


_BADGES = (
    Badge("#c92a2a", "\u2665"),
    Badge("#1864ab", "\u2605"),
    Badge("#1f7a35", "\u2663"),
    Badge("#862e9c", "\u2666"),
    Badge("#b84a00", "\u2600"),
    Badge("#0b7285", "\u2693"),
    Badge("#c2255c", "\u273f"),
    Badge("#4c3bcf", "\u263e"),
    Badge("#5c6b00", "\u26a1"),
    Badge("#7a4a21", "\u265e"),
    Badge("#3b4a5c", "\u2744"),
    Badge("#087f5b", "\u266b"),
)


def badge_of(player: int) -> Badge:
    """By a player's id in the game, which is their seat when it began."""
    return _BADGES[player % len(_BADGES)]
