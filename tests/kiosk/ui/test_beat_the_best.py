"""The passer-by's game, tapped through with no window."""

from contextlib import closing
from dataclasses import astuple, replace

import pytest

from kiosk.game.actions import Format
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament
from kiosk.storage.export import as_json
from kiosk.ui.common.page import Go, PageContext, Say
from kiosk.ui.lobby.beat_the_best import BeatTheBestPage, best_box, start_challenge
from tests.support.scripted_party import words_left
from tests.support.touch_kiosk import TouchKiosk, actions_in
from vision.events import Rest, Status
from vision.reading import Die, Doubt

POOR, FAIR, GOOD = (1, 1, 2, 2, 4), (1, 2, 4, 6, 6), (2, 3, 4, 5, 6)


@pytest.fixture
def kiosk(tmp_path, table):
    with closing(TouchKiosk(tmp_path)) as kiosk:
        yield kiosk


def play(kiosk, dice, name=None):
    kiosk.do((commands.PutAway(), Go.HOME))
    kiosk.tap("challenge", "enter", *(f"face:{face}" for face in dice), "take")
    if name:
        sign(kiosk, name)


def sign(kiosk, name):
    kiosk.tap("sign")
    if "add" in actions_in(kiosk.view):
        kiosk.tap("add")
    kiosk.type(name)
    kiosk.tap("done")


def board(kiosk):
    return [(each.name, each.best) for each in kiosk.state.party.leaderboards.get(Format(1), ())]


@pytest.mark.parametrize(
    ("dice", "best"),
    [
        ((1, 1, 2, 2, 4), (Box.CHANCE, 10)),
        ((6, 6, 6, 6, 1), (Box.FOUR_OF_A_KIND, 25)),
        ((6, 6, 6, 5, 5), (Box.THREE_OF_A_KIND, 28)),
        ((1, 1, 1, 2, 2), (Box.FULL_HOUSE, 25)),
        ((1, 1, 1, 1, 1), (Box.YARDZEE, 50)),
    ],
)
def test_the_box_that_is_offered_scores_most(dice, best):
    assert best_box(dice) == best


def test_a_nameless_game_is_on_no_board_and_adds_no_guest(kiosk):
    play(kiosk, GOOD)
    assert (kiosk.view.points, board(kiosk), kiosk.state.party.guests) == ("40", [], {})
    (player,) = as_json(1, kiosk.state.game)["players"]
    assert (player["name"], player["shown_as"], player["total"]) == ("", "", 40)
    kiosk.tap("rematch", "way:1")
    assert kiosk.view.to_beat.points == ""


def test_a_poor_score_gets_its_true_place_and_no_gold_or_confetti(kiosk):
    play(kiosk, POOR, "Ana")
    assert (kiosk.view.is_a_feat, kiosk.state.moments) == (False, ())
    play(kiosk, FAIR, "Ben")
    assert (kiosk.view.is_a_feat, kiosk.state.moments) == (False, ())
    play(kiosk, GOOD, "Cy")
    assert kiosk.view.is_a_feat and "best" in [moment.kind for moment in kiosk.state.moments]
    kiosk.tap("rematch")
    assert (kiosk.view.to_beat.points, kiosk.view.to_beat.holder) == ("40", "Cy")
    kiosk.tap("cancel")
    play(kiosk, (1, 1, 2, 4, 6))
    assert kiosk.view.words == "That is 3rd of 4 today."
    assert [f"{row.lead} {row.title}" for row in kiosk.view.rows[1:]] == ["1 Cy", "2 Ben", "3 You", "4 Ana"]


def test_rude_names_wait_for_the_host_and_a_namesake_is_asked_about(kiosk):
    play(kiosk, GOOD, "Sam")
    play(kiosk, POOR, "Shit")
    assert kiosk.state.game.is_nameless and list(kiosk.state.party.waiting.values()) == ["Shit"]
    kiosk.do(Go.HOME)
    sign(kiosk, "sam")
    kiosk.tap("another")
    play(kiosk, FAIR, "Sam")
    kiosk.tap("same:Sam")
    assert kiosk.view.words == "Your best today is still 40."
    assert board(kiosk) == [("Sam", 40), ("Sam (2)", 10)]
    for command in commands.Sign(kiosk.state.game.players[0]), commands.Undo():
        with pytest.raises(RuleError):
            kiosk.app.send(command)


def test_every_step_outlasts_a_restart_and_the_name_can_be_removed(tmp_path, table):
    for step in (
        lambda kiosk: kiosk.tap("challenge", "enter", *(f"face:{face}" for face in FAIR)),
        lambda kiosk: kiosk.tap("take"),
        lambda kiosk: kiosk.tap("undo", "fix", "wrong:0", "mend:6", "take"),
        lambda kiosk: sign(kiosk, "Zebedee"),
    ):
        with closing(TouchKiosk(tmp_path)) as kiosk:
            step(kiosk)
    with closing(TouchKiosk(tmp_path)) as kiosk:
        assert (kiosk.view.title, board(kiosk)) == ("Zebedee", [("Zebedee", 24)])
        assert as_json(1, kiosk.state.game)["players"][0]["name"] == "Zebedee"
        kiosk.do(commands.RemoveName("Zebedee"))
        assert (kiosk.view.title, board(kiosk)) == ("Player 1", [])
    assert words_left(tmp_path, "Zebedee") == []


def test_it_is_on_offer_between_heats_and_leaves_the_next_one_tap_away(kiosk):
    kiosk.do((AddGuests(("Ana", "Ben", "Cy", "Di")), BeginTournament(Plan(60, 2, 1, 2, 1))))
    coming = kiosk.state.draw.coming
    play(kiosk, GOOD, "Vi")
    assert kiosk.state.draw.coming == coming
    kiosk.tap("start-next")
    assert kiosk.state.game.stage == "heat"


def test_it_never_counts_in_a_drop_in(kiosk):
    kiosk.do(BeginTournament(Plan(60, 0, 1, 2, 1)))
    play(kiosk, GOOD, "Vi")
    assert (kiosk.state.draw.table, kiosk.state.draw.goes, board(kiosk)) == ((), {}, [("Vi", 40)])


def test_one_that_is_left_is_not_saved_for_later(kiosk):
    kiosk.tap("challenge")
    kiosk.do((commands.EnterRoll(GOOD), commands.PutBy()))
    assert (kiosk.state.history, kiosk.state.put_by) == (None, [])


def rest(faces, landed, doubt=None):
    dice = {
        key: Die(60.0 * key, 50.0, 40.0, face, 1.0, doubt=doubt if key == 1 else None)
        for key, face in faces.items()
    }
    return Rest(basket=dice, landed=frozenset(landed), next_id=max(faces) + 1)


def begin(kiosk):
    start = start_challenge(PageContext(kiosk.state))
    for command in start if isinstance(start, tuple) else [start]:
        kiosk.controller.send(command)


def test_a_roll_on_the_idle_screen_is_the_first_but_dice_left_by_a_game_are_not():
    kiosk = HeadlessKiosk(())
    kiosk.hear(rest({1: 6, 2: 6}, {1, 2}), rest({1: 6, 2: 6, 3: 6, 4: 6, 5: 6}, {3, 4, 5}))
    begin(kiosk)
    assert [roll.dice for roll in kiosk.state.game.turn.rolls] == [(6,) * 5]
    kiosk.controller.send(commands.Score(Box.YARDZEE))
    assert kiosk.state.game.marks(0) == {}
    begin(kiosk)
    assert kiosk.state.game.turn.rolls == ()


def test_a_hand_that_was_built_up_on_the_idle_screen_is_no_first_roll():
    kiosk, sixes = HeadlessKiosk(()), {1: 6, 2: 6, 3: 6, 4: 6}
    kiosk.hear(rest(sixes | {5: 1}, {1, 2, 3, 4, 5}), rest(sixes | {6: 6}, {6}))
    begin(kiosk)
    assert kiosk.state.game.turn.rolls == ()


def test_a_question_shows_the_dice_that_it_is_about():
    kiosk = HeadlessKiosk(())
    begin(kiosk)
    kiosk.hear(replace(rest(dict(enumerate(GOOD, 1)), {1, 2, 3, 4, 5}), after_gap=True))
    view = BeatTheBestPage().view(PageContext(kiosk.state))
    assert view.answers and tuple(die.dice[0] for die in view.dice) == GOOD


def test_no_points_are_offered_until_the_cameras_question_is_answered():
    kiosk = HeadlessKiosk(())
    begin(kiosk)
    kiosk.hear(rest(dict(enumerate(GOOD, 1)), {1, 2, 3, 4, 5}, Doubt.LEANING))
    buttons = actions_in(BeatTheBestPage().view(PageContext(kiosk.state)))
    assert "take" not in buttons
    kiosk.controller.send(buttons["is:2"])
    assert BeatTheBestPage().view(PageContext(kiosk.state)).take.label == "Take 40 points"


def test_a_record_is_not_left_nameless_or_given_to_a_listed_guest_by_one_tap(kiosk):
    kiosk.do(AddGuests(("Ana",)))
    kiosk.tap("challenge")
    kiosk.do(commands.EnterRoll((6,) * 5))
    kiosk.tap("take", "finish", "way:0", "sign", "guest:Ana")
    assert kiosk.state.game.is_nameless
    kiosk.tap("way:1", "finish", "challenge")
    assert astuple(kiosk.view.to_beat) == ("To match", "50", "Ana")


def test_a_marked_score_tops_the_board_only_by_the_hosts_hand(kiosk):
    kiosk.app.controller._show_camera(status=Status.SETTLED)
    kiosk.tap("challenge")
    kiosk.do(commands.EnterRoll((6,) * 5))
    kiosk.tap("take")
    assert "typed in" in kiosk.view.box and isinstance(actions_in(kiosk.view, holds=False)["sign"], Say)
