from contextlib import ExitStack, closing

import pytest

from kiosk.appliance import radio
from kiosk.appliance.places import Places
from kiosk.system.privileged import package_file
from tests.fake_pi import FakePi
from tests.kiosk.appliance.host import Host


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path, monkeypatch)
    pi.add_wifi()
    monkeypatch.setattr(radio, "LOOK_S", 0)
    return pi


@pytest.fixture
def places(tmp_path, monkeypatch):
    folders = [tmp_path / name for name in ("boot", "etc", "data", "run")]
    for folder in (*folders, tmp_path / "cache"):
        folder.mkdir()
    places = Places(
        *folders, tmp_path / "trial-profiles", tmp_path / "from-stick", tmp_path / "notes/upgrade.txt"
    )
    monkeypatch.setenv("YARDZEE_MACHINE", str(places.state))
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(places.run))
    monkeypatch.setenv("CACHE_DIRECTORY", str(tmp_path / "cache"))
    monkeypatch.setattr(package_file, "UPGRADE_NOTE", places.upgrade_note)
    return places


@pytest.fixture
def start(places, tmp_path_factory, table):
    """Starts a kiosk. Each has the games of the one before."""
    folder = tmp_path_factory.mktemp("data")
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Host(places, folder)))
