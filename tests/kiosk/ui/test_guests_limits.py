"""What a guest at the kiosk may do, and what is left to the host."""

from contextlib import closing

import pytest

from kiosk.camera.messages import CameraUpdate
from kiosk.game.actions import Mark
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.party.rude_names import is_rude
from kiosk.presentation.scoreboard_json import board_for
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, SignUp
from kiosk.session.timekeeper import ASK_AFTER_S, PUT_BY_AFTER_S
from kiosk.storage.export import as_json
from kiosk.ui.common.host_gate import UnlockPage, only_for_the_host
from kiosk.ui.common.page import Go
from kiosk.ui.lobby.home import HomePage
from tests.support.scripted_party import InOrder
from tests.support.touch_kiosk import TouchKiosk, actions_in
from vision.events import Rest, Status
from vision.reading import Die, Reading

ROLL = commands.EnterRoll((1, 2, 2, 4, 6))


@pytest.fixture
def kiosk(tmp_path, table):
    with closing(TouchKiosk(tmp_path)) as kiosk:
        kiosk.app.controller._lot = InOrder()
        yield kiosk


@pytest.fixture
def cup(kiosk):
    kiosk.do((AddGuests(("Ana", "Ben", "Cy", "Di")), BeginTournament(Plan(60, 2, 3, 2, 3))))
    return kiosk


def wait(kiosk, seconds):
    kiosk.app._timekeeper._polled_s -= seconds
    kiosk.app.tick()
    kiosk.do(None)


def type_a_name(kiosk, name):
    kiosk.do(Go.HOME)
    kiosk.tap("new-game", "turns:1", "add")
    kiosk.type(name)
    kiosk.tap("done")
    if "start" in actions_in(kiosk.view):
        kiosk.tap("start")


def digits(pin):
    return *(f"key:{digit}" for digit in pin), "key:OK"


@pytest.mark.parametrize("pin", ["", "7531"])
@pytest.mark.parametrize(
    "way",
    [
        ("up-next:0", "gone:Ben"),
        ("start-next", "menu", "last-round"),
        ("start-next", "menu", "players", "drop:0"),
        ("start-next", "menu", "players", "join"),
    ],
    ids=lambda way: way[-1],
)
def test_what_changes_a_result_for_others_takes_a_long_press_and_any_pin(cup, way, pin):
    cup.app.config.change("pin", pin)
    cup.tap(*way[:-1])
    assert actions_in(cup.view, holds=False)[way[-1]] == only_for_the_host()
    cup.tap(way[-1])
    assert isinstance(cup.page, UnlockPage) == bool(pin)


def test_only_the_host_amends_and_the_box_is_marked_on_the_card_the_tv_and_the_export(cup):
    cup.tap("start-next")
    cup.do((ROLL, commands.Score(Box.CHANCE)))
    cup.tap("card")
    assert cup.view.columns[0].action == only_for_the_host()
    cup.do(commands.Amend(0, Box.CHANCE, Box.YARDZEE, (6,) * 5))
    (cell,) = (cell for cell in cup.view.columns[0].cells[:-1] if cell.startswith("50"))
    assert cell != "50" and cell[2:] in cup.view.words
    board = board_for(cup.state, cup.app.config.settings)
    assert (board["seats"][0]["signs"], board["legend"]) == ({"yardzee": cell[2:]}, cup.view.words)
    exported = as_json(1, cup.state.game)
    assert exported["amended"] and exported["players"][0]["marks"] == {"yardzee": "amended"}


def throw(kiosk, *values, first_id=1):
    dice = {first_id + slot: Die(99 * slot, 0, 50, value, 1.0) for slot, value in enumerate(values)}
    controller = kiosk.app.controller
    for news in (
        CameraUpdate(Status.SETTLED, Reading(), None, is_live=True),
        Rest(vacated=controller.state.following.latest.basket),
        Rest(basket=dice, landed=frozenset(dice)),
    ):
        controller._receive(news)
    controller.poll()


@pytest.mark.parametrize(
    ("meddling", "mark"),
    [
        ((), None),
        (commands.Fix(0, 6), Mark.TYPED),
        (commands.EnterRoll((6,) * 5, instead=True), Mark.TYPED),
        ((commands.Fix(0, 6), commands.Undo()), None),
        (commands.NoRoll(), Mark.RETAKEN),
        (commands.Undo(), Mark.RETAKEN),
    ],
)
def test_dice_that_are_not_the_cameras_last_are_marked(cup, meddling, mark):
    cup.tap("start-next")
    throw(cup, 1, 2, 2, 4, 6)
    throw(cup, 1, 1, 2, 3, 5, first_id=6)
    cup.do((meddling, commands.Score(Box.CHANCE)))
    assert cup.state.game.played and cup.state.game.marks(0).get(Box.CHANCE) is mark


def test_a_throw_under_a_paused_camera_is_marked_if_it_is_claimed(cup):
    cup.tap("start-next")
    throw(cup, 1, 2, 2, 4, 6, first_id=6)
    cup.do(commands.Pause(True))
    throw(cup, 6, 6, 6, 6, 6, first_id=11)
    cup.do((commands.Pause(False), commands.NewRoll(), commands.Score(Box.YARDZEE)))
    assert cup.state.game.played[-1].mark is Mark.TYPED


def test_an_early_throw_that_its_player_disowns_is_marked(cup):
    cup.tap("start-next")
    for first_id in (1, 6, 11, 16):
        throw(cup, 1, 2, 2, 4, 6, first_id=first_id)
    cup.do((commands.Score(Box.CHANCE), commands.NoRoll()))
    throw(cup, 6, 6, 6, 6, 6, first_id=21)
    cup.do(commands.Score(Box.YARDZEE))
    assert (cup.state.game.marks(0), cup.state.game.marks(1)) == ({}, {Box.YARDZEE: Mark.RETAKEN})


def undo_as_a_guest(kiosk):
    kiosk.do(actions_in(kiosk.view, holds=False)["undo"])


def test_a_guest_undoes_only_the_box_that_was_filled_last(kiosk):
    kiosk.do((commands.Start(("Ana", "Ben", "Cy")), *(ROLL, commands.Score(Box.SIXES)) * 3))
    for _ in range(5):
        kiosk.do(commands.Skip())
        for _ in range(3):
            undo_as_a_guest(kiosk)
    assert [turn.player for turn in kiosk.state.game.played] == [0, 1]


@pytest.mark.parametrize(("box", "mark"), [(Box.ONES, Mark.RETAKEN), (Box.CHANCE, None)])
def test_a_box_that_is_undone_and_filled_for_less_is_marked(kiosk, box, mark):
    kiosk.do((commands.Start(("Ana", "Ben")), ROLL, commands.Score(Box.SIXES), commands.Undo()))
    kiosk.do(commands.Score(box))
    assert kiosk.state.game.marks(0).get(box) is mark


def test_a_finished_heat_is_the_hosts_and_a_finished_turn_cannot_be_cancelled(cup):
    cup.tap("start-next")
    cup.do(tuple(tap for box in (Box.ONES, Box.TWOS, Box.SIXES) for tap in (ROLL, commands.Score(box)) * 2))
    undo_as_a_guest(cup)
    assert cup.state.game.finished
    cup.do((commands.Start(("Vi",), length=1), ROLL, commands.Score(Box.CHANCE)))
    undo_as_a_guest(cup)
    cup.tap("menu")
    assert "cancel" not in actions_in(cup.view)


def test_anyone_but_the_leader_may_leave_an_ordinary_game(kiosk):
    kiosk.do((commands.Start(("Ana", "Ben")), ROLL, commands.Score(Box.CHANCE)))
    kiosk.tap("menu", "players")
    taps = actions_in(kiosk.view, holds=False)
    assert (taps["drop:0"] == only_for_the_host(), taps["drop:1"] == only_for_the_host()) == (True, False)


def test_with_no_camera_a_typed_roll_is_not_marked(cup):
    cup.tap("start-next")
    cup.do((ROLL, commands.Score(Box.CHANCE)))
    assert cup.state.game.marks(0) == {}


def test_in_a_drop_in_a_throw_from_before_the_name_does_not_count(kiosk):
    kiosk.do((AddGuests(("Ana",)), BeginTournament(Plan(60, 0, 1, 2, 1))))
    throw(kiosk, 6, 6, 6, 6, 6)
    kiosk.do(commands.Start((kiosk.state.party.as_player(kiosk.state.party.people[0]),), length=1))
    for claim in (commands.NewRoll(), commands.AcceptThrow()):
        kiosk.do(claim)
    assert kiosk.state.game.stage and not kiosk.state.game.turn.is_settled


def test_a_one_turn_game_is_cancelled_without_a_trace(kiosk):
    type_a_name(kiosk, "Ana")
    kiosk.do(ROLL)
    kiosk.tap("menu", "cancel", "way:1")
    assert isinstance(kiosk.page, HomePage) and kiosk.state.party.games == ()


def test_an_abandoned_game_is_asked_about_put_by_and_taken_up_again(kiosk):
    kiosk.do((commands.Start(("Ana", "Ben")), ROLL))
    wait(kiosk, ASK_AFTER_S + 1)
    kiosk.tap("still-playing")
    wait(kiosk, ASK_AFTER_S - 1)
    assert "still-playing" not in actions_in(kiosk.view)
    wait(kiosk, PUT_BY_AFTER_S - ASK_AFTER_S + 2)
    kiosk.tap("unfinished", "game:1")
    assert (kiosk.state.game_id, kiosk.state.game.turn.roll.dice) == (1, ROLL.dice)


def test_the_host_is_told_of_an_abandoned_heat_and_the_next_can_be_played(cup):
    cup.tap("start-next")
    cup.do(ROLL)
    wait(cup, PUT_BY_AFTER_S + 1)
    assert "A heat was left unfinished" in " ".join(cup.app.status().warnings)
    assert cup.view.start.label == "Start heat 2"


@pytest.mark.parametrize("name", ["Shit Head", "FUCK", "big_shit99", "Arschloch"])
def test_a_rude_name_waits_where_only_the_host_sees_it(kiosk, name):
    type_a_name(kiosk, name)
    kiosk.do((Go.HOME, SignUp("a-phone-id", name)))
    assert list(kiosk.state.party.waiting.values()) == [name] * 2 and not kiosk.state.history
    assert "waiting" not in actions_in(kiosk.view)
    kiosk.tap("host", "guests", "waiting", f"admit:{name}")
    assert kiosk.state.party.called(name)


def test_only_whole_words_are_rude():
    assert not list(filter(is_rude, ["Cassandra", "Scunthorpe", "Dickens", "Titus", "Analise", "Matsushita"]))


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200d", "\ufe0f", " \u115f\u1160"])
def test_a_name_that_shows_nothing_is_refused(kiosk, name):
    type_a_name(kiosk, name)
    assert (kiosk.said, kiosk.state.history) == ("Type a name first", None)


@pytest.mark.parametrize(("answer", "names"), [("same:Sam", ["Sam"]), ("another", ["Sam", "Sam (2)"])])
def test_a_second_sam_is_asked_who_they_are(kiosk, answer, names):
    kiosk.do(AddGuests(("Sam",)))
    type_a_name(kiosk, "sam")
    assert kiosk.state.history is None
    kiosk.tap(answer, "start")
    assert [guest.shown for guest in kiosk.state.party.people] == names and kiosk.state.is_playing


def test_a_new_pin_is_typed_twice(kiosk):
    kiosk.tap("host", "settings", "setting:pin", *digits("7531"), *digits("7532"))
    assert (kiosk.app.config.settings.pin, kiosk.view.title) == ("", "New PIN")
    kiosk.tap(*digits("7531"), *digits("7531"))
    assert kiosk.app.config.settings.pin == "7531"
