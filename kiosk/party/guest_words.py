"""The words by which a guest list's headings, replies and titles are known."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class ColumnKind(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    REPLY = auto()
    OTHER = auto()  # holds neither guests nor replies
    MAYBE_PEOPLE = auto()
    MAYBE_REPLY = auto()
    UNKNOWN = auto()


_PERSON = "(guest|player|attendee|invitee|participant|member|contact|recipient|ticket|child)"
_FILLER = re.compile(r"\(.*?\)|\b(what|is|s|are|you|your|the|of|my|please|enter|full|display|list)\b")
# The first that fits the whole heading counts.
_HEADINGS = {
    ColumnKind.NAME: rf"({_PERSON} )?((first( and)? last )?names? ?\d?|name first( and)? last)( {_PERSON})?"
    "|(guest|player|attendee|invitee|participant)s?|people|who"
    "|namen|nom|nombre|nome|naam|姓名|名字|名前|氏名",
    ColumnKind.FIRST_NAME: rf"({_PERSON} )?(first|given|fore) ?(names?)?|vorname|prenom|voornaam",
    ColumnKind.LAST_NAME: rf"({_PERSON} )?(last|family ?name|sur) ?(names?)?"
    "|nachname|apellidos?|cognome|achternaam",
    ColumnKind.REPLY: "(rsvp |approval |guest )?(rsvp(ed)?|status|response|reply)|attending|coming|going",
    ColumnKind.MAYBE_REPLY: r"(?!.*\b(who|how|names?|with|by|plus|partner|guests?)\b)"
    r".*\b(rsvp|status|attend(ing|ance)?|come|coming|make it|be there)\b.*",
    ColumnKind.OTHER: r"(?!.*\b(mate|member|partner|captain)s?$)"
    r"(\w+ ){0,2}(e ?mail|phone|address|city|location|time(stamp)?|date|id|total|ticket"
    "|order|event|host|role|title|team|table|group|labels?|company|organi[sz]ation|diet(ary)?|allergies"
    "|meal|food|vegan|vegetarian|paid|notes?|comments?|message|middle|additional name|nick ?name|phonetic"
    r"|yomi|file as|prefix|suffix|user ?name|access|tags?|type|department|gender|age)( \w+){0,2}",
    ColumnKind.MAYBE_PEOPLE: r".*\b(names?|who|plus|partner|spouse|guests?|players?|members?"
    r"|mates?|kids)\b.*",
}
_DECLINED = re.compile(
    r"\b(decline[sd]?|regrets?|apologies|cancell?ed|absage|absente?|unavailable|"
    r"(not|can t|cant|cannot|won t|unable to)( be able to)?"
    r" (go(ing)?|com(e|ing)|attend(ing)?|make it|be there|join))\b"
)
_HEDGE = re.compile(r"\b(until|till|before|after|but|if|unless|might|may|probably)\b")
_NO = re.compile(
    "no( thanks| thank you| sorry)?|sorry no|n|nope|false|0|out|nein|non|nee|否|reject(ed)?|sadly not|❌"
)
_NOT_NO = re.compile(
    r"(yes|maybe)\b.*|y|x|true|[1-9]\d*|(count me |checked )?in|ok|ja|si|oui|是|[✅✓✔👍]|going|coming"
    r"|(will )?attend(ing)?|i ll be there|(\w+ly )?accept(s|ed)?|confirmed|approved|registered|invited"
    "|available|zusage|presente?"
    "|interested|tentative|pending|undecided|not sure|(\\w+ )?(sent|(un)?opened|viewed|delivered)"
    "|(no|awaiting) (response|reply|answer)|not (yet )?(responded|replied)|"
)
_TITLE_WORDS = re.compile(
    r"\b(party|picnic|bbq|birthday|wedding|reunion|lawn|dice|yardzee|tournament|list|guests|players|names?"
    r"|nicknames?|total|sum|table|team|waitlist|family|friends|kids|children|adults|anonymous|yes|maybe|coming|"
    r"(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)


def plain_words(text: str) -> str:
    """In lower case, without accents or punctuation."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    return " ".join(re.findall(r"[^\W_]+|[❌✅✓✔👍]", bare))


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> ColumnKind:
    """What a column with this heading holds."""
    words = plain_words(_FILLER.sub(" ", heading.lower().replace("+", " plus ")))
    fitting = (kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, words))
    return next(fitting, ColumnKind.UNKNOWN)


def says_declined(text: str) -> bool:
    """Whether it is a refusal whatever the question was, as a bare "no" is not."""
    return bool(_DECLINED.search(plain_words(text)))


def is_coming(reply: str) -> bool | None:
    """Someone who has not answered, or may come, counts as coming. None if it is not understood."""
    words = plain_words(reply)
    if reply.strip() and not words:  # a sign that is not known
        return None
    if _NOT_NO.fullmatch(words):
        return True
    if _NO.fullmatch(words) or (says_declined(reply) and not _HEDGE.search(words)):
        return False
    return None


def sounds_like_a_title(text: str) -> bool:
    return bool(_TITLE_WORDS.search(plain_words(text))) or says_declined(text)
