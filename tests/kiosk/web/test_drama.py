"""The TV invites, a tournament has its drama on every screen, and there is something to take home."""

import io
import json
import re

import cv2
import numpy as np
import pytest
from PIL import Image

from kiosk.admin.access_codes import short_code
from kiosk.admin.commands import RenameEvent
from kiosk.admin.results_for_phones import StoredResults
from kiosk.game.yardzee.boxes import Box
from kiosk.language.catalogue import speaking
from kiosk.party.actions import Plan
from kiosk.presentation.badges import event_colours
from kiosk.session import commands
from kiosk.session.party_commands import (
    AddGuests,
    BeginTournament,
    EndTournament,
    PauseTournament,
    SetColour,
    TeamUp,
)
from kiosk.session.party_handlers import passer_by
from kiosk.web.keepsakes.contents import date_in_words, keepsake_of
from tests.support.browsers import IS_FIREFOX, look

FOUR = ("Ana", "Ben", "Cy", "Di")
HIGH, MIDDLE, LOW = (6, 6, 5, 5, 4), (4, 4, 3, 3, 1), (1, 1, 2, 2, 4)


def play_next(host, *rolls):
    """The tournament's next game, in which each turn scores its roll as Chance."""
    if not host.kiosk.controller.state.is_playing:
        host.tap(commands.StartNext())
    for dice in rolls:
        host.tap(commands.EnterRoll(dice), commands.Score(Box.CHANCE))


def card_of(host, number, name=None):
    found = StoredResults(host.kiosk._options.folder.games).finished_game("Yardzee", number)
    return keepsake_of("Fair", found, None, name)


def to_a_title_play_off(host):
    """Di beats Ben in a play-off for a place. She ties the final with Ana, and wins that play-off too."""
    host.tap(AddGuests(FOUR), BeginTournament(Plan(30, 2, 1, 2, 1)))
    for rolls in ((HIGH, MIDDLE), (LOW, MIDDLE), (LOW, HIGH), (HIGH, HIGH)):
        play_next(host, *rolls)
    host.tap(commands.StartNext())
    play_next(host, *(HIGH if host.game.names[player] == "Di" else LOW for player in host.game.active))


@pytest.mark.slow
def test_play_offs_are_labelled_and_their_losers_do_not_go_through(host):
    to_a_title_play_off(host)
    tournament = host.part("tournament")
    assert [line["name"] for line in tournament["table"] if line["goes_on"]] == ["Ana", "Di"]
    assert [
        (game["title"], [s["name"] for s in game["scores"] if s["is_gold"]])
        for game in tournament["deciders"]
    ] == [
        ("Play-off for the title", ["Di"]),
        ("The final", ["Di"]),
        ("Play-off for a place in the final", ["Di"]),
    ]
    history = [(line["title"], line["outcome"]) for line in json.load(host.ask("/api/history?name=Di"))]
    assert history == [
        ("Play-off", "To break a tie"),
        ("Final", "1st"),
        ("Play-off", "To break a tie"),
        ("Heat", "1st"),
    ]
    card, runner_ups = card_of(host, 5), card_of(host, 5, "ana")
    assert (card.headline, card.has_trophy) == ("The champion: Di!", True)
    assert (runner_ups.words, runner_ups.has_trophy) == ("The champion: Di!", False)
    summary = json.load(host.ask("/api/summary"))
    assert (summary["honour"]["names"], summary["players"]) == (["Di"], list(FOUR))


def test_a_card_has_the_event_the_date_and_each_players_best_roll_and_place(host):
    host.tap(SetColour("purple"))
    host.start("Ana", "Ben", turns=3)
    for box, *rolls in (
        (Box.ONES, LOW, LOW),
        (Box.CHANCE, LOW, HIGH),
        (Box.FULL_HOUSE, (2, 3, 2, 3, 3), LOW),
    ):
        for dice in rolls:
            host.tap(commands.EnterRoll(dice), commands.Score(box))
    card = card_of(host, 1)
    assert card.event == "Fair" and re.fullmatch(r"\d+ [A-Z][a-z]+ \d{4}", card.date)
    assert [
        (each.name, each.place, each.best_dice, each.best_words, each.cells) for each in card.players
    ] == [
        ("Ana", "1st", (2, 2, 3, 3, 3), "Best roll: Full house, 25 points", ("2", "25", "10")),
        ("Ben", "2nd", (4, 5, 5, 6, 6), "Best roll: Chance, 26 points", ("2", "0", "26")),
    ]
    assert [(each.name, each.place) for each in card_of(host, 1, "Ben").players] == [("Ben", "2nd")]
    picture = Image.open(io.BytesIO(host.ask("/cards/1.png?name=Ben").read()))
    assert "#" + bytes(picture.getpixel((0, picture.height - 1))).hex() == event_colours("purple")[0]
    assert host.ask("/cards/1.png?name=Nobody").status == 404


def test_a_game_from_before_dates_were_kept_has_none():
    with speaking("en"):
        assert (date_in_words(""), date_in_words("2027-07-04T12:00:00")) == ("", "4 July 2027")


def test_emoji_in_names_are_drawn(host):
    """Boxes for missing letters would all look the same."""
    for name in ("Jo 🎉", "Jo 🦄"):
        host.start(name, "Al", turns=1)
        host.play()
    assert host.ask("/cards/1.png").read() != host.ask("/cards/2.png").read()


def test_a_game_beside_a_drop_in_says_that_it_does_not_count(host):
    host.tap(AddGuests(FOUR), BeginTournament(Plan(30, 0, 1, 2, 1)))
    host.start(host.party.as_player(host.party.people[0]), turns=3)
    assert "does not count" in host.board()["stakes"]["words"]
    host.start(host.party.as_player(host.party.people[0]), turns=1)
    assert "go through" in host.board()["stakes"]["words"]


def test_beat_the_best_shows_what_to_beat_and_gives_a_poor_score_no_gold(host):
    host.start("Ana", turns=1)
    play_next(host, HIGH)
    host.start(passer_by(), turns=1)
    board = host.board()
    assert (board["turn"]["player"]["name"], board["stakes"]["words"]) == (
        "Challenger",
        "To beat: 26, by Ana",
    )
    play_next(host, LOW)
    result = host.board()["result"]
    assert (result["title"], result["words"]) == ("Beat the best", "That is 2nd of 2 today.")
    assert [(each["label"], each["is_gold"]) for each in result["podium"]] == [("points", False)]
    assert host.ask("/cards/2.png").status == 200


@pytest.mark.browser
def test_between_games_the_tv_invites_and_names_everyone_who_waits(host, visit, expect):
    names = [f"{first} {last}" for first in ("Zoë", "Łukasz", "Maximiliane") for last in "ABCDEFGH"]
    tv = visit(host.port, "tv")
    tv.clock.install()
    tv.reload()
    host.start("Ana")
    expect(tv.locator("#invite")).to_be_hidden()
    host.play()
    host.wait()
    key = host.kiosk.event_manager.key
    expect(tv.locator("#invite")).to_contain_text(
        re.compile(f"five giant dice.*Start a game.*{short_code(key)}", re.S)
    )
    look(tv, "invitation")
    shot = cv2.imdecode(np.frombuffer(tv.locator("#scan").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert cv2.QRCodeDetector().detectAndDecode(shot)[0] == host.kiosk.status().link_to()

    def named_in(selector):
        seen = set()
        for _page in range(4):
            look(tv, "waiting-teams")
            seen.update(tv.locator(f"{selector} .name").all_text_contents())
            tv.clock.run_for(8000)
        return seen

    host.tap(commands.PutAway(), AddGuests(tuple(names)))
    tv.reload()
    expect(tv.locator("#leaders .name")).to_have_count(1)
    assert named_in("#leaders") >= set(names)
    host.tap(TeamUp(2), BeginTournament(Plan(60, 2, 1, 2, 1)))
    expect(tv.locator("#upcoming")).to_contain_text("Heat 1")
    assert named_in("#tournament") >= set(names)

    host.tap(EndTournament(), BeginTournament(Plan(60, 0, 3, 2, 1)))
    expect(tv.locator("#how")).to_contain_text("3 turns, alone. Your best of 3 tries counts.")
    assert named_in("#tournament") >= set(names)

    phone = visit(host.port, "phone")
    phone.locator("#find").click()
    expect(phone.locator("#found .name").nth(1)).to_have_text("Łukasz A")
    phone.locator("#sought").fill("lukasz c")
    expect(phone.locator("#found .name")).to_have_text(["Łukasz C"])


@pytest.mark.browser
def test_a_tournament_has_its_drama(host, visit, expect):
    host.kiosk.send(RenameEvent("Jo's wedding"))
    host.tap(
        SetColour("purple"),
        AddGuests((*FOUR, "Ed", "Flo", "Gus", "Hal")),
        BeginTournament(Plan(30, 2, 1, 2, 1)),
    )
    tv, phone = pages = [visit(host.port, screen) for screen in ("tv", "phone")]

    def see(what, root="body", **texts):
        for page in pages:
            for name, words in texts.items():
                expect(page.locator(f"#{name}")).to_contain_text(words)
            if root == "body":
                expect(page.locator("#moments > *")).to_have_count(0)
            look(page, f"drama-{what}", root)

    def size_on_the_tv(selector):
        return tv.locator(selector).first.evaluate(
            "element => parseFloat(getComputedStyle(element).fontSize)"
        )

    host.tap(commands.StartNext())
    for selector in ("#call", "#standings"):
        expect(phone.locator(selector)).to_be_in_viewport(ratio=0.99)
    play_next(host, HIGH, MIDDLE, LOW, LOW)
    host.wait()
    see("heat-result", lately="Heat 1", winners="Through so far: Ana and Ben!")
    host.tap(PauseTournament(True))
    see("break", upcoming="Paused")
    assert size_on_the_tv("#upcoming .paused") >= 96
    host.tap(PauseTournament(False), commands.StartNext(), commands.EnterRoll(MIDDLE), commands.Hold((0, 1)))
    see("heat", stakes=re.compile("takes 16.*Ana 26 and Ben 15"))
    expect(phone.locator("#standings")).to_be_in_viewport(ratio=0.99)
    assert size_on_the_tv("td.total b") >= 84
    host.tap(commands.Score(Box.CHANCE))
    play_next(host, LOW, LOW, LOW)
    host.wait()
    see("tie", upcoming="A tie for a place in the final", winners="A tie!")
    play_next(host, LOW, HIGH)
    host.tap(commands.StartNext())
    see("entrance", "#moments", moments=re.compile("The final.*Ed.*Ana"))
    host.tap(commands.EnterRoll(HIGH))
    expect(tv.locator(".entrance")).to_have_count(0)
    host.tap(commands.Score(Box.CHANCE))
    play_next(host, LOW)
    expect(tv.locator(".takeover.title .cup")).to_be_visible()
    see("champion", "#moments", moments="CHAMPION!Ed")
    host.wait()
    see("crowned", winners="The champion: Ed!")
    expect(tv.locator("#cup")).to_be_visible()

    phone.get_by_text("The event on one page").click()
    expect(phone.locator("#honoured")).to_have_text("ChampionEd")
    host.kiosk._web.switch(False)
    expect(tv.locator("#lost")).to_be_visible()
    look(tv, "lost", "#lost")
    assert size_on_the_tv("#lost h2") >= 96


@pytest.mark.browser
def test_the_summary_of_a_large_event_fits_one_sheet(host, visit, expect):
    to_a_title_play_off(host)
    host.tap(commands.PutAway())
    for game in range(6):
        host.record(
            [f"{'W' * 15} {game} {seat}" for seat in range(12)], lambda seat: (1, 2, 4, 4, 1 + seat % 6)
        )
    page = visit(host.port, "laptop", path="summary")
    expect(page.locator("#players")).to_contain_text("and 16 more")
    look(page, "summary", "#paper")
    for paper in () if IS_FIREFOX else ("A4", "Letter"):  # Playwright prints only from Chromium
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
