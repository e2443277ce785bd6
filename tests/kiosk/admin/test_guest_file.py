"""Guest lists as people bring them, read through `yardzee guests`."""

import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk import cli
from kiosk.game import moves
from kiosk.game.actions import Level, Player
from kiosk.game.kinds import new_game
from kiosk.party.guest_sheet import GuestSheet
from kiosk.party.guest_table import parse_table
from kiosk.session.party_handlers import computer
from kiosk.storage.export import as_csv

ANA, BEN, ZOE = THREE = ["Ana Ruiz", "Ben Ito", "Zoë O\u2019Neil"]


@pytest.fixture
def read(tmp_path, capsys):
    """Gives those who are coming and those who are not, or else the complaint."""

    def read(content, *columns):
        path = tmp_path / "list"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = cli.run(["guests", str(path), "--json", *(f"--column={column}" for column in columns)])
        out, err = capsys.readouterr()
        if status:
            assert (status, out, err.count("\n")) == (1, "", 1)
            return err
        guests = list(map(json.loads, out.splitlines()))
        return tuple([guest["name"] for guest in guests if guest["coming"] is c] for c in (True, False))

    return read


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


CLEAR = {
    "typed": f"{ANA}\n{BEN}\n{ZOE}",
    "spaces and blank lines": f"\n  Ana   Ruiz \nBen\xa0Ito\t\n\n{ZOE}\n\n",
    "heading": f"Guest list:\n{ANA}\n{BEN}\n{ZOE}\n",
    "title and heading": f"Sheet 1\nName\n{ANA}\n{BEN}\n{ZOE}",
    "title and headings": f"Fair,,\n,,\nNo.,Guest name,RSVP\n1,{ANA},yes\n2,{BEN},\n3,{ZOE},maybe\n,,\n",
    "headings on each page": f"Name,Table\n{ANA},1\nName,Table\n{BEN},2\n{ZOE},2",
    "sep": f"sep=;\nEmail;Name\na@b.org;{ANA}\n;{BEN}\nz@b.org;{ZOE}",
    "halves": "Last name\tFirst name\tTeam name\nRuiz\tAna\tReds\nIto\tBen\tReds\nO\u2019Neil\tZoë\tBlues",
    "whole and halves": f"name,first_name,last_name\n{ANA},Ana,Ruiz\n{BEN},,\n,Zoë,O\u2019Neil",
    "name means surname": "Name;Vorname\nRuiz;Ana\nIto;Ben\nO\u2019Neil;Zoë",
    "name means first name": "Name,Surname\nAna,Ruiz\nBen,Ito\nZoë,O\u2019Neil",
    "surname first": 'Name\n"Ruiz, Ana"\n"Ito, Ben"\n"O\u2019Neil, Zoë"',
    "form": f'Timestamp,What is your name?,Notes\n1/2,{ANA},"late,\nsorry"\n1/2,"{BEN}",\n1/3,{ZOE},',
    "anonymous form": f"Id,Email,Name,Name2\n1,anonymous,,{ANA}\n2,anonymous,,{BEN}\n3,anonymous,,{ZOE}",
    "count of guests": f"Guests,Name\n2,{ANA}\n1,{BEN}\n0,{ZOE}",
    "a no that is no reply": f"Name,Vegan,Driving,RSVP\n{ANA},No,No,Yes\n{BEN},Yes,No,Yes\n{ZOE},No,Yes,Yes",
    "a comment": f"Name,Reply,Comment\n{ANA},Yes,Bo can't come\n{BEN},Yes,Can't wait\n{ZOE},Yes,",
    "numbers and addresses": f"1,{ANA},a@b.org\n2,{BEN},b@b.org\n3,{ZOE},",
    "numbered": f"1. {ANA}\n2)\t{BEN}\n10 - {ZOE}\n11.",
    "chat": f"\u200e1.\u2060 \u2060{ANA}\n2.\u2060 \u2060{BEN} ✅\n3.\u2060 \u2060{ZOE}",
    "bullets": f"\t• {ANA}\n- [x] {BEN}\n* {ZOE}",
    "one line": f"{ANA}, {BEN}, {ZOE}\n",
    "pipes": f"| Name |\n|---|\n| {ANA} |\n| {BEN} |\n| {ZOE} |",
    "e-mail": f'To: {ANA} <a@b.org>, "Ito, Ben" <b@b.org>,\n{ZOE} <z@b.org>',
    "e-mail, surname first": "Ruiz, Ana <a@b.org>; Ito, Ben <b@b.org>; O\u2019Neil, Zoë <z@b.org>",
}


@pytest.mark.parametrize("form", CLEAR)
def test_a_clear_list_is_read_however_its_lines_end(read, form):
    for ending, encoding in (("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8")):
        assert read(CLEAR[form].replace("\n", ending).encode(encoding)) == (THREE, [])


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("RSVP", "Yes", "No"),
        ("Status", "Not yet replied", "Not Going"),
        ("Status", "Maybe", "Can\u2019t Go"),
        ("Attending", "2", "0"),
        ("Coming?", "TRUE", "FALSE"),
        ("Can you come to the event?", "Yes, but not until five", "Sorry, I can't make it"),
        ("Saturday", "Accepted", "Declined"),
    ],
)
def test_those_who_have_declined_are_left_out(read, heading, yes, no):
    assert read(f'{heading};Name\n{yes};{ANA}\n"{no}";{BEN}\n;{ZOE}') == ([ANA, ZOE], [BEN])


def test_a_reply_may_be_typed_after_the_name(read):
    assert read(f"{ANA} - yes\n{BEN} (not coming)\n{ZOE} ❌") == ([ANA], [BEN, ZOE])


def test_one_name_at_one_address_is_one_guest_and_namesakes_stay(read):
    rows = "Sam,s@b.org,Yes\nSam,t@b.org,Yes\nAna,a@b.org,No\nana,A@b.org,No"
    assert read(f"Name,Email,RSVP\n{rows}") == (["Sam", "Sam"], ["ana"])


def test_odd_names_stay_as_they_are(read):
    names = ["Sam", "Sam", "=1+1 Al", "<b>Bo</b>", "Player 1", "李明", "Christopher Guest", "No Min-woo"]
    assert read("\n".join(names)) == (names, [])


def test_a_long_name_is_shortened(read):
    names = ["Mary Elizabeth Anne Jones", "Maximiliana Featherstonehaugh", "A" * 30]
    assert read("\n".join(names)) == (["Mary Jones", "Maximiliana F.", "A" * 20], [])


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (f"Name,Partner\n{ANA},{BEN}\n{ZOE},", ["name", "Partner"]),
        (f"Name,+1\n{ANA},{BEN}\n{ZOE},", ["Name", "+1"]),
        (f"Name,Bringing\n{ANA},{BEN}\n{ZOE},", ["1", "2"]),
        (f"Home,Work\n{ANA},{BEN}\n{ZOE},", ["Home", "Work"]),
        (f"Name,Your name\n{ANA},\n,{BEN}\n,{ZOE}", ["Name", "Your name"]),
        (f"JUHLAT;;\nNro;Vieras;Pöytä\n1;{ANA};A\n2;{BEN};B\n3;{ZOE};A", ["Vieras"]),
        ("Ruiz,Ana,f\nIto,Ben,m\nO\u2019Neil,Zoë,f", ["2+1"]),
        ("1,Ana,Ruiz\n2,Ben,Ito\n3,Zoë,O\u2019Neil", ["2+3"]),
        ("Suku,Etu\nRuiz,Ana\nIto,Ben\nO\u2019Neil,Zoë", ["Etu+Suku"]),
        (f"Last,First,Plus one\nRuiz,Ana,{BEN}\nO\u2019Neil,Zoë,", ["Last", "First", "Plus one"]),
        (f"Name,Will we see you?\n{ANA},Of course\n{BEN},Alas\n{ZOE},Of course", ["Name"]),
        (f"Name,Cancelled\n{ANA},\n{BEN},x\n{ZOE},", ["Name"]),
        (f"First name,Last name,Guest\nAna,Ruiz,{BEN}\nZoë,O\u2019Neil,", ["1", "2", "3"]),
        (f"Name,Driving\n{ANA},No\n{BEN},Yes\n{ZOE},Yes", ["Name"]),
    ],
)
def test_an_ambiguous_table_is_read_once_its_columns_are_named(read, text, columns):
    assert "it is not clear which columns" in read(text)
    assert read(text, *columns) == (THREE, [])


def test_a_column_of_replies_may_be_named_too(read):
    text = f"Name;Zusage\n{ANA};Ja\n{BEN};Nein"
    assert "not clear" in read(text) and read(text, "Name", "Zusage") == ([ANA], [BEN])


def test_a_wrong_heading_is_answered_with_the_right_ones(read):
    complaint = read("Name,Partner\nAna,Ben", "Spouse")
    assert "no column 'spouse'" in complaint and "1 (Name), 2 (Partner)" in complaint


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Lawn Games\n• {ANA}\n• {BEN}", "line 1: 'Lawn Games' may not be a name"),
        (f"Lawn Games\n\n{ANA}\n{BEN}", "line 1: 'Lawn Games' may not be a name"),
        (f"Lawn games\n{ANA}\n{BEN}", "line 1: 'Lawn games' may not be a name"),
        (f"Teilnehmer\n{ANA}\n{BEN}", "line 1: 'Teilnehmer' may not be a name"),
        (f"1. {ANA}\n2. ~{BEN}~", "line 2: '~Ben Ito~' may not be a name"),
        (f"Name\n{ANA}\nNot coming\n{BEN}", "line 3: 'Not coming' may not be a name"),
        (f"{ANA}\n{BEN}\n\nGuests\n{ZOE}", "line 4: 'Guests' may not be a name"),
        (f"{ANA} <a@b.org>, b@b.org, {ZOE} <z@b.org>, Al <al@b.org>", "'b@b.org' may not be a name"),
        (f"[1/6, 19:10] {ANA}: me\n[1/6, 19:11] {BEN}: me", "may not be a name"),
        (f"{ANA}\nBen and Zoë", "line 2: 'Ben and Zoë' may be several guests"),
        (f'Name\n"{ANA}, {BEN}"', "may be several guests"),
        (f'Name\n"{ANA}\n{BEN}"', "may be several guests"),
        (f"Name,RSVP\n{ANA},Yes\n{BEN},Away that week", "line 3: 'Away that week' is not a clear yes or no"),
        (f"Name,RSVP\n{ANA},Can't come until five", "is not a clear yes or no"),
        (f"Timestamp,Name\n1/2,{ANA}\n1/3,{ANA}", "line 3: 'Ana Ruiz' may have answered twice"),
        (f"Name,Coming\n{ANA},Yes\n{ANA},No", "may have answered twice"),
        (f"Name,Email,Coming\n{ANA},a@b.org,No\n{ANA},a@b.org,Yes", "may have answered twice"),
        (f"Name,RSVP\n{ANA},✔\n{BEN},☹", "is not a clear yes or no"),
        (f"✅ {ANA}\n⛔ {BEN}", "line 2: '❌ Ben Ito' may not be a name"),
        (f"Red Team\n{ANA}\n{BEN}", "'Red Team' may not be a name"),
        ('Name\n"Ana, Ben"\n"Cy, Di"\nEve', "'Ana, Ben' may be several guests"),
        ("王伟、李娜", "may be several guests"),
        (f"{ANA}, {BEN}, Cy Wu <c@b.org>, Di <d@b.org>", "may be several guests"),
        (f"Name,Joining us\n{ANA},Gladly\n{BEN},Alas", "which columns"),
        (f"Name,Confirmed\n{ANA},1\n{BEN},0", "which columns"),
        (f"Name,Team mate\n{ANA},{BEN}", "which columns"),
        (f"Name,RSVP,Wife\n{ANA},Yes,Bea McKay", "which columns"),
        (f"{ANA}     {BEN}\nCy Wu     Di Lo", "which columns"),
    ],
)
def test_a_doubtful_line_is_named_and_nothing_is_guessed(read, text, words):
    assert words in read(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (f"Name,Number attending\n{ANA},2\n{BEN},0", ()),
        (f"Name,RSVP\n{ANA},✔\n{BEN},✘", ()),
        (f"Name,Coming\n{ANA},✓\n{BEN},X", ()),
        (f"{ANA} ✅\n{BEN} 🚫", ()),
        (f"Name,Teilnahme\n{ANA},Zusage\n{BEN},Absage", ()),
        (f"Name,Confirmed\n{ANA},1\n{BEN},0", ("Name", "Confirmed")),
        (f"Name,Accepted,Declined\n{ANA},1,\n{BEN},,1", ("Name", "Declined")),
    ],
)
def test_a_no_is_known_as_a_number_or_a_cross(read, text, columns):
    assert read(text, *columns) == ([ANA], [BEN])


def test_replies_that_are_not_understood_never_become_guests(read):
    text = f"Name,Svar\n{ANA},Gjerne\n{BEN},Dessverre\n{ZOE},Gjerne"
    assert "'Gjerne' is not a clear yes or no" in read(text, "Name", "Svar")


def test_those_under_a_heading_that_says_no_are_left_out():
    sheet = GuestSheet.from_table(parse_table(f"{ANA}\n\nApologies\n{BEN}\n\nMaybe:\n{ZOE}"))
    coming = {guest.name: guest.is_coming for guest in sheet.guests(((0,),))}
    assert [coming[name] for name in THREE] == [True, False, True]


def test_a_sheet_with_no_headings_is_a_list_too(read):
    book = workbook(guests=[[ANA], [BEN]], suppliers=[["Name", "Phone"], ["Acme", "1"]])
    assert "which sheet" in read(book) and read(book, "1") == ([ANA, BEN], [])


def test_a_workbook_is_read_from_the_sheet_that_has_the_list(read):
    guests = [[], [None, "Fair"], [None, "Name", "Coming"], [None, ANA, True], [None, BEN, False]]
    book = workbook(notes=[["Bring chairs"]], hidden=[["Name"], ["Old"]], guests=guests)
    assert read(book) == ([ANA], [BEN])


def test_a_workbook_with_two_lists_is_asked_about(read):
    book = workbook(new=[["Name"], [ANA]], old=[["Name"], [BEN]])
    assert "which sheet" in read(book) and read(book, "Name") == ([ANA], [])


def test_our_own_export_brings_each_guest_once(read):
    sam, other = Player(0, "Sam", "one"), Player(0, "Sam", "two", number=2)
    line_ups = [[sam, other, "=Al"], ["=Al", "Ruiz, Ana", other, computer(Level.EASY)], [sam], ["Bo & Sam"]]
    games = [(number, new_game(moves.start(names))) for number, names in enumerate(line_ups, 1)]
    assert read("".join(as_csv(games)).encode("utf-8-sig")) == (["Sam", "Sam", "=Al", "Ruiz, Ana", "Bo"], [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Jiří\n".encode("cp1250"), "choose UTF-8"),
        ("Ayşe\n".encode("cp1254"), "choose UTF-8"),
        ("Ana\n".encode("utf-16"), "choose UTF-8"),
        ("Ana\n".encode("utf-16-le"), "choose UTF-8"),
        (b"{\\rtf1\\ansi Ana}", "Save it as"),
        (b"BEGIN:VCARD\nFN:Ana", "Save it as"),
        (zipped("list.csv", "Ana"), "not zipped"),
        (workbook(guests=[["Ana"]])[:-200], "Save it as"),
        (zipped("xl/workbook.xml", " " * 3_000_001), "too large"),
        (b'Name,Notes\nAna,"late\nBen,', "never closed"),
        (b"", "no names"),
        (b"Name,Email\r\n,\r\n", "no names"),
        (b"1\n2\n", "no names"),
        (b"Al\n" * 201, "at most 200"),
        (b"Al\n" * 300_000, "too large"),
        (b"Al," * 300_000, "at most 200"),
        (b"a" * 1_000_001, "1000 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(read, data, cause):
    assert cause in read(data)


def test_two_hundred_are_taken(read):
    assert read("Name\n" + "Al\n" * 200) == (["Al"] * 200, [])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*",;\t\n (-:&é\x07❌", "Name", "RSVP", "no", "Al" * 9, "<a@b.org>", "1."])))
def test_any_text_gives_clean_names(parts):
    sheet = GuestSheet.from_table(parse_table("".join(parts)))
    for guest in sheet.guests(sheet.clear_columns or sheet.grouped(sheet.worded_columns)):
        assert moves.clean_name(guest.name) == guest.name


@pytest.mark.shared
def test_every_plain_list_is_read_and_no_list_is_misread(read, shared):
    for line in (shared / "guests/expected.jsonl").read_text().splitlines():
        wanted = json.loads(line)
        found = read((shared / "guests" / wanted["file"]).read_bytes())
        if wanted["plain"] or not isinstance(found, str):
            assert found[0] in (wanted["names"], wanted.get("also_right")), (wanted["file"], found)
            assert found[1] == wanted.get("declined", []), wanted["file"]
