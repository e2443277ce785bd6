"""Typing on the screen: a name, accents included, or a PIN."""

import re
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.errors import Refusal, RuleError
from kiosk.game.moves import MAX_NAME_LENGTH, count_letters
from kiosk.ui.common.views import Button, Change, Go, Open, Say, Style, TapAction, To

_WIDE = ("qwertyuiop", "asdfghjkl'", "zxcvbnm-&.")
_TALL = ("abcdefgh", "ijklmnop", "qrstuvwx", "yz'-&.")  # ten keys across would be under 9 mm
_OTHERS = '1234567890ßæœøłđþð\u0131!?,"()+=/#@'
# An accent goes on the letter just typed.
_ACCENTS = (
    "\u0304\u0308\u0301\u0300\u0302\u0303\u030a\u0327\u030c\u0328\u0306\u0307\u030b\u0323\u0309\u031b\u0326"
)
_IN_THE_FONT = re.compile("[\u00c0-\u017f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9]")
ERASE, ENTER = "\b", "\r"
_SHORTEST_PIN, _LONGEST_PIN = 4, 8
_TRIES, _LOCKED_S = 5, 30


@dataclass(frozen=True)
class KeysView:
    title: str
    text: str
    prompt: str  # in the field, while it is empty
    columns: int
    rows: tuple[tuple[Button, ...], ...]
    erase: Button
    last_row: tuple[Button, ...] = ()
    hint: str = ""  # in place of an empty first row


def _key(name: str, label: str, action: TapAction, style: Style = Style.PLAIN) -> Button:
    return Button(f"key:{name}", label, action, style, repeats=True)


class NameForm:
    """A keyboard. `done` is given the text, and says what to do with it."""

    def __init__(
        self,
        title: str,
        done: Callable[[str], TapAction | None],
        text: str = "",
        longest: int = MAX_NAME_LENGTH,
        count: Callable[[str], int] = count_letters,
        prompt: str = "",
        goes_back: bool = True,
    ) -> None:
        self._count, self._prompt, self._goes_back = count, prompt, goes_back
        self._title, self._done, self._text, self._longest = title, done, text, longest
        self._is_shifted = self._shows_others = False

    @property
    def _is_capital(self) -> bool:
        return (self._text[-1:] in ("", " ", "-")) != self._is_shifted

    def _accented(self) -> list[str]:
        base = unicodedata.normalize("NFD", self._text[-1:])[:1]
        starts = dict.fromkeys((self._text[-1:], base)) if base else ()
        forms = (unicodedata.normalize("NFC", start + accent) for start in starts for accent in _ACCENTS)
        return [
            form for form in dict.fromkeys(forms) if _IN_THE_FONT.fullmatch(form) and form != self._text[-1]
        ]

    def _accent(self, form: str) -> None:
        self._text = self._text[:-1] + form

    def _shift(self) -> None:
        self._is_shifted = not self._is_shifted

    def _swap(self) -> None:
        self._shows_others = not self._shows_others

    def typed(self, text: str) -> TapAction | None:
        self._is_shifted = False
        if text == ENTER:
            return self._done(self._text) or (), Go.BACK if self._goes_back else ()
        if text == ERASE:
            self._text = self._text[:-1]
        elif self._count(self._text + text) > self._longest:
            return Say(f"At most {self._longest} letters")
        else:
            self._text += text
        return None

    def _letter(self, letter: str) -> Button:
        shown = letter.upper() if self._is_capital and len(letter.upper()) == 1 else letter
        return _key(letter, shown, partial(self.typed, shown))

    def view(self, is_wide: bool) -> KeysView:
        columns = 10 if is_wide else 8
        lines: tuple[str, ...] = _WIDE if is_wide else _TALL
        if self._shows_others:
            lines = tuple(_OTHERS[start : start + columns] for start in range(0, len(_OTHERS), columns))
        accents = tuple(
            Button(f"key:{form.lower()}", form, partial(self._accent, form), Style.TIP)
            for form in self._accented()[:columns]
        )
        last_row = (
            Button("key:shift", "\u21e7", self._shift, Style.CHOSEN if self._is_capital else Style.PLAIN),
            Button("key:others", "abc" if self._shows_others else "123 ø", self._swap),
            Button("key: ", "Space", partial(self.typed, " ")),
            Button("done", "Done", partial(self.typed, ENTER), Style.MAIN),
        )
        rows = (accents, *(tuple(map(self._letter, line)) for line in lines))
        erase = _key("erase", "\u232b", partial(self.typed, ERASE))
        hint = "For an accent, type the plain letter and then pick it here."
        return KeysView(self._title, self._text, self._prompt, columns, rows, erase, last_row, hint)


class PinForm:
    """A pad of digits, which are shown as dots."""

    def __init__(self, title: str, done: Callable[[str], TapAction], prompt: str = "") -> None:
        self._title, self._done, self._prompt, self._pin = title, done, prompt, ""

    def typed(self, text: str) -> TapAction | None:
        if text == ENTER:
            pin, self._pin = self._pin, ""
            return self._done(pin)
        if text == ERASE:
            self._pin = self._pin[:-1]
        elif text in tuple("0123456789"):
            self._pin = (self._pin + text)[:_LONGEST_PIN]
        return None

    def view(self, is_wide: bool) -> KeysView:
        lines = ("12345", "67890") if is_wide else ("123", "456", "789", "0")
        rows = tuple(
            tuple(_key(digit, digit, partial(self.typed, digit)) for digit in line) for line in lines
        )
        done = Button("key:OK", "OK", partial(self.typed, ENTER), Style.MAIN)
        erase = _key("erase", "\u232b", partial(self.typed, ERASE))
        return KeysView(
            self._title, "\u2022" * len(self._pin), self._prompt, len(lines[0]), rows, erase, (done,)
        )


def new_pin(pin: str) -> TapAction:
    if 0 < len(pin) < _SHORTEST_PIN:
        raise RuleError(Refusal.BAD_PIN_LENGTH, shortest=_SHORTEST_PIN, longest=_LONGEST_PIN)
    return Change("pin", pin), Go.BACK, Say("The PIN is set" if pin else "There is no PIN now")


class Door:
    """Checks the PIN, and slows down a child who tries them all."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._misses, self._locked_until_s = clock, 0, 0.0

    def open(self, right: str, tried: str) -> TapAction:
        if self._clock() < self._locked_until_s:
            raise RuleError(Refusal.TOO_MANY_PINS)
        if tried != right:
            self._misses += 1
            if self._misses % _TRIES == 0:
                self._locked_until_s = self._clock() + _LOCKED_S
            raise RuleError(Refusal.WRONG_PIN)
        self._misses = 0
        return Go.BACK, Open(To.HOST)
