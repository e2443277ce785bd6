"""What the screen of a turn says, with no window."""

import pytest

from kiosk.admin.settings import Settings
from kiosk.admin.status import KioskStatus
from kiosk.advice.hints import advise
from kiosk.game.actions import Undone
from kiosk.game.boxes import BOXES, Box
from kiosk.presentation.tap_feedback import reply_to
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from kiosk.session.advice_worker import Outlook
from kiosk.ui.common.page import PageContext
from kiosk.ui.turn.turn import BoxState, TurnPage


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
    return advise(table, game.cards[game.current], game.turn.roll.dice, game.turn.rolls_left)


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
    assert view.words == "Now throw the other three." and "tip" not in [button.key for button in view.buttons]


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
    assert (view.words, view.name, view.up_next.name) == ("Ana scored 4 in Twos.", "Ben", "Cy")
    assert len({seat.badge.colour for seat in view.seats}) == 3
    send(kiosk, view.buttons[0].action)
    assert reply_to(Undone(), kiosk.state.history) == "Undone: 4 in Twos for Ana"


@pytest.mark.parametrize(
    ("others", "words"),
    [
        (((3, 3, 3, 3, 4), (1, 1, 2, 3, 3)), "You need 17 to win."),
        (((6, 6, 6, 6, 6), (3, 3, 3, 3, 4)), "You need 17 for second place."),
    ],
)
def test_a_last_turn_says_what_is_needed(others, words):
    kiosk = HeadlessKiosk(("Ana", "Ben", "Cy"))
    for box in BOXES[:-1]:
        for _ in range(3):
            fill(kiosk, box)
    for dice in others:
        fill(kiosk, Box.CHANCE, dice)
    assert shown(kiosk).aside == words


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
    assert (view.words, view.call) == ("Ana scored 12 in Sixes.", "The camera is paused.")
