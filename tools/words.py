"""python -m tools.words: brings the catalogues in kiosk/language up to date with the source.

It lists how many messages each still lacks. A message that has left the source leaves the catalogues.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

import polib
from babel.messages.extract import extract_from_dir

from kiosk.language.catalogue import LANGUAGES
from kiosk.web.pages import MARKED_TEXT

ROOT = Path(__file__).parent.parent
_KEYWORDS = {"_": None, "later": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_PLURALS = {"de": "n != 1", "es": "n != 1", "fr": "n > 1"}


def _from_html(
    file: IO[bytes], *_given: object, **_options: object
) -> Iterator[tuple[int, str, str, list[str]]]:
    """A page's own text, which is written as {{Sign up}}."""
    for number, line in enumerate(file.read().decode().splitlines(), 1):
        for message in MARKED_TEXT.findall(line):
            yield number, "_", message, []


def messages() -> Iterator[polib.POEntry]:
    """Each once, with the files that use it. A comment that starts with "Translators:" goes with it."""
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    sources = [("**.py", "python"), ("**.js", "javascript"), ("**.html", _from_html)]
    found = extract_from_dir(ROOT / "kiosk", sources, keywords=_KEYWORDS, comment_tags=["Translators:"])  # type: ignore[arg-type]
    for file, _line, message, comments, context in found:
        one, many = (message, "") if isinstance(message, str) else message
        entry = entries.setdefault((context, one), polib.POEntry(msgid=one, msgctxt=context))
        if many:
            entry.msgid_plural, entry.msgstr_plural = many, {0: "", 1: ""}
        entry.comment = entry.comment or " ".join(comments)
        entry.occurrences = list(dict.fromkeys((*entry.occurrences, (file, ""))))
    return iter(entries.values())


def updated(language: str) -> polib.POFile:
    path, catalogue = ROOT / f"kiosk/language/{language}.po", polib.POFile(wrapwidth=110)
    catalogue.header = "Model-translated. Corrections from people who speak this language are welcome."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": f"nplurals=2; plural=({_PLURALS[language]});",
    }
    old = {
        (each.msgctxt, each.msgid, each.msgid_plural): each for each in polib.pofile(path.read_text("utf-8"))
    }
    for entry in messages():
        if known := old.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural = known.msgstr, known.msgstr_plural
        catalogue.append(entry)
    return catalogue


def main() -> None:
    for language in LANGUAGES.keys() - {"en"}:
        catalogue = updated(language)
        catalogue.save(str(ROOT / f"kiosk/language/{language}.po"))
        print(f"{language}: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()
