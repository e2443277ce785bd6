import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.errors import RuleError
from kiosk.game.moves import clean_name
from kiosk.party.guest_file import names_in

THREE = ("Ana Ruiz", "Ben Ito", "Zoë O\u2019Neil")
FORMS = {
    "plain": "Ana Ruiz\nBen Ito\nZ Y",
    "spaces and blank lines": "\n  Ana   Ruiz \n\n\tBen\xa0Ito\t\nZ Y\n\n",
    "header": "Name\nAna Ruiz\nBen Ito\nZ Y\n",
    "title and header": "Party,,\n,,\nNo.,Guest name,RSVP\n1,Ana Ruiz,yes\n2,Ben Ito,\n3,Z Y,maybe\n,,\n",
    "two headings": "Guest list\nName\nAna Ruiz\nBen Ito\nZ Y",
    "sep": "sep=;\nEmail;Name\na@b.org;Ana Ruiz\n;Ben Ito\nz@b.org;Z Y",
    "halves": "Last name\tFirst name\tTeam name\nRuiz\tAna\tReds\nIto\tBen\tReds\nY\tZ\tBlues",
    "german": "Name;Vorname\nRuiz;Ana\nIto;Ben\nY;Z",
    "form": 'Timestamp,What is your name?,Notes\n1/2,Ana Ruiz,"late,\nsorry"\n1/2,"Ben Ito",\n1/3/26,Z Y,',
    "count of guests": "Guests,Name\n2,Ana Ruiz\n1,Ben Ito\n1,Z Y",
    "unknown heading": "Vieras,E-mail\nAna Ruiz,a@b.org\nBen Ito,b@b.org\nZ Y,",
    "no header": "1,Ana Ruiz,a@b.org,Yes\n2,Ben Ito,b@b.org,No\n3,Z Y,z@b.org,Yes",
    "no header, halves": "Ana,Ruiz,a@b.org\nBen,Ito\nZ,Y,z@b.org",
    "no header, remarks": "Ana Ruiz,Vegan\nBen Ito,Fish\nZ Y,Vegan",
    "numbered": "1. Ana Ruiz\n2)\tBen Ito\n10 - Z Y",
    "bullets": "Family:\n• Ana Ruiz\n- [x] Ben Ito\n# from work\n* Z Y",
    "one line": "Ana Ruiz, Ben Ito and Z Y\n",
    "wrapped line": "Ana Ruiz, Ben Ito,\nZ Y",
    "trailing commas": "Ana Ruiz,\nBen Ito,\nZ Y",
    "from an e-mail": '"Ana Ruiz" <a@b.org>; Ben Ito <b@b.org>; Z Y <z@b.org>',
    "stray quote": '"Ana Ruiz\nBen Ito\nZ Y',
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_names_however_it_is_saved(form):
    text = FORMS[form].replace("Z", "Zoë").replace("Y", "O\u2019Neil").replace("O\u2019Neiles", "Yes")
    for encoding in (
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1252",
        "mac_roman",
    ):
        for ending in ("\n", "\r\n", "\r"):
            assert names_in(text.replace("\n", ending).encode(encoding)).names == THREE, (encoding, ending)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "José Renée Björn Émile François Åsa Søren Muñoz"),
        ("mac_roman", "José Renée Björn Émile François Åsa Søren Muñoz"),
        ("mac_roman", "Ana José"),
        ("cp1250", "Łukasz Małgorzata"),
        ("cp1251", "Иван Мария Ольга"),
        ("gb2312", "李明 王芳 张伟"),
        ("cp932", "田中 さくら 佐藤"),
    ],
)
def test_old_code_pages(encoding, names):
    found = names_in(names.replace(" ", "\r\n").encode(encoding))
    assert found.names == tuple(names.split())
    assert bool(found.notes) == (encoding not in ("cp1252", "mac_roman"))


def test_textedit():
    rtf = (
        "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2709\n{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n"
        "{\\colortbl;\\red255\\green255\\blue255;}\n{\\*\\expandedcolortbl;;}\n\\pard\\tx566\n\n"
        "\\f0\\fs24 \\cf0 Jos\\'e9\\\n{\\listtext\t\\uc0\\u8226 \t}Ben\\\n\\uc0\\u26446 \\u26126 }"
    )
    assert names_in(rtf.encode()).names == ("José", "Ben", "李明")


def test_namesakes_and_odd_names_stay():
    names = ("Sam", "Sam", "=1+1 Al", "<b>Bo</b>", "Player 1", "李明", "Christopher Guest")
    found = names_in("\n".join(names).encode())
    assert (found.names, found.notes) == (names, ())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Mary Elizabeth Anne Jones", "Mary Jones"),
        ("Maximiliana Featherstonehaugh", "Maximiliana F."),
        ('"Featherstonehaugh, Maximiliana"', "Maximiliana F."),
        ("Aunt Josephine Montgomery", "Aunt Josephine M."),
        ("Ben Ito (bringing the salad)", "Ben Ito"),
        ("Martin Luther Kingsley, Jr.", "Martin Kingsley"),
        ("A" * 30, "A" * 20),
    ],
)
def test_a_long_name_is_shortened_and_the_host_is_told(written, name):
    found = names_in(f"Ana\n{written}".encode())
    assert found.names == ("Ana", name)
    (note,) = found.notes
    assert note.startswith("Line 2: ") and note.endswith(f"shortened to {name}.")


def test_the_host_is_told_of_lines_without_a_name_and_of_regrets():
    found = names_in(b"Name,Email,RSVP\nAna,,No\n,b@b.org,Yes\n???,,\nCy,,Yes")
    assert found.names == ("Ana", "Cy")
    assert [note[:6] for note in found.notes] == ["Line 2", "Line 3", "Line 4"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no names"),
        (b"Name,Email\r\n,\r\n", "no names"),
        (b"1\n2\n", "no names"),
        (b"Al\n" * 201, "at most 200"),
        (b"Al," * 300_000, "at most 200"),
        (b"a" * 1_000_001, "1 MB"),
        (b"PK\x03\x04\x14\0", "xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"{\\rtf{\\fonttbl" + b"\\f1\\fcharset0" * 3000, "no names"),
        (b"<!DOCTYPE html><p>Ana", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_guest_list_is_refused_with_the_cause(data, cause):
    with pytest.raises(RuleError, match=cause):
        names_in(data)


def test_two_hundred_are_taken():
    assert len(names_in(b"Name\n" + b"Al\n" * 200).names) == 200


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*(bytes([b]) for b in b',;\t"\n (-:\xe9{}\\'), b"Name", b"Al" * 9, b"{\\rtf"]))
)
def test_anything_gives_clean_names_or_a_refusal(parts):
    try:
        names = names_in(b"".join(parts)).names
    except RuleError:
        return
    assert names and all(clean_name(name) == name for name in names)
