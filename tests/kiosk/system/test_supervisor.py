import os
import signal
import subprocess
import sys
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from kiosk.system import child_process
from kiosk.system.supervisor import STEADY_S, Launched, Lost, Supervisor, Timeouts

TIMEOUTS = Timeouts(starting_s=30, silence_s=10, retry_s=(1, 5))
ECHO = "def work(pipe):\n    while True:\n        pipe.send(pipe.recv())\n"


@pytest.fixture
def helper(tmp_path, monkeypatch, until):
    """A running helper that repeats what it is told. The tests set the time."""
    (tmp_path / "echo_helper.py").write_text(ECHO)
    monkeypatch.syspath_prepend(tmp_path)
    supervisor = Supervisor("The echo", TIMEOUTS, __import__("echo_helper").work)
    supervisor.next = lambda now_s: until(lambda: supervisor.poll(now_s))
    supervisor.start()
    assert supervisor.poll(0) == [Launched()]
    yield supervisor
    supervisor.stop()


def echo(helper, now_s):
    helper.send("hello")
    assert helper.next(now_s) == ["hello"]


def kill(helper, now_s):
    os.kill(helper.pid, signal.SIGKILL)
    assert helper.next(now_s) == [Lost("The echo has stopped.")]


def test_the_host_is_told_until_a_new_process_reports(helper):
    kill(helper, 0)
    assert helper.poll(1) == [Launched()]
    assert helper.fault == "The echo has stopped."
    echo(helper, 1)
    assert helper.fault is None


def test_a_frozen_helper_is_ended_and_replaced(helper):
    echo(helper, 5)
    frozen = helper.pid
    os.kill(frozen, signal.SIGSTOP)
    helper.send(bytes(5_000_000))  # more than the pipe holds, which must not block this end
    assert helper.poll(15) == []
    assert helper.poll(15.1) == [Lost("The echo has frozen.")]
    assert helper.poll(16.1) == [Launched()]
    echo(helper, 16.1)
    assert not Path(f"/proc/{frozen}").exists()


def test_starting_may_take_longer_than_a_silence(helper):
    assert helper.poll(30) == []
    assert helper.poll(30.1) == [Lost("The echo has frozen.")]


def test_restarts_slow_down_until_a_helper_has_lasted(helper):
    now_s = 0
    for lasts_s, wait_s in ((0, 1), (0, 5), (0, 5), (STEADY_S + 1, 1)):
        now_s += lasts_s
        echo(helper, now_s)
        kill(helper, now_s)
        now_s += wait_s
        assert (helper.poll(now_s - 0.1), helper.poll(now_s)) == ([], [Launched()])


def test_last_words_come_before_the_end(helper):
    helper.work = partial(Connection.send, obj="goodbye")
    helper.start()
    assert [helper.next(0) for _ in range(3)] == [[Launched()], ["goodbye"], [Lost("The echo has stopped.")]]


def test_a_stopped_helper_stays_stopped(helper):
    kill(helper, 0)
    helper.stop()
    assert (helper.poll(1e9), helper.pid, helper.fault) == ([], None, None)


def test_a_process_that_cannot_start_is_tried_again(helper, monkeypatch):
    helper.start()
    with monkeypatch.context() as patch:
        patch.setattr(child_process.sys, "executable", "/nowhere/python")
        assert helper.poll(0) == [Lost("The echo cannot start: No such file or directory.")]
    assert helper.poll(1) == [Launched()]


@pytest.mark.parametrize(
    "module", ["kiosk.web.server_process, kiosk.web.server", "kiosk.voice.piper_process"]
)
def test_helpers_load_nothing_heavy(module):
    code = f"import sys, {module}; print(*{{'numpy', 'cv2', 'kivy', 'PIL', 'pydantic'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_the_screens_process_does_not_load_opencv():
    code = "import sys, kiosk.app, kiosk.ui.page_stack; exit('cv2' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
