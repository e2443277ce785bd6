from kiosk.game.boxes import BOXES, UPPER
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from kiosk.session.moments import MomentKind


def after(kiosk, *taps):
    for tap in taps:
        kiosk.controller.send(tap)
    return [moment.kind for moment in kiosk.state.moments]


def wait(kiosk):
    kiosk.now_s += 10
    kiosk.hear()


def test_a_yardzee_ends_with_time_a_fix_or_undo():
    for ending in (commands.Fix(0, 2), commands.Undo(), None):
        kiosk = HeadlessKiosk()
        assert after(kiosk, commands.EnterRoll((4,) * 5)) == [MomentKind.YARDZEE]
        kiosk.controller.send(ending) if ending else wait(kiosk)
        assert after(kiosk) == []


def test_the_bonus_a_new_leader_and_the_win_are_each_cheered_once():
    kiosk, cheered = HeadlessKiosk(), []
    for number, box in enumerate(BOXES):
        strong = (number + 1,) * 4 + (1,) if box in UPPER[2:] else (3, 3, 4, 4, 6)
        for dice in ((1, 1, 1, 2, 4), strong):
            cheered += after(kiosk, commands.EnterRoll(dice), commands.Score(box))
            wait(kiosk)
    assert cheered == [MomentKind.LEADER, MomentKind.BONUS, MomentKind.WIN]
