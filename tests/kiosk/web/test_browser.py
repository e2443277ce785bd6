"""The scoreboard in a real browser."""

import re
import socket
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from PIL import Image

from kiosk.admin.access_codes import short_code
from kiosk.admin.commands import ImportEventPicture
from kiosk.camera.messages import Preview
from kiosk.game import moves
from kiosk.game.actions import Format
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.presentation.badges import numbered_badge
from kiosk.session import commands
from kiosk.session import party_commands as party
from kiosk.storage.store import Store
from kiosk.web.pages import CODE_PAGE, page_text
from tests.support.browsers import SCREENS, look
from vision.events import Status

pytestmark = pytest.mark.browser

NAMES = ["<b>Jo</b>", 'O\'Neil, "Sam"', "Māui"]
GUESTS = [
    "Ana",
    "Grandma Josephine",
    "李明",
    "محمد",
    "Ben",
    "प्रिया",
    "Zoë",
    "The Lawn Rangers",
    "שרה",
    "น้ำผึ้ง",
]
GUESTS += ["김민준", "Christopher-Wolfgang"]
WIDEST = ["W" * 20, "李" * 20] * 6  # namesakes, so each also gets a number
BASKET = Preview(
    bytes([60, 140, 190]) * 64 * 64, (64, 64), (0, 0, 64, 64), ((32, 2), (62, 32), (32, 62), (2, 32))
)


def rgb(player):
    return "rgb({}, {}, {})".format(*bytes.fromhex(numbered_badge(player).colour[1:]))


def fill_leaderboard(host, games):
    for game in range(games):
        names = [f"{name[:17]} {game + 1}" for name in GUESTS]
        host.record(names, lambda player, game=game: (1, 2, 2 + game % 5, 1 + player // 2, 1 + player % 6))


def leaders_in_order(host, page):
    """Those of equal merit go by the reader's alphabet."""
    board = host.party.leaderboards[Format(13)]
    sort = "names => names.sort(new Intl.Collator('en', { numeric: true }).compare)"
    alphabet = page.evaluate(sort, [standing.name for standing in board])
    return [each.name for each in sorted(board, key=lambda s: (-s.best, -s.wins, alphabet.index(s.name)))]


def test_the_tv_can_be_read_with_1_to_12_players_and_the_widest_names(host, visit, expect):
    host.change(event="W" * 40, chances=True, pictures=True)
    tv = visit(host.port, "tv")
    look(tv, "welcome")
    host.start(WIDEST[0])
    host.play()
    host.see(BASKET)
    for count in range(1, 13):
        host.start(*WIDEST[:count])
        host.tap(commands.EnterRoll((6,) * 5), commands.Score(Box.YARDZEE), *[commands.Skip()] * (count - 1))
        host.tap(commands.EnterRoll((6,) * 5))
        expect(tv.locator("#sheet .name")).to_have_count(count)
        expect(tv.locator("#camera")).to_be_visible()
        expect(tv.locator(".takeover")).to_have_count(1)
        if count == 12:
            look(tv, "widest-cheer", "#moments")
        host.tap(commands.Score(Box.SIXES))
        host.wait()
        expect(tv.locator("#last")).to_contain_text("and 100 more")
        expect(tv.locator("#moments > *")).to_have_count(0)
        look(tv, f"widest-{count}-waiting")
        host.tap(commands.EnterRoll((1, 2, 4, 4, 6)), commands.Hold((2, 3)))
        expect(tv.locator(".held")).to_have_count(2)
        look(tv, f"widest-{count}-roll")
        if count in (2, 5, 12):
            host.tap(commands.NoRoll(), commands.Amend(0, Box.SIXES, Box.SIXES, (1, 6, 6, 6, 6)))
            host.kiosk.controller._show_camera(
                status=Status.NO_CAMERA
            )  # so that the next roll is not typed in
            host.play(1)
            expect(tv.locator("#legend")).to_contain_text(re.compile("fixed.*typed in.*taken back"))
            look(tv, f"widest-{count}-marks")
            host.play()
            host.see(BASKET)
            expect(tv.locator("#podium li, #others li")).to_have_count(count)
            look(tv, f"widest-{count}-podium")


@pytest.mark.parametrize(("count", "theme"), [(1, "dark"), (4, "light"), (12, "dark")])
def test_a_game_can_be_read_on_every_screen(host, visit, expect, count, theme):
    host.change(theme=theme, event="Josephine's 80th")
    host.start(*GUESTS[:count])
    host.play(7 * count + 1)
    host.tap(commands.EnterRoll((2, 3, 5, 5, 6)), commands.Hold((2, 3)))
    pages = [visit(host.port, screen) for screen in SCREENS]
    paper = {"light": "rgb(247, 241, 225)", "dark": "rgb(16, 18, 21)"}[theme]
    for page in pages:
        expect(page.locator("body")).to_have_css("background-color", paper)
        expect(page.locator("#who")).to_have_css("background-color", rgb(1 % count))
        expect(page.locator("#next .name")).to_have_text(GUESTS[2:3] if count > 1 else [])
        expect(page.locator(".chance")).to_have_count(0)
        look(page, f"{count}-roll")
    host.tap(commands.Score(Box.CHANCE))
    host.wait()
    for page in pages:
        expect(page.locator("#last")).to_contain_text("scored 21 in Chance")
        look(page, f"{count}-waiting")
    host.play()
    winner = GUESTS[host.game.winners[0]]
    host.tap(commands.PutAway())
    for page in pages:
        expect(page.locator("#lately")).to_be_visible()
        expect(page.locator("#winners")).to_contain_text(winner)
        expect(page.locator("#podium .name").first).to_have_text(winner)
        look(page, f"{count}-between")


def test_a_leaver_leaves_the_page(host, visit, expect):
    host.start("Ana", "Ben", "Cy")
    pages = [visit(host.port, screen) for screen in ("tv", "phone")]
    host.tap(commands.Drop(1))
    for page in pages:
        expect(page.locator("#sheet .name")).to_have_text(["Ana", "Cy"])
        expect(page.locator("#next .name")).to_have_text("Cy")
        expect(page.locator("#sheet img").last).to_have_attribute(
            "src", f"/art/{numbered_badge(2).symbol}.png"
        )


def test_everything_can_be_reached_with_60_names(host, visit, expect):
    fill_leaderboard(host, 4)
    host.start(*WIDEST)
    host.play()
    assert len(host.party.leaderboards[Format(13)]) == 60
    for screen in ("phone", "laptop"):
        page = visit(host.port, screen)
        everyone = leaders_in_order(host, page)
        expect(page.locator("#leaders .name")).to_have_text(everyone)
        look(page, "60-names")
        for link in ("Save the picture", "Results as CSV", "Results as JSON"):
            with page.expect_download() as saving:
                page.get_by_text(link).click()
            assert saving.value.path().stat().st_size > 1000

        expect(page.locator("#later")).to_contain_text(re.compile(r"^\d+ more"))
        while page.locator("#later").is_visible():
            page.locator("#later").click()
            page.evaluate("new Promise(requestAnimationFrame)")
        expect(page.locator("#sheet .head .name").last).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#earlier")).to_be_visible()

        for line in (0, 59):
            page.locator("#leaders button").nth(line).click()
            expect(page.locator("#whose")).to_contain_text(everyone[line])
            expect(page.locator("#games a")).to_be_in_viewport(ratio=1)
            look(page, "history", "#history")
            page.locator("#history").get_by_text("Close").click()


def test_the_tv_turns_through_the_whole_leaderboard(host, visit, expect):
    fill_leaderboard(host, 2)
    tv = visit(host.port, "tv")
    tv.clock.install()
    tv.reload()
    everyone = leaders_in_order(host, tv)
    for first in (0, 10, 20, 0):
        expect(tv.locator("#leaders .name")).to_have_text(everyone[first : first + 10])
        expect(tv.locator("#showing")).to_contain_text("of 24 names")
        look(tv, f"leaders-{first}")
        tv.clock.run_for(8000)


def test_a_history_stays_fresh_and_shows_a_failure(host, visit, expect):
    host.start("Ana")
    host.play()
    phone = visit(host.port, "phone")
    phone.route("**/api/history*", lambda route: route.fulfill(status=503))
    phone.locator("#leaders button").click()
    expect(phone.locator("#games .failed")).to_be_in_viewport()
    phone.unroute("**/api/history*")
    phone.get_by_text("Try again").click()
    expect(phone.locator("#games a")).to_have_count(1)
    host.start("Ana")
    host.play()
    expect(phone.locator("#games a")).to_have_count(2)


def test_moments_play_once_and_undo_withdraws_them(host, visit, expect):
    host.start(*GUESTS[:4])
    tv = visit(host.port, "tv", is_calm=False)
    tv.evaluate(
        """() => {
        window.moved = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            moved.push(this.id || this.className);
            return animate.apply(this, how);
        };
    }"""
    )
    host.tap(commands.EnterRoll((1, 2, 3, 4, 5)))
    expect(tv.locator(".ribbon")).to_contain_text("A large straight for Ana")
    assert tv.evaluate("moved.splice(0)") == ["face"] * 5
    host.tap(commands.Score(Box.LARGE_STRAIGHT))
    expect(tv.locator("#up")).to_contain_text(GUESTS[1])
    assert {"who", "flier"} <= set(tv.evaluate("moved"))

    host.tap(commands.EnterRoll((6,) * 5))
    expect(tv.locator(".takeover")).to_contain_text(f"Five of a kind for {GUESTS[1]}")
    expect(tv.locator(".takeover")).to_have_css("background-color", rgb(1))
    assert tv.locator(".takeover").bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    expect(tv.locator(".replay, .ribbon, #camera:visible")).to_have_count(0)
    latecomer = visit(host.port, "phone")
    host.tap(commands.Hold((0,)))
    expect(latecomer.locator(".held")).to_have_count(1)
    expect(latecomer.locator("#moments > *")).to_have_count(0)
    host.tap(commands.Undo())
    while host.game.turn.rolls:
        host.tap(commands.Undo())
    expect(tv.locator(".takeover")).to_have_count(0)


def test_a_yardzee_is_replayed_only_while_pictures_are_on(host, visit, expect):
    host.start(*GUESTS[:4])
    host.change(pictures=True)
    pages = [visit(host.port, screen) for screen in ("tv", "phone")]
    host.see(BASKET)
    for page in pages:
        expect(page.locator("#camera")).to_be_visible()
    for shade in range(4):
        host.see(replace(BASKET, bgr=bytes([60 * shade]) * len(BASKET.bgr)), Status.MOVING)
        time.sleep(0.1)
    host.tap(commands.EnterRoll((6,) * 5))
    for page in pages:
        expect(page.locator(".replay img")).to_be_in_viewport(ratio=1)
        first = page.locator(".replay img").get_attribute("src")
        page.wait_for_function("first => document.querySelector('.replay img').src !== first", arg=first)
        look(page, "replay", "#moments")
    host.change(pictures=False)
    for page in pages:
        expect(page.locator("img[src^='data:image/jpeg']")).to_have_count(0)


def sign_up(host, until, phone, name):
    phone.locator("#join").click()
    phone.get_by_label("Your name").fill(name)
    phone.get_by_text("Send to the kiosk").click()
    until(lambda: [host.kiosk.tick()] and phone.locator("#send").is_enabled())
    host.settle()


def test_a_guest_signs_up_is_admitted_and_sees_when_they_play(host, visit, expect, until):
    phone, other = (visit(host.port, "phone") for _ in range(2))
    expect(phone.locator("#me")).to_be_hidden()
    host.change(sign_up=True)
    host.tap(party.AddGuests(("Ana", "Ben", "Zoë")))
    sign_up(host, until, phone, "A" * 21)
    expect(phone.locator("#refusal")).to_have_text("A name has at most 20 letters.")
    look(phone, "refused", "#signing")
    phone.locator("#signing").get_by_text("Close").click()
    sign_up(host, until, phone, "李明")
    news = phone.locator("#mine .news")
    expect(news).to_have_text("Waiting to be let in")
    look(phone, "waiting")
    assert list(host.party.waiting.values()) == ["李明"] and "李明" not in other.content()

    host.tap(party.Admit(tuple(host.party.waiting)))
    expect(news).to_have_text("You're on the list")
    host.tap(party.BeginTournament(Plan(60, 2, 6, 2, 3)), commands.StartNext())
    expect(phone.locator("#mine li")).to_contain_text("李明Heat 2 in about 11 minWith Zoë")
    look(phone, "called")
    web = host.kiosk._web.supervisor
    web.work = partial(web.work.func, host.port, *web.work.args[1:])
    web.start()  # a new process on the same port, which knows only what the kiosk has stored
    expect(phone.locator("#link")).to_have_text("Reconnecting…")
    until(lambda: [host.kiosk.tick()] and phone.locator("#link").text_content() == "Live")
    phone.reload()
    expect(news).to_have_text("Heat 2 in about 11 min")

    other.get_by_text("When do I play?").click()
    other.get_by_label("Search").fill("zoe")
    look(other, "finding", "#finding")
    other.locator("#found button").click()
    host.play()
    host.tap(commands.StartNext())
    expect(other.locator("#mine .news")).to_have_text("Your turn!")
    expect(news).to_have_text("You roll next")

    sign_up(host, until, phone, NAMES[0])
    host.tap(party.TurnAway(tuple(host.party.waiting)))
    expect(phone.locator("#mine li").last).to_contain_text(f"{NAMES[0]}Not added")


def test_a_second_tab_keeps_the_firsts_sign_up(host, visit, expect, until):
    host.change(sign_up=True)
    first = visit(host.port, "phone")
    with first.expect_popup() as opened:
        first.evaluate("open(location.href)")
    expect(opened.value.locator("#link")).to_have_text("Live")
    for tab, name in ((first, "Ana"), (opened.value, "Ben")):
        tab.bring_to_front()  # a hidden tab does not follow the kiosk
        sign_up(host, until, tab, name)
    first.bring_to_front()
    first.reload()
    expect(first.locator("#mine .name")).to_have_text(["Ana", "Ben"])


def test_a_tv_types_the_short_code(host, visit, expect):
    """The kiosk's own browser is never asked, so the test shows it the page that another machine gets."""
    tv = visit(host.port, "tv")
    asking = page_text(CODE_PAGE, "en", "en", ("black", "grey"))
    tv.route("**/tv", lambda route: route.fulfill(body=asking, content_type="text/html"), times=1)
    tv.reload()
    for code, selector, words in (
        ("12", "#refusal", "not the code"),
        (short_code(host.kiosk.event_manager.key), "#link", "Live"),
    ):
        tv.get_by_label("Type the code").fill(code)
        tv.keyboard.press("Enter")
        expect(tv.locator(selector)).to_contain_text(words)
    assert [cookie["value"] for cookie in tv.context.cookies()] == [host.kiosk.event_manager.key]


def test_a_tournament_can_be_read_on_every_screen(host, visit, expect, tmp_path):
    Image.radial_gradient("L").resize((600, 400)).save(tmp_path / "photo.png")
    host.change(event="Josephine's 80th")
    host.kiosk.send(ImportEventPicture(tmp_path / "photo.png"))
    host.tap(party.AddGuests((*GUESTS, *WIDEST, *WIDEST)), party.BeginTournament(Plan(120, 3, 1, 4, 3)))
    pages = [visit(host.port, screen) for screen in SCREENS]

    def see(what, selector, words):
        host.wait()
        for page in pages:
            expect(page.locator(selector)).to_contain_text(words)
            look(page, f"tournament-{what}")

    see("planned", "#upcoming", "Heat 1 now")
    host.tap(commands.StartNext())
    see("heat", "#call", "Heat 2 in about 11 min")
    host.play()
    see("between", "#upcoming", "Heat 2 now")
    while not (draw := host.kiosk.controller.state.draw).champion:
        host.tap(commands.StartNext())
        host.play()
    see("champion", "#upcoming", draw.champion.shown)
    host.tap(party.EndTournament(), commands.PutAway())
    see("ended", "#crowned", draw.champion.shown)


def test_a_team_is_called_with_the_member_who_throws(host, visit, expect):
    host.tap(party.AddGuests(tuple(GUESTS[:4])), party.TeamUp(2))
    host.start(*map(host.party.as_player, host.party.entrants), turns=3)
    host.play(2)
    host.wait()
    for screen in ("tv", "phone"):
        page = visit(host.port, screen)
        expect(page.locator("#up")).to_have_text(f"Grandma Josephine for {host.game.names[0]}")
        expect(page.locator("#subline")).to_contain_text("Round 2 of 3")
        expect(page.locator("#sheet")).not_to_contain_text("Bonus")
        look(page, "teams")


def test_a_guest_with_a_namesake_is_told_of_their_own_turn(host, visit, expect):
    host.tap(party.AddGuests(("Sam", "Sam")))
    host.start(*map(host.party.as_player, host.party.entrants))
    phone = visit(host.port, "phone")
    for line in range(2):
        phone.locator("#find").click()
        phone.locator("#found button").nth(line).click()
    expect(phone.locator("#mine .news")).to_have_text(["Your turn!", "You roll next"])


def test_a_phone_sorts_the_leaderboard_and_picks_its_length(host, visit, expect):
    for names, turns in ((("Ana",), 1), (("Ana", "Ben"), 3), (("Cy", "Di", "Ed"), 13)):
        host.start(*names, turns=turns)
        host.play()
    winner = host.game.names[host.game.winners[0]]
    host.record(["Flo"], lambda player: (6,) * 5)
    phone = visit(host.port, "phone")
    expect(phone.locator("#leaders .name").first).to_have_text("Flo")
    phone.get_by_role("button", name="Wins", exact=True).click()
    expect(phone.locator("#leaders .name").first).to_have_text(winner)
    look(phone, "by-wins")
    phone.get_by_role("button", name="1 turn").click()
    expect(phone.locator("#board")).to_have_text("Best of the day")
    expect(phone.locator("#leaders .name")).to_have_text(["Ana"])


def test_a_phone_and_a_tv_follow_the_demo_through_a_restart(yardzee, tmp_path, table, until, visit, expect):
    with closing(Store(tmp_path / "games.sqlite")) as store:
        store.start(moves.start(NAMES), "Yardzee")
    (tmp_path / "settings.toml").write_text("chances = true\npictures = true\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_serving():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    demo = ("demo", "--auto", "--json", "--seed", 1, "--data", tmp_path, "--port", port)
    kiosk = yardzee.start(*demo)
    until(is_serving)
    expect.set_options(timeout=120_000)
    pages = [visit(port, screen) for screen in ("phone", "tv")]
    for page in pages:
        expect(page.locator("#sheet .latest")).to_have_count(1)
        expect(page.locator("#sheet .name")).to_have_text(NAMES)
        expect(page.locator(".chance").last).to_contain_text("%")
        expect(page.locator("#camera")).to_be_visible()
    kiosk.kill()
    for page in pages:
        expect(page.locator("#link")).to_have_text("Reconnecting…")
    stopped_at = pages[0].locator("#subline").text_content()
    yardzee.start(*demo)
    for page in pages:
        expect(page.locator("#link")).to_have_text("Live")
        expect(page.locator("#subline")).not_to_have_text(stopped_at)
        assert page.locator(".name b, #last b").count() == 0
