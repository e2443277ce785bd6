"""Every read and write of a party fails in turn, and a kill strikes before every write.

What was refused must have changed nothing, and what was shown must be kept.
"""

import random
from itertools import cycle, pairwise

import pytest

from kiosk.refusals import RuleError
from kiosk.system.errors import KioskError
from tests.support.faulty_disk import DiskFault
from tests.support.scripted_party import PartyKiosk, as_if_killed, party_script, words_left

NAMES = [name for name, _ in party_script(seed=1)]
# One roll is saved like another, so only the first is tried.
TAPS = [n for n, name in enumerate(NAMES) if name != "EnterRoll" or name not in NAMES[:n]]
ONCE, LASTING = 1, 10**9


def faults_among(calls):
    """Each call with each fault that it can have. By turns, the fault strikes once or lasts."""
    cases = []
    for index, kind in enumerate(calls):
        faults = [fault for fault in DiskFault if kind in fault.value[2]]
        lengths = cycle((ONCE, LASTING) if index % 2 else (LASTING, ONCE))
        cases += [(fault, index, next(lengths)) for fault in (faults if faults[1:] else faults * 2)]
    return cases


def calls_of(disk, work):
    start = len(disk.calls)
    work()
    return disk.calls[start:]


def assert_nothing_lingers(folder, shown):
    if "Fête" in shown["results"]:
        gone = [] if "Zebedee" in shown["guests"] else ["Zebedee"]
        if "Regatta" not in shown["results"]:
            gone += ["Regatta", "Quilla", "Odile"]
            assert not list(folder.glob("pictures/*"))
        assert words_left(folder, *gone) == []


def after_a_kill(disk, folder):
    """What a kiosk shows that starts on a sound disk, with the files as they are now."""
    with disk.paused(), PartyKiosk(as_if_killed(folder, folder.with_name("killed"))) as kiosk:
        assert kiosk.store.is_saving
        assert_nothing_lingers(kiosk.folder.path, kiosk.shown())
        return kiosk.shown()


def try_a_tap(disk, folder, stages, number, fault, index, length):
    stage, later = stages[number], stages[number + 1 : number + 4]
    with disk.paused():
        as_if_killed(stage.folder, folder)
    with PartyKiosk(folder) as kiosk:
        start = len(disk.calls)
        disk.fail(fault, index, length)
        try:
            stage.tap(kiosk)
        except (KioskError, RuleError):
            assert kiosk.shown() == stage.shown
            # If the disk dies for good as it confirms a commit, nobody can know or change whether it has it.
            is_in_doubt = length == LASTING and disk.calls[start + index] == "sync"
            assert after_a_kill(disk, folder) in (stage.shown, is_in_doubt and later[0].shown)
            disk.mend()
            kiosk.wait()
            assert after_a_kill(disk, folder) == kiosk.shown() == stage.shown
            stage.tap(kiosk)
        assert after_a_kill(disk, folder) == kiosk.shown() == later[0].shown
        disk.mend()
        kiosk.wait()
        assert_nothing_lingers(folder, kiosk.shown())
        for next_stage in later[:-1]:
            next_stage.tap(kiosk)
    (folder / random.Random(index).choice(["games.sqlite", "games-mirror.sqlite"])).unlink()
    assert after_a_kill(disk, folder) == later[-1].shown  # both files had caught up


def faults_of_tap(disk, folder, stage):
    with PartyKiosk(as_if_killed(stage.folder, folder)) as kiosk:
        return faults_among(calls_of(disk, lambda: stage.tap(kiosk)))


@pytest.mark.slow
@pytest.mark.parametrize("number", TAPS, ids=lambda number: f"{number} {NAMES[number]}")
def test_every_call_of_a_tap_fails_in_turn(disk, folder, stages, number):
    faults = faults_of_tap(disk, folder, stages[number])
    assert len(faults) > 10
    for fault in faults:
        try_a_tap(disk, folder, stages, number, *fault)


def test_some_calls_of_each_kind_of_tap_fail(disk, folder, stages):
    rng = random.Random(0)
    for number in {stage.name: number for number, stage in enumerate(stages[:-1])}.values():
        try_a_tap(disk, folder, stages, number, *rng.choice(faults_of_tap(disk, folder, stages[number])))


def kills_during(disk, folder, work):
    """The files as they were before each write."""
    killed = []
    disk.before_change = lambda: killed.append(as_if_killed(folder, folder.with_name(f"kill-{len(killed)}")))
    work()
    disk.before_change = lambda: None
    assert len(killed) > 3
    return killed


@pytest.mark.parametrize(
    "names",
    [pytest.param({"rename"}, id="rename"), pytest.param(None, id="all", marks=pytest.mark.slow)],
)
def test_a_kill_before_any_write_leaves_a_tap_done_or_not_done(disk, folder, stages, names):
    for stage, later in pairwise(stages):
        if names is None or stage.name in names:
            with PartyKiosk(as_if_killed(stage.folder, folder)) as kiosk:
                killed = kills_during(disk, folder, lambda: stage.tap(kiosk))  # noqa: B023
            outcomes = [after_a_kill(disk, each) for each in killed]
            done = outcomes.index(later.shown)
            assert outcomes == [stage.shown] * done + [later.shown] * (len(outcomes) - done), stage.name


@pytest.fixture(params=["killed", "damaged", "v1", "v3-mid-heat"])
def original(request, stages, samples, tmp_path):
    """Folders whose start has work to do: logs to read, a file to mend, or a migration."""
    source = stages[-4].folder if request.param in ("killed", "damaged") else samples / request.param
    original = as_if_killed(source, tmp_path / "original")
    if request.param == "damaged":
        (original / "games.sqlite").write_bytes(b"")
    return original


def used(events):
    """A start that cannot read the settings may open an empty event of the usual name."""
    return {name: event for name, event in events.items() if event["guests"]}


def start_on(folder):
    with PartyKiosk(folder) as kiosk:
        return kiosk.shown()


@pytest.mark.slow
def test_a_kill_before_any_write_of_a_start_loses_nothing(disk, folder, original):
    whole = start_on(as_if_killed(original, folder))
    as_if_killed(original, folder)
    for killed in kills_during(disk, folder, lambda: start_on(folder)):
        assert after_a_kill(disk, killed) == whole


@pytest.mark.parametrize(
    "share", [pytest.param(0.01, id="some"), pytest.param(1, id="all", marks=pytest.mark.slow)]
)
def test_the_calls_of_a_start_fail_in_turn(disk, folder, original, share):
    whole = start_on(as_if_killed(original, folder))
    as_if_killed(original, folder)
    faults = faults_among(calls_of(disk, lambda: start_on(folder)))
    for fault, index, length in random.Random(0).sample(faults, round(share * len(faults)) or 1):
        with disk.paused():
            as_if_killed(original, folder)
        disk.fail(fault, index, length)
        with PartyKiosk(folder) as kiosk:
            if length == ONCE or fault is not DiskFault.IO_ERROR:  # so the games could be read
                assert used(kiosk.results()) == used(whole["results"]), (fault, index)
                assert kiosk.shown()["game"] == whole["game"]
            disk.mend()
            kiosk.wait()
            assert kiosk.store.is_saving and kiosk.shown()["game"] == whole["game"], (fault, index, length)
        now = after_a_kill(disk, folder)
        assert used(now["results"]) == used(whole["results"]), (fault, index, length)
        assert (now["event"], now["game"], now["draw"]) == (whole["event"], whole["game"], whole["draw"])
