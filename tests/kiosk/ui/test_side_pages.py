"""The pages round a turn, with no window."""

from kiosk.admin.status import KioskStatus
from kiosk.game.yardzee.boxes import BOXES
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from kiosk.ui.common.page import PageContext
from kiosk.ui.common.views import Style
from kiosk.ui.game_over.podium import PodiumPage
from kiosk.ui.turn.enter_roll import turn_id
from kiosk.ui.turn.fix_dice import FixPage
from kiosk.ui.turn.players import PlayersPage


def finished(hands):
    """A game in which `hands(player, round)` is thrown for each box in order."""
    kiosk = HeadlessKiosk(("Ana", "Ben", "Cy", "Di"))
    for number, box in enumerate(BOXES):
        for player in range(4):
            kiosk.controller.send(commands.EnterRoll(hands(player, number)))
            kiosk.controller.send(commands.Score(box))
    return kiosk


def question(button):
    return button.action.page.notice.words


def test_fix_starts_from_the_die_that_is_wrong():
    kiosk = HeadlessKiosk()
    kiosk.controller.send(commands.EnterRoll((1, 2, 3, 4, 6)))
    context = PageContext(kiosk.state)
    view = FixPage(turn_id(kiosk.state)).view(context)
    assert (len(view.hand), view.faces) == (5, ())
    kiosk.controller.send(view.hand[4].action.page.view(context).faces[4].action[0])
    assert kiosk.state.game.turn.roll.dice == (1, 2, 3, 4, 5)


def test_the_end_has_a_podium_a_comeback_and_a_code_and_a_rematch_asks_first():
    def hands(player, number):
        face = number + 1
        if number >= 6:
            return (2, 3, 4, 5, 6) if player == 1 else (1, 1, 2, 2, 4)
        others = tuple(other for other in range(1, 7) if other != face)
        return others if player == 1 else ((face,) * (2 - player // 2) + others)[:5]

    kiosk = finished(hands)
    view = PodiumPage().view(PageContext(kiosk.state, KioskStatus(address="http://kiosk/", event_key="k")))
    assert (view.headline, [each.place for each in view.podium][:2]) == ("The winner: Ben!", [1, 2])
    assert "Best comeback: Ben" in [row.title for row in view.rows]
    assert view.code.content == f"http://kiosk/cards/{kiosk.state.game_id}.png?key=k"
    (rematch,) = (button for button in view.buttons if button.key == "rematch")
    assert rematch.style is not Style.MAIN and "start a new game" in question(rematch)


def test_leave_asks_first_and_warns_when_it_would_end_the_game():
    kiosk = HeadlessKiosk()
    assert "can come back" in question(PlayersPage().view(PageContext(kiosk.state)).rows[1].buttons[1])
    for box in [box for box in BOXES for _ in range(2)][:-1]:
        kiosk.controller.send(commands.EnterRoll((1, 2, 2, 4, 6)))
        kiosk.controller.send(commands.Score(box))
    assert "the game will end" in question(PlayersPage().view(PageContext(kiosk.state)).rows[1].buttons[1])
