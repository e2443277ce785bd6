"""The text of a guest list, whichever program saved it."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from striprtf.striprtf import font_table_group, rtf_to_text

from kiosk.errors import Refusal, RuleError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = {
    b"PK\x03\x04": "a workbook or document, such as .xlsx, .numbers or .docx",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF": "a PDF",
}
_WESTERN = ("cp1252", "mac_roman")
# Detection libraries need running prose: on a few names they are wrong about half the time.
_CODE_PAGES = (*_WESTERN, "cp1250", "cp1251", "cp1253", "gb2312", "cp932", "cp949")
_TYPED_SIGNS = "\xa0\u2018\u2019\u201c\u201d\u2013\u2014\u2022\u3001\uff0c\u3000"
_JUDGED_BYTES = 20_000  # enough to tell, and quick
_CONTROL_CODES = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_TEXT = "The file is not text. Save the list as CSV or plain text"


def _script(letter: str) -> str:
    script = unicodedata.name(letter, "?").split()[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script


def _oddness(text: str) -> int:
    """How much of it is unlike any name, as letters read in the wrong code page are."""
    odd = sum(not (sign.isascii() or sign.isalpha() or sign in _TYPED_SIGNS) for sign in text)
    odd += len(
        re.findall(r"[A-Za-z][\u2018\u201c\u2022]|[a-z][\u2019\u201d\u2013\u2014][a-z]|[\uff61-\uff9f]", text)
    )
    for word in re.findall(r"[^\W\d_]+", text):
        if not word.isascii():
            odd += sum(one.islower() and other.isupper() for one, other in pairwise(word))
            odd += word[0].islower()
            odd += 2 * (len({_script(letter) for letter in word}) > 1)
            odd += 2 * bool(re.search("[\xaa-\u024f]{3}|^[\xaa-\u024f]{2}$", word))
    return odd


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 8:  # UTF-16 without its mark
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    oddness = {}
    for encoding in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            oddness[encoding] = _oddness(data.decode(encoding)[:_JUDGED_BYTES])
    return min(oddness, key=oddness.__getitem__)


def _without_formatting(rtf: str) -> str:
    # The library's patterns for fonts and links take minutes on a damaged file, so it is spared both.
    if fonts := font_table_group(rtf):  # type: ignore[no-untyped-call]
        charsets = re.findall(r"\\f\d+[^;]{0,40}?\\fcharset\d+", fonts)
        rtf = rtf.replace(fonts, "{\\fonttbl" + "".join(f"{font} font;" for font in charsets) + "}", 1)
    rtf = re.sub(r"\\\r?\n", r"\\par ", rtf.replace("HYPERLINK", ""))  # how TextEdit ends a line
    plain = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    pairs_joined: str = plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return pairs_joined.replace("|\n", "\n").replace("|", "\t")  # the cells of a table


def text_of(data: bytes) -> tuple[str, bool]:
    """The text, with plain line ends, and whether its alphabet had to be guessed."""
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise RuleError(
                Refusal.BAD_GUEST_FILE, cause=f"The file is {kind}. Save the list as CSV or plain text"
            )
    encoding = _encoding(data)
    try:
        text = data.decode(encoding).replace("\ufeff", "").rstrip("\x1a\0")
        if text.startswith("{\\rtf"):
            text = _without_formatting(text)
    except (ValueError, LookupError, TypeError) as error:
        raise RuleError(Refusal.BAD_GUEST_FILE, cause=_NOT_TEXT) from error
    if _CONTROL_CODES.search(text):
        raise RuleError(Refusal.BAD_GUEST_FILE, cause=_NOT_TEXT)
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise RuleError(
            Refusal.BAD_GUEST_FILE, cause="The file is a web page. Save the list as CSV or plain text"
        )
    return "\n".join(text.splitlines()), encoding in _CODE_PAGES and encoding not in _WESTERN
