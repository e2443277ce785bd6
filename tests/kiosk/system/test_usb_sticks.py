import os

import pytest

from kiosk.system import usb_sticks
from kiosk.system.errors import KioskError


def test_only_what_is_mounted_is_a_stick(tmp_path, monkeypatch):
    mounted = [tmp_path / "ann/PHOTOS", tmp_path / "usb-sda1"]
    for folder in (*mounted, tmp_path / "cdrom", tmp_path / "ann/PULLED", tmp_path / "usb-sda1/DCIM"):
        folder.mkdir(parents=True)
    monkeypatch.setattr(usb_sticks, "_MOUNTING_PLACES", (tmp_path,))
    monkeypatch.setattr(os.path, "ismount", mounted.__contains__)
    assert usb_sticks.sticks([tmp_path]) == mounted


def test_any_other_root_has_a_stick_for_each_subfolder(tmp_path, monkeypatch):
    (tmp_path / "STICK").mkdir()
    (tmp_path / "file").touch()
    monkeypatch.setattr(usb_sticks, "ROOTS", (tmp_path, tmp_path / "absent"))
    assert usb_sticks.sticks() == [tmp_path / "STICK"]


def test_flushing_a_stick_that_was_pulled_says_so(tmp_path):
    with pytest.raises(KioskError, match="STICK: cannot be written: no such file"):
        usb_sticks.flush(tmp_path / "STICK")
