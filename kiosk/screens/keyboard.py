"""Typing a name on the screen, accents included."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from kiosk.game.moves import LONGEST_NAME
from kiosk.screens.navigator import Navigator
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen

_WIDE = ("qwertyuiop", "asdfghjkl'", "zxcvbnm-&.")
_TALL = ("abcdefgh", "ijklmnop", "qrstuvwx", "yz'-&.")  # ten keys across would be under 9 mm
_OTHERS = '1234567890ßæœøłđþð\u0131!?,"()+=/#@'
# An accent goes on the letter just typed.
_ACCENTS = (
    "\u0304\u0308\u0301\u0300\u0302\u0303\u030a\u0327\u030c\u0328\u0306\u0307\u030b\u0323\u0309\u031b\u0326"
)
_IN_THE_FONT = re.compile("[\u00c0-\u017f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9]")


class Keyboard(Page):
    def __init__(
        self,
        ui: Navigator,
        title: str,
        done: Callable[[str], object],
        text: str = "",
        longest: int = LONGEST_NAME,
    ) -> None:
        super().__init__(ui)
        self._title, self._done, self._text, self._longest = title, done, text, longest
        self._shifted = self._others = False

    @property
    def _capital(self) -> bool:
        return (self._text[-1:] in ("", " ", "-")) != self._shifted

    def _accented(self) -> list[str]:
        base = unicodedata.normalize("NFD", self._text[-1:])[:1]
        starts = dict.fromkeys((self._text[-1:], base)) if base else ()
        forms = (unicodedata.normalize("NFC", start + accent) for start in starts for accent in _ACCENTS)
        return [
            form for form in dict.fromkeys(forms) if _IN_THE_FONT.fullmatch(form) and form != self._text[-1]
        ]

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, self._title)
        theme, columns = pen.theme, 10 if pen.is_wide else 8
        field = body.top(62 if pen.is_wide else 90)
        pen.button("key:erase", field.right(84), "\u232b", partial(self.typed, "\b"), size=28)
        pen.box(field, theme.card, edge=theme.go)
        pen.text(field.inset(14, 0).centred(field.w - 28, 44), f"{self._text}|", 34, align="left")
        rows: tuple[str, ...] = _WIDE if pen.is_wide else _TALL
        if self._others:
            rows = tuple(_OTHERS[start : start + columns] for start in range(0, len(_OTHERS), columns))
        body = body.top(min(body.h, 480))
        accents, *lines, last = body.grid(1, len(rows) + 2)
        forms = self._accented()[:columns]
        if not forms:
            pen.text(
                accents,
                "For an accent, type the plain letter and then pick it here.",
                17,
                theme.soft,
                bold=False,
            )
        for cell, form in zip(accents.grid(columns), forms, strict=False):
            pen.button(f"key:{form.lower()}", cell, form, partial(self._accent, form), "gold", 28)
        for line, letters in zip(lines, rows, strict=True):
            for cell, letter in zip(line.grid(columns), letters, strict=False):
                shown = letter.upper() if self._capital and len(letter.upper()) == 1 else letter
                pen.button(f"key:{letter}", cell, shown, partial(self.typed, shown), size=28)
        narrow = last.w / 6
        pen.button(
            "key:shift", last.left(narrow), "\u21e7", self._shift, "gold" if self._capital else "plain", 26
        )
        pen.button("key:others", last.left(narrow), "abc" if self._others else "123 ø", self._swap)
        pen.button("done", last.right(narrow * 1.6), "Done", partial(self.typed, "\r"), "go", 24)
        pen.button("key: ", last, "Space", partial(self.typed, " "))

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _swap(self) -> None:
        self._others = not self._others

    def _accent(self, form: str) -> None:
        self._text = self._text[:-1] + form

    def typed(self, text: str) -> None:
        self._shifted = False
        if text == "\r":
            self._done(self._text)
            self.ui.back()
        elif text == "\b":
            self._text = self._text[:-1]
        elif len(self._text + text) > self._longest:
            self.ui.toast(f"At most {self._longest} letters")
        else:
            self._text += text
