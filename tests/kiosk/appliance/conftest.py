import pytest

from kiosk.appliance.apply_settings import Places
from tests.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path, monkeypatch)
    pi.add_wifi()
    return pi


@pytest.fixture
def places(tmp_path, monkeypatch):
    for name in ("boot", "etc", "data", "run"):
        (tmp_path / name).mkdir()
    places = Places(tmp_path / "boot", tmp_path / "etc", tmp_path / "data", tmp_path / "run/hotspot-request")
    monkeypatch.setenv("YARDZEE_MACHINE", str(places.state))
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(places.request.parent))
    return places
