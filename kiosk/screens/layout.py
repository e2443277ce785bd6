"""Rectangles that are cut up to lay a page out. The origin is the top left."""

from dataclasses import dataclass, replace

SHORT_SIDE = 480
FINGER = 50  # 9 mm on a 7-inch display
GAP = 6


@dataclass
class Rect:
    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def inset(self, x: float, y: float | None = None) -> "Rect":
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def moved(self, x: float, y: float) -> "Rect":
        return replace(self, x=self.x + x, y=self.y + y)

    def centred(self, w: float, h: float) -> "Rect":
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    def fitted(self, aspect: float = 1) -> "Rect":
        """The largest centred rectangle with this width over height."""
        w = min(self.w, self.h * aspect)
        return self.centred(w, w / aspect)

    # Each of these cuts a piece off, and leaves this rectangle with the rest.
    def top(self, h: float, gap: float = GAP) -> "Rect":
        piece = replace(self, h=h)
        self.y, self.h = self.y + h + gap, self.h - h - gap
        return piece

    def bottom(self, h: float, gap: float = GAP) -> "Rect":
        self.h -= h + gap
        return Rect(self.x, self.y + self.h + gap, self.w, h)

    def left(self, w: float, gap: float = GAP) -> "Rect":
        piece = replace(self, w=w)
        self.x, self.w = self.x + w + gap, self.w - w - gap
        return piece

    def right(self, w: float, gap: float = GAP) -> "Rect":
        self.w -= w + gap
        return Rect(self.x + self.w + gap, self.y, w, self.h)

    def grid(self, columns: int, rows: int = 1, gap: float = GAP, tallest: float = 1000) -> list["Rect"]:
        """Cells, row by row."""
        w, h = (self.w - gap * (columns - 1)) / columns, min(tallest, (self.h - gap * (rows - 1)) / rows)
        return [
            Rect(self.x + c * (w + gap), self.y + r * (h + gap), w, h)
            for r in range(rows)
            for c in range(columns)
        ]
