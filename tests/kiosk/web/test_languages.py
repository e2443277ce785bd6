"""A phone speaks its own language and the TV the kiosk's, and no line on a page bypasses the catalogue."""

import json
import re
from functools import partial
from importlib.resources import files

import pytest

from kiosk.admin.commands import HostTap, RenameEvent
from kiosk.admin.results_for_phones import StoredResults
from kiosk.game import names as game_names
from kiosk.game.yardzee.boxes import Box
from kiosk.language import catalogue
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session import party_commands as party
from kiosk.web import pages
from kiosk.web.keepsakes.contents import keepsake_of
from tests.support import pseudo_catalogue
from tests.support.browsers import look
from tools import words

NAMES = ("Ωμέγα", "Жора", "李明", "Δήμητρα")
ENGLISH = re.compile(r"\b(?!Yardzee\b)[A-Za-z]+\b")
ALL_TEXT = """() => [
    document.title,
    ...[...document.body.querySelectorAll("*")].flatMap((element) => [
        ...[...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")),
        ...["alt", "aria-label", "placeholder", "title"].map((name) => element.getAttribute(name) ?? ""),
    ]),
].join(" ")"""


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    pseudo_catalogue.write(folder := tmp_path_factory.mktemp("pseudo"))
    return folder


def forget_the_catalogues():
    for cached in (catalogue.translations, catalogue.script_messages, game_names.shown_in, pages.page_text):
        cached.cache_clear()


@pytest.fixture
def pseudo(host, pseudo_folder, monkeypatch):
    """German is the pseudo-language, in the kiosk and in its web process."""
    monkeypatch.setattr(catalogue, "files", lambda _package: pseudo_folder)
    forget_the_catalogues()
    web = host.kiosk._web.supervisor
    web.work = partial(
        pseudo_catalogue.work_with, pseudo_folder, web.work.func, host.port, *web.work.args[1:]
    )
    web.start()
    host.wait_for(lambda: web.is_listening and host.is_served)
    host.settle()
    yield
    forget_the_catalogues()


@pytest.mark.slow
def test_every_sentence_in_a_script_is_extracted():
    known = {text for entry in words.messages() for text in (entry.msgid, entry.msgid_plural, entry.msgctxt)}
    for_machines = {
        "Yardzee",
        "Content-Type",
        "Guests",
        "Results",
        "Look",
        "Undo",
        "Drop",
        "Admit",
        "Abandon",
        "Shorten",
    }
    scripts = [file for file in (files("kiosk.web") / "page").iterdir() if file.name.endswith(".js")]
    code = "\n".join(re.sub(r"(^| )// .*", "", script.read_text("utf-8"), flags=re.M) for script in scripts)
    texts = {text for _quote, text in re.findall(r"""(["'`])(.*?)\1""", code)}
    like_words = {text for text in texts if re.match(r"(\{\w+\}|[A-Z][a-z]+\b)", text)}
    assert len(like_words) > 100 and like_words - known - for_machines == set()


@pytest.mark.slow
def test_each_reader_gets_their_own_language_and_programs_get_english(host, pseudo, new_phone, until):
    phone, german = new_phone().pair(), {"Accept-Language": "nl, en;q=0.2, de-AT;q=0.8"}
    host.start("Ana", "Ben")
    english = phone.get("/api/game")[1]

    def round_for(path, **headers):
        return json.loads(re.search(rb'data: (\{"event".*)', phone.get(path, **headers)[1])[1])["turn"][
            "when"
        ]

    until(lambda: not ENGLISH.search(round_for("/events", **german)))
    assert round_for("/events?tv", **german) == round_for("/events") == "Round 1 of 13"
    for path, value in (
        ("/api/code", "1"),
        ("/api/host/AddGuests", {"names": ["A" * 30]}),
        ("/api/host/upload/picture", b"?"),
    ):
        assert not ENGLISH.search(phone.post(path, value, **german)[1]["refusal"]), path
    host.change(language="de")
    assert round_for("/events", **{"Accept-Language": "en-US"}) == "Round 1 of 13"
    assert not ENGLISH.search(round_for("/events", **{"Accept-Language": "nl"}) + round_for("/events?tv"))
    assert phone.get("/api/game", **german)[1] == english

    host.start(*NAMES[:2], turns=3)
    host.play()
    found = StoredResults(host.kiosk._options.folder.games).finished_game(
        "Yardzee", host.board()["result"]["game"]
    )
    card = keepsake_of("", found, None, None)
    lines = [
        card.date,
        card.about,
        card.headline,
        *card.rows,
        *(each.best_words + each.place for each in card.players),
    ]
    assert ENGLISH.findall(" ".join(lines)) == []


def walk_through_every_page(host, visit, expect, language, check):
    host.kiosk.send(RenameEvent("Γιορτή"))
    host.change(sign_up=True, chances=True)
    host.see(None)  # so that the camera has started
    tv = visit(host.port, "tv")
    host.change(language=language)
    expect(tv.locator("html")).to_have_attribute("lang", language)
    phone = visit(host.port, "phone", locale=language)

    def see(what, selector, *others):
        host.settle()
        for page in others or (tv, phone):
            expect(page.locator(selector).first).to_be_visible()
            check(
                page,
                f"{language}-{what}",
                selector if selector[1:] in ("history", "finding", "moments") else "body",
            )

    see("welcome", "#invite")
    host.tap(party.AddGuests(NAMES), party.SignUp("a-phone-id", "Зоя"))
    phone.locator("#find").click()
    see("finding", "#finding", phone)
    phone.locator("#found button").first.click()
    host.start(*map(host.party.as_player, host.party.people))
    host.tap(commands.EnterRoll((6,) * 5))
    expect(tv.locator(".takeover")).to_be_visible()
    see("yardzee", "#moments", tv)
    host.tap(commands.Score(Box.YARDZEE), commands.EnterRoll((1, 2, 4, 4, 6)), commands.Hold((2, 3)))
    host.wait()
    see("turn", ".held")
    host.play()
    host.wait()
    see("result", "#podium li")
    phone.locator("#leaders button").first.click()
    expect(phone.locator("#games a")).to_be_visible()
    see("history", "#history", phone)
    phone.locator("#history .heading button").click()
    host.tap(party.BeginTournament(Plan(30, 2, 1, 2, 1)), commands.StartNext())
    see("heat", "#stakes")

    host.kiosk.send(HostTap.OFFER_PAIRING)
    desk = visit(host.port, "phone", path=f"host#{host.kiosk.status().pairing_code}", locale=language)
    host.wait_for(desk.locator("#desk").is_visible)
    for number, part in enumerate(("#waiting", "#playing", "#games", "#colours")):
        desk.locator("#tabs button").nth(number).click()
        see(f"host-{number}", part, desk)
    desk.close()
    host.play()
    while not host.kiosk.controller.state.draw.champion:
        host.tap(commands.StartNext())
        host.play()
    host.wait()
    see("champion", "#cup")
    summary = visit(host.port, "laptop", path="summary", locale=language)
    see("summary", "#honour", summary)


@pytest.mark.browser
def test_no_line_on_any_page_bypasses_the_catalogue(host, pseudo, visit, expect):
    def check(page, what, _root):
        assert ENGLISH.findall(page.evaluate(ALL_TEXT)) == [], what

    walk_through_every_page(host, visit, expect, "de", check)
    asking = pages.page_text(pages.CODE_PAGE, "de", "de", ("", ""))
    assert ENGLISH.findall(re.sub(r"<script.*?</script>|<[^>]*>", " ", asking)) == []


@pytest.mark.browser
@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_every_page_can_be_read_in_each_language(host, visit, expect, language):
    walk_through_every_page(host, visit, expect, language, look)
