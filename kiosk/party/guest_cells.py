"""Makes guests of what is written in one cell of a guest list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from kiosk.game.moves import MAX_NAME_LENGTH, clean_name, count_letters
from kiosk.language.catalogue import _, later
from kiosk.party.guest_words import is_coming, sounds_like_a_title

ADDRESS = re.compile(r"[<(]?(?<![^\s<(])[^\s<(@]+@\S+\.\S+|https?://\S+")
_REMARK = re.compile(r"(.+?)(?: [-\u2013\u2014] |: | \((?=\D)| ?(?=[❌✅✓✔👍]))(.+?)\)?")
_SEVERAL = re.compile(
    r" (?:and|und|et|y|\+|/) | ?[&\u3001\uff0c] ?|\b[+/](?=[A-Z])|[,;] ?(?! ?(?:Jr|Sr|II|III|IV|PhD|MD)\b)"
)
_NOT_IN_A_NAME = re.compile(
    r"[:?\[|~…❌]|^#|^\d+ |=$|\d[/.]\d|\d{4}|([a-z]\+| [+x])\d| (plus|w/) | (in|out|[Nn]o)$|(\S+ ){5}"
)


class ImportDoubt(Enum):
    """Why the host should look at a name."""

    NOT_A_NAME = later("{written} may not be a name")
    SEVERAL_NAMES = later("{written} may be several guests")
    UNCLEAR_REPLY = later("{written} is not a clear yes or no")
    UNDER_A_NO = later("It is listed under {written}")
    REPEATED = later("{written} may have answered twice")


@dataclass(frozen=True)
class ImportedGuest:
    """`written` is the text that the name came from, or the reply if that is in doubt."""

    name: str
    line: int
    written: str
    is_coming: bool = True
    doubt: ImportDoubt | None = None

    @property
    def question(self) -> str:
        return _(self.doubt.value, written=repr(self.written)) if self.doubt else ""


def has_words(cell: str) -> bool:
    """Whether it has more than numbers and addresses. A cross counts, as it means no."""
    return bool(re.search(r"[^\W\d_]|❌", ADDRESS.sub("", cell)))


def is_surname_first(cell: str) -> bool:
    """Whether it could be "Ruiz, Ana". With two words on each side, it is more likely two people."""
    halves = _SEVERAL.split(cell)
    return cell.count(",") == 1 and len(halves) == 2 and not all(" " in half for half in halves)


def guests_in_cell(cell: str, line: int, replies: list[str]) -> Iterator[ImportedGuest]:
    """`replies` are from the same row. A remark after the name, as in "Ana - yes", is one more."""
    text = ADDRESS.sub("", cell).strip(" ,;-")
    if remark := _REMARK.fullmatch(text):
        text, replies = remark[1], [*replies, remark[2]]
    replies = list(filter(None, replies))
    answers = set(map(is_coming, replies))
    names = [name for name in _SEVERAL.split(text) if has_words(name)] or [cell]
    for name in names:
        guest = ImportedGuest(fitted_name(name), line, cell, is_coming=answers != {False})
        if not has_words(name) or _NOT_IN_A_NAME.search(name) or sounds_like_a_title(name):
            yield replace(guest, doubt=ImportDoubt.NOT_A_NAME)
        elif None in answers or len(answers) > 1:
            yield replace(guest, written=", ".join(replies), doubt=ImportDoubt.UNCLEAR_REPLY)
        else:
            yield replace(guest, doubt=ImportDoubt.SEVERAL_NAMES if len(names) > 1 else None)


def fitted_name(name: str) -> str:
    """A long name loses its middle, and then all but the initial of its end."""
    first, *others = name.split()
    shorter = [f"{first} {others[-1]}", f"{first} {others[-1][0]}."] if others else []
    fitting = (form for form in [name, *shorter] if count_letters(form) <= MAX_NAME_LENGTH)
    return clean_name(next(fitting, first[:MAX_NAME_LENGTH]))
