"""A catalogue that takes German's place, with no Latin letter in it. So any that shows has bypassed it."""

import re
from pathlib import Path

from kiosk.language import catalogue
from tools import words

_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "àƀçďéƒĝĥíĵķĺɱñóþʠŕšţúѵŵхýžÀƁÇĎÉҒĜĤÍĴĶĹМÑÓÞǪŔŠŢÚѴŴХÝŽ",
)


def _disguised(message):
    """Its gaps stay as they are."""
    parts = re.split(r"(\{[^}]*\})", message)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def write(folder):
    pseudo = words.updated("de")
    for entry in pseudo:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: _disguised(entry.msgid), 1: _disguised(entry.msgid_plural)}
        else:
            entry.msgstr = _disguised(entry.msgid)
    pseudo.save(str(Path(folder) / "de.po"))


def work_with(folder, work, *details):
    """For a helper process, which is a fresh interpreter."""
    catalogue.files = lambda _package: folder
    work(*details)
