"""Colours by role, and the size of a unit. Pages are built again when any changes."""

from functools import lru_cache

from kiosk.presentation.badges import event_colours

SHORT_SIDE, LONG_SIDE = 480, 800  # in units
FINGER = 50  # 9 mm on a 7-inch display
_SHARP_FROM = 1.4  # pixels to a unit, from which smaller letters are still crisp

Rgba = tuple[float, float, float, float]


@lru_cache(maxsize=128)
def rgba(colour: str) -> Rgba:
    red, green, blue, alpha = (part / 255 for part in bytes.fromhex(colour[1:].ljust(8, "f")))
    return red, green, blue, alpha


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with this share of `other` stirred in."""
    parts = zip(rgba(colour)[:3], rgba(other)[:3], strict=True)
    return "#" + bytes(round(255 * (own + (added - own) * share)) for own, added in parts).hex()


class Theme:
    """Dark on light for the sun, and light on dark for the evening.

    Gold is for winning, `go` for the one thing to do, `pick` for what is chosen or suggested, and `ask` and
    `warn` for questions and warnings. `deep` and `felt` are the event's own colour.
    """

    white, cream = "#ffffff", "#fff6dc"
    gold, on_gold, gold_lip = "#ffc933", "#221a00", "#b98600"
    pick, pick_lip, sky, on_sky = "#1565c8", "#0b3d7d", "#bfe6ff", "#082a55"
    warn, on_warn = "#ff9a62", "#2b1000"
    glass = "#00000038"  # a button on a coloured bar

    def __init__(self) -> None:
        self.fit("light", (LONG_SIDE, SHORT_SIDE))

    def fit(self, theme: str, size_px: tuple[float, float], event_colour: str = "") -> None:
        # A window that is nearly square gets smaller units, so that the long side is never short.
        self.unit = min(min(size_px) / SHORT_SIDE, max(size_px) / LONG_SIDE)
        self.is_wide, self.is_sharp = size_px[0] >= size_px[1], self.unit >= _SHARP_FROM
        self.deep, self.felt = event_colours(event_colour)
        self.on_deep = mixed(self.white, self.felt, 0.12)
        if theme == "dark":
            self.paper, self.band = (mixed("#0b0c0e", self.felt, share) for share in (0.1, 0.24))
            self.card, self.line = mixed("#2a2c30", self.felt, 0.25), mixed("#686b70", self.felt, 0.3)
            self.ink, self.soft, self.good, self.alarm = "#f6f3e8", "#bfc4c2", "#7fe3a4", "#ff9d8a"
            self.go, self.on_go, self.go_lip, self.ask = "#5fd38a", "#07200f", "#2e9657", "#552a14"
            self.lit, self.lit_edge, self.won = "#15375e", "#6db7ff", "#54430c"
            self.accent = mixed(self.felt, self.white, 0.65)
        else:
            self.paper, self.card, self.band, self.line = "#f7f1e1", "#ffffff", "#e9e0c8", "#c2b592"
            self.ink, self.soft, self.good, self.alarm = "#17201a", "#4d584f", "#14602f", "#a8200d"
            self.go, self.on_go, self.go_lip, self.ask = "#17803f", "#ffffff", "#0c5227", "#ffd9c2"
            self.lit, self.lit_edge, self.won = "#d8eeff", self.pick, "#ffe27d"
            self.accent = self.felt  # the event's colour, for letters and icons on paper


theme = Theme()
# The tiles of a menu take turns at these, which mean nothing. White stands out on each.
STALLS = ("#c2364b", "#0b7285", "#7b3fb3", "#b8500a", "#3f51b5", "#b0307c", "#2b7a5b")
CONFETTI = ("#ffc933", "#ff7a59", "#4dabf7", "#69db7c", "#e599f7", "#ffffff")


def u(units: float) -> int:
    """Units to pixels."""
    return round(units * theme.unit)
