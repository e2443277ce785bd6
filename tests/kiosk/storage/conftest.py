import shutil

import pytest

from kiosk.storage.store import Store
from tools.benchmarks.damage import make_originals


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data/games.sqlite"


@pytest.fixture
def opened(path):
    """Opens stores on `path`, and closes them after the test."""
    stores = []

    def open_store(at=path):
        stores.append(Store(at))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    """Folders with 8 finished games, of which the second is removed, and a ninth in play."""
    return make_originals(tmp_path_factory.mktemp("originals"), finished=8)


@pytest.fixture
def left_by(originals, path):
    """Fills the folder of `path` from one of the originals, and gives the true games."""

    def fill(name):
        shutil.copytree(originals[name].folder, path.parent, dirs_exist_ok=True)
        return originals[name].games

    return fill
