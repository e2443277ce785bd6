"""Colours: dark on light for the sun, and light on dark for the evening."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    paper: str
    card: str
    band: str
    line: str
    ink: str
    soft: str
    go: str
    on_go: str
    good: str  # the colour of success, as text
    alarm: str
    ask: str  # behind a question
    bar: str = "#14532d"
    on_bar: str = "#ffffff"
    bar_button: str = "#2b6a43"
    gold: str = "#f6c445"
    on_gold: str = "#1d2620"
    wood: str = "#fbeccb"
    wood_edge: str = "#9a7440"
    pip: str = "#23180f"


THEMES = {
    "light": Theme(
        paper="#f6f0e1", card="#ffffff", band="#e9e0c8", line="#c4b999", ink="#17201a", soft="#4d584f",
        go="#17703a", on_go="#ffffff", good="#14602f", alarm="#a8200d", ask="#ffe9a8",
    ),
    "dark": Theme(
        paper="#101814", card="#26332b", band="#19241e", line="#46574c", ink="#f4f1e6", soft="#b3bfb4",
        go="#5fd38a", on_go="#0b1f12", good="#7fe3a4", alarm="#ff9d8a", ask="#4a3c10",
        bar="#0c3a1f", bar_button="#235637", wood="#ecd9b0",
    ),
}  # fmt: skip
CONFETTI = ("#f6c445", "#ef6f4c", "#4aa8e8", "#5fd38a", "#d98ae0", "#ffffff")
# Lines on the chart of chances. Each also carries its player's name.
LINES = ("#d9480f", "#1c7ed6", "#2f9e44", "#ae3ec9")
