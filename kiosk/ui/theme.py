"""Colours by role, and the size of a unit. Pages are built again when either changes."""

from functools import lru_cache

SHORT_SIDE, LONG_SIDE = 480, 800  # in units
FINGER = 50  # 9 mm on a 7-inch display

Rgba = tuple[float, float, float, float]


@lru_cache(maxsize=128)
def rgba(colour: str) -> Rgba:
    red, green, blue, alpha = (part / 255 for part in bytes.fromhex(colour[1:].ljust(8, "f")))
    return red, green, blue, alpha


class Theme:
    """Dark on light for the sun, and light on dark for the evening."""

    white, gold, on_gold, gold_lip = "#ffffff", "#ffc933", "#221a00", "#b98600"
    deep, felt, tray, on_deep = "#0f3d27", "#17603b", "#8a5a2b", "#d9ecdf"
    glass = "#00000038"  # a button on a coloured bar

    def __init__(self) -> None:
        self.fit("light", (LONG_SIDE, SHORT_SIDE))

    def fit(self, theme: str, size_px: tuple[float, float]) -> None:
        # A window that is nearly square gets smaller units, so that the long side is never short.
        self.unit = min(min(size_px) / SHORT_SIDE, max(size_px) / LONG_SIDE)
        self.is_wide = size_px[0] >= size_px[1]
        if theme == "dark":
            self.paper, self.card, self.band, self.line = "#0d1712", "#263a2f", "#16241c", "#4a6153"
            self.ink, self.soft, self.good, self.alarm = "#f6f3e8", "#b4c3b8", "#7fe3a4", "#ff9d8a"
            self.go, self.on_go, self.go_lip, self.ask = "#5fd38a", "#07200f", "#2e9657", "#4d3e0c"
        else:
            self.paper, self.card, self.band, self.line = "#f7f1e1", "#ffffff", "#e9e0c8", "#c2b592"
            self.ink, self.soft, self.good, self.alarm = "#17201a", "#4d584f", "#14602f", "#a8200d"
            self.go, self.on_go, self.go_lip, self.ask = "#17803f", "#ffffff", "#0c5227", "#ffe9a3"


theme = Theme()
CONFETTI = ("#ffc933", "#ff7a59", "#4dabf7", "#69db7c", "#e599f7", "#ffffff")


def u(units: float) -> int:
    """Units to pixels."""
    return round(units * theme.unit)
