"""Games that the pages know only through their guides."""

import io
import json
import re

import pytest
from PIL import Image

from kiosk.admin.commands import HostTap
from kiosk.admin.results_for_phones import StoredResults
from kiosk.admin.settings import Settings
from kiosk.cluster.status import ClusterStatus
from kiosk.game.yardzee.boxes import Box
from kiosk.presentation.host_json import host_view
from kiosk.presentation.scoreboard_json import board_for
from kiosk.session import commands
from kiosk.web.keepsakes.card import draw_card
from kiosk.web.keepsakes.contents import keepsake_of
from kiosk.web.keepsakes.summary import summary_of
from tests.support.browsers import look
from tests.support.by_touch import ByTouch, faces

TWELVE = ("Ana", "Grandma Josephine", "李明", "Ben", "W" * 20, *"CDEFGHI")
NOTHING = 223346  # in Farkle


def board_of(table):
    return board_for(table.controller.state, Settings())


def knockout_that_ana_wins(controller=None):
    table = ByTouch("knockout", 1, controller=controller)
    table.turn(66661)
    for _roll in range(3):
        table.roll(12346)
    return table


def farkle_that_ben_wins(controller=None, rounds=0):
    table = ByTouch("farkle", hand_size=6, controller=controller)
    for _turn in range(2 * rounds + 1):
        table.roll(NOTHING)
    table.turn(444444)
    table.roll(NOTHING)
    return table


def one_turn_alone(controller, name, digits, box):
    table = ByTouch("yardzee", 1, (name,), controller=controller)
    table.roll(digits)
    table.send(commands.Score(box))
    return table


def test_a_turn_has_the_guides_words_and_the_dice_that_are_set_aside():
    table = ByTouch("farkle", hand_size=6)
    table.roll(123346)
    table.keep(1)
    table.roll(55234)
    table.keep(5)
    turn = board_of(table)["turn"]
    assert (turn["hand_size"], turn["aside"], turn["held"], turn["roll_words"]) == (6, [0], [1], "Roll 2")
    assert turn["when"].startswith("Farkle") and turn["figures"][1]["value"] == "150"


def test_the_roll_that_ends_a_game_by_itself_is_shown_with_the_result():
    table = ByTouch("farkle", hand_size=6)
    table.turn(444444)
    table.roll(123346)
    table.keep(1)
    table.roll(22346)
    assert board_of(table)["result"]["last_roll"] == [2, 2, 3, 4, 6]


def test_a_long_game_sends_only_its_latest_rounds():
    lines = board_of(farkle_that_ben_wins(rounds=40))["lines"]
    assert len(lines) <= 20 and [line["label"] for line in lines[-2:]] == ["Round 41", "Round 42"]


def test_only_someone_with_no_life_left_is_out():
    def outs(table):
        return [(seat["lost"], seat["is_out"]) for seat in board_of(table)["seats"]]

    assert outs(knockout_that_ana_wins()) == [(0, False), (1, True)]
    assert outs(farkle_that_ben_wins()) == [(0, False), (0, False)]


def test_a_medal_takes_a_win_or_a_good_total():
    def medals(table, order):
        lines = board_of(table)["leaderboard"][0]["lines"]
        return [line["name"] for line in lines if order in line["medals"]]

    table = one_turn_alone(None, "Ana", 12346, Box.ONES)
    assert medals(table, "best") == medals(table, "average") == medals(table, "wins") == []
    assert medals(one_turn_alone(table.controller, "Ben", 12345, Box.LARGE_STRAIGHT), "best") == ["Ben"]
    assert medals(knockout_that_ana_wins(table.controller), "wins") == ["Ana"]


def test_the_summary_keeps_each_games_figures_apart():
    def summary(table):
        return summary_of("Fair", table.controller.state.party, [], None)

    table = farkle_that_ben_wins()
    assert [words for _number, words in summary(table)["figures"]] == ["players", "game"]
    for _game in range(2):
        knockout_that_ana_wins(table.controller)
    one_turn_alone(table.controller, "Cy", 12346, Box.ONES)
    one_turn_alone(table.controller, "Di", 12346, Box.TWOS)
    assert summary(table)["figures"][2] == [3, "points in Yardzee"]
    assert summary(table)["honour"] == {"title": "Most wins", "names": ["Ana"]}
    assert [
        [(line["name"], line["total"], line["is_gold"]) for line in board["lines"]]
        for board in summary(table)["tables"]
    ] == [[("Di", 2, False), ("Cy", 1, False)], [("Ben", 1, True)], [("Ana", 2, True)]]


def test_the_host_is_offered_a_fix_only_for_a_game_with_boxes():
    table = one_turn_alone(knockout_that_ana_wins().controller, "Cy", 12346, Box.ONES)
    ByTouch("farkle", controller=table.controller)
    view = host_view(table.controller.state, [], ClusterStatus())
    assert [game["has_boxes"] for game in (view["playing"], *view["games"])] == [False, True, False]


def test_a_long_games_card_names_the_game_and_has_its_last_rounds(host):
    table = ByTouch("farkle", hand_size=6, controller=host.kiosk.controller)
    while not table.game.over:
        host.now_s += 1
        table.turn(123356)
        table.roll(NOTHING)
    card = keepsake_of(
        "", StoredResults(host.kiosk._options.folder.games).finished_game("Yardzee", 1), 0, None
    )
    assert card.about.startswith("Farkle") and card.rows[-1] == "Round 20" and "last 16 rounds" in card.legend
    assert [player.best_words for player in card.players] == ["Best turn: 150 points", ""]
    assert Image.open(io.BytesIO(draw_card(card))).height < 2000
    assert json.load(host.ask("/api/history?name=Ben"))[0]["about"].startswith("Farkle")


def test_any_icon_that_a_guide_may_name_is_served(host):
    assert [host.ask(f"/icons/{name}.png").status for name in ("heart", "acorn", "no-such")] == [
        200,
        200,
        404,
    ]


class OnEveryScreen(ByTouch):
    def __init__(self, host, visit, expect, *game, **options):
        super().__init__(*game, controller=host.kiosk.controller, **options)
        self._host, self._expect = host, expect
        host.settle()
        self.tv, self.phone = self.pages = [visit(host.port, screen) for screen in ("tv", "phone")]

    def turn(self, digits):
        self._host.now_s += 1  # or it would be a double tap
        super().turn(digits)

    def see(self, what, **texts):
        self._host.wait()
        for page in self.pages:
            self._expect(page.locator("#moments > *")).to_have_count(0)
            for name, words in texts.items():
                self._expect(page.locator(f"#{name}")).to_contain_text(words)
            look(page, f"{self.game.kind}-{len(self.game.players)}-{what}")


def shown_faces(page, selector):
    return tuple(int(face.get_attribute("aria-label")) for face in page.locator(f"{selector} .face").all())


@pytest.mark.browser
@pytest.mark.parametrize("count", [2, 12])
def test_farkle_can_be_followed_on_a_tv_and_a_phone(host, visit, expect, count):
    table = OnEveryScreen(host, visit, expect, "farkle", 10000, TWELVE[:count], hand_size=6)
    for _turn in range(count * (12 if count == 2 else 1)):
        table.turn(123346)
    table.roll(NOTHING)
    host.settle()
    expect(table.tv.locator(".ribbon[data-kind=setback]")).to_contain_text("Bad luck, Ana")
    assert table.tv.locator(".confetti").count() == 0
    table.see("farkled", facts="Farkle for Ana")
    assert shown_faces(table.phone, ".figure.alarm") == faces(NOTHING)

    table.roll(444444)
    host.settle()
    expect(table.tv.locator(".takeover .face")).to_have_count(6)
    assert len({face.bounding_box()["y"] for face in table.tv.locator(".takeover .face").all()}) == 1
    for _roll in range(2):
        table.roll(444444)
    table.turn(444444)
    table.roll(123346)
    table.keep(1)
    table.roll(55234)
    table.keep(5)
    table.see("roll", stage="Roll 2", need="You need", facts=re.compile("At stake150.*Risk"))
    for page in table.pages:
        assert [page.locator(f"#dice .{kind}").count() for kind in ("die", "aside", "held")] == [6, 1, 1]
        expect(page.locator("#sheet")).to_contain_text(str(table.totals[1]))


@pytest.mark.browser
@pytest.mark.parametrize("count", [2, 12])
def test_knockout_can_be_followed_on_a_tv_and_a_phone(host, visit, expect, count):
    table = OnEveryScreen(host, visit, expect, "knockout", 3 if count == 2 else 1, TWELVE[:count])
    table.turn(66611)
    table.turn(12346)
    table.turn(33352)
    table.roll(22456)
    table.keep(22)
    table.see("roll", stage="Roll 1 of 3", facts="To beat")
    for page, scores in zip(table.pages, ("#sheet", "#standings"), strict=True):
        assert shown_faces(page, ".figure") == (3, 3, 3, 5, 2)
        assert page.locator(f"{scores} .total .icon:not(.lost)").count() == sum(table.totals)
        assert page.locator(f"{scores} .out").count() == table.totals.count(0)
    while not table.game.over:
        table.roll(12346)
    table.see("podium", winners="The winner", lately="Knockout", closing="The last roll")
    if count > 2:
        return

    expect(table.tv.locator("#invite")).to_contain_text("Farkle and Knockout")
    expect(table.phone.locator("#showing")).to_contain_text("Most wins")
    expect(table.phone.locator("#leaders .medal")).to_have_count(1)
    expect(table.phone.locator("#best")).not_to_contain_text(re.compile("ended early|Average"))
    table.phone.locator("#leaders button").first.click()
    expect(table.phone.locator("#games a")).to_contain_text("Won · Knockout: 3 lives")
    look(table.phone, "knockout-history", "#history")
    host.kiosk.send(HostTap.OFFER_PAIRING)
    desk = visit(host.port, "phone", path=f"host#{host.kiosk.status().pairing_code}")
    host.wait_for(desk.locator("#desk").is_visible)
    expect(desk.locator("#games")).to_contain_text("Knockout")
    expect(desk.locator("#games button")).to_have_count(0)
