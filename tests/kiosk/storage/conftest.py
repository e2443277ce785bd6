from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from kiosk.storage.store import Store
from tests.support.faulty_disk import FaultyDisk
from tests.support.scripted_party import PartyKiosk, Tap, as_if_killed, party_script


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def path(folder):
    return folder / "games.sqlite"


@pytest.fixture
def disk(folder):
    with FaultyDisk(folder).installed() as disk:
        yield disk


@pytest.fixture
def opened(path):
    """Opens stores on `path`, and closes them after the test."""
    with ExitStack() as stack:

        def open_store(at=path):
            store = Store(at)
            stack.callback(store.close)
            return store

        yield open_store


@dataclass
class Stage:
    """The party before one of its taps: the files as a kill would leave them, and what the kiosk shows."""

    name: str
    tap: Tap | None
    folder: Path
    shown: dict


@pytest.fixture(scope="session")
def stages(tmp_path_factory):
    """The scripted party on a sound disk. The last stage is its end, and has no tap."""
    root, stages = tmp_path_factory.mktemp("stages"), []
    (root / "live").mkdir()
    with PartyKiosk(root / "live") as kiosk:
        for number, (name, tap) in enumerate([*party_script(seed=1), ("end", None)]):
            stages.append(Stage(name, tap, as_if_killed(root / "live", root / str(number)), kiosk.shown()))
            if tap:
                tap(kiosk)
    return stages


@pytest.fixture
def before(stages, folder):
    """Fills the folder as the party left it before the last tap of this name, and gives that stage."""

    def fill(name):
        stage = next(stage for stage in reversed(stages) if stage.name == name)
        as_if_killed(stage.folder, folder)
        return stage

    return fill
