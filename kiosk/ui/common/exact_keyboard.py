"""Typing text that must be exact, such as a password: any printable ASCII, and no capital unasked."""

import string
from dataclasses import replace

from kiosk.language.catalogue import _, pgettext
from kiosk.ui.common.keyboard import ENTER, KeyboardPage, KeyboardView
from kiosk.ui.common.page import PATIENT_S, PageContext, Type, Update
from kiosk.ui.common.views import Button, Style, chosen_if

_WIDE = "1234567890qwertyuiopasdfghjkl-zxcvbnm_.@"
_TALL = "abcdefghijklmnopqrstuvwxyz-_.@1234567890"
_WIDE_ROOM, _TALL_ROOM = 36, 20  # letters in the field, which shows the end of a longer text


class ExactKeyboardPage(KeyboardPage):
    idle_s = PATIENT_S  # the password is often on the back of the router

    def length_of(self, text: str) -> int:
        return len(text.encode())

    def view(self, context: PageContext) -> KeyboardView:
        letters, columns = (_WIDE, 10) if context.is_wide else (_TALL, 8)
        if self.shows_others:
            letters, columns = string.punctuation, 8
        typed = letters.upper() if self.is_shifted else letters
        keys = [Button(f"key:{each.lower()}", each, Type(each), repeats=True) for each in typed]
        rows = tuple(tuple(keys[start : start + columns]) for start in range(0, len(keys), columns))
        shift = Update(replace(self, is_shifted=not self.is_shifted))
        swap = Update(replace(self, shows_others=not self.shows_others))
        last_row = (
            Button("key:shift", "\u21e7", shift, chosen_if(self.is_shifted)),
            Button("key:others", "a-z" if self.shows_others else "#+=", swap),
            Button("key: ", pgettext("a key", "Space"), Type(" ")),
            Button("done", _("Done"), Type(ENTER), Style.MAIN),
        )
        room = _WIDE_ROOM if context.is_wide else _TALL_ROOM
        shown = self.text if len(self.text) <= room else f"\u2026{self.text[-room:]}"
        return KeyboardView(_(self.title), shown, self.prompt, columns, rows, last_row)
