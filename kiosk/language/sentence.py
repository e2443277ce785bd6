"""Text that can be said again in another language, such as a fault that is shown, and also logged."""

from typing import Any

from kiosk.language.catalogue import _, speaking


class Sentence(str):
    """A message that `later` marked, with its gaps filled, in the language that was spoken at its making.

    One that is sent by a helper process, which speaks only English, arrives in the kiosk's language.
    """

    message: str
    details: dict[str, object]

    def __new__(cls, message: str, /, **details: object) -> "Sentence":
        worded = {name: reworded(each) if isinstance(each, str) else each for name, each in details.items()}
        sentence = super().__new__(cls, _(message, **worded))
        sentence.message, sentence.details = message, details
        return sentence

    def __str__(self) -> str:
        return self  # or else `str` would make plain text of it

    def __reduce__(self) -> tuple[Any, ...]:
        return from_plain, (as_plain(self),)


def reworded(text: str) -> str:
    """In the language that is being spoken now. Plain text stays as it is."""
    return Sentence(text.message, **text.details) if isinstance(text, Sentence) else text


def in_english(text: str) -> str:
    """For the log, `doctor` and saved reports."""
    with speaking("en"):
        return reworded(text)


def as_plain(text: str) -> Any:
    """In a form that JSON can hold."""
    if not isinstance(text, Sentence):
        return text
    return [text.message, {name: as_plain(str(detail)) for name, detail in text.details.items()}]


def from_plain(plain: Any) -> str:
    if isinstance(plain, str):
        return plain
    message, details = plain
    return Sentence(message, **{name: from_plain(detail) for name, detail in details.items()})
