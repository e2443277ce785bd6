"""A picamera2 that is installed and cannot load, as the screen and `doctor` tell of it."""

import os
import sys

import pytest

from kiosk.camera.faults import fault_in_words
from kiosk.cli.commands import doctor
from vision.errors import CameraError
from vision.sources import open_source, usb

# What the real package's first lines come to, and the words that must reach the owner.
BROKEN = {
    "another libcamera": (
        "raise ImportError('/usr/lib/python3/dist-packages/libcamera/_libcamera.so: "
        "undefined symbol: _ZN9libcamera8controls3rpi11ScalerCropsE', name='_libcamera')",
        "undefined symbol",
    ),
    "no binding": (
        "raise ModuleNotFoundError(\"No module named 'libcamera'\", name='libcamera')",
        "No module named 'libcamera'",
    ),
    "an older binding": (
        "raise AttributeError(\"module 'libcamera' has no attribute 'Orientation'\")",
        "no attribute 'Orientation'",
    ),
    "another numpy": (
        "raise ValueError('numpy.dtype size changed, may indicate binary incompatibility')",
        "numpy.dtype size changed",
    ),
    "numpy in many lines": (
        "raise ImportError('\\nA module compiled using NumPy 1.x cannot be run in\\nNumPy 2.2.4\\n')",
        "compiled using NumPy 1.x",
    ),
}
ABSENT = "raise ModuleNotFoundError(\"No module named 'picamera2'\", name='picamera2')"
each_fault = pytest.mark.parametrize(("code", "words"), BROKEN.values(), ids=BROKEN)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes this code the picamera2 of this process and of its children."""
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    def install(code):
        (tmp_path / "picamera2.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)

    return install


def on_the_screen(source):
    with pytest.raises(CameraError) as raised:
        open_source(source)
    return fault_in_words(raised.value)


@each_fault
@pytest.mark.parametrize("source", ["auto", "pi"])
def test_the_screen_shows_the_error_and_the_cure(install, source, code, words):
    install(code)
    shown = on_the_screen(source)
    assert words in shown and "sudo apt full-upgrade" in shown
    assert len(shown) <= 130  # the two lines that a turn has for it at 800x480


@each_fault
def test_doctor_shows_the_error_and_the_cure(install, code, words):
    install(code)
    level, detail = doctor._libraries()
    assert level == "fault" and words in detail and "sudo apt full-upgrade" in detail
    assert "numpy, run systemd/install.sh" in detail


def test_doctor_names_a_picamera2_that_dies_without_a_word(install):
    install("import os; os.kill(os.getpid(), 9)")
    level, detail = doctor._libraries()
    assert level == "fault" and "picamera2" in detail and "sudo apt full-upgrade" in detail


def test_only_a_missing_module_means_that_there_is_no_camera(install):
    install(ABSENT)
    assert on_the_screen("auto") == "No camera was found."
    assert "install.sh" in on_the_screen("pi")
    assert doctor._libraries()[0] == "ok"
