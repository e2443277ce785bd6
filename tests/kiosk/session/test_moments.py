from dataclasses import replace
from itertools import pairwise

from kiosk.game import moves
from kiosk.game.actions import Fill, Scored, Stage
from kiosk.game.apply import apply
from kiosk.game.feats import MomentKind
from kiosk.game.kinds import new_game
from kiosk.game.yardzee.boxes import BOXES, UPPER, Box, points
from kiosk.presentation.cheers import confetti_for
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from kiosk.session.moments import Moment, earned_by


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


def test_a_poor_score_alone_is_not_cheered():
    for dice, box, cheered in (
        ((1, 2, 2, 4, 6), Box.ONES, []),
        ((2, 3, 4, 5, 5), Box.SMALL_STRAIGHT, [MomentKind.WIN]),
    ):
        game = new_game(moves.start(["Ana"], length=1))
        scored = Scored(0, Fill(box, points(box, dice), 0, dice), None)
        assert [moment.kind for moment in earned_by(game, [scored], apply(game, scored), None)] == cheered


def test_the_show_is_in_proportion():
    game, win = HeadlessKiosk().state.game, Moment(MomentKind.WIN, 0)
    title, yardzee = replace(win, is_title=True), Moment(MomentKind.YARDZEE, 0)
    assert title.priority > yardzee.priority and title.lifetime_s > yardzee.lifetime_s
    heat = replace(game, stage=Stage.HEAT)
    shows = (title, game), (yardzee, game), (win, game), (win, heat), (Moment(MomentKind.BONUS, 0), game)
    assert all(confetti_for(*more) > confetti_for(*less) for more, less in pairwise(shows))
