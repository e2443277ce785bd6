"""Typing on the screen: a name, accents included, or a PIN."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import ClassVar

from kiosk.game.moves import MAX_NAME_LENGTH, count_letters
from kiosk.language.catalogue import _, pgettext
from kiosk.ui.common.page import Page, PageContext, Say, TapAction, Type, Update
from kiosk.ui.common.views import Button, Style, chosen_if

_WIDE = ("qwertyuiop", "asdfghjkl'", "zxcvbnm-&.")
_TALL = ("abcdefgh", "ijklmnop", "qrstuvwx", "yz'-&.")  # ten keys across would be under 9 mm
_OTHERS = '1234567890ßæœøłđþð\u0131!?,"()+=/#@'
# An accent goes on the letter just typed.
_ACCENTS = (
    "\u0304\u0308\u0301\u0300\u0302\u0303\u030a\u0327\u030c\u0328\u0306\u0307\u030b\u0323\u0309\u031b\u0326"
)
_RELATIVES = {"s": "ß", "l": "ł", "L": "Ł"}  # which people look for there, though they are no accents
_IN_THE_FONT = re.compile("[\u00c0-\u017f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9]")
ERASE, ENTER = "\b", "\r"
MAX_PIN_LENGTH = 8


@dataclass(frozen=True)
class KeyboardView:
    layout = "KeyboardScreen"
    erase = Button("key:erase", "\u232b", Type(ERASE), repeats=True)

    title: str
    text: str
    prompt: str  # in the field, while it is empty
    columns: int
    rows: tuple[tuple[Button, ...], ...]
    last_row: tuple[Button, ...] = ()
    hint: str = ""  # in place of an empty first row


def _key(name: str, shown: str) -> Button:
    return Button(f"key:{name}", shown, Type(shown), repeats=True)


def _with_accents(letter: str) -> list[str]:
    """The other forms of a letter that the font has."""
    if not letter:
        return []
    bases = letter, unicodedata.normalize("NFD", letter)[0]
    forms = (unicodedata.normalize("NFC", base + accent) for base in bases for accent in _ACCENTS)
    accented = [form for form in dict.fromkeys(forms) if _IN_THE_FONT.fullmatch(form) and form != letter]
    return [*_RELATIVES.get(letter, ""), *accented]


@dataclass(frozen=True, kw_only=True)
class KeyboardPage(Page):
    """Asks for a name. A subclass gives a `later` title, and says in `done` what becomes of the text."""

    title: ClassVar[str]
    max_length: ClassVar[int] = MAX_NAME_LENGTH

    text: str = ""
    prompt: str = ""
    is_shifted: bool = False
    shows_others: bool = False

    def done(self, context: PageContext) -> TapAction:
        """What the Done key does. It may raise RuleError, which leaves the keyboard open."""
        raise NotImplementedError

    def length_of(self, text: str) -> int:
        return count_letters(text)

    def on_text(self, text: str, context: PageContext) -> TapAction:
        if text == ENTER:
            return self.done(context)
        if text == ERASE:
            return Update(replace(self, text=self.text[:-1], is_shifted=False))
        if self.length_of(self.text + text) > self.max_length:
            return Say(_("At most {limit} letters", limit=self.max_length))
        return Update(replace(self, text=self.text + text, is_shifted=False))

    def view(self, context: PageContext) -> KeyboardView:
        columns = 10 if context.is_wide else 8
        is_capital = (self.text[-1:] in ("", " ", "-")) != self.is_shifted
        lines: tuple[str, ...] = _WIDE if context.is_wide else _TALL
        if self.shows_others:
            lines = tuple(_OTHERS[start : start + columns] for start in range(0, len(_OTHERS), columns))

        def letter_key(letter: str) -> Button:
            return _key(letter, letter.upper() if is_capital and len(letter.upper()) == 1 else letter)

        accents = tuple(
            Button(f"key:{form.lower()}", form, Update(replace(self, text=self.text[:-1] + form)), Style.TIP)
            for form in _with_accents(self.text[-1:])[:columns]
        )
        shift = Update(replace(self, is_shifted=not self.is_shifted))
        swap = Update(replace(self, shows_others=not self.shows_others))
        last_row = (
            Button("key:shift", "\u21e7", shift, chosen_if(is_capital)),
            Button("key:others", "abc" if self.shows_others else "123 ßœ", swap),
            Button("key: ", pgettext("a key", "Space"), Type(" ")),
            Button("done", _("Done"), Type(ENTER), Style.MAIN),
        )
        rows = (accents, *(tuple(map(letter_key, line)) for line in lines))
        hint = _("For an accent, type the plain letter and then pick it here.")
        return KeyboardView(_(self.title), self.text, self.prompt, columns, rows, last_row, hint)


@dataclass(frozen=True)
class PinPadPage(Page):
    """Asks for digits, which are shown as dots. The pad is cleared before `done` is carried out."""

    title: ClassVar[str]
    prompt: ClassVar[str] = ""

    pin: str = ""

    def done(self) -> TapAction:
        raise NotImplementedError

    def on_text(self, text: str, context: PageContext) -> TapAction | None:
        if text == ENTER:
            return Update(replace(self, pin="")), self.done()
        if text == ERASE:
            return Update(replace(self, pin=self.pin[:-1]))
        if text in tuple("0123456789"):
            return Update(replace(self, pin=(self.pin + text)[:MAX_PIN_LENGTH]))
        return None

    def view(self, context: PageContext) -> KeyboardView:
        lines = ("12345", "67890") if context.is_wide else ("123", "456", "789", "0")
        rows = tuple(tuple(_key(digit, digit) for digit in line) for line in lines)
        done = Button("key:OK", _("OK"), Type(ENTER), Style.MAIN)
        return KeyboardView(
            _(self.title), "\u2022" * len(self.pin), _(self.prompt), len(lines[0]), rows, (done,)
        )
