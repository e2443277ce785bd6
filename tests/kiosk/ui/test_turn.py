"""What the screen of a turn says, with no window."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from kiosk.admin.settings import Settings
from kiosk.admin.status import KioskStatus
from kiosk.following.state import Asking, FollowerState, Question, QueuedRest, Watching
from kiosk.game.actions import Undone
from kiosk.game.yardzee.advice.hints import advise
from kiosk.game.yardzee.boxes import BOXES, Box
from kiosk.language import catalogue
from kiosk.presentation.tap_feedback import reply_to
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from kiosk.session.advice_worker import Outlook
from kiosk.ui.common.page import PageContext
from kiosk.ui.turn.boxes import BoxState
from kiosk.ui.turn.turn import TurnPage
from vision.events import Rest
from vision.reading import Die


def send(kiosk, *taps):
    for tap in taps:
        kiosk.controller.send(tap)


def fill(kiosk, box, dice=(1, 2, 2, 4, 6)):
    send(kiosk, commands.EnterRoll(dice), commands.Score(box))


def shown(kiosk, table=None, status=None, chances=None):
    game = kiosk.state.game
    outlook = Outlook(game, None if table is None else advice_on(table, game), chances or {})
    return TurnPage().view(PageContext(kiosk.state, status or KioskStatus(), outlook))


def advice_on(table, game):
    return advise(table, game.cards[game.current], game.turn.roll.dice, game.rolls_left)


def lit(view):
    return [box.box for box in view.boxes if box.state is BoxState.BEST]


def test_advice_to_throw_again_lights_no_box_and_one_tap_takes_it(table):
    kiosk = HeadlessKiosk()
    send(kiosk, commands.EnterRoll((6, 6, 1, 2, 3)))
    view = shown(kiosk, table)
    (tip,) = (button for button in view.buttons if button.key == "tip")
    assert (lit(view), tip.dice, any(die.is_held for die in view.dice)) == ([], (6, 6), False)
    send(kiosk, tip.action)
    view = shown(kiosk, table)
    assert [die.value for die in view.dice if die.is_held] == [6, 6]
    assert view.words == "Now roll the other 3 dice." and "tip" not in [button.key for button in view.buttons]


def test_advice_to_stop_lights_one_box_and_figures_are_for_experts(table):
    kiosk = HeadlessKiosk()
    send(kiosk, commands.EnterRoll((2, 3, 4, 5, 6)))
    view = shown(kiosk, table)
    assert (view.words, view.aside, lit(view)) == ("Tap Large straight for 40.", "", [Box.LARGE_STRAIGHT])
    assert not any(box.note for box in view.boxes) and "/" not in view.bonus.figure
    send(kiosk, commands.NextHints(0))
    view = shown(kiosk, table)
    assert view.aside and any("costs" in box.note for box in view.boxes) and view.bonus.figure == "0/64"


def test_chances_are_off_until_the_host_asks_and_then_add_up():
    kiosk, thirds = HeadlessKiosk(("Ana", "Ben", "Cy")), dict.fromkeys(range(3), 1 / 3)
    assert [seat.chance for seat in shown(kiosk, chances=thirds).seats] == [""] * 3
    seats = shown(kiosk, status=KioskStatus(Settings(chances=True)), chances=thirds).seats
    assert sum(int(seat.chance.rstrip("%")) for seat in seats) == 100


def test_a_score_is_announced_with_undo_and_undo_says_what_it_took_back():
    kiosk = HeadlessKiosk(("Ana", "Ben", "Cy"))
    fill(kiosk, Box.TWOS)
    view = shown(kiosk)
    assert (view.name, view.round) == ("Ben", "Round 1 of 13 \u00b7 Next: Cy")
    assert all(word in view.words for word in ("Ana", "4", "Twos"))
    assert len({seat.badge.colour for seat in view.seats}) == 3
    send(kiosk, view.buttons[0].action)
    assert reply_to(Undone(), kiosk.state.history) == "Undone: Ana scored 4 in Twos"


@pytest.mark.parametrize(
    ("others", "words"),
    [
        (((3, 3, 3, 3, 4), (1, 1, 2, 3, 3)), "You need 17 to win"),
        (((6, 6, 6, 6, 6), (3, 3, 3, 3, 4)), "You need 17 for 2nd place"),
    ],
)
def test_a_last_turn_says_what_is_needed(others, words):
    kiosk = HeadlessKiosk(("Ana", "Ben", "Cy"))
    for box in BOXES[:-1]:
        for _ in range(3):
            fill(kiosk, box)
    for dice in others:
        fill(kiosk, Box.CHANCE, dice)
    assert shown(kiosk).need.words == words


def test_a_made_up_turn_says_that_it_is_one():
    kiosk = HeadlessKiosk()
    send(kiosk, commands.Skip())
    asides = []
    while (game := kiosk.state.game).current is not None:
        asides.append("makes up" in shown(kiosk).aside)
        fill(kiosk, next(box for box in BOXES if box not in game.cards[game.current].boxes))
    assert asides == [False] * 25 + [True]


def test_a_paused_camera_hides_neither_the_tip_nor_the_score(table):
    kiosk = HeadlessKiosk()
    send(kiosk, commands.Pause(True), commands.EnterRoll((6, 6, 1, 2, 3)))
    view = shown(kiosk, table)
    assert ([button.key for button in view.buttons], view.aside) == (
        ["tip", "enter"],
        "The camera is paused.",
    )
    send(kiosk, commands.Score(Box.SIXES))
    view = shown(kiosk)
    assert "12 in Sixes" in view.words and view.call == "The camera is paused."


def test_a_few_boxes_are_large_and_one_that_scores_nothing_still_takes_one_tap(table):
    kiosk = HeadlessKiosk()
    send(kiosk, commands.EnterRoll((3, 3, 3, 5, 5)))
    boxes = {view.box: view for view in shown(kiosk, table).boxes}
    large = [box for box, view in boxes.items() if view.is_large]
    assert 1 < len(large) <= 3 and Box.FULL_HOUSE in large and all(boxes[box].points for box in large)
    assert large == [view.box for view in shown(kiosk).boxes if view.is_large]  # before the advice came
    assert (boxes[Box.ONES].state, boxes[Box.ONES].points) == (BoxState.NOTHING, 0)
    send(kiosk, boxes[Box.ONES].action)
    fill(kiosk, Box.TWOS)
    ones = shown(kiosk).boxes[0]
    assert (ones.state, ones.points, ones.action) == (BoxState.FILLED, 0, None)


def test_redo_is_offered_only_when_it_can_be_used():
    kiosk = HeadlessKiosk()
    fill(kiosk, Box.TWOS)
    assert [tool.key for tool in shown(kiosk).tools] == ["undo", "fix", "menu"]
    assert [seat.leads for seat in shown(kiosk).seats] == [True, False]
    send(kiosk, commands.Undo())
    assert [tool.key for tool in shown(kiosk).tools] == ["redo", "undo", "fix", "menu"]


def test_dice_that_are_not_in_the_game_are_shown_with_the_question():
    kiosk = HeadlessKiosk()
    send(kiosk, commands.EnterRoll((1, 1, 1, 1, 2)))
    dice = {key: Die(0, 0, 1, value, 1) for key, value in enumerate((5, 2, 5, 6, 5), 1)}
    backlog = (QueuedRest(Rest(basket=dice, landed=frozenset(dice))),)
    following = FollowerState(Asking(Question.LEFT, Watching()), backlog=backlog)
    view = TurnPage().view(PageContext(replace(kiosk.state, following=following)))
    assert (view.question, [die.value for die in view.dice]) == ("Is this your roll?", [2, 5, 5, 5, 6])


def test_advice_is_worded_in_the_language_in_which_it_is_read(table, monkeypatch):
    kiosk = HeadlessKiosk()
    send(kiosk, commands.EnterRoll((2, 3, 4, 5, 6)))
    advice = advice_on(table, kiosk.state.game)
    monkeypatch.setattr(catalogue, "translations", lambda _: SimpleNamespace(gettext="[{}]".format))
    assert advice.reason.startswith("[Stop here: [Large straight]")
