"""A recording that the kiosk makes, and its replay."""

import json
import os
import shutil
import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.admin.configuration import RecordingMode
from kiosk.camera.messages import DEMO, CameraConfig
from kiosk.demo.simulation_factory import simulation_factory
from kiosk.game.actions import Level
from kiosk.game.yardzee.boxes import Box, Rules
from kiosk.party.actions import Plan as TournamentPlan
from kiosk.recording import run_folder
from kiosk.recording.recorder import check_folder
from kiosk.recording.step_log import StoredValue
from kiosk.refusals import RuleError
from kiosk.session import commands, party_commands, party_handlers
from kiosk.session.computer_player import ComputerPlayer
from kiosk.session.controller import DOUBLE_TAP_S
from kiosk.storage.store import Store
from kiosk.system.errors import KioskError
from tools.benchmarks.recordings import RecordedKiosk, replayed

SAMPLE = Path(__file__).parents[2] / "samples/recording-1"


@pytest.fixture
def start(tmp_path):
    """Starts a kiosk that records. Each goes on with the games and the recording of the one before."""
    store = Store(None)
    with ExitStack() as stack:
        yield lambda plan=None: stack.enter_context(closing(RecordedKiosk(tmp_path / "kept", store, plan)))


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "sample")


def totals(state):
    return {name: state.game.total(player) for player, name in state.game.names.items()}


def hands(lines):
    return [(line["hand"], "put_right" in line) for line in lines if line.get("hand")]


@pytest.mark.slow
def test_it_replays_to_the_same_game_from_its_footage(start, tmp_path):
    first = start(CameraConfig(DEMO, open_simulation=simulation_factory(0), hurry=True))
    first.controller.send(commands.Start(("Cy", "Di"), Rules.CLASSIC, 1))
    first.play_turn(rolls=2)
    assert first.recording is RecordingMode.FOOTAGE
    first.linger(0.3)
    os.kill(first.link.supervisor.pid, signal.SIGKILL)
    first.wait(lambda: first.state.camera.fault)
    first.throw()
    first.controller.send(commands.Fix(0, first.state.game.turn.roll.dice[0] % 6 + 1))
    first.linger(0.3)
    first.close()
    second = start(
        CameraConfig(
            DEMO,
            open_simulation=simulation_factory(1000),
            hurry=True,
            remembered=first.state.following.latest,
        )
    )
    second.play_turn(rolls=2)
    second.linger(0.3)
    second.close()
    state, lines = replayed(tmp_path / "kept")
    assert state.game == second.state.game and len(state.game.played) == 2
    assert not any("put_right" in line for line in lines)
    rolls = [sorted(roll.dice) for turn in state.game.played for roll in turn.rolls]
    assert len(rolls) == 4 and all((roll, False) in hands(lines) for roll in rolls)


@pytest.mark.slow
def test_turns_that_end_by_themselves_replay_from_their_footage(start, tmp_path):
    kiosk = start(CameraConfig(DEMO, open_simulation=simulation_factory(0), hurry=True))
    kiosk.controller.send(commands.Start(("Cy", "Di"), length=3000, kind="farkle", hand_size=6))
    while not kiosk.state.game.played:
        if (game := kiosk.state.game).turn.roll:
            kiosk.controller.send(commands.Hold(max(game.keeps, key=len)))
        kiosk.throw()
    kiosk.controller.send(commands.Reopen())
    kiosk.linger(DOUBLE_TAP_S)
    kiosk.controller.send(commands.Score())
    kiosk.linger(0.3)
    kiosk.close()
    state, lines = replayed(tmp_path / "kept")
    assert state.game == kiosk.state.game and state.game.played[0].fill.box == "farkle"
    assert len(hands(lines)[0][0]) == 6 and not any("put_right" in line for line in lines)


def test_every_game_of_a_recording_that_begins_in_mid_game(start, tmp_path):
    before = start()
    before.controller.send(commands.Start(("Cy", "Di", "Ed"), Rules.CLASSIC, 2))
    before.controller.send(commands.EnterRoll((6, 6, 6, 6, 6)))
    before.controller.send(commands.Score(Box.SIXES))
    before.close()
    shutil.rmtree(tmp_path / "kept")
    kiosk = start()
    for command in (
        commands.Undo(),
        commands.Score(Box.YARDZEE),
        commands.Score(Box.CHANCE),  # refused
        commands.Join("Flo"),
        commands.Skip(),
        commands.EnterRoll((1, 2, 3, 4, 6)),
        commands.Hold((0, 4)),
        commands.Amend(2, Box.YARDZEE, Box.CHANCE, (6, 6, 6, 6, 5)),
    ):
        with suppress(RuleError):
            kiosk.controller.send(command)
    kiosk.close()
    state, lines = replayed(tmp_path / "kept")
    assert state.history == kiosk.state.history and totals(state)["Ed"] == 29
    assert [sum(field in line for line in lines) for field in ("refused", "put_right")] == [1, 0]
    kiosk = start()
    for command in (
        commands.Abandon(),
        commands.PutAway(),
        commands.Start(("Gus",)),
        commands.EnterRoll((1,) * 5),
    ):
        kiosk.controller.send(command)
    kiosk.close()
    state, later = replayed(tmp_path / "kept")
    assert state.history == kiosk.state.history and later[: len(lines)] == lines
    assert [line["player"] for line in later[len(lines) :]] == [None, "Gus", "Gus"]
    assert [line["at_s"] for line in later] == sorted(line["at_s"] for line in later)


def test_a_short_game_with_the_computer_and_a_heat_of_teams(start, tmp_path):
    kiosk = start()
    send = kiosk.controller.send
    send(commands.Start((party_handlers.computer(Level.EASY), "Ana"), length=1))
    computer = ComputerPlayer(kiosk.controller, lambda game: Box.CHANCE, pause_s=0)
    for now_s in (0, 10):
        computer.poll(now_s)
    send(commands.EnterRoll((6, 6, 6, 6, 5)))
    kiosk.close()
    state, lines = replayed(tmp_path / "kept")
    assert state.history == kiosk.state.history and len(state.game.played) == 1
    kiosk = start()
    send = kiosk.controller.send
    for command in (commands.Score(Box.SIXES), commands.PutAway()):
        send(command)
    send(party_commands.AddGuests(tuple(f"Guest {letter}" for letter in "ABCDEFGHIJK")))
    send(party_commands.TeamUp(2))
    send(party_commands.BeginTournament(TournamentPlan(30, 3, 3, 2, 3)))
    for command in (commands.StartNext(), commands.EnterRoll((1, 2, 3, 4, 5)), commands.Hold((0,))):
        send(command)
    kiosk.close()
    state, lines = replayed(tmp_path / "kept")
    assert state.history == kiosk.state.history and state.game.players[-1].members
    assert not any("put_right" in line for line in lines)
    kept = (tmp_path / "kept/run-002.jsonl").read_text()
    assert sum(f"Guest {letter}" in kept for letter in "ABCDEFGHIJK") < 6  # only those who have played


@pytest.mark.slow
@pytest.mark.parametrize("kind", get_args(commands.Command), ids=lambda kind: kind.__name__)
@settings(max_examples=2)
@given(st.data())
def test_every_kind_of_tap_is_stored(kind, data):
    command = data.draw(st.from_type(kind))
    stored = StoredValue.model_validate_json(StoredValue.of_command(command).model_dump_json())
    is_replayed = isinstance(command, commands.GameCommand | commands.Pause | commands.Borrow)
    assert (stored.kind, stored.as_command()) == (kind.__name__, command if is_replayed else None)


def test_format_1(yardzee):
    lines = yardzee.json("replay", SAMPLE, "--json")
    assert [(line["player"], line["hand"], line["held"]) for line in lines] == [
        ("Zoë", [], []),
        ("Zoë", [2, 3, 3, 5, 6], []),
        ("Zoë", [2, 3, 3, 5, 6], [3, 3]),
        ("Māui", [], []),
        ("Māui", [1, 2, 3, 4, 5], []),
        ("Zoë", [], []),
    ]
    assert not any("put_right" in line for line in lines)


def test_a_reading_that_differs_from_the_kiosks_is_shown_and_put_right(sample):
    steps = [json.loads(line) for line in (sample / "run-001.jsonl").read_text().splitlines()]
    (roll,) = (a["body"]["roll"] for step in steps for a in step.get("actions", ()) if a["kind"] == "Rolled")
    roll["dice"][roll["dice"].index(6)] = 4
    (sample / "run-001.jsonl").write_text("".join(f"{json.dumps(step)}\n" for step in steps))
    state, lines = replayed(sample)
    assert hands(lines)[:2] == [([2, 3, 3, 5, 6], False), ([2, 3, 3, 4, 5], True)]
    assert totals(state) == {"Zoë": 6, "Māui": 15}


def test_footage_that_a_power_cut_has_lost_does_not_lose_the_game(sample):
    (sample / "run-001-reel-001.mjpeg").write_bytes(b"")
    steps = (sample / "run-002.jsonl").read_bytes()
    (sample / "run-002.jsonl").write_bytes(steps[:-20] + bytes(300))
    (sample / "run-003.jsonl").touch()
    state, lines = replayed(sample)
    assert hands(lines)[0] == ([2, 3, 3, 5, 6], True)
    assert totals(state) == {"Zoë": 6, "Māui": 0} and state.game.turn.roll.dice == (1, 2, 3, 4, 5)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version":1', '"version":2', "made by a newer Yardzee"),
        ('"tap":{"kind":"Hold"', '"tap:{"kind":"Hold"', r"run-001.jsonl: line \d is damaged"),
        ('"kind":"Started"', '"kind":"Undo"', r"run-001.jsonl: line \d is damaged"),
    ],
)
def test_a_recording_that_cannot_be_read_says_why(sample, old, new, words):
    steps = sample / "run-001.jsonl"
    steps.write_text(steps.read_text().replace(old, new))
    with pytest.raises(KioskError, match=words):
        replayed(sample)


def test_at_its_cap_it_stops_and_says_so_and_the_game_goes_on(start, tmp_path, monkeypatch):
    monkeypatch.setattr(run_folder, "MAX_BYTES", 5000)
    kiosk = start()
    kiosk.controller.send(commands.Start(("Ana",)))
    kiosk.linger(0)
    assert kiosk.recording is RecordingMode.TAPS
    for face in range(60):
        kiosk.controller.send(commands.EnterRoll((face % 6 + 1,) * 5, instead=bool(face)))
    kiosk.wait(lambda: kiosk.recording is RecordingMode.NOTHING)
    kiosk.controller.send(commands.Score(Box.SIXES))
    kiosk.linger(0)
    assert len(kiosk.alerts) == 1 and "has reached its limit" in kiosk.alerts[0]
    assert totals(kiosk.state) == {"Ana": 30}
    assert (tmp_path / "kept/run-001.jsonl").stat().st_size <= 5000
    assert len(hands(replayed(tmp_path / "kept")[1])) > 3


@pytest.mark.slow
def test_when_the_footage_fills_it_the_camera_goes_on_unfilmed(start, tmp_path, monkeypatch):
    monkeypatch.setattr(run_folder, "MAX_BYTES", 300_000)
    kiosk = start(CameraConfig(DEMO, open_simulation=simulation_factory(0), hurry=True))
    kiosk.controller.send(commands.Start(("Ana",)))
    kiosk.play_turn(rolls=1)
    kiosk.linger(DOUBLE_TAP_S)
    assert kiosk.recording is RecordingMode.NOTHING and "has reached its limit" in kiosk.alerts[0]
    assert kiosk.link.plan.open_sink is None and len(kiosk.state.game.played) == 1


def test_a_folder_that_cannot_be_made(start, tmp_path):
    (tmp_path / "kept").touch()
    with pytest.raises(KioskError, match="kept: is a file, not a folder"):
        check_folder(tmp_path / "kept")
    kiosk = start()
    kiosk.controller.send(commands.Start(("Ana",)))
    kiosk.linger(0)
    assert kiosk.recording is RecordingMode.NOTHING and "Nothing is being recorded" in kiosk.alerts[0]


@pytest.mark.slow
def test_the_other_flags_of_replay(yardzee, tmp_path):
    assert "takes no --taps" in yardzee.refusal("replay", SAMPLE, "--taps", tmp_path / "taps")
    corner = {"version": 2, "width": 364, "height": 314, "outline": [[0, 0], [60, 0], [60, 60], [0, 60]]}
    (tmp_path / "corner").write_text(json.dumps(corner))
    lines = yardzee.json("replay", SAMPLE, "--calibration", tmp_path / "corner", "--slowdown", "2", "--json")
    assert hands(lines)[0] == ([2, 3, 3, 5, 6], True)
