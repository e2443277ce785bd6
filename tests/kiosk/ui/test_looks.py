"""What only the real widgets can show."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.window, pytest.mark.slow]


@pytest.fixture
def look(tmp_path, table):
    def look(case):
        script = Path(__file__).with_name("looks.py")
        done = subprocess.run([sys.executable, script, case, tmp_path], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return look


def test_the_scores_look_the_same_after_a_restart(look):
    assert look("scores") == look("scores")


def test_another_tab_starts_at_its_top(look):
    assert "B0" in look("tabs")


def test_only_the_final_has_an_entrance_and_only_the_champion_a_trophy(look):
    seen = look("final")
    assert {case for case, shown in seen.items() if shown} == {"start 2", "end 2"}
    assert "THE FINAL" in seen["start 2"] and len({"Ana", "Ben", "Cy", "Di"} & set(seen["start 2"])) == 2
    assert "CHAMPION!" in seen["end 2"]


def test_a_box_that_has_just_moved_takes_no_tap(look):
    assert look("boxes_that_move") == 0
