"""Each player's colour and symbol, and the event's colour, which are the same on every screen."""

from dataclasses import dataclass

from kiosk.game.actions import Player
from kiosk.language.catalogue import later


@dataclass(frozen=True)
class Badge:
    """White letters stand out on `colour` by at least 4.5 to 1. `art.symbol` draws the symbol."""

    colour: str
    symbol: str


_COLOURS = (
    "#c92a2a", "#1864ab", "#1f7a35", "#862e9c", "#b84a00", "#0b7285",
    "#c2255c", "#4c3bcf", "#5c6b00", "#7a4a21", "#3b4a5c", "#087f5b",
)  # fmt: skip
_SYMBOLS = (
    "heart", "star", "club", "diamond", "sun", "anchor",
    "flower", "moon", "lightning", "butterfly", "cat", "music-notes",
)  # fmt: skip
SYMBOLS = (*_SYMBOLS, "robot-easy", "robot-medium", "robot-perfect")

# By the name that a party stores: a deep ground, and a brighter one. White stands out on both.
EVENT_COLOURS = {
    "green": ("#0f3d27", "#17603b"),
    "blue": ("#102f57", "#1a4f8f"),
    "teal": ("#0a3a42", "#0e6270"),
    "purple": ("#35184f", "#5b2d86"),
    "pink": ("#57122f", "#96214f"),
    "red": ("#551410", "#93261c"),
    "orange": ("#4f2406", "#93460e"),
    "black": ("#17191d", "#363b44"),
}
COLOUR_NAMES = {
    "green": later("Green"), "blue": later("Blue"), "teal": later("Teal"), "purple": later("Purple"),
    "pink": later("Pink"), "red": later("Red"), "orange": later("Orange"), "black": later("Black"),
}  # fmt: skip


def event_colours(name: str) -> tuple[str, str]:
    return EVENT_COLOURS.get(name, EVENT_COLOURS["green"])


def numbered_badge(number: int) -> Badge:
    """Any twelve in a row differ in colour, and no two of the first 144 are alike."""
    lap, place = divmod(number, len(_COLOURS))
    return Badge(_COLOURS[place], _SYMBOLS[(place + lap) % len(_SYMBOLS)])


def badge_of(player: Player) -> Badge:
    """It goes by their seat when the game began, or is the one that they keep through a tournament."""
    badge = numbered_badge(player.id if player.badge is None else player.badge)
    return Badge(badge.colour, f"robot-{player.level}") if player.level else badge
