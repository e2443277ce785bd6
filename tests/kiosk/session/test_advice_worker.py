import os
import signal
import time
from functools import partial
from multiprocessing.connection import Connection

import pytest

from kiosk.game import moves
from kiosk.game.actions import Level, Player
from kiosk.game.apply import apply
from kiosk.game.kinds import new_game
from kiosk.game.yardzee.boxes import Box
from kiosk.session import advice_worker as advising
from kiosk.session.advice_worker import AdviceWorker, Built

START = new_game(moves.start(["Ana"]))
YARDZEE = apply(START, moves.enter_roll(START, (6, 6, 6, 6, 6)))


class Screen:
    """Looks at the adviser only when a poll says that there is news."""

    def __init__(self, until):
        self.adviser, self._until, self._skipped_s = AdviceWorker(), until, 0
        self._look()

    def _look(self):
        self.advice = self.adviser.outlook(YARDZEE).advice
        self.progress, self.fault = self.adviser.progress, self.adviser.fault

    def wait(self, condition, skip_s=0):
        def frame():
            self._skipped_s += skip_s
            if self.adviser.poll(time.monotonic() + self._skipped_s):
                self._look()
            return condition()

        self._until(frame)


@pytest.fixture
def show(table, until):
    screens = []
    yield lambda: screens.append(Screen(until)) or screens[-1]
    for screen in screens:
        screen.adviser.stop()


def test_a_cached_table_needs_no_builder(show):
    screen = show()
    screen.wait(lambda: screen.advice)
    assert next(iter(screen.advice.boxes)) is Box.YARDZEE
    assert (screen.progress, screen.fault, screen.adviser.supervisor.pid) == (None, None, None)
    assert not screen.adviser.poll(time.monotonic())


@pytest.mark.parametrize(("blow", "words"), [(signal.SIGKILL, "stopped"), (signal.SIGSTOP, "frozen")])
@pytest.mark.slow
def test_hints_arrive_though_the_builder_is_lost(show, table, tmp_path, monkeypatch, blow, words):
    monkeypatch.setenv("YARDZEE_CACHE", str(tmp_path))
    screen = show()
    builder = screen.adviser.supervisor
    screen.wait(lambda: builder.pid)
    os.kill(builder.pid, blow)
    builder.work = partial(Connection.send, obj=Built(table))  # spares the next one the real work
    screen.wait(lambda: screen.fault, skip_s=5 * (blow == signal.SIGSTOP))
    assert words in screen.fault
    screen.wait(lambda: screen.advice)
    assert (screen.progress, screen.fault, builder.pid) == (None, None, None)


def test_a_position_that_cannot_be_worked_out_is_not_awaited(show, monkeypatch):
    monkeypatch.setattr(advising, "outlook_for", lambda estimator, game: 1 / 0)
    screen = show()
    screen.wait(lambda: screen.fault)
    assert "cannot be worked out" in screen.fault
    monkeypatch.undo()
    screen.adviser.outlook(START)
    assert screen.adviser.fault is None


def computers_roll(level, dice, turns=13):
    game = new_game(moves.start([Player(0, "Computer", level=level), "Ana"], length=turns))
    return apply(game, moves.enter_roll(game, dice))


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.PERFECT])
def test_the_computer_names_slots_or_a_box(show, until, level):
    adviser = show().adviser
    assert until(lambda: adviser.computer_move(computers_roll(level, (6, 6, 1, 6, 6)))) == (0, 1, 3, 4)
    assert until(lambda: adviser.computer_move(computers_roll(level, (6,) * 5))) is Box.YARDZEE
    assert adviser.computer_move(YARDZEE) is None


def test_only_perfect_play_of_a_whole_game_waits_for_the_table(show, until, tmp_path, monkeypatch):
    monkeypatch.setenv("YARDZEE_CACHE", str(tmp_path))
    adviser = show().adviser  # never polled, so no table comes
    assert adviser.computer_move(computers_roll(Level.PERFECT, (6,) * 5)) is None
    assert adviser.computer_move(computers_roll(Level.MEDIUM, (6,) * 5)) is Box.YARDZEE
    assert until(lambda: adviser.computer_move(computers_roll(Level.PERFECT, (6,) * 5, 3))) is Box.YARDZEE


def test_the_computer_plays_on_when_perfect_play_fails(show, until, monkeypatch):
    monkeypatch.setattr(advising, "outlook_for", lambda estimator, game: 1 / 0)
    adviser = show().adviser
    assert until(lambda: adviser.computer_move(computers_roll(Level.PERFECT, (6,) * 5))) is Box.YARDZEE
