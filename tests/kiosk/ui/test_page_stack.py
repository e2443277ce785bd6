"""Tapping through the real pages, with no window."""

import json
import random
from contextlib import closing

import pytest

from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests
from kiosk.ui.common.dialogs import AlertPage
from kiosk.ui.common.host_gate import UnlockPage
from kiosk.ui.common.page import Go, KioskCommand, Open, Say, Type, Update
from kiosk.ui.host.menu import HostMenuPage
from kiosk.ui.results.scorecard import ScorecardPage
from kiosk.ui.turn.turn import TurnPage
from tests.support.touch_kiosk import TouchKiosk, actions_in


@pytest.fixture
def kiosk(tmp_path, table):
    with closing(TouchKiosk(tmp_path)) as kiosk:
        yield kiosk


def add_player(kiosk, name):
    kiosk.tap("add")
    kiosk.type(name)
    kiosk.tap("done")


def test_the_line_up_outlasts_its_page_until_the_game_starts(kiosk):
    kiosk.tap("new-game")
    for name in ("Ana", "Ben", "Cy"):
        add_player(kiosk, name)
    kiosk.do(Go.BACK)
    kiosk.tap("new-game", "seat:2", "earlier", "turns:3", "start", "starter:1")
    game = kiosk.state.game
    assert (list(game.names.values()), game.current, game.length) == (["Ana", "Cy", "Ben"], 1, 3)
    kiosk.do((commands.Abandon(), commands.PutAway()))
    kiosk.tap("new-game")
    assert [seat.key for seat in kiosk.view.seats] == ["add"]


def test_a_refused_name_leaves_the_keyboard_open(kiosk):
    kiosk.tap("new-game", "add", "done")
    assert (kiosk.said, kiosk.view.title) == ("Type a name first", "Player's name")


def test_wrong_pins_lock_the_pad_and_none_is_logged(kiosk, tmp_path):
    kiosk.tap("host", "settings", "setting:pin", *[*(f"key:{digit}" for digit in "7531"), "key:OK"] * 2)
    kiosk.do(Go.HOME)
    kiosk.tap("host", *(f"key:{digit}" for digit in "7531"), "key:OK")
    assert isinstance(kiosk.page, HostMenuPage)
    kiosk.do(Go.HOME)
    kiosk.tap("host", *["key:1", "key:OK"] * 5, *(f"key:{digit}" for digit in "7531"), "key:OK")
    assert isinstance(kiosk.page, UnlockPage) and "Too many tries" in kiosk.said
    lines = [json.loads(line) for line in (tmp_path / "kiosk.log").read_text().splitlines()]
    taps = [{name: line[name] for name in line.keys() - {"time", "up_s", "log"}} for line in lines[1:]]
    assert {"is": "ChangeSetting"} in taps and taps.count({"is": "CheckPin"}) == 7


def test_a_throw_closes_a_page_that_is_only_read_but_not_the_hosts(kiosk):
    kiosk.do(commands.Start(("Ana",)))
    kiosk.tap("card")
    kiosk.do(commands.EnterRoll((1, 2, 3, 4, 4)))
    assert isinstance(kiosk.page, TurnPage)
    kiosk.tap("menu", "host")
    kiosk.do(commands.EnterRoll((1, 2, 3, 4, 6)))
    assert isinstance(kiosk.page, HostMenuPage)


def test_a_stored_game_is_shown_as_it_is_amended(kiosk):
    kiosk.do(commands.Start(("Ana",), length=1))
    kiosk.do((commands.EnterRoll((1, 2, 3, 4, 4)), commands.Score(Box.CHANCE), commands.PutAway()))
    kiosk.do(Open(ScorecardPage(number=1)))
    kiosk.do(kiosk.view.columns[0].action)
    kiosk.tap("amend:chance", "die:0", "face:6", "to:chance")
    assert kiosk.view.columns[0].cells[-1] == "19"
    kiosk.do(kiosk.view.columns[0].action)
    kiosk.tap("undo")
    assert kiosk.view.buttons[0].note == "14 points"


def is_typed(action):
    if isinstance(action, tuple):
        return all(map(is_typed, action))
    return isinstance(action, KioskCommand | Open | Update | Type | Say | Go)


@pytest.mark.parametrize("seed", range(3))
def test_random_taps_fail_no_page_and_every_action_is_typed(kiosk, seed):
    rng, visited = random.Random(seed), set()
    kiosk.do(AddGuests(tuple(f"Guest {number}" for number in range(8))))
    for _ in range(500):
        actions = actions_in(kiosk.view)
        assert all(map(is_typed, actions.values()))
        for key in ("setting:pin", "setting:scoreboard", "lawn-check", "shut-down"):
            actions.pop(key, None)
        kiosk.do(rng.choice([*actions.values(), Go.BACK, actions.get("done", Go.BACK)]))
        assert not isinstance(kiosk.page, AlertPage), kiosk.view.words
        visited.add(type(kiosk.page))
    assert len(visited) > 12
