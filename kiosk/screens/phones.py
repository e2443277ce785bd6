"""The codes that bring a phone to the scoreboard."""

import os

from segno.helpers import make_wifi_data

from kiosk.control.desk import Desk
from kiosk.screens.layout import Rect
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen


def codes(desk: Desk) -> list[tuple[str, str, str]]:
    """A heading, the code's content and the same in words, for each step."""
    address = desk.address
    if address is None:
        return []
    name, password = os.environ.get("YARDZEE_WIFI_NAME"), os.environ.get("YARDZEE_WIFI_PASSWORD", "")
    if not name:
        return [("Follow on a phone", address, address)]
    return [
        ("1. Join the Wi-Fi", make_wifi_data(name, password, "WPA"), f"{name} / {password}"),
        ("2. Follow the game", address, address),
    ]


def draw_code(pen: Pen, rect: Rect, code: tuple[str, str, str], size: float) -> None:
    heading, content, words = code
    pen.text(rect.top(size * 1.4, 2), heading, size)
    pen.text(rect.bottom(size * 1.3, 2), words, size * 0.8, pen.theme.soft, bold=False)
    pen.qr(rect, content)


class Phones(Page):
    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Phones and TV")
        steps = codes(self.desk)
        if not steps:
            pen.text(
                body.inset(30),
                self.desk.address_fault or "The scoreboard for phones is switched off in the host's menu.",
                24,
                bold=False,
            )
            return
        pen.text(
            body.bottom(44),
            "Use the same Wi-Fi as the kiosk. On a TV, add tv to the address.",
            17,
            pen.theme.soft,
            bold=False,
        )
        for cell, code in zip(
            body.grid(len(steps), gap=20) if pen.is_wide else body.grid(1, len(steps), 20), steps, strict=True
        ):
            draw_code(pen, cell.inset(10).centred(cell.w - 20, min(cell.h - 20, cell.w + 40)), code, 24)
