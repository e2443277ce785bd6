import fcntl
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import cv2
import pytest
from hypothesis import HealthCheck, settings

from kiosk.storage.advice_cache import load_table
from kiosk.storage.folder import cache_folder
from vision.pictures import save_picture
from vision.simulation.backyard import Backyard

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
cv2.setNumThreads(1)
ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """No test touches real games. The workers of one run share one advice table."""
    own = tmp_path_factory.getbasetemp()
    run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ.update(YARDZEE_CACHE=str(run / "cache"), YARDZEE_DATA=str(own / "data"))
    os.environ["YARDZEE_BASKETS_ADDRESS"] = "127.0.0.1"  # no broker or mDNS is heard beyond this machine
    for name in ("DISPLAY", "SDL_VIDEODRIVER", "NOTIFY_SOCKET", "YARDZEE_POWEROFF"):
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def table(_own_folders):
    cache_folder().mkdir(exist_ok=True)
    with (cache_folder() / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return load_table()


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    assert folder.is_dir(), f"{folder} is needed for these checks"
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "tests/samples"


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """An empty basket, and the same with 2-3-3-5-6 in it and a 4 beside it."""
    folder, yard = tmp_path_factory.mktemp("photos"), Backyard(1)
    save_picture(folder / "empty.png", yard.last_picture())
    yard.throw(2, 3, 3, 5, 6)
    save_picture(folder / "throw.png", yard.last_picture())
    yard.pick_up([], aside=[4])
    save_picture(folder / "beside.png", yard.last_picture())
    return folder


class Command:
    """Runs `yardzee` as a user would."""

    def __init__(self):
        self.started = []

    def __call__(self, *arguments, **options):
        return subprocess.run(self.line(arguments), capture_output=True, text=True, timeout=400, **options)

    def line(self, arguments):
        return [sys.executable, "-m", "kiosk", *map(str, arguments)]

    def json(self, *arguments):
        done = self(*arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def refusal(self, *arguments, **options):
        done = self(*arguments, **options)
        assert done.returncode != 0 and done.stdout == ""
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    def start(self, *arguments, **environment):
        self.started.append(
            subprocess.Popen(
                self.line(arguments), stdout=subprocess.PIPE, text=True, env=os.environ | environment
            )
        )
        return self.started[-1]


@pytest.fixture
def yardzee():
    command = Command()
    yield command
    for process in command.started:
        process.kill()
        process.communicate()


@pytest.fixture
def until():
    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return result

    return wait
